"""Checks the links inside a built site: files, anchors and images."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser

from lessonkit.core.files import folded
from lessonkit.core.parallel import map_in_order
from lessonkit.core.problem import suggest
from lessonkit.hosts.mkdocs.trial_build import WRITTEN, BuiltSite

_LINKS = "a[href], link[href], area[href], [src], [srcset], [poster], object[data]"
_REFERENCE = re.compile(r"(?<![\w\])])\[[^\[\]\n]*[^\W\d][^\[\]\n]*\]\[[^\[\]\n]*\]")


@dataclass(frozen=True)
class Link:
    file: str
    """The HTML file that has it."""
    target: str
    written: str


@dataclass
class _Page:
    ids: set[str]
    links: list[Link]
    references: list[str]


@dataclass
class Findings:
    faults: list[tuple[Link, str, str]] = field(default_factory=list)
    """Each with what is wrong and how to fix it."""
    outside: list[Link] = field(default_factory=list)
    needed: set[str] = field(default_factory=set)
    """Pages that weren't built, but whose anchors are linked to."""


def check_offline(site: BuiltSite) -> Findings:
    files = {file.relative_to(site.folder).as_posix() for file in site.folder.rglob("*") if file.is_file()}
    names = sorted(name for name in files if name.endswith(".html"))
    files.update(site.unbuilt)
    pages = dict(zip(names, map_in_order(lambda name: _read(site, name), names), strict=True))
    by_folded_name = {folded(name): name for name in files}
    findings, home = Findings(), urlsplit(site.url)

    def fault_of(link: Link) -> tuple[str, str] | None:
        try:
            address = urlsplit(urljoin(f"http://site{site.mount}{quote(link.file)}", link.target))
        except ValueError:
            return "is not a valid address", "Correct it."
        if address.scheme == "official":
            return "is not resolved", "Write it as a Markdown link, with a name from official_links."
        is_ours = address.netloc == "site" or (address.netloc == home.netloc and address.path.startswith(site.mount))
        if address.scheme not in ("http", "https"):
            return None
        if not is_ours:
            findings.outside.append(link)
            return None
        if not f"{address.path}/".startswith(site.mount):
            return f"leaves the site, which is published under {site.mount}", "Make it relative to the page."
        path = unquote(address.path[len(site.mount) :])
        file = path if path in files else posixpath.join(path, "index.html")
        if file not in files:
            return _why_missing(path, files, by_folded_name)
        anchor = unquote(address.fragment).partition(":~:")[0]
        if anchor and file in site.unbuilt:
            findings.needed.add(site.unbuilt[file])
        if anchor not in ("", "top") and file in pages and anchor not in pages[file].ids:
            return "names an anchor that its page doesn't have", suggest(anchor, pages[file].ids)
        return None

    for name, page in pages.items():
        findings.faults += [(link, *fault) for link in page.links if (fault := fault_of(link))]
        for text in page.references:
            fix = "Define it with a line '[name]: address', or put the brackets in `code`."
            findings.faults.append((Link(name, text, text), "is an undefined reference", fix))
    return findings


def _why_missing(path: str, files: set[str], by_folded_name: dict[str, str]) -> tuple[str, str]:
    if "\\" in path:
        return "has a backslash", "Separate folders with /."
    # Images are kept once, outside the folders of the other languages.
    for name in (path, posixpath.join(path, "index.html"), path.partition("/")[2]):
        if name not in files and folded(name) in by_folded_name:
            return "differs from the file in letter case or accents", f"The file is {by_folded_name[folded(name)]}."
    return "leads to no page or file", "Link to the .md file or image by its path from this page."


def _read(site: BuiltSite, name: str) -> _Page:
    tree = LexborHTMLParser((site.folder / name).read_bytes())
    ids = {node.id or "" for node in tree.css("[id]")} | {node.attributes["name"] or "" for node in tree.css("a[name]")}
    links = [
        Link(name, target, node.attributes.get(WRITTEN) or target)
        for node in tree.css(_LINKS)
        if node.attributes.get("rel") not in ("preconnect", "dns-prefetch")
        for target in _targets(node.attributes)
    ]
    tree.strip_tags(["pre", "code", "samp", "script", "style", "svg", "nav"])
    for node in tree.css(".mermaid, .arithmatex"):
        node.decompose()
    references = _REFERENCE.findall(tree.body.text()) if tree.body and name in site.sources else []
    return _Page(ids, list(dict.fromkeys(links)), references)


def _targets(attributes: dict[str, str | None]) -> Iterator[str]:
    for name in ("href", "src", "poster", "data"):
        if target := (attributes.get(name) or "").strip():
            yield target
    for candidate in re.split(r",\s+", attributes.get("srcset") or ""):
        yield from candidate.split()[:1]
