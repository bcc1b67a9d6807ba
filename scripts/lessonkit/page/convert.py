"""The one conversion: a source file goes through the site's own Markdown, traced, and comes out as a Page."""

from collections.abc import Callable

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lessonkit.core.course import Source
from lessonkit.core.problem import Place
from lessonkit.page import internals
from lessonkit.page.blocks import BlockReader
from lessonkit.page.broken import BrokenBlocks, swallowed_opener
from lessonkit.page.labels import FENCE_NUMBER, ORIGIN, unlabelled_parts
from lessonkit.page.leftovers import stray_fence, unrendered_links
from lessonkit.page.lines import numbered
from lessonkit.page.links import LINKS, empty_links, links_of
from lessonkit.page.lookalikes import marked_lookalikes, unmarked_lookalikes
from lessonkit.page.other_tools import marks_of
from lessonkit.page.page import Block, Diagram, Exercise, Output, Page, Question, Section, Tab
from lessonkit.page.trace import Trace
from lessonkit.page.tracer import HEADINGS, Tracer
from lessonkit.page.untraced import note_untraced


def convert(source: Source, text: str, tracer: Tracer, render: Callable[[], str], coloured: bool) -> Page:
    """`render` must use the tracer."""
    trace = tracer.trace = Trace(numbered(text.split("\n"), source.path))
    with internals.lexers_labelled(coloured):
        html = render()
    tree, (parts, indexes) = LexborHTMLParser(html), unlabelled_parts(html)
    blocks = BlockReader(trace, tree)
    page = Page(source, parts, _sections(tree, trace, blocks, indexes), problems=trace.problems)
    page.ids, page.objectives = [node.id or "" for node in tree.css("[id]")], _objectives(tree)
    markers = {fence.marker.at for fence in trace.fences if fence.marker}
    page.markdown = "\n".join(line for line in trace.lines if not (line.at in markers and "-->" in line))
    skips = marked_lookalikes(page)
    page.skips = [*skips.values(), *blocks.skips]
    broken = BrokenBlocks(trace, html, tree, blocks.python, set(skips)).problems()
    page.broken_blocks = [*broken, *unmarked_lookalikes(page, broken)]
    note_untraced(page, blocks.untraced, text)
    page.broken_includes = [each.problem for each in trace.empty_includes if each.missing or ":" in each.target]
    page.broken_links = [*empty_links(tree, trace), *unrendered_links(tree, trace)]
    # A broken block leaves its fences behind too, and has a better explanation.
    if not broken and (stray := stray_fence(tree, trace)):
        page.broken_blocks.append(stray)
        page.broken_links.append(stray)
    return page


def _sections(
    tree: LexborHTMLParser, trace: Trace, blocks: BlockReader, indexes: dict[tuple[str, int], int]
) -> list[Section]:
    sections = [Section(trace.start)]
    last: Block | None = None
    starters, marks = set[int](), marks_of(trace.lines, trace.fences)
    in_fences = {node.mem_id for node in tree.css(f"[{FENCE_NUMBER}] pre")}
    for node in tree.css(f":is([{ORIGIN}], [{FENCE_NUMBER}], pre, .tabbed-labels, {LINKS})"):
        section, attributes = sections[-1], node.attributes
        if label := attributes.get(ORIGIN):
            origin = trace.origins[int(label)]
            if isinstance(origin, Question):
                section.questions.append(origin)
            elif isinstance(origin, Exercise):
                section.exercises.append(origin)
                starters.add(origin.starter)
            elif node.tag in HEADINGS:
                level, part = int(node.tag[1]), indexes.get((ORIGIN, int(label)), 0)
                sections.append(Section(origin or section.at, node.id or "", level, part))
                last = None
        elif label := attributes.get(FENCE_NUMBER):
            fence, part = trace.fences[int(label) - 1], indexes[FENCE_NUMBER, int(label)]
            if fence.syntax == "mermaid":
                section.diagrams.append(Diagram(fence, part))
                last = None
                continue
            if not (block := blocks.read(node, fence, part)):
                continue
            block.starter = fence.number in starters
            own = marks[fence.number]
            block.skip, block.continues = own.skip, own.continues
            if own.is_output and not (last and last.kind and not last.skip):
                block.skip = ""
            is_output = fence.syntax == "output" or (own.is_output and not own.skip)
            if last and last.kind and is_output and not (fence.marker or swallowed_opener(fence)):
                follows = last.fence and last.fence.number + 1 == fence.number
                last.output = Output(fence, part, bool(follows) and fence.number in trace.adjacent)
            section.blocks.append(last := block)
        elif node.tag == "pre":
            if node.mem_id not in in_fences and (last := blocks.read(node, None, None)):
                section.blocks.append(last)
        elif "tabbed-labels" in (attributes.get("class") or ""):
            section.tab_sets.append(_tabs(node, trace))
        else:
            section.links += links_of(node, trace)
    return sections


def _tabs(labels: LexborNode, trace: Trace) -> list[Tab]:
    tabs, content = [], labels.parent and labels.parent.css_first(".tabbed-content")
    for label, block in zip(labels.iter(), content.iter() if content else (), strict=False):
        origin = trace.origins[int(index)] if (index := label.attributes.get(ORIGIN)) else None
        tabs.append(
            Tab(origin if isinstance(origin, Place) else None, not (block.text().strip() or block.css("[src]")))
        )
    return tabs


def _objectives(tree: LexborHTMLParser) -> list[str]:
    """The list under the heading with the id `objectives`."""
    heading = tree.css_first("#objectives")
    node = heading.next if heading else None
    while node is not None and node.tag not in ("ol", "ul", "h2"):
        node = node.next
    items = node.iter() if node is not None else ()
    return [" ".join(item.text().split()) for item in items if item.tag == "li"]
