"""Whether a run finished properly and kept to its script; if not, why and at which line."""

import re
import signal
from itertools import dropwhile

from lessonkit.core.problem import Place, Problem
from lessonkit.features.snippets.sessions import examples_of, mismatch
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.page.syntax import Kind, imports_of
from lessonkit.runtimes.process.job import Note
from lessonkit.runtimes.process.limits import MAX_MEMORY_BYTES, MAX_OUTPUT_BYTES
from lessonkit.runtimes.process.runner import Run
from lessonkit.standin.playback import Fault, NoReplyLeft, WrongResult

_FRAME = re.compile(r'File "([^"]+)", line (\d+)')
_BAD_ARGUMENT = re.compile(r"unexpected keyword argument '(\w+)'")
_TRACEBACK = re.compile(r"Traceback \(most .*\n(?: .*\n)+(.*)")
# Signs that the code looks at how its child ended.
_READS_STATUS = re.compile(
    r"^[^#\n]*(?:\b(?:exitcode|returncode|CalledProcessError|SubprocessError|check_\w+\(|check\s*=\s*True)"
    r"|(?:[=(]|\b(?:if|assert|while|return)\b).*\b(?:wait|waitpid|poll|call|system)\()",
    re.MULTILINE,
)
_MAX_DETAIL_LINES = 30
_ERROR_FIXES = {
    "EOFError": 'It reads input. Supply that with <!-- lessonkit: input="first\\nsecond" -->.',
    "SystemExit": "It exits before its last statement, or with a failure. If that is meant, add raises=SystemExit.",
    "NameError": "Define the name, or put <!-- lessonkit: continue --> above the block to build on the one before.",
    "FileNotFoundError": "Blocks run in an empty folder. Supply files with <!-- lessonkit: files=NAME -->.",
}


