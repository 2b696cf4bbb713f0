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
    assert reply == (30, "done") and len(threads) == 1


def test_garbage_is_collected_only_between_jobs():
    worker = Worker(inbox := Inbox())
    worker.work_on(Request(1, Job("", 1, lambda stop: gc.isenabled(), print), lambda *reply: reply))
    assert inbox.take(60)() == (1, False) and gc.isenabled()
    worker.close()


def test_thirty_hints_are_one_request():
    session = new_session()
    numbers = {session.execute("hint") or session.request.number for _ in range(30)}
    assert numbers == {1}
