"""`lessonkit check lessons`: front matter, file names, tabs, diagrams, questions and scripted replies."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from lessonkit.core.problem import Place, Problem, collecting
from lessonkit.features.diagrams.figure import draw_fence
from lessonkit.features.quiz.check import check_questions, repeated_ids
from lessonkit.features.quiz.question import Question
from lessonkit.features.snippets.replies import is_script, replies_folder, script_problems
from lessonkit.hosts.mkdocs.project import Project, Source
from lessonkit.page.document import Document, Reader
from lessonkit.page.front_matter import check_front_matter
from lessonkit.page.syntax import is_misspelt


def check_lessons(project: Project, selected: Sequence[Source]) -> list[Problem]:
    folders: dict[str, set[str]] = defaultdict(set)
    for source in selected:
        folders[replies_folder(source.path)].add(source.language)
    paths = [f"{project.docs}/{file.src_uri}" for file in project.files]
    scripts = [path for path in paths if is_script(path) and posixpath.dirname(path) in folders]
    known = project.languages.names
    problems = [
        p for path in scripts for p in script_problems(project.workspace, path, known, folders[posixpath.dirname(path)])
    ]
    if project.uses_lessonkit:
        pages, unreadable = Reader(project).map(_check_page, selected)
        problems += [*unreadable, *_misnamed(project), *(problem for found, _ in pages for problem in found)]
        problems += repeated_ids(question for _, questions in pages for question in questions)
    return problems


def _check_page(document: Document) -> tuple[list[Problem], list[tuple[str, Question]]]:
    problems = [*document.trace.problems, *check_questions(document)]
    with collecting(problems):
        check_front_matter("\n".join(document.trace.file), document.source.path)
    for fence in document.trace.fences:
        if fence.syntax == "mermaid" and document.shows(fence):
            with collecting(problems):
                draw_fence(fence, "diagram", {})
        elif is_misspelt(fence.syntax, "mermaid") and document.shows(fence):
            message = f"unknown language '{fence.syntax}', so the diagram is not drawn"
            problems.append(Problem(fence.opener.at, message, "Did you mean 'mermaid'?"))
    problems += _empty_tabs(document)
    return problems, [(document.source.language, question) for question in document.questions]


def _empty_tabs(document: Document) -> Iterator[Problem]:
    openers = [line.at for line in document.trace.prose if re.match(r'[ \t>]*===[!+]* +"', line)]
    for at, tab in zip(openers, document.tree.css(".tabbed-block"), strict=False):
        if not tab.text().strip() and not tab.css("[src]"):
            yield Problem(at, "this tab is empty", "Indent its content by four spaces.")


def _misnamed(project: Project) -> Iterator[Problem]:
    """Pages that MkDocs or static-i18n would pass over, or publish at the wrong address."""
    languages = project.languages
    for file in project.files:
        name = posixpath.basename(file.src_uri)
        stem, extension = posixpath.splitext(name)
        base, suffix = posixpath.splitext(stem)
        suffix = next((f".{code}" for code in languages.names if f".{code}".lower() == suffix.lower()), suffix)
        at = Place(f"{project.docs}/{file.src_uri}")
        if extension.lower() != ".md" or not file.inclusion.is_included():
            continue
        if name != f"{base}{suffix}.md":
            yield Problem(
                at, "the letter case of this name hides the page or its language", f"Rename it to {base}{suffix}.md."
            )
        elif languages.names and (language := languages.split(file.src_uri)[1]) not in languages.names:
            message = f"'{language}' is not a language of this site, so the page is not published"
            yield Problem(at, message, "Add the language to mkdocs.yml, or rename the file.", advisory=True)
