nav.home: Home
nav.manual: Manual
nav.light: Switch to light
nav.dark: Switch to dark
nav.system: Follow the system’s colours
nav.markdown: This page as Markdown

lesson.number: Lesson {number}
lesson.position: Lesson {number} of {total}
lesson.minutes: "{minutes} min read"
diagram.title: Diagram

notice.untranslated: This page has not been translated yet.
notice.unreviewed: This translation has not been checked against the original.
notice.outdated: The original of this section has changed since it was translated.
notice.incomplete: The original has a section that is not translated yet.
notice.original: Read the original.
notice.question: The original of this question has changed since it was translated, so it is not graded here.

missing.title: Page not found
missing.text: There is nothing at this address. The page may have moved.
missing.home: Go to the home page

search.label: Search
search.close: Close
search.loading: Loading…
search.found: "Results: {count}"
search.none: Nothing found.
search.failed: Search could not load. Check your connection and type again.

code.copy: Copy
code.output: Output
code.scripted: The SDK is real; the model's replies are scripted.
code.files: 'Files for this example:'

steps.title: Who runs the loop
steps.position: "{number} of {total}"
steps.previous: Back
steps.next: Next step
steps.all: All
steps.actor_code: Your code
steps.actor_sdk: The SDK
steps.actor_anthropic: Anthropic
steps.place_yours: on your infrastructure
steps.place_anthropic: on Anthropic's infrastructure
steps.request: sends the prompt
steps.results: sends the result back
steps.resume: resumes the paused turn
steps.reply: replies
steps.tool: runs the tool
steps.tool_error: gets an error from the tool
steps.refusal: refuses the request
steps.actor_hook: Your hook
steps.session: Conversation {number}
steps.fork: Conversation {number}, a fork of {original}
steps.subagent: Subagent {name}
steps.overlaps: at the same time as another agent
steps.thinking: thinks
steps.error: answers with an error
steps.broken: drops the stream
steps.count: counts the tokens
steps.raw: answers
steps.allow: approves the call
steps.deny: denies the call
steps.new_input: rewrites the tool's input
steps.new_result: rewrites the tool's result
steps.send_back: sends the model back to work
steps.launch: leaves the subagent running in the background
steps.report: passes on the subagent's report
steps.actor_loop: Anthropic's loop
steps.place_mcp: on an MCP server
steps.create_agents: asks Anthropic to create the agent
steps.create_environments: asks Anthropic to create the environment
steps.create_sessions: asks Anthropic to create the session
steps.hosted_request: sends a message to the session
steps.hosted_results: sends the result to the session
steps.hosted_reply: calls the model
steps.hosted_requires_action: calls the model, then pauses to wait for your code
steps.hosted_end_turn: calls the model, then ends the turn
steps.hosted_error: calls the model and gets an error
steps.custom_tool: runs the custom tool
steps.tool_elsewhere: has the tool run
steps.retry: sends the request again
steps.answer: answers the call without running the tool
steps.unsent: The tool ran, but this result never reached the model.
steps.lines: 'Step {number}: the lines that act'
steps.lines_receive: 'Step {number}: the lines that receive it'
steps.no_lines: 'Step {number}: no line of your program acts'
steps.supply: supplies the call's result
steps.defer: defers the call, and the run ends without it

quiz.question: Question
quiz.pick_one: Pick one option.
quiz.pick_many: Pick {count} options.
quiz.show_answer: Show the answer
quiz.option_right: Correct.
quiz.option_wrong: Incorrect.
quiz.review: Review the section that teaches this
quiz.check: Answer
quiz.retry: Try again
quiz.right: You got it.
quiz.wrong: Not this time. Read why above.
quiz.unsaved: This browser could not save your progress.
quiz.answers: Answers
quiz.yours: Your answer
quiz.was_right: You got this right on {date}.
quiz.was_wrong: You missed this on {date}.
quiz.count_right: 'Right: {count}'
quiz.count_wrong: 'Wrong: {count}'
quiz.count_unanswered: 'Unanswered: {count}'

practice.questions: Questions
practice.more: More questions
practice.load_failed: The questions could not load. Check your connection.
practice.export: Export
practice.import: Import
practice.reset: Reset
practice.no_script: Scores and review need JavaScript. Follow a link to read a lesson's questions and answers.
practice.by_lesson: By lesson and objective
practice.open_lesson: Open the lesson
practice.this_lesson: Practise this lesson
practice.review: Review
practice.lesson: Lesson
practice.all_lessons: All lessons
practice.objective: Objective
practice.all_objectives: All objectives
practice.only.due: Due today
practice.only.new: New
practice.only.missed: Missed
practice.only.all: All
practice.due: 'Questions to review today: {count}.'
practice.none.due: Nothing to review today.
practice.none.new: No new questions here.
practice.none.missed: No missed questions here.
practice.none.all: There are no questions to show.
practice.next: 'Next review: {day}. Questions: {count}.'
practice.go_review: Go to the review
practice.go_new: Answer new questions
practice.shown: Showing {shown} of {count}.
practice.finished: You have answered this whole list.
practice.unknown: This link names a lesson or objective that the course doesn't have, so the list is wider.
practice.loading: Loading the questions…
practice.slow: The questions are taking a while. Wait, or load them again.
practice.retry: Load again
practice.data: Your data
practice.data_note: Your progress stays in this browser. To take it to another device, export it here and import it there.

