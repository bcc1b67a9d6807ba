import pytest

from devtools.agent_runs import delegation
from lessonkit.standin.account import Conversation, Launch
from lessonkit.standin.conversations import Conversations
from lessonkit.standin.playback import Playback
from lessonkit.standin.script import Script


@pytest.mark.parametrize("denied", [False, True])
def test_a_background_subagent_waits_for_one_whose_notice_came_before_its_first_request(denied):
    playback, parent = Playback(Script(replies=delegation(True)).replies), Conversation("", is_idle=True)
    for name, call in playback.start_calls(1, "toolu").items():
        playback.launches[name] = Launch(name, call, parent, 1, in_background=True)
    first, second = playback.launches.values()
    playback.receive_result(parent, first.call_id, "A notice", denied, "sdk")
    second.conversation = Conversation("Check billing", launch=second)
    assert Conversations(playback).must_wait(second.conversation) != denied
