import asyncio

from elbench_desktop.core.calls import Finish, Message, Reply
from elbench_desktop.core.items import Item, Role, Step
from elbench_desktop.suites.single_turn import solve_question


def solve(params, reply):
    calls = []

    async def ask(role, messages, *, max_tokens):
        calls.append((role, messages, max_tokens))
        return reply

    solver = Step("question", params)
    item = Item(sample_id="1", part="p", prompt="Why?", solver=solver, grader=Step("math"))
    return asyncio.run(solve_question(item, ask)), calls


def test_the_transcript_holds_what_was_sent():
    params = {"text": "Why? Be brief.", "system": "Teach.", "max_tokens": 9}
    transcript, calls = solve(params, Reply(finish=Finish.COMPLETE, text="So.", reasoning="Hm."))
    sent = [Message("system", "Teach."), Message("user", "Why? Be brief.")]
    assert calls == [(Role.TESTED, sent, 9)]
    assert [turn.text for turn in transcript.turns] == ["Teach.", "Why? Be brief.", "So."]
    assert transcript.turns[-1].reasoning == "Hm."


def test_a_malfunction_is_passed_on():
    transcript, calls = solve({}, Reply(finish=Finish.FAILED, problem="No reply"))
    assert calls == [(Role.TESTED, [Message("user", "Why?")], None)]
    assert (transcript.finish, transcript.problem) == (Finish.FAILED, "No reply")