class Verdict:
    def __init__(self, snippet: Snippet, run: Run) -> None:
        self.run, self.snippet, self.outcome = run, snippet, run.outcome
        names = (part["file"] for part in run.job["parts"])
        self._blocks = dict(zip(names, snippet.chain, strict=True))

    def problem(self) -> Problem | None:
        """The first cause. What follows from it would only be noise."""
        return (
            self._blocked()
            or self._session()
            or self._fault()
            or self._error()
            or self._unfinished()
            or self._lost_error()
            or self._failed_child()
            or self._missing_error()
            or self._crashed_tool()
            or self._unplayed()
        )

    def _notes(self, *kinds: str) -> list[Note]:
        return [note for note in self.outcome["notes"] if note["kind"] in kinds]

    def _place(self, file: str, line: int) -> Place:
        return self._blocks[file].place(line) if file in self._blocks else self.snippet.at

    def _place_of(self, note: Note) -> Place:
        return self._place(note["file"], note["line"])

    def _traceback(self, text: str) -> str:
        def relocate(frame: re.Match[str]) -> str:
            if frame[1] not in self._blocks:
                return frame[0]
            at = self._place(frame[1], int(frame[2]))
            return f'File "{at.path}", line {at.line}'

        lines = _FRAME.sub(relocate, text).splitlines()
        return "\n".join(line[:300] for line in lines[-_MAX_DETAIL_LINES:])

    def _lines(self) -> list[tuple[Place, str]]:
        """The code, the snippet's own block first."""
        blocks = reversed(self.snippet.chain)
        return [pair for block in blocks for pair in zip(block.places, block.code.split("\n"), strict=False)]

    def _at(self, at: Place, message: str, fix: str) -> Problem:
        return Problem(at, message, fix, next((text.strip() for place, text in self._lines() if place == at), ""))

    def _mention(self, word: str) -> Place | None:
        """The first line of code that has this word, outside a comment."""
        pattern = re.compile(rf"[^#]*(?<![\w-]){re.escape(word)}(?![\w-])")
        return next((at for at, text in self._lines() if word and pattern.match(text)), None)

    def _argument(self, name: str, call: Place) -> Place:
        """The line that passes this keyword, in the call that starts at `call`."""
        depth = 0
        for at, text in dropwhile(lambda line: line[0] != call, self._lines()):
            if re.search(rf"\b{name}\s*=", text):
                return at
            if (depth := depth + text.count("(") - text.count(")")) <= 0:
                break
        return call

    def _blocked(self) -> Problem | None:
        for note in self._notes("network"):
            fix = "If the block needs the network, put <!-- lessonkit: network --> above it."
            return self._at(self._place_of(note), f"blocked a connection to {note['text']}", fix)
        return None

    def _fault(self) -> Problem | None:
        return next(map(self._explain, self.run.playback.faults), None)

    def _explain(self, fault: Fault) -> Problem:
        if isinstance(fault, WrongResult):
            for note in self._notes("tool-error"):
                if note["file"] and note["text"].partition(": ")[2][:40] in fault.message:
                    return self._tool_raised(note, fault.fix)
        clues = (self._mention(clue) for clue in fault.clues)
        at = next(filter(None, clues), None) or next(map(self._place_of, self._notes("error")), self.snippet.at)
        if isinstance(fault, NoReplyLeft) and not any(b.options.replies for b in self.snippet.chain):
            fix = "Write replies/NAME.yml beside the page, and put <!-- lessonkit: replies=NAME --> above the block."
            return self._at(at, f"the block calls the API with no script: {fault.message}", fix)
        return self._at(at, fault.message, fault.fix)

    def _tool_raised(self, note: Note, fix: str) -> Problem:
        return Problem(self._place_of(note), f"a tool raised {note['text']}", fix, self._traceback(note["detail"]))

    def _session(self) -> Problem | None:
        examples = {
            (file, example.line): example
            for file, block in self._blocks.items()
            for example in (examples_of(block) if block.kind is Kind.SESSION else ())
        }
        found = (
            mismatch(self._blocks[note["file"]], examples[note["file"], note["line"]], note["text"], note["errors"])
            for note in self._notes("example")
        )
        return next(filter(None, found), None)

    def _error(self) -> Problem | None:
        for note in self._notes("error", "exit"):
            at, text = self._place_of(note), note["text"]
            if note["kind"] == "exit":
                return self._at(at, f"{text} ends the process before the block finishes", "Remove it.")
            if argument := _BAD_ARGUMENT.search(text):
                at = self._argument(argument[1], at)
            name = text.partition(":")[0]
            fix = _ERROR_FIXES.get(name, f"Fix the code. If the error is the point, mark the block raises={name}.")
            # A program that exits with a failure has said why on stderr.
            detail = (name == "SystemExit" and self.outcome["stderr"]) or note["detail"]
            return Problem(at, text.partition("\n")[0][:500], fix, self._traceback(detail))
        return None

    def _unfinished(self) -> Problem | None:
        limit, status = self.outcome["limit"], self.outcome["status"]
        frames = ((file, int(line)) for file, line in _FRAME.findall(self.outcome["stacks"]))
        at = next((self._place(*frame) for frame in frames if frame[0] in self._blocks), self.snippet.at)
        seconds = f"{self.run.job['timeout']:g} s"
        if limit == "time" and self._notes("returned"):
            return self._at(at, f"a thread is still running after {seconds}", "Stop it before the block ends.")
        if limit == "time":
            return self._at(at, f"timed out after {seconds}", "End it sooner, or add <!-- lessonkit: timeout=N -->.")
        if limit == "output":
            return self._at(
                at, f"printed more than the limit of {MAX_OUTPUT_BYTES // 10**6} MB of output", "Print less."
            )
        if limit == "memory":
            return self._at(at, f"used more than the limit of {MAX_MEMORY_BYTES // 10**9} GB of memory", "Use less.")
        # The Agent SDK's own program may take a while to follow its parent.
        if limit == "process" and "claude_agent_sdk" not in imports_of(self.snippet.code):
            at = next(map(self._place_of, reversed(self._notes("spawn"))), at)
            return self._at(at, "left a child process running", "Wait for it, or end it, before the block ends.")
        if status or not (self._notes("returned") and self._notes("finished")):
            how = f"crashed ({signal.strsignal(-status)})" if status < 0 else f"ended early with status {status}"
            return self._at(at, f"the process {how}", "Let the block run to its end.")
        return None

    def _lost_error(self) -> Problem | None:
        expected = {block.options.raises.rpartition(".")[2] for block in self.snippet.chain}
        for note in self._notes("lost"):
            if expected.isdisjoint(note["errors"]):
                fix = "Fix the code, or retrieve the error where the work was started."
                fix = "Await it, or pass it to asyncio.run()." if "RuntimeWarning" in note["errors"] else fix
                return Problem(self._place_of(note), note["text"][:500], fix, self._traceback(note["detail"]))
        return None

    def _failed_child(self) -> Problem | None:
        """Another program may fail as part of its work, as grep does, so it must also have printed a traceback."""
        notes, fix = self._notes("child-failed"), "Fix the code, or have it look at the child's exit status."
        if not notes or any(_READS_STATUS.search(block.code) for block in self.snippet.chain):
            return None
        printed = [*_TRACEBACK.finditer(self.outcome["stderr"])][-1:]
        for note in notes:
            at = self._place_of(note)
            if "detail" in note:
                return Problem(at, note["text"][:500], fix, self._traceback(note["detail"]))
            for found in printed:
                frames = [(file, int(line)) for file, line in _FRAME.findall(found[0]) if file in self._blocks]
                return Problem(
                    self._place(*frames[-1]) if frames else at, found[1][:500], fix, self._traceback(found[0])
                )
            if note["text"] == "process":
                return self._at(at, "a child process failed", fix)
        return None

    def _missing_error(self) -> Problem | None:
        lost = {name for note in self._notes("lost") for name in note["errors"]}
        for note in self._notes("no-error"):
            if note["text"].rpartition(".")[2] not in lost:
                message = f"the block should raise {note['text']}, and doesn't"
                return self._at(self._place_of(note), message, "Fix it, or remove 'raises'.")
        return None

    def _crashed_tool(self) -> Problem | None:
        """One whose error was never sent, so that the script had no say."""
        sent = [step["text"] for step in self.run.playback.steps if step["kind"] == "tool" and step["failed"]]
        for note in self._notes("tool-error"):
            name, _, message = note["text"].partition(": ")
            if not any((message[:40] or name) in text or repr(message)[1:-1][:40] in text for text in sent):
                return self._tool_raised(note, "Fix the tool. Its result is never sent, so nothing else shows this.")
        return None

    def _unplayed(self) -> Problem | None:
        playback, at = self.run.playback, self.snippet.at
        if playback.unused:
            message = f"the block finished without using reply {min(playback.unused) + 1} of its script"
            return Problem(at, message, "Fix the code that stops early, or remove the reply.")
        for call in playback.unanswered:
            message = f"the block never sent the result of the tool {call.tool}"
            return Problem(at, message, "Send it, or remove the call's 'result' or 'error' from the script.")
        return None
