"""Runs the named checks, and gathers what they find. Each is imported only when it runs, to start quickly."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lessonkit.core.course import Source
from lessonkit.core.parallel import MIN_ITEMS
from lessonkit.core.problem import InputError, Problem, Severity, collecting
from lessonkit.features.snippets.tally import Tally
from lessonkit.pipeline.library import Host, Library
from lessonkit.pipeline.reading import Detail

if TYPE_CHECKING:
    from lessonkit.runtimes.process.runner import Runner


@dataclass
class Request:
    update: bool
    strict: bool
    online: bool
    timeout: float | None
    progress: Callable[[int, int], None]


@dataclass
class Report:
    problems: list[tuple[str, Problem]] = field(default_factory=list)
    notices: list[tuple[str, Problem]] = field(default_factory=list)
    summaries: dict[str, str] = field(default_factory=dict)
    tally: Tally = field(default_factory=Tally)
    updated: list[str] = field(default_factory=list)


def run_checks(host: Host, names: Sequence[str], selected: Sequence[Source], request: Request) -> Report:
    checks, seen = _Checks(host, names, selected, request), set[Problem]()
    report, results = checks.report, {name: (list[Problem](), "") for name in names}
    least = Severity.NOTICE if request.strict else Severity.ERROR
    # Links go first, since their build makes the pages that the others read.
    with checks.head_start() if {"links", "snippets"} <= set(names) else nullcontext():
        for name in sorted(names, key="links".__ne__):
            with collecting(results[name][0]):
                results[name] = getattr(checks, name)()
    for name, (problems, summary) in results.items():
        # The build may have met a damaged recording that --update has since replaced.
        problems = [each for each in problems if each.at.path not in checks.recorded]
        failing = {problem for problem in problems if problem.severity >= least}
        # Two checks may meet the same fault, such as a file that can't be read.
        for problem in sorted(set(problems) - seen):
            (report.problems if problem in failing else report.notices).append((name, problem))
        seen.update(problems)
        notices = len(set(problems) - failing)
        counts = [_count(len(failing), "problem"), _count(notices, "notice") * bool(notices)]
        report.summaries[name] = "; ".join(filter(None, [", ".join(filter(None, counts)), summary]))
    return report


class _Checks:
    """Each check gives its problems, and perhaps a sentence for the summary."""

    def __init__(self, host: Host, names: Sequence[str], selected: Sequence[Source], request: Request) -> None:
        self.host, self.course, self.selected, self.request = host, host.course, selected, request
        self.library = Library(host, Detail.CODE if list(names) == ["snippets"] else Detail.LESSON)
        self.report, self.recorded = Report(), set[str]()
        self._started: list[Runner] = []

    @contextmanager
    def head_start(self) -> Iterator[None]:
        """A few pages are built on one core, so the SDKs of their snippets can load on the others."""
        from lessonkit.features.snippets.check import runners_started_for

        texts = []
        for source in self.selected if len(self.selected) < MIN_ITEMS else ():
            with suppress(InputError):
                texts.append(self.course.workspace.read(source.path))
        with runners_started_for(texts, self.request.timeout) as self._started:
            yield

    def lessons(self) -> tuple[list[Problem], str]:
        from lessonkit.features.diagrams.figure import misspelt_diagrams
        from lessonkit.features.layout.check import empty_tabs, misnamed_pages, repeated_ids
        from lessonkit.features.quiz.check import check_questions
        from lessonkit.features.quiz.guessing import giveaways, patterns
        from lessonkit.features.snippets.replies import check_scripts

        problems = check_scripts(self.course, self.selected)
        if self.course.uses_lessonkit:
            pages = self.library.read(self.selected).values()
            problems += [*misnamed_pages(self.course), *repeated_ids(pages)]
            problems += patterns(pages, whole_course=len(pages) == len(self.course.sources))
            for page in pages:
                problems += giveaways(page, self.course.strings.of(page.source.language or "en"))
                problems += [*page.failures, *page.problems, *check_questions(page)]
                problems += [*misspelt_diagrams(page), *empty_tabs(page)]
        return problems, ""

    def translations(self) -> tuple[list[Problem], str]:
        from lessonkit.features.translations.check import check_translations

        return check_translations(self.course, self.selected, self.library.read), ""

    def snippets(self) -> tuple[list[Problem], str]:
        from lessonkit.features.snippets import baseline_file
        from lessonkit.features.snippets.replies import RECORDING_SUFFIX
        from lessonkit.pipeline.snippet_trial import SnippetTrial

        report, request = self.report, self.request
        entries = baseline_file.load(self.course.workspace)
        trial = SnippetTrial(self.course, self.selected, self.library.read, entries or [])
        trial.run(request.timeout, request.progress, request.update, started=self._started)
        verdicts = trial.verdicts()
        report.tally, report.updated = trial.tally(verdicts.settlement), trial.updated
        self.recorded = {path for path in report.updated if path.endswith(RECORDING_SUFFIX)}
        counts = report.tally.counts
        if entries is None:
            del counts["baselined"]
        total, tally = sum(counts.values()), "; ".join(filter(None, map(_listed, (counts, report.tally.aids))))
        problems = [*verdicts.failures, *verdicts.others, *verdicts.stale]
        return problems, _count(total, "snippet") + f" ({tally})" * bool(total)

    def links(self) -> tuple[list[Problem], str]:
        from lessonkit.features.links.check import LinkReport
        from lessonkit.features.links.offline import check_offline

        only = {source.uri for source in self.selected} if len(self.selected) < len(self.course.sources) else None
        with self.host.build(only) as site:
            findings = check_offline(site)
        if only and findings.needed:
            with self.host.build(only | findings.needed) as site:
                findings = check_offline(site)
        self.library.add(site.pages.values())
        read = self.library.read(set(site.untraced.values()).intersection(self.selected))
        site.pages |= {file: read[source] for file, source in site.untraced.items() if source in read}
        report = LinkReport(self.course, self.selected, site, findings)
        outside, summary = report.outside(self.request.online, self.request.timeout)
        return [*report.inside(), *outside], summary


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{number} {name}" for name, number in counts.items())


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