run.run: Run
run.edit: Edit
run.editor: Python code
run.stop: Stop
run.restore: Restore
run.loading: Loading Python and the SDK…
run.load_failed: The download failed. Check your connection and run it again.
run.running: Running…
run.finished: Finished.
run.failed: The program ended with an error.
run.stopped: Stopped.
run.too_long: Stopped after {seconds} seconds.
run.too_much: "Stopped: the program printed too much."
run.your_output: Your output
run.scripted: The SDK is real; the model's replies are scripted and don't react to your prompt.
run.refused: The request was refused, as the real API would refuse it.
run.waiting: The program is waiting for your answer.
run.answer: Your answer
run.send: Send
run.end_input: End the input
run.suggestion: In the example, the answer is “{answer}”.
run.start_failed: Python could not start in this browser. Close other tabs and run it again.
run.line: 'Line {line}:'
run.expected: In the script
run.got: In your run
run.nothing: nothing
run.as_error: 'an error:'
run.script.title: Your program left the script
run.script.about: 'No model answers here: the replies were written in advance for the example, and don''t react to what you change.'
run.script.went_on: The script went on regardless, so the output may contradict your run.
run.script.halted: The program was stopped there, because no reply is ever made up. That doesn't mean your code is wrong.
run.script.status: Your program left the script.
run.left.request: The request for reply {reply} differs from the example's, in {name}.
run.left.result: The tool {name}, which reply {reply} calls, gave another result.
run.left.tool: Reply {reply} calls the tool {name}, which your request doesn't declare.
run.left.lacks: Reply {reply} was written for a request that has {name}, and yours doesn't.
run.left.has: Reply {reply} was written for a request without {name}, and yours has it.
run.left.beyond: Your program asked for one more reply, and the script ends at reply {reply}.
run.left.empty: Your program called the API, and this example has no scripted replies.
run.left.topic: The script has no reply for this conversation. Reply {reply} is for one that starts with a prompt containing {name}.
run.left.mended: 'Your request is valid: you mended the mistake that this example shows. For reply {reply}, the script has only the API''s refusal, about {name}.'
run.left.denied: Your program denied the call to {name}, and the script goes on as if it had run.
run.left.unfit: Reply {reply} of the script can't answer your request, {name}.
run.left.unserved: The script has no answer for your request, {name}.
run.left.event: 'Your program was stopped while waiting for an event, since the script has none to send. With the real API it could wait forever: check that it sends a message, and leaves the loop when the session is idle.'
run.refusal.title: The real API would refuse this request too
run.refusal.about: 'The request breaks one of the API''s rules:'
run.error.title: An error in your program
run.error.about: 'Python raised this:'
run.error.stuck: Every task is waiting for another, so the program would never end.
run.loading_files: Loading the example's files…

exercise.title: Exercise
exercise.goals: What is checked
exercise.check: Check
exercise.solved: ✓ Solved
exercise.passed: 'Solved: every check holds.'
exercise.partly: 'Not yet: {met} of {total}.'
exercise.broke: 'Not yet: the program did not reach its end. See why below.'
exercise.met: 'Met:'
exercise.unmet: 'Not met:'
exercise.raised: Checking this raised {error}

kit.summary: Run it on your computer, with no key
kit.download: Download this page's examples
kit.open: 'Unzip the file, open a terminal in its folder and type:'
kit.edit: Edit {file} and repeat the last command.
kit.versions: It uses {versions}.
kit.readme: 'Each folder here is one of the lesson''s examples, which you can edit. You need no key: the model''s replies are scripted. Open a terminal in this folder and use these commands.'
kit.old_python: These examples need Python {needed} or later, and this is Python {found}. Get a newer one from python.org and try again.
kit.usage: 'Choose one of these examples:'
kit.installing: Installing the packages in the .venv folder. This is needed only once, and may take a few minutes…
kit.no_venv: Python could not create the .venv folder. On Debian or Ubuntu, install the python3-venv package and try again.
kit.install_failed: The packages could not be installed; pip says why above. Check your connection and try again.
kit.installed: Done. You can now run an example.
kit.not_installed: 'This example needs {module}, which isn''t installed yet. First run: {command}'
kit.no_module: 'The program imports a module that isn''t installed. Check its name, or add its package to requirements.txt and run: {command}'
kit.unreadable: Can't read {file}. Undo your change, save it as UTF-8, or unzip the download again.
kit.earlier: 'The code that this example continues runs first: {files}'
kit.typed: 'When the program asks, the lesson answers: {answers}'
kit.blocked: The program tried to connect to {address}. This example runs offline, so that was blocked.
kit.error_at: The program ended with an error in {file}, line {line}.
kit.raised: The program raised {error}, as the lesson expects.
kit.saved: The files that the program wrote are in {folder}
kit.unanswered: 'That request got an error in place of a reply. That doesn''t mean your code is wrong: the real API would have gone on.'

