import asyncio
import time

from PySide6.QtCore import QTimer

from elbench_desktop.ui.tasks import cancel_all


def test_a_time_limit_that_was_kept_leaves_no_timer(loop):
    async def call_often():
        for _ in range(50):
            async with asyncio.timeout(600):
                await asyncio.sleep(0)

    loop.run_until_complete(call_often())
    assert not loop.timers.waits


def test_a_wait_ends_once_and_a_cancelled_one_never(loop, until):
    rung = []
    loop.call_later(0.001, rung.append, "cancelled").cancel()
    first = loop.call_later(0.001, rung.append, "first")
    until(lambda: rung)
    loop.call_later(0.001, rung.append, "second")
    first.cancel()  # too late, and its timer's id may be another's by now
    until(lambda: "second" in rung)
    assert rung == ["first", "second"]


def test_a_task_that_starts_while_the_window_closes_is_cancelled_too(loop):
    late = []
    first = loop.create_task(asyncio.Event().wait())
    first.add_done_callback(lambda _: late.append(loop.create_task(asyncio.Event().wait())))
    loop.run_until_complete(cancel_all())
    assert late[0].cancelled()


def test_the_window_gets_turns_during_a_burst_which_keeps_its_order(loop, until):
    done, seen_by_qt = [], []

    def work(number):
        if not number:
            QTimer.singleShot(0, lambda: seen_by_qt.append(len(done)))
        time.sleep(0.001)
        done.append(number)

    handles = [loop.call_soon(work, number) for number in range(100)]
    handles[99].cancel()
    until(lambda: len(done) >= 99 and seen_by_qt)
    assert done == list(range(99))
    assert seen_by_qt[0] < 99
