"""What must be the same in a section and its translation."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from lessonkit.core.course import Course, Source
from lessonkit.core.languages import Languages
from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.features.translations.code import Translatable, difference
from lessonkit.features.translations.fingerprints import TOP
from lessonkit.features.translations.freshness import Translation
from lessonkit.page.fences import Fence
from lessonkit.page.options import options_of
from lessonkit.page.page import Block, Diagram, Exercise, Page, Question
from lessonkit.page.syntax import Kind

_FIX = "Make it match the original."
_STRING = re.compile(r"""f?(['"])(.*)\1""")


@dataclass
class _Skeleton:
    """A section with its words taken out."""

    facts: Counter[str] = field(default_factory=Counter)
    places: dict[str, Place] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    exercises: dict[str, Exercise] = field(default_factory=dict)
    fenced: list[tuple[Fence, Block | Diagram]] = field(default_factory=list)


def _skeletons(page: Page, translation: Translation, languages: Languages) -> dict[str, _Skeleton]:
    if page.failures:
        raise InputError(*page.failures)
    skeletons: dict[str, _Skeleton] = defaultdict(_Skeleton)
    for name, section in zip(translation.names_in(page), page.sections, strict=True):
        if name:
            skeleton = skeletons[name]
            skeleton.facts.update([f"a level {section.level} heading"] * (name != TOP))
        links = (link for link in section.links if link.tag in ("a", "img"))
        placed = [(f"the link to {_shared_target(link.written, languages)}", link.places[0]) for link in links]
        for question in section.questions:
            rights = ", ".join(str(n) for n, option in enumerate(question.options, 1) if option.right)
            fact = f"question '{question.id}' (objective {question.objective}, right: {rights} of {len(question.key)})"
            placed.append((fact, question.at))
            skeleton.questions[question.id] = question
        for exercise in section.exercises:
            fact = f"exercise '{exercise.id}' (checks: {len(exercise.checks)}, hints: {exercise.hints})"
            placed.append((fact, exercise.at))
            skeleton.exercises[exercise.id] = exercise
        skeleton.places.update(placed)
        skeleton.facts.update(
            [*(fact for fact, _ in placed), *(f"a set of {len(tabs)} tabs" for tabs in section.tab_sets)]
        )
        items: list[Block | Diagram] = [*section.blocks, *section.diagrams]
        skeleton.fenced += [(each.fence, each) for each in sorted(items, key=lambda each: each.part or 0) if each.fence]
    return skeletons


def mismatches(
    translation: Translation, pages: Mapping[Source, Page], names: Collection[str], course: Course
) -> Iterator[Problem]:
    """The ways in which these sections, and the page's headings, differ from the original."""
    original, translated = (
        _skeletons(pages[each], translation, course.languages) for each in (translation.original, translation.source)
    )
    ours, theirs = translation.sections, translation.original_sections
    for name in ours:
        if name not in theirs and name not in translation.accepted:
            wanted = next((each for each in theirs if each not in ours), "id")
            fix = f"Give it the original heading's id, as in: ## Title {{#{wanted}}}"
            yield Problem(translation.place(name), f"the original has no heading with the id '{name}'", fix)
    order = [name for name in ours if name in names and name in theirs]
    for name, expected in zip(order, (name for name in theirs if name in order), strict=True):
        if name != expected:
            yield Problem(translation.place(name), f"the original has '{expected}' before this section", _FIX)
            break
    for name in (name for name in theirs if name in names):
        if name in ours:
            yield from _compare(original[name], translated[name], translation.place(name), course.translatable)
        else:
            where = Place(translation.original.path, theirs[name].line)
            yield Problem(translation.place(name), f"the section '{name}' of {where} is missing", _FIX)


def _compare(original: _Skeleton, translated: _Skeleton, at: Place, names: Collection[str]) -> Iterator[Problem]:
    lacks, adds = list(original.facts - translated.facts), list(translated.facts - original.facts)
    if lacks or adds:
        parts = [f"has {'; '.join(adds)}"] * bool(adds) + [f"lacks {'; '.join(lacks)}"] * bool(lacks)
        place = translated.places[adds[0]] if adds and adds[0] in translated.places else at
        fix = _FIX + " For an address that differs by language, use official_links." * ("://" in "".join(adds))
        yield Problem(place, f"unlike the original, this section {' and '.join(parts)}", fix)
    for name in original.questions.keys() & translated.questions.keys():
        yield from _moved_options(original.questions[name], translated.questions[name])
    for name in original.exercises.keys() & translated.exercises.keys():
        # An exercise's marker is that of its programs too.
        starters = (
            fence
            for side in (original, translated)
            for fence, _ in side.fenced
            if fence.number == side.exercises[name].starter
        )
        yield from _compare_checks(original.exercises[name], translated.exercises[name], _declared(names, *starters))
    old, new = (
        [_kind(item) or fence.syntax or "text" for fence, item in side.fenced] for side in (original, translated)
    )
    if old != new:
        yield Problem(at, f"this section's code blocks are {new}, but the original's are {old}", _FIX)
        return
    for (old_fence, old_item), (fence, item) in zip(original.fenced, translated.fenced, strict=True):
        try:
            if isinstance(old_item, Diagram) and isinstance(item, Diagram):
                yield from _compare_diagrams(old_item, item)
            else:
                kind = old_item.kind if isinstance(old_item, Block) else None
                yield from _compare_blocks(old_fence, fence, kind, _declared(names, old_fence, fence))
        except InputError as error:
            yield from error.problems


def _moved_options(original: Question, question: Question) -> Iterator[Problem]:
    """What isn't translated tells an option apart: all its text, its code, or its numbers."""
    for pattern in (r"\S+", r"`+([^`]+)`+|<code>(.*?)</code>", r"\d+"):
        old, new = (
            [sorted(re.findall(pattern, " ".join(each.text))) for each in side.options] for side in (original, question)
        )
        for number, (was, now) in enumerate(zip(old, new, strict=False)):
            # A number may be spelt out in one language, so an option has moved only if it left another's place.
            if now and now != was and now in old and new[old.index(now) :][:1] != [now]:
                message = (
                    f"option {number + 1} of question '{question.id}' is the original's option {old.index(now) + 1}"
                )
                yield Problem(question.options[number].at, message, "Keep the options in the original's order.")
                return


def _declared(names: Collection[str], *fences: Fence) -> Translatable:
    """Either page may say it, so that a translator needn't change the original."""
    return Translatable(names, [text for fence in fences for text in options_of(fence.marker).translatable])


def _fix_for(code: str) -> str:
    if not (string := _STRING.fullmatch(code)):
        return _FIX
    words = max(re.split(r"\{.*?\}", string[2]), key=len).strip()
    return (
        f'{_FIX} If it is human language, add translatable="{words}" to the marker above it, '
        "or list its function or keyword under 'translatable' in lessonkit's settings in mkdocs.yml."
    )


def _compare_checks(original: Exercise, exercise: Exercise, declared: Translatable) -> Iterator[Problem]:
    for old, new in zip(original.checks, exercise.checks, strict=False):
        if found := difference(
            f"_ = ({old.expression}\n)", f"_ = ({new.expression}\n)", Kind.PROGRAM, "python", declared
        ):
            message = f"this check has {found[2]} where the original's, at {old.at}, has {found[1]}"
            yield Problem(new.at, message, _fix_for(found[2]))
        elif bool(old.advice) != bool(new.advice):
            yield Problem(new.at, f"only one of this check and the original's, at {old.at}, has advice", _FIX)


def _kind(item: Block | Diagram) -> str:
    return str(item.kind or "") if isinstance(item, Block) else ""


def _compare_diagrams(original: Diagram, diagram: Diagram) -> Iterator[Problem]:
    if isinstance(original.structure, Problem) or isinstance(diagram.structure, Problem):
        yield from (each.structure for each in (original, diagram) if isinstance(each.structure, Problem))
    elif (old := Counter(original.structure)) != (new := Counter(diagram.structure)):
        detail = "\n".join([*(f"- {part}" for part in old - new), *(f"+ {part}" for part in new - old)])
        yield Problem(diagram.fence.at, f"the diagram's structure differs from {original.fence.at}", _FIX, detail)


def _compare_blocks(original: Fence, fence: Fence, kind: Kind | None, declared: Translatable) -> Iterator[Problem]:
    if found := difference(original.text, fence.text, kind, fence.syntax, declared):
        line, old_code, new_code = found
        message = f"the code has {new_code} where the original's block, at {original.at}, has {old_code}"
        yield Problem(fence.line(line)[0], message, _fix_for(new_code))
    old_options, options = (options_of(each.marker) for each in (original, fence))
    # What is typed in, and the reason for a skip, are human language.
    if (
        len({replace(each, input="", translatable=(), skip="x" * bool(each.skip)) for each in (old_options, options)})
        > 1
    ):
        yield Problem(fence.at, f"this block's marker differs from that of {original.at}", _FIX)


def _shared_target(target: str, languages: Languages) -> str:
    """A link to a page, or an image, may name its own language's version."""
    try:
        parts = urlsplit(target)
    except ValueError:
        return target
    if parts.scheme or parts.netloc or not parts.path:
        return target
    return parts._replace(path=languages.split(posixpath.normpath(parts.path))[0]).geturl()
