import os
import signal

import pytest

from specparse.driver.parallel import Lost, WorkerError, as_finished, beside, parallel_map


def misbehave(item):
    if item == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    while item == "hang":
        pass
    return item.upper()


def test_results_keep_the_order_of_items():
    assert parallel_map(lambda n: n * n, range(50), jobs=3) == [n * n for n in range(50)]


def test_a_crash_or_hang_loses_one_item():
    items = ["a", "crash", "b", "hang", "c"]
    results = dict(as_finished(misbehave, items, jobs=2, time_limit=1))
    assert [results[position] for position in (0, 2, 4)] == ["A", "B", "C"]
    assert isinstance(results[1], Lost)
    assert not results[1].timed_out
    assert results[3].timed_out


def test_an_exception_reaches_the_parent():
    with pytest.raises(ZeroDivisionError):
        parallel_map(lambda n: 1 // n, [1, 0, 2], jobs=2)


def test_a_crash_is_an_error_where_none_is_expected():
    with pytest.raises(WorkerError, match="died"):
        parallel_map(misbehave, ["a", "crash"], jobs=2)


def test_messages_may_be_larger_than_a_pipe():
    assert parallel_map(lambda n: "x" * n, [10**6, 1], jobs=2) == ["x" * 10**6, "x"]


def test_work_runs_beside_a_chore():
    here = []
    worker = beside(os.getpid, lambda: here.append(os.getpid()))
    assert here == [os.getpid()] != [worker]
    with pytest.raises(WorkerError, match="died"):
        beside(lambda: misbehave("crash"), list)


def test_a_failed_chore_stops_the_work_beside_it():
    with pytest.raises(ZeroDivisionError):
        beside(lambda: misbehave("hang"), lambda: 1 // 0)


def test_no_worker_outlives_the_work():
    for pid in set(parallel_map(lambda _: os.getpid(), range(8), jobs=2)):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)
