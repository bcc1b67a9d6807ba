"""What the page shows around a snippet: its Run button's data or its download, files, output and its recorded run."""

import json
from collections.abc import Mapping
from html import escape
from pathlib import Path

from lessonkit.core.course import Course
from lessonkit.core.problem import Problem, collecting
from lessonkit.features.snippets.attachments import Attachment, attachments_of, links_html
from lessonkit.features.snippets.download import Download
from lessonkit.features.snippets.find import find_snippets
from lessonkit.features.snippets.recording import load_recording
from lessonkit.features.snippets.replies import recording_name, replies_folder, scripted_replies
from lessonkit.features.snippets.settings import defaults_of
from lessonkit.features.snippets.snippet import Offer, Snippet, Treatment
from lessonkit.page.fences import Fence
from lessonkit.page.options import options_of
from lessonkit.page.page import Block, Page
from lessonkit.page.syntax import Kind
from lessonkit.runtimes.browser.support import runs_in_browser
from lessonkit.standin.steps import steps_html


class Panels:
    def __init__(self, page: Page, course: Course, strings: Mapping[str, str]) -> None:
        self._page, self._course, self._strings = page, course, strings
        # An included file may give the same lines twice, so a block is known by its very list.
        self._snippets = {id(snippet.places): snippet for snippet in find_snippets(page, course).snippets}
        self.has_runnable = False
        self.download = Download(page.source, strings)
        self.files: dict[str, Path] = {}
        """To publish, by their path from the page."""

    def add(self, problems: list[Problem]) -> None:
        if not (self._snippets or self._page.failures) and any(block.kind for block in self._page.blocks):
            # A mistake in the settings leaves a page with no snippets, and so with no buttons.
            with collecting(problems):
                defaults_of(self._page.source, self._course)
        for block in self._page.blocks:
            if block.kind and block.fence and block.part is not None:
                with collecting(problems):
                    self._add(block, block.fence, block.part)

    def _add(self, block: Block, fence: Fence, part: int) -> None:
        parts, strings, workspace = self._page.parts, self._strings, self._course.workspace
        options, (path, _, _, language) = options_of(fence.marker), self._page.source
        data = note = results = ""
        is_recorded = options.replies and not block.starter
        found = is_recorded and workspace.find(replies_folder(path), recording_name(options.name, language))
        recording = load_recording(workspace, found) if found else None
        snippet = self._snippets.get(id(block.places))
        attachments = self._attach(snippet) if snippet else []
        files = {each.name: each.file for each in attachments}
        offer = snippet.offer if snippet else Offer.NOTHING
        may_run = self._course.playground and offer is Offer.PAGE and block.kind is Kind.PROGRAM and not options.network
        if may_run and runs_in_browser(block.code, files):
            replies = scripted_replies(workspace, path, language, options.replies, (fence.marker or fence).at)
            run = {"replies": [reply.model_dump(exclude_unset=True) for reply in replies], "input": options.input}
            if attachments:
                run["files"] = [each.for_browser() for each in attachments]
            data = f' data-name="{escape(options.name)}" data-run="{escape(json.dumps(run, ensure_ascii=False))}"'
            self.has_runnable = True
        elif snippet and offer is not Offer.NOTHING and not block.starter:
            note = self.download.add(snippet, workspace, recording.requests if recording else [])
        if output := block.output:
            scripted = f" <small>{escape(strings['code.scripted'])}</small>" * bool(options.replies)
            label = f'<p class="label">{escape(strings["code.output"])}{scripted}</p>'
            html = f'<div class="output">{label}<pre><samp>{escape(output.fence.text)}</samp></pre></div>'
            results, parts[output.part] = (html, "<!---->") if output.adjacent else ("", html)
        if recording:
            results += steps_html(recording.steps_for(block.code), strings)
        note = links_html(attachments, strings) + note
        parts[part] = f'<div class="snippet"{data}>{parts[part]}{note}<div class="results">{results}</div></div>'

    def _attach(self, snippet: Snippet) -> list[Attachment]:
        # Nothing is published for a block that isn't run, so `skip` keeps a file private.
        attachments = attachments_of(snippet, self._course.workspace) if snippet.treatment is Treatment.RUN else []
        self.files |= {each.path: each.file for each in attachments}
        return attachments
