"""`lessonkit check links`."""

from collections.abc import Sequence
from functools import cache
from urllib.parse import urldefrag, urljoin

from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.features.links.offline import Link, check_offline
from lessonkit.features.links.online import check_online
from lessonkit.hosts.mkdocs.project import Project, Source
from lessonkit.hosts.mkdocs.trial_build import BuiltSite, built_site
from lessonkit.page.document import Reader
from lessonkit.page.trace import Trace

_ONLINE_REPORTS = {
    "dead": ("is dead: {}", "Find the page's new address, or remove the link."),
    "moved": ("has moved to {}", "Use the new address."),
    "unchecked": ("could not be checked: {}", "Try again later, or open it by hand."),
}


def check_links(
    project: Project, selected: Sequence[Source], online: bool, timeout: float | None
) -> tuple[list[Problem], str]:
    """The problems, and a sentence on the outside links."""
    only = {source.uri for source in selected} if len(selected) < len(project.sources) else None
    with built_site(project, only) as site:
        findings = check_offline(site)
    if only and findings.needed:
        with built_site(project, only | findings.needed) as site:
            findings = check_offline(site)
    locate = _Locator(project, selected, site)
    # What stops a build, such as an unknown official link, also stops publishing.
    problems = [problem for problem in site.problems if locate.is_selected(problem.at)]
    for link, fault, fix in findings.faults:
        problems += [Problem(at, f"the link {link.written} {fault}", fix) for at in locate.places(link)]

    outside = [
        (link, urldefrag(urljoin("https:", link.target)).url) for link in findings.outside if locate.wanted(link)
    ]
    addresses = {address for _, address in outside}
    if not online or not addresses:
        return problems, f"{len(addresses)} outside links not checked{' (use --online)' * bool(addresses)}"
    answers = check_online(addresses, timeout)
    for link, address in outside:
        if (state := answers[address].state) != "fine":
            what, fix = _ONLINE_REPORTS[state]
            message = f"the link {address} {what.format(answers[address].detail)}"
            problems += [Problem(at, message, fix, advisory=state == "moved") for at in locate.places(link)]
    states: list[str] = [answer.state for answer in answers.values()]
    counts = {"fine": "fine", "moved": "moved", "dead": "dead", "unchecked": "could not be checked"}
    return problems, "outside links: " + ", ".join(f"{states.count(state)} {word}" for state, word in counts.items())


class _Locator:
    def __init__(self, project: Project, selected: Sequence[Source], site: BuiltSite) -> None:
        self._site, self._config = site, Place(project.config_file.name)
        self._selected = {source.uri: source for source in selected}
        self._everything = len(selected) == len(project.sources)
        self._reader = Reader(project)
        self._trace = cache(self._read)

    def is_selected(self, at: Place) -> bool:
        return self._everything or any(source.path == at.path for source in self._selected.values())

    def wanted(self, link: Link) -> bool:
        return self._everything or self._site.sources.get(link.file) in self._selected

    def places(self, link: Link) -> list[Place]:
        """The Markdown lines that have the link. One that is in none comes from the theme or configuration."""
        if not self.wanted(link):
            return []
        source = self._selected.get(self._site.sources.get(link.file, ""))
        trace = source and self._trace(source)
        if not trace:
            return [self._config]
        # The text of an undefined reference may hold formatting, but its name is as written.
        name = link.written[max(0, link.written.find("][")) :]
        return trace.mentions(link.written) or [line.at for line in trace.prose if name in line][:1] or [trace.start]

    def _read(self, source: Source) -> Trace | None:
        try:
            return self._reader.read(source).trace
        except InputError:
            return None
