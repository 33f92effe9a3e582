"""Limits, signals, threads and checkpoints. Most calls here would never end by themselves."""

import os
import pickle
import signal
import sys
import threading
from itertools import islice

import psutil
import pytest

import pavane
from support import pigeons, queens, wait_until

ENDLESS = {
    "count": "pavane.count(pigeons(), engine='links')",
    "sweep": "pavane.count('30x30', pieces='dominoes', copies='any', engine='sweep')",
    "solve": "pavane.solve(pigeons())",
    "solutions": "next(pavane.solutions(pigeons()))",
    "is_unique": "pavane.is_unique(pigeons())",
    "sample": "pavane.sample(pigeons())",
    "estimate": "while True: pavane.estimate(pigeons())",
}


@pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)
def test_ctrl_c_ends_a_call_and_its_threads(python, call):
    script = f"""import pavane, signal
from support import pigeons
signal.signal(signal.SIGINT, signal.default_int_handler)
print("ready", flush=True)
try:
    {call}
except KeyboardInterrupt:
    print(pavane.count("3x20").distinct, flush=True)
    signal.pause()"""
    child = python("-c", script)
    assert child.stdout.readline() == "ready\n"
    process = psutil.Process(child.pid)
    before = process.cpu_times().user
    wait_until(lambda: process.cpu_times().user > before + 0.2, "the search to start")
    child.send_signal(signal.SIGINT)
    assert child.stdout.readline() == "2\n"
    wait_until(lambda: process.num_threads() == 1, "the threads to end")


@pytest.mark.parametrize(
    "ask", [pavane.count, pavane.solve, pavane.sample, pavane.is_unique, pavane.estimate]
)
def test_a_time_limit_is_never_an_answer(ask):
    with pytest.raises(pavane.TimeLimitError):
        ask(pigeons(), time_limit=0.05)


def test_a_stopped_listing_never_looks_finished():
    listing = pavane.solutions(pigeons(), time_limit=0.05)
    with pytest.raises(pavane.TimeLimitError):
        next(listing)
    with pytest.raises(pavane.IncompleteError):
        list(listing)


def test_solutions_are_lazy():
    listing = pavane.solutions("20x20", pieces="dominoes", copies="any")
    assert len(set(islice(listing, 100))) == 100


@pytest.mark.parametrize(
    ("little", "enough"), [(1000, 10**9), (1e3, 1e9), ("1kB", "1GB"), ("1 KiB", "0.5GiB")]
)
def test_a_sweep_that_outgrows_its_memory_is_incomplete(little, enough):
    with pytest.raises(pavane.IncompleteError, match="memory"):
        pavane.count("3x20", engine="sweep", memory=little)
    assert pavane.count("3x20", engine="sweep", memory=enough).total == 8


def test_an_exception_keeps_its_bound_when_pickled():
    copy = pickle.loads(pickle.dumps(pavane.TimeLimitError("late", 7)))
    assert (type(copy), str(copy), copy.at_least) == (pavane.TimeLimitError, "late", 7)


class EnoughError(Exception):
    pass


def test_other_threads_run_while_a_count_does():
    ticks, seen, done = [], [], threading.Event()

    def tick():
        while not done.wait(0.001):
            ticks.append(None)

    def watch(progress):
        assert threading.current_thread() is threading.main_thread()
        seen.append(len(ticks))
        if seen[-1] > seen[0] + 20:
            raise EnoughError

    thread, interval = threading.Thread(target=tick), sys.getswitchinterval()
    # The other thread now gets the GIL only if the count gives it up.
    sys.setswitchinterval(1000)
    thread.start()
    try:
        with pytest.raises(EnoughError):
            pavane.count(pigeons(), engine="links", progress=watch, time_limit=30)
    finally:
        done.set()
        thread.join()
        sys.setswitchinterval(interval)


def test_a_forked_child_can_count(python):
    script = """import multiprocessing, pavane
pavane.count("5x12")
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(pavane.count, ["5x12"]).get(60).distinct)"""
    assert python("-c", script).communicate()[0] == "1010\n"


def test_a_checkpoint_resumes_a_stopped_count(tmp_path):
    def stop(progress):
        if progress.at_least:
            raise EnoughError

    path = tmp_path / "queens.checkpoint"
    with pytest.raises(EnoughError):
        pavane.count(queens(13), checkpoint=path, progress=stop, engine="links", threads=1)
    with pytest.raises(pavane.TimeLimitError) as caught:
        pavane.count(queens(13), checkpoint=path, time_limit=0)
    assert 0 < caught.value.at_least < 73712
    assert pavane.count(queens(13), checkpoint=path).total == 73712
    with pytest.raises(pavane.InputError, match="another problem"):
        pavane.count(queens(8), checkpoint=path)
    with pytest.raises(FileNotFoundError):
        pavane.count(queens(8), checkpoint=tmp_path / "absent" / "file")


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs a CPU affinity")
def test_the_default_threads_follow_a_change_of_affinity(python):
    if len(os.sched_getaffinity(0)) == 1:
        pytest.skip("needs two cores")
    script = """import os, time, psutil, pavane
from support import queens

def stop(progress):
    if progress.share > 0:
        raise StopIteration(psutil.Process().num_threads())

pavane.count(queens(4))
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
time.sleep(0.1)
try:
    pavane.count(queens(20), engine="links", progress=stop)
except StopIteration as stopped:
    print(stopped.value, flush=True)"""
    # The caller's thread, and the one that searches.
    assert python("-c", script).stdout.readline() == "2\n"


def test_a_time_limit_in_words_is_refused():
    with pytest.raises(pavane.InputError, match="number of seconds"):
        pavane.count("3x20", time_limit="5s")
