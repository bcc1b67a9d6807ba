"""A lesson's objectives: the list under its heading with the id `objectives`."""

from selectolax.lexbor import LexborHTMLParser


def objectives_of(tree: LexborHTMLParser) -> list[str]:
    heading = tree.css_first("#objectives")
    node = heading.next if heading else None
    while node is not None and node.tag not in ("ol", "ul", "h2"):
        node = node.next
    items = node.iter() if node is not None else ()
    return [" ".join(item.text().split()) for item in items if item.tag == "li"]
