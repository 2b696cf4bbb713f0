import gc
import threading

from occurses.session.worker import Inbox, Job, Request, Worker
from tests.helpers import new_session


def test_cancelled_requests_use_one_thread_and_never_hold_up_the_next():
    inbox, started, threads = Inbox(), threading.Event(), set()
    worker = Worker(inbox)

    def until_stopped(stop):
        threads.add(threading.current_thread())
        started.set()
        return stop.wait()

    def request(number, work):
        return Request(number, Job("", number, work, print), lambda *reply: reply)

    for number in range(30):
        worker.work_on(request(number, until_stopped))
        started.wait()
    worker.work_on(request(30, lambda stop: "done"))
    while (reply := inbox.take(60)())[0] < 30:
        assert reply[1] is True
    worker.close()
    assert reply == (30, "done")
    assert len(threads) == 1


def test_garbage_is_collected_only_between_jobs():
    worker = Worker(inbox := Inbox())
    worker.work_on(Request(1, Job("", 1, lambda stop: gc.isenabled(), print), lambda *reply: reply))
    message = inbox.take(60)
    assert message() == (1, False)
    assert gc.isenabled()
    worker.close()


def test_thirty_hints_are_one_request():
    session = new_session()
    numbers = {session.execute("hint") or session.request.number for _ in range(30)}
    assert numbers == {1}


def test_a_look_into_an_empty_inbox_never_blocks():
    """On Python 3.10, `get(timeout=0)` does now and then, just after a message has been taken."""
    inbox = Inbox()

    def look():
        for _ in range(300_000):
            inbox.post(print)
            message = inbox.take()
            assert message is print
            message = inbox.take()
            assert message is None
        finished.set()

    finished = threading.Event()
    threading.Thread(target=look, daemon=True).start()
    status = finished.wait(60)
    assert status
