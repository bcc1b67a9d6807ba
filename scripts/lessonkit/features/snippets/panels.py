"""What the page shows around a snippet: its Run button's data, its output and its recorded run."""

import json
import shlex
from collections.abc import Mapping
from html import escape

from lessonkit.core.course import Course
from lessonkit.core.problem import Problem, collecting
from lessonkit.features.snippets.recording import load_recording
from lessonkit.features.snippets.replies import recording_name, replies_folder, scripted_replies
from lessonkit.page.fences import Fence
from lessonkit.page.options import options_of
from lessonkit.page.page import Block, Page
from lessonkit.page.syntax import Kind, imports_of
from lessonkit.runtimes.browser.support import runs_in_browser
from lessonkit.standin.steps import steps_html


def add_panels(page: Page, course: Course, strings: Mapping[str, str], problems: list[Problem]) -> bool:
    """Gives whether any block can run in the page."""
    runnable = False
    for block in page.blocks:
        if block.kind and block.fence and block.part is not None:
            with collecting(problems):
                runnable |= _add_panel(page, block, block.fence, block.part, course, strings)
    return runnable


def _add_panel(page: Page, block: Block, fence: Fence, part: int, course: Course, strings: Mapping[str, str]) -> bool:
    options, (path, _, _, language), workspace = options_of(fence.marker), page.source, course.workspace
    data = note = results = ""
    if course.playground and block.kind is Kind.PROGRAM and runs_in_browser(block.code, options):
        replies = scripted_replies(workspace, path, language, options.replies, (fence.marker or fence).at)
        run = {"replies": [reply.model_dump(exclude_unset=True) for reply in replies], "input": options.input}
        data = f' data-name="{escape(options.name)}" data-run="{escape(json.dumps(run, ensure_ascii=False))}"'
    elif options.replies and "claude_agent_sdk" in imports_of(block.code):
        command = shlex.join(["lessonkit", "run", options.name, *(["--language", language] * bool(language))])
        note = f'<p class="snippet-note">{escape(strings["run.native"])} <code>{escape(command)}</code></p>'
    if output := block.output:
        scripted = f" <small>{escape(strings['code.scripted'])}</small>" * bool(options.replies)
        label = f'<p class="label">{escape(strings["code.output"])}{scripted}</p>'
        html = f'<div class="output">{label}<pre><samp>{escape(output.fence.text)}</samp></pre></div>'
        results, page.parts[output.part] = (html, "<!---->") if output.adjacent else ("", html)
    if options.replies and (found := workspace.find(replies_folder(path), recording_name(options.name, language))):
        results += steps_html(load_recording(workspace, found).steps_to_show, strings)
    page.parts[part] = f'<div class="snippet"{data}>{page.parts[part]}{note}<div class="results">{results}</div></div>'
    return bool(data)
