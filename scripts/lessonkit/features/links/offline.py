"""Checks the links inside a built site: files, anchors and images."""

import posixpath
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser

from lessonkit.core.course import Source
from lessonkit.core.files import folded
from lessonkit.core.parallel import map_in_order
from lessonkit.core.problem import Problem, suggest
from lessonkit.features.links.addresses import is_web, misspelling
from lessonkit.page.links import LINKS, css_targets, targets_of
from lessonkit.page.page import Page

FROM_THIS_PAGE = "Link to the .md file or image by its path from this page."


@dataclass
class BuiltSite:
    folder: Path
    url: str
    pages: dict[str, Page] = field(default_factory=dict)
    """By the HTML file that each became."""
    untraced: dict[str, Source] = field(default_factory=dict)
    """The same, for pages that another plugin renders in its own way."""
    unbuilt: dict[str, str] = field(default_factory=dict)
    """The same, for the uri of each page that was left out to save time."""
    stylesheets: dict[str, str] = field(default_factory=dict)
    """The path of each of the author's own, by its built file."""
    problems: list[Problem] = field(default_factory=list)
    """What stops a build."""
    warnings: list[str] = field(default_factory=list)
    """What else stops a strict build, in the host's words."""

    @property
    def mount(self) -> str:
        return urlsplit(self.url).path or "/"


class BuiltLink(NamedTuple):
    file: str
    target: str
    line: int = 0
    """Only in a stylesheet."""


class _Html(NamedTuple):
    ids: set[str]
    links: list[BuiltLink]


@dataclass
class Findings:
    faults: list[tuple[BuiltLink, str, str]] = field(default_factory=list)
    """Each with what is wrong and how to fix it."""
    outside: list[BuiltLink] = field(default_factory=list)
    other: list[BuiltLink] = field(default_factory=list)
    """Those that only another program can open, such as e-mail addresses."""
    needed: set[str] = field(default_factory=set)
    """Pages that weren't built, but whose anchors are linked to."""


def check_offline(site: BuiltSite) -> Findings:
    files = {file.relative_to(site.folder).as_posix() for file in site.folder.rglob("*") if file.is_file()}
    names = sorted(name for name in files if name.endswith(".html"))
    files.update(site.unbuilt)
    pages = dict(zip(names, map_in_order(lambda name: _read(site, name), names), strict=True))
    by_folded_name = {folded(name): name for name in files}
    findings, home = Findings(), urlsplit(site.url)

    def fault_of(link: BuiltLink) -> tuple[str, str] | None:
        try:
            written = urlsplit(link.target)
            address = urlsplit(urljoin(f"http://site{site.mount}{quote(link.file)}", link.target))
        except ValueError:
            return "is not a valid address", "Correct it."
        if fault := misspelling(written):
            return fault
        if not is_web(address):
            findings.other += [link] * (address.scheme not in ("data", "javascript"))
            return None
        address = address._replace(path=urljoin("http://site", f"/.{address.path}").removeprefix("http://site"))
        is_ours = address.netloc == "site" or (address.netloc == home.netloc and address.path.startswith(site.mount))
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
            # Material starts its own ids so.
            own = (name for name in pages[file].ids if not name.startswith("__"))
            return "names an anchor that its page doesn't have", suggest(anchor, own)
        return None

    links = [link for page in pages.values() for link in page.links]
    for name in site.stylesheets:
        css = (site.folder / name).read_text("utf-8", errors="replace")
        links += [BuiltLink(name, target, line) for line, target in css_targets(css)]
    findings.faults = [(link, *fault) for link in links if (fault := fault_of(link))]
    return findings


def _why_missing(path: str, files: set[str], by_folded_name: dict[str, str]) -> tuple[str, str]:
    if "\\" in path:
        return "has a backslash", "Separate folders with /."
    # Images are kept once, outside the folders of the other languages.
    for name in (path, posixpath.join(path, "index.html"), path.partition("/")[2]):
        if name not in files and folded(name) in by_folded_name:
            return "differs from the file in letter case or accents", f"The file is {by_folded_name[folded(name)]}."
    return "leads to no page or file", FROM_THIS_PAGE


def _read(site: BuiltSite, name: str) -> _Html:
    tree = LexborHTMLParser((site.folder / name).read_bytes())
    ids = {node.id or "" for node in tree.css("[id]")} | {node.attributes["name"] or "" for node in tree.css("a[name]")}
    nodes = (node for node in tree.css(LINKS) if node.attributes.get("rel") not in ("preconnect", "dns-prefetch"))
    return _Html(ids, list(dict.fromkeys(BuiltLink(name, each) for node in nodes for each in targets_of(node))))
