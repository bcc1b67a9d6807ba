"""Runs the named checks, and gathers what they find. Each is imported only when it runs, to start quickly."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from lessonkit.core.problem import Problem, collecting
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.hosts.mkdocs.project import Project, Source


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
    passed: int = 0
    failed: int = 0
    skipped: list[Snippet] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)


def run_checks(project: Project, names: Sequence[str], selected: Sequence[Source], request: Request) -> Report:
    report, seen = Report(), set[Problem]()
    for name in names:
        problems: list[Problem] = []
        summary = ""
        with collecting(problems):
            match name:
                case "lessons":
                    from lessonkit.features.layout.check import check_lessons

                    problems += check_lessons(project, selected)
                case "translations":
                    from lessonkit.features.translations.check import check_translations

                    problems += check_translations(project, selected)
                case "snippets":
                    summary = _check_snippets(project, selected, request, report, problems)
                case "links":
                    from lessonkit.features.links.check import check_links

                    found, summary = check_links(project, selected, request.online, request.timeout)
                    problems += found
        failing = {problem for problem in problems if request.strict or not problem.advisory}
        # Two checks may meet the same fault, such as a file that can't be read.
        for problem in sorted(set(problems) - seen):
            (report.problems if problem in failing else report.notices).append((name, problem))
        seen.update(problems)
        notices = len(set(problems) - failing)
        counts = [_count(len(failing), "problem"), _count(notices, "notice") * bool(notices)]
        report.summaries[name] = "; ".join(filter(None, [", ".join(filter(None, counts)), summary]))
    return report


def _check_snippets(
    project: Project, selected: Sequence[Source], request: Request, report: Report, problems: list[Problem]
) -> str:
    from lessonkit.features.snippets.check import check_all
    from lessonkit.features.snippets.inventory import take_inventory
    from lessonkit.features.snippets.update import apply

    found = take_inventory(project, selected)
    report.skipped = [snippet for snippet in found.snippets if snippet.options.skip]
    wanted = [snippet for snippet in found.snippets if not snippet.options.skip]
    results = check_all(wanted, project.workspace, request.timeout, request.update, request.progress)
    report.failed = sum(bool(result.problems) for result in results)
    report.passed = len(results) - report.failed
    problems += [*found.problems, *(problem for result in results for problem in result.problems)]
    # In a page with a broken block, what looks like output may be the author's text.
    broken = {problem.at.path for problem in found.problems}
    safe = (result for result in results if broken.isdisjoint([result.snippet.page, result.snippet.at.path]))
    report.updated = apply((update for result in safe for update in result.updates), project.workspace, problems)
    tally = f"{report.passed} passed, {report.failed} failed, {len(report.skipped)} skipped"
    return f"{_count(len(found.snippets), 'snippet')}{f' ({tally})' if found.snippets else ''}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
