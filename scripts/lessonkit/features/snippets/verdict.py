"""Whether a run finished properly and kept to its script; if not, why and at which line."""

import re
import signal
from dataclasses import replace

from lessonkit.core.files import Workspace
from lessonkit.core.problem import Cause, Problem, Why
from lessonkit.features.snippets.blame import Blame
from lessonkit.features.snippets.compiling import syntax_problem
from lessonkit.features.snippets.names import bound_above
from lessonkit.features.snippets.sessions import examples_of, mismatch
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.page.syntax import imports_of
from lessonkit.runtimes.process.job import Note
from lessonkit.runtimes.process.limits import MAX_MEMORY_BYTES, MAX_OUTPUT_BYTES
from lessonkit.runtimes.process.run import Run
from lessonkit.standin.faults import Fault, NoReplyLeft, Unplayable, WrongResult

_THINKING_BLOCK = re.compile(r"ThinkingBlock' object has no attribute")
_THINKING_FIX = (
    'Pick blocks by their type, not their place: "".join(b.text for b in reply.content if b.type == "text"). '
    "To show a reply with no thinking, give it 'thinking: false' in the script."
)
_BAD_ARGUMENT = re.compile(r"unexpected keyword argument '(\w+)'")
_TRACEBACK = re.compile(r"Traceback \(most .*\n(?: .*\n)+(.*)")
# Signs that the code looks at how its child ended.
_READS_STATUS = re.compile(
    r"^[^#\n]*(?:\b(?:exitcode|returncode|CalledProcessError|SubprocessError|check_\w+\(|check\s*=\s*True)"
    r"|(?:[=(]|\b(?:if|assert|while|return)\b).*\b(?:wait|waitpid|poll|call|system)\()",
    re.MULTILINE,
)
_MISSING_MODULE = re.compile(r"ModuleNotFoundError: No module named '(\w+)")
_UNDEFINED_NAME = re.compile(r"NameError: name '(\w+)' is not defined")
_OUTSIDE_ASYNC = re.compile(r"'await' outside function|'async (?:with|for)' outside|asynchronous comprehension outside")
_AWAIT_FIX = (
    "Put it in an async function that asyncio.run() calls. If readers use a notebook or `python -m asyncio`, "
    "set 'await: true' under 'extra: lessonkit:' in mkdocs.yml, or put <!-- lessonkit: await --> above the block."
)
_ERROR_FIXES = {
    "EOFError": 'It reads input. Supply that with <!-- lessonkit: input="first\\nsecond" -->.',
    "SystemExit": "It exits before its last statement, or with a failure. If that is meant, add raises=SystemExit.",
    "NameError": "Define the name, or put <!-- lessonkit: continue --> above the block to build on the one before.",
    "FileNotFoundError": "Blocks run in an empty folder. Supply files with <!-- lessonkit: files=NAME -->.",
}


