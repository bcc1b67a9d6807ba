"""What must be the same in a section and its translation."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import urlsplit

from lessonkit.core.languages import Languages
from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.features.diagrams.figure import draw_fence, structure_of
from lessonkit.features.snippets.find import kind_of_block
from lessonkit.features.translations.code import difference
from lessonkit.features.translations.fingerprints import TOP
from lessonkit.features.translations.freshness import Translation
from lessonkit.page.document import FENCE_INDEX, Document
from lessonkit.page.fences import Fence
from lessonkit.page.options import options_of
from lessonkit.page.syntax import Kind

_FIX = "Make it match the original."


@dataclass
class Outline:
    """A section with its words taken out."""

    facts: Counter[str] = field(default_factory=Counter)
    places: dict[str, Callable[[], Place]] = field(default_factory=dict)
    blocks: list[tuple[Fence, Kind | None]] = field(default_factory=list)


def outlines_of(document: Document, ids: Collection[str], languages: Languages) -> dict[str, Outline]:
    outlines: dict[str, Outline] = defaultdict(Outline)
    questions = {question.id: question for question in document.questions}
    outline = outlines[TOP]
    parts = f"h1, h2, h3, h4, h5, h6, a[href], img[src], .tabbed-labels, .question, [{FENCE_INDEX}]"
    for node in document.tree.css(parts):
        attributes, fact = node.attributes, ""
        at: Callable[[], Place] | None = None
        if fence := document.fence_of(node):
            outline.blocks.append((fence, kind_of_block(node, fence)))
        elif node.tag in ("a", "img"):
            target = attributes.get("href") or attributes.get("src") or ""
            if "headerlink" not in (attributes.get("class") or "") and not target.startswith(("#fn", "#__")):
                fact, at = f"the link to {_shared_target(target, languages)}", partial(document.trace.mention, target)
        elif question := questions.get(attributes.get("data-id") or ""):
            rights = ", ".join(str(n) for n, option in enumerate(question.options, 1) if option.right)
            fact = f"question '{question.id}' (objective {question.objective}, right: {rights} of {len(question.key)})"
            at = partial(Place, *question.at)
        elif node.tag == "div":
            fact = f"a set of {len(node.css('label'))} tabs"
        elif (name := attributes.get("id") or "") in ids:
            outline = outlines[name]
            fact = f"a level {str(node.tag)[1]} heading"
        if fact:
            outline.facts[fact] += 1
            if at:
                outline.places[fact] = at
    return outlines


def mismatches(
    translation: Translation, original: dict[str, Outline], translated: dict[str, Outline], names: Collection[str]
) -> Iterator[Problem]:
    """The ways in which these sections, and the page's headings, differ from the original."""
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
            yield from _compare(original[name], translated[name], translation.place(name))
        else:
            where = Place(translation.original, theirs[name].line)
            yield Problem(translation.place(name), f"the section '{name}' of {where} is missing", _FIX)


def _compare(original: Outline, translated: Outline, at: Place) -> Iterator[Problem]:
    lacks, adds = list(original.facts - translated.facts), list(translated.facts - original.facts)
    if lacks or adds:
        parts = [f"has {'; '.join(adds)}"] * bool(adds) + [f"lacks {'; '.join(lacks)}"] * bool(lacks)
        place = translated.places[adds[0]]() if adds and adds[0] in translated.places else at
        fix = _FIX + " For an address that differs by language, use official_links." * ("://" in "".join(adds))
        yield Problem(place, f"unlike the original, this section {' and '.join(parts)}", fix)
    old, new = ([kind or fence.syntax or "text" for fence, kind in side.blocks] for side in (original, translated))
    if old != new:
        yield Problem(at, f"this section's code blocks are {new}, but the original's are {old}", _FIX)
        return
    for (old_fence, kind), (fence, _) in zip(original.blocks, translated.blocks, strict=True):
        try:
            yield from _compare_blocks(old_fence, fence, kind)
        except InputError as error:
            yield from error.problems


def _compare_blocks(original: Fence, fence: Fence, kind: Kind | None) -> Iterator[Problem]:
    if fence.syntax == "mermaid":
        old, new = (Counter(structure_of(draw_fence(each, "d", {}))) for each in (original, fence))
        if old != new:
            detail = "\n".join([*(f"- {part}" for part in old - new), *(f"+ {part}" for part in new - old)])
            yield Problem(fence.opener.at, f"the diagram's structure differs from {original.opener.at}", _FIX, detail)
    elif found := difference(original.text, fence.text, kind, fence.syntax):
        line, old_code, new_code = found
        at = fence.body[min(line, len(fence.body)) - 1].at if fence.body else fence.opener.at
        fix = f"{_FIX} A string may differ if it reads as a phrase, with a space or closing punctuation."
        message = f"the code has {new_code} where the original's block, at {original.opener.at}, has {old_code}"
        yield Problem(at, message, fix if new_code[0] in "'\"" else _FIX)
    old_options, options = (options_of(each.marker) for each in (original, fence))
    # What is typed in, and the reason for a skip, are human language.
    if len({replace(each, input="", skip="x" * bool(each.skip)) for each in (old_options, options)}) > 1:
        yield Problem(fence.opener.at, f"this block's marker differs from that of {original.opener.at}", _FIX)


def _shared_target(target: str, languages: Languages) -> str:
    """A link to a page, or an image, may name its own language's version."""
    try:
        parts = urlsplit(target)
    except ValueError:
        return target
    if parts.scheme or parts.netloc or not parts.path:
        return target
    return parts._replace(path=languages.split(posixpath.normpath(parts.path))[0]).geturl()
