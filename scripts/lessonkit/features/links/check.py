"""`lessonkit check links`: what is wrong with a built site, each at the line that an author can mend."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from lessonkit.core.course import Course, Source
from lessonkit.core.problem import Place, Problem, Severity
from lessonkit.features.links.offline import FROM_THIS_PAGE, BuiltLink, BuiltSite, Findings
from lessonkit.features.links.online import State, check_online
from lessonkit.features.links.theme import ThemeSources
from lessonkit.page.page import Link

_FROM_THE_THEME = "Add the file to the docs folder, or correct its path, which starts there."
_ONLINE_REPORTS = {
    State.DEAD: ("is dead: {}", "Find the page's new address, or remove the link."),
    State.MOVED: ("has moved to {}", "Use the new address."),
    State.UNCHECKED: ("could not be checked: {}", "Try again later, or open it by hand."),
}


class LinkReport:
    def __init__(self, course: Course, selected: Sequence[Source], site: BuiltSite, findings: Findings) -> None:
        self._config, self._site, self._findings = course.config, site, findings
        self._theme = ThemeSources(course, site.mount)
        self._everything = len(selected) == len(course.sources)
        self._paths = {source.path for source in selected}
        self._pages = {file: page for file, page in site.pages.items() if self._wants(page.source.path)}
        self._written: dict[BuiltLink, list[Link]] = defaultdict(list)
        for file, page in self._pages.items():
            for link in page.links:
                self._written[BuiltLink(file, link.address)].append(link)

    def inside(self) -> list[Problem]:
        problems = [problem for problem in self._site.problems if self._wants(problem.at.path)]
        problems += [problem for page in self._pages.values() for problem in page.broken_links]
        added: dict[tuple[str, str], list[tuple[BuiltLink, Place, str]]] = defaultdict(list)
        for link, fault, fix in self._findings.faults:
            for at, written in self._origins(link):
                if link in self._written or link.line:
                    problems.append(Problem(at, f"the link {written} {fault}", fix))
                else:
                    added[written, fault].append((link, at, fix))
        for (written, fault), uses in added.items():
            _, at, fix = min(uses, key=lambda use: (use[0].file not in self._pages, use[1]))
            pages = len({link.file for link, _, _ in uses if link.file in self._pages})
            detail = f"The theme or a plugin puts it on {pages} pages." * (pages > 1)
            fix = _FROM_THE_THEME if fix == FROM_THIS_PAGE else fix
            problems.append(Problem(at, f"the link {written} {fault}", fix, detail))
        return [*problems, *self._warnings({problem.at for problem in problems}, {written for written, _ in added})]

    def outside(self, online: bool, timeout: float | None) -> tuple[list[Problem], str]:
        """The problems, and a sentence on the outside links."""
        places: dict[str, list[Place]] = defaultdict(list)
        for link in self._findings.outside:
            for at, _ in self._origins(link):
                places[re.sub(r"^//", "https://", link.target.partition("#")[0])].append(at)
        others = len({link.target for link in self._findings.other if self._origins(link)})
        skipped = f"{others} links to other programs not checked; " * bool(others)
        if not online or not places:
            return [], f"{skipped}{len(places)} outside links not checked{' (use --online)' * bool(places)}"
        answers, problems = check_online(places, timeout), []
        for address, (state, detail) in answers.items():
            if state is not State.FINE:
                what, fix = _ONLINE_REPORTS[state]
                message = f"the link {address} {what.format(detail)}"
                severity = Severity.NOTICE if state is State.MOVED else Severity.ERROR
                problems += [Problem(at, message, fix, severity=severity) for at in places[address]]
        states = [answer.state for answer in answers.values()]
        return problems, f"{skipped}outside links: " + ", ".join(f"{states.count(state)} {state}" for state in State)

    def _wants(self, path: str) -> bool:
        return self._everything or path in self._paths

    def _origins(self, link: BuiltLink) -> list[tuple[Place, str]]:
        """Where and how it is written. One that is in no page's text comes from the theme or the configuration."""
        page = self._pages.get(link.file)
        if not (page or self._everything):
            return []
        if link.line:
            return [(Place(self._site.stylesheets[link.file], link.line), link.target)]
        if written := [(at, each.written) for each in self._written.get(link, ()) for at in each.places]:
            return written
        address = self._theme.address(link.target) or link.target
        return [self._theme.find(address) or (Place(page.source.path) if page else self._config, address)]

    def _warnings(self, reported: set[Place], from_theme: set[str]) -> Iterator[Problem]:
        """A warning names its page and its link in quotes. One about a link that is already reported is dropped."""
        by_uri = {page.source.uri: page for page in self._pages.values()}
        for warning in self._site.warnings:
            page = next((by_uri[name] for name in re.findall(r"'(.+?)'", warning) if name in by_uri), None)
            links = [link for link in page.links if f"'{link.written}'" in warning] if page else []
            at = links[0].places[0] if links else Place(page.source.path) if page else self._config
            if not page and from_theme.intersection(re.findall(r"'(.+?)'", warning)):
                continue
            if (page or self._everything) and not (links and at in reported):
                yield Problem(at, f"a strict build stops at this warning: {warning}", "Mend what it names.")
