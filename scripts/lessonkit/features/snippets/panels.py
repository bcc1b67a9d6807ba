"""What the page shows around a snippet: its Run button's data, its output and its recorded run."""

import json
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from lessonkit.core.files import Workspace
from lessonkit.features.snippets.recording import load_recording
from lessonkit.features.snippets.replies import recording_name, replies_folder, scripted_replies
from lessonkit.page.fences import Fence
from lessonkit.page.options import options_of
from lessonkit.page.syntax import imports_of, is_session
from lessonkit.runtimes.browser.support import runs_in_browser
from lessonkit.standin.steps import steps_html


@dataclass
class Panels:
    workspace: Workspace
    page: str
    language: str
    strings: Mapping[str, str]
    playground: bool
    any_runnable: bool = False

    def output_of(self, fence: Fence) -> str:
        if not fence.output:
            return ""
        scripted = f" <small>{escape(self.strings['code.scripted'])}</small>" * bool(options_of(fence.marker).replies)
        label = f'<p class="label">{escape(self.strings["code.output"])}{scripted}</p>'
        return f'<div class="output">{label}<pre><samp>{escape(fence.output.text)}</samp></pre></div>'

    def around(self, fence: Fence, code_html: str) -> str:
        options, strings, code = options_of(fence.marker), self.strings, fence.text
        at = fence.marker.at if fence.marker else fence.opener.at
        data = note = results = ""
        if self.playground and not is_session(code) and runs_in_browser(code, options):
            replies = scripted_replies(self.workspace, self.page, self.language, options.replies, at)
            run = {"replies": [reply.model_dump() for reply in replies], "input": options.input}
            data = f' data-run="{escape(json.dumps(run, ensure_ascii=False))}"'
            self.any_runnable = True
        elif options.replies and "claude_agent_sdk" in imports_of(code):
            command = shlex.join(
                ["lessonkit", "run", options.name, *(["--language", self.language] * bool(self.language))]
            )
            note = f'<p class="snippet-note">{escape(strings["run.native"])} <code>{escape(command)}</code></p>'
        if not fence.apart:
            results += self.output_of(fence)
        name = recording_name(options.name, self.language)
        if options.replies and (path := self.workspace.find(replies_folder(self.page), name)):
            results += steps_html(load_recording(self.workspace, path).steps, strings)
        return f'<div class="snippet"{data}>{code_html}{note}<div class="results">{results}</div></div>'
