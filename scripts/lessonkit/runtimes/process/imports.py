"""Which submodules a program may use without importing them."""

import ast


def unimported_names(code: str) -> set[str]:
    """The dotted names that it reaches through a module, such as `importlib.util` after `import importlib`."""
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError, RecursionError):
        return set()
    bound, imported = {}, set[str]()
    for node in nodes:
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            name = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            first = alias.name.partition(".")[0]
            bound[alias.asname or first] = name if alias.asname or isinstance(node, ast.ImportFrom) else first
            imported.update(name.rsplit(".", cut)[0] for cut in range(name.count(".") + 1))

    def dotted(node: ast.AST) -> str | None:
        if isinstance(node, ast.Attribute):
            return (start := dotted(node.value)) and f"{start}.{node.attr}"
        return bound.get(node.id) if isinstance(node, ast.Name) else None

    return set(filter(None, (dotted(node) for node in nodes if isinstance(node, ast.Attribute)))) - imported