editor.keys: '{key}+Enter runs the code. Tab indents. Esc leaves the editor.'
editor.undo: Undo
editor.redo: Redo
editor.indent: Indent
editor.outdent: Outdent
editor.copied: Copied.
editor.copy_failed: The browser didn't allow copying. The code is selected for you to copy.
editor.go_to_line: Go to line {line}
editor.load_failed: The editor didn't load. Check your connection and press Edit again.
editor.exercise_keys: '{key}+Enter checks the code. Tab indents. Esc leaves the editor.'

draft.saved: Your edit is saved on this device.
draft.unsaved: 'Your edit can''t be saved: the browser''s storage is full or blocked. Copy it before you leave this page.'
draft.changed: The author has changed this example since you edited it. This is your version. Restore shows the new one, and can be undone.
draft.keep: Keep my version
draft.other_language: You made this edit in another language. Restore shows this page's example.
draft.undo_restore: Bring back my edit
draft.others: Other edits you saved on this page ({count})
draft.others_why: Their example is no longer here, or has a newer edit of yours.
draft.delete: Delete

advice.absolute_words: always, never, impossible, guarantees, guaranteed, entirely, completely, automatically

exam.title: Mock exam
exam.about: Questions from across the course, with no feedback until the end.
exam.length: Number of questions
exam.timer: Time limit
exam.no_timer: None
exam.minutes: '{minutes} min'
exam.start: Start the exam
exam.none: There are no questions for an exam yet.
exam.loading: Loading the exam…
exam.failed: The exam could not load. Check your connection.
exam.retry: Load again
exam.position: Question {number} of {total}
exam.time_left: 'Time left: {time}'
exam.warning: 'Minutes left: {minutes}'
exam.previous: Previous
exam.next: Next
exam.mark: Mark to come back to
exam.overview: All the exam's questions
exam.state.answered: answered
exam.state.unanswered: unanswered
exam.state.incomplete: too few or too many options
exam.state.withdrawn: left out
exam.state.marked: marked
exam.count.unanswered: 'Unanswered: {count}'
exam.count.incomplete: 'With too few or too many options, which counts as wrong: {count}'
exam.count.marked: 'Marked to come back to: {count}'
exam.count.left_out: 'Left out of the score, as the course has changed: {count}'
exam.changed: This question changed after you answered it. Answer it again for it to count.
exam.withdrawn: This question was changed or removed, and does not count.
exam.finish: Finish
exam.confirm_finish: Finish the exam?
exam.see_result: See the result
exam.keep_going: Keep going
exam.give_up: Give up
exam.confirm_give_up: Give up the exam?
exam.give_up_means: Its answers will be discarded, and your progress stays as it was.
exam.unsaved: This browser could not save the exam. Keep this page open until you finish.
exam.result: 'Result: {right} of {total}'
exam.timed_out: Time ran out.
exam.disclaimer: 'This is practice: it does not predict your score in any official exam.'
exam.by_lesson: By lesson and objective
exam.reread: Sections to reread
exam.explanations: Answers and explanations
exam.close: Close the result
exam.skipped: You did not answer this one.

score.title: Where you stand
score.lesson: All questions
score.other: Other questions
score.course: The whole course
score.exercises: 'Exercises solved:'
score.stale: 'Questions not counted until their translation is updated: {count}'
score.practise: Practise what you missed
score.start: Start with
score.continue: Continue with
score.revisit: Go back to what you missed in
score.done: You have finished every question and exercise.
score.failed: Your score could not load.

transfer.applied: 'Added: {list}.'
transfer.nothing: Nothing was added.
transfer.duplicate: 'Skipped, already here: {list}.'
transfer.invalid: 'Skipped, damaged: {list}.'
transfer.storage: 'Skipped, as this browser could not save it: {list}.'
transfer.outranked: 'Questions in which the answer already here still counts: {count}.'
transfer.ahead: The file comes from a clock that is ahead of this one, which was allowed for.
transfer.answers_one: 1 answer
transfer.answers_many: '{count} answers'
transfer.exercises_one: 1 solved exercise
transfer.exercises_many: '{count} solved exercises'
transfer.drafts_one: 1 draft
transfer.drafts_many: '{count} drafts'
transfer.wrong_file: That is not a progress file that this site can read. Nothing was changed.
transfer.too_large: That file is over {size} MB, too large for a progress file. Nothing was changed.
transfer.confirm_reset: Erase all your answers, their history and your solved exercises from this browser? The code that you edited is kept.
transfer.was_reset: Your answers and solved exercises were erased. The code that you edited was kept.