class Verdict:
    def __init__(self, snippet: Snippet, chain: list[Snippet], run: Run, workspace: Workspace) -> None:
        self.run, self.snippet, self.outcome = run, snippet, run.outcome
        self.blame = Blame(snippet, chain, run.job, workspace)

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

    def _blocked(self) -> Problem | None:
        for note in self._notes("network"):
            fix = "If the block needs the network, put <!-- lessonkit: network --> above it."
            problem = self.blame.problem(self.blame.place_of(note), f"blocked a connection to {note['text']}", fix)
            return replace(problem, cause=Cause(Why.NETWORK))
        return None

    def _fault(self) -> Problem | None:
        return next(map(self._explain, self.run.playback.faults), None)

    def _explain(self, fault: Fault) -> Problem:
        if isinstance(fault, Unplayable):
            message = f"the API could not send this to the block at {self.snippet.at}: {fault.message}"
            return Problem(self.blame.in_script(fault.number, fault.keys), message, fault.fix)
        if isinstance(fault, WrongResult):
            for note in self._notes("tool-error"):
                if note["file"] and note["text"].partition(": ")[2][:40] in fault.message:
                    return self._tool_raised(note, fault.fix)
        clues = (self.blame.mention(clue) for clue in fault.clues)
        at = next(filter(None, clues), None) or next(map(self.blame.place_of, self._notes("error")), self.snippet.at)
        if isinstance(fault, NoReplyLeft) and not any(b.options.replies for b in self.snippet.chain):
            fix = "Write replies/NAME.yml beside the page, and put <!-- lessonkit: replies=NAME --> above the block."
            return self.blame.problem(at, f"the block calls the API with no script: {fault.message}", fix)
        return self.blame.problem(at, fault.message, fault.fix)

    def _tool_raised(self, note: Note, fix: str) -> Problem:
        return Problem(
            self.blame.place_of(note), f"a tool raised {note['text']}", fix, self.blame.traceback(note["detail"])
        )

    def _session(self) -> Problem | None:
        notes = self._notes("example")
        examples = {example.line: example for example in (examples_of(self.snippet) if notes else ())}
        found = (mismatch(self.snippet, examples[note["line"]], note["text"], note["errors"]) for note in notes)
        return next(filter(None, found), None)

    def _error(self) -> Problem | None:
        for note in self._notes("error", "exit"):
            at, text = self.blame.place_of(note), note["text"]
            if note["kind"] == "exit":
                return self.blame.problem(at, f"{text} ends the process before the block finishes", "Remove it.")
            if argument := _BAD_ARGUMENT.search(text):
                at = self.blame.argument(argument[1], at)
            name = text.partition(":")[0]
            fix = _ERROR_FIXES.get(name, f"Fix the code. If the error is the point, mark the block raises={name}.")
            if _THINKING_BLOCK.search(text):
                text, fix = f"{text.splitlines()[0]}: this model starts its reply by thinking", _THINKING_FIX
            if (cause := self._cause(note)) and cause.kind is Why.TOP_LEVEL_AWAIT:
                fix = _AWAIT_FIX
            elif name == "NameError" and self.snippet.earlier:
                fix = "Define the name, here or in a block that this one continues."
            # A program that exits with a failure has said why on stderr.
            detail = (name == "SystemExit" and self.outcome["stderr"]) or note["detail"]
            return Problem(at, text.partition("\n")[0][:500], fix, self.blame.traceback(detail), cause=cause)
        return None

    def _cause(self, note: Note) -> Cause | None:
        if found := _MISSING_MODULE.match(note["text"]):
            return Cause(Why.MISSING_MODULE, found[1])
        if found := _UNDEFINED_NAME.match(note["text"]):
            return Cause(Why.EARLIER_NAME if bound_above(self.snippet, found[1]) else Why.UNDEFINED_NAME, found[1])
        # One that comes with a traceback was raised by code that did compile.
        if "SyntaxError" in note["errors"] and "Traceback (" not in note["detail"]:
            awaits = _OUTSIDE_ASYNC.search(note["text"]) and not self.snippet.settings.awaits
            if awaits:
                return Cause(Why.TOP_LEVEL_AWAIT)
            return Cause(Why.SYNTAX if syntax_problem(self.snippet) else Why.FRAGMENT)
        return None

    def _unfinished(self) -> Problem | None:
        limit, status = self.outcome["limit"], self.outcome["status"]
        at = next(iter(self.blame.frames(self.outcome["stacks"])), self.snippet.at)
        seconds = f"{self.run.timeout:g} s"
        if limit == "time" and self._notes("returned"):
            return self.blame.problem(
                at, f"a thread is still running after {seconds}", "Stop it before the block ends."
            )
        if limit == "time":
            fix = "End it sooner, or add <!-- lessonkit: timeout=N -->."
            return replace(self.blame.problem(at, f"timed out after {seconds}", fix), cause=Cause(Why.TIMEOUT))
        if limit == "output":
            return self.blame.problem(
                at, f"printed more than the limit of {MAX_OUTPUT_BYTES // 10**6} MB of output", "Print less."
            )
        if limit == "memory":
            return self.blame.problem(
                at, f"used more than the limit of {MAX_MEMORY_BYTES // 10**9} GB of memory", "Use less."
            )
        # The Agent SDK's own program may take a while to follow its parent.
        if limit == "process" and "claude_agent_sdk" not in imports_of(self.snippet.code):
            at = next(map(self.blame.place_of, reversed(self._notes("spawn"))), at)
            return self.blame.problem(
                at, "left a child process running", "Wait for it, or end it, before the block ends."
            )
        if status or not (self._notes("returned") and self._notes("finished")):
            how = f"crashed ({signal.strsignal(-status)})" if status < 0 else f"ended early with status {status}"
            return self.blame.problem(at, f"the process {how}", "Let the block run to its end.")
        return None

    def _lost_error(self) -> Problem | None:
        for note in self._notes("lost"):
            if not any(block.options.raises.rpartition(".")[2] in note["errors"] for block in self.snippet.chain):
                fix = "Fix the code, or retrieve the error where the work was started."
                fix = "Await it, or pass it to asyncio.run()." if "RuntimeWarning" in note["errors"] else fix
                return Problem(self.blame.place_of(note), note["text"][:500], fix, self.blame.traceback(note["detail"]))
        return None

    def _failed_child(self) -> Problem | None:
        """Another program may fail as part of its work, as grep does, so it must also have printed a traceback."""
        notes, fix = self._notes("child-failed"), "Fix the code, or have it look at the child's exit status."
        if not notes or any(_READS_STATUS.search(block.code) for block in self.blame.blocks.values()):
            return None
        printed = [*_TRACEBACK.finditer(self.outcome["stderr"])][-1:]
        for note in notes:
            at = self.blame.place_of(note)
            if "detail" in note:
                return Problem(at, note["text"][:500], fix, self.blame.traceback(note["detail"]))
            for found in printed:
                return Problem(
                    [at, *self.blame.frames(found[0])][-1], found[1][:500], fix, self.blame.traceback(found[0])
                )
            if note["text"] == "process":
                return self.blame.problem(at, "a child process failed", fix)
        return None

    def _missing_error(self) -> Problem | None:
        lost = {name for note in self._notes("lost") for name in note["errors"]}
        for note in self._notes("no-error"):
            if note["text"].rpartition(".")[2] not in lost:
                message = f"the block should raise {note['text']}, and doesn't"
                return self.blame.problem(self.blame.place_of(note), message, "Fix it, or remove 'raises'.")
        return None

    def _crashed_tool(self) -> Problem | None:
        """One whose error was never sent, so that the script had no say."""
        sent = self.run.playback.tool_errors
        for note in self._notes("tool-error"):
            name, _, message = note["text"].partition(": ")
            if not any((message[:40] or name) in text or repr(message)[1:-1][:40] in text for text in sent):
                return self._tool_raised(note, "Fix the tool. Its result is never sent, so nothing else shows this.")
        return None

    def _unplayed(self) -> Problem | None:
        playback, at = self.run.playback, self.snippet.at
        # A script is its own block's to answer for, and not that of one which continues it.
        if not self.snippet.options.replies:
            return None
        # An exercise's script also serves its starter, which may go further than the solution.
        if playback.unused and not self.snippet.exercise:
            message = f"the block finished without using reply {min(playback.unused)} of its script"
            return Problem(at, message, "Fix the code that stops early, or remove the reply.")
        for call in playback.unanswered:
            message = f"the block never sent the result of the tool {call.tool}"
            return Problem(at, message, "Send it, or remove the call's 'result' or 'error' from the script.")
        return None
