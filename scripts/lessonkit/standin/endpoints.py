"""Which of the SDK's models an endpoint answers with, as the SDK's own source says."""

import ast
import re
from functools import cache
from importlib import import_module
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from lessonkit.standin.protocol import Request
from lessonkit.standin.sdk_types import sdk_folder

_METHODS = {
    "_get": "GET",
    "_get_api_list": "GET",
    "_post": "POST",
    "_put": "PUT",
    "_patch": "PATCH",
    "_delete": "DELETE",
}
_ROOT = sdk_folder()


def raw_misfit(body: Any, request: Request) -> str | None:
    """In a browser the SDK has no source, and the same script has already passed the check."""
    if not (_ROOT / "resources").is_dir():
        return None
    path = request.path.partition("?")[0]
    found = [
        (("beta=true" in template) != ("beta=true" in request.path), template.count("{"), module, model)
        for method, template, module, model in _endpoints(path.split("/")[2] if path.count("/") > 1 else "")
        if method == request.method and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template.partition("?")[0]), path)
    ]
    if not found:
        return "the SDK has no such endpoint"
    *_, module, model = min(found)
    shape = eval(model, vars(import_module(module)))
    # A file's content has no model, and the results of a batch have one for each line.
    if isinstance(shape, type) and not issubclass(shape, BaseModel):
        return None
    if lines := re.fullmatch(r"JSONLDecoder\[(.+)\]", model):
        shape = list[eval(lines[1], vars(import_module(module)))]  # type: ignore[misc]
    return misfit(body, shape)


def misfit(value: Any, shape: Any) -> str | None:
    try:
        TypeAdapter(shape).validate_python(value)
    except ValidationError as error:
        # Among a union's members, the one that was meant has the deepest error.
        deepest = max(error.errors(), key=lambda each: len(each["loc"]))
        keys = (str(key) for key in deepest["loc"] if re.fullmatch(r"[a-z\d_]+", str(key)))
        return f"{'.'.join(keys)}: {deepest['msg']}"
    return None


@cache
def _endpoints(resource: str) -> list[tuple[str, str, str, str]]:
    """The method, path, module and model of each under /v1/RESOURCE."""
    found = []
    for file in sorted((_ROOT / "resources").rglob("*.py")):
        if f'"/v1/{resource}' not in (source := file.read_text("utf-8")):
            continue
        module = ".".join(file.relative_to(_ROOT.parent).with_suffix("").parts)
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call) and getattr(call.func, "attr", "") in _METHODS and call.args:
                models = [ast.unparse(each.value) for each in call.keywords if each.arg in ("cast_to", "page")]
                path = re.search(r"/v1/[^'\"]*", ast.unparse(call.args[0]))
                # The address of a batch's results comes from the batch itself.
                template = (
                    path[0] if path else "/v1/messages/batches/{id}/results" + "?beta=true" * (".beta." in module)
                )
                if models and "Async" not in models[0]:
                    found.append((_METHODS[getattr(call.func, "attr", "")], template, module, models[0]))
    return found
