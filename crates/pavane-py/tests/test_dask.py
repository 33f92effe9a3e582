"""Real schedulers and workers, each in a process of its own, on loopback."""

import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from dask.system import CPU_COUNT
from distributed import Client, Future
from distributed.comm import CommClosedError

import pavane
import pavane.dask
from pavane.dask._job import Job
from support import DATA, pigeons, queens, wait_until

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# On dancing links this takes some seconds, which leaves time to kill something in the middle.
SLOW = ["6x10", "--engine", "links", "--shards", 64, "--out", "out"]
ANSWER = "2339 distinct solutions (9356 with rotations and reflections)\n"


class Cluster:
    def __init__(self, python, folder):
        self._python, self._folder = python, folder
        self.scheduler = self._start("scheduler", "--port", 0, "--scheduler-file", "scheduler.json")
        self.address = wait_until(self._address, "the scheduler")
        self.client = Client(self.address, timeout=10)

    def _start(self, *arguments):
        return self._python("-m", "dask", *arguments, *LOOPBACK, stdout=None, stderr=None)

    def _address(self):
        try:
            return json.loads((self._folder / "scheduler.json").read_text())["address"]
        except (FileNotFoundError, json.JSONDecodeError):
            return None

    def add_workers(self, count, *flags):
        settings = ["--no-nanny", "--nthreads", 1, "--local-directory", self._folder, *flags]
        workers = [self._start("worker", self.address, *settings) for _ in range(count)]
        self.client.wait_for_workers(count, timeout=60)
        return workers

    def running(self):
        """The number of tasks on each worker's threads, by its process id."""

        def look(dask_worker):
            return os.getpid(), len(dask_worker.active_threads)

        return dict(self.client.run(look).values())

    def tasks_known(self):
        return self.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))

    def executed(self):
        return sum(self.client.run(lambda dask_worker: dask_worker.state.executed_count).values())


@pytest.fixture
def cluster(python, tmp_path):
    cluster = Cluster(python, tmp_path)
    with cluster.client:
        yield cluster


@pytest.fixture
def command(python):
    return lambda *arguments: python("-m", "pavane.dask", *arguments)


@pytest.fixture(scope="module")
def slow_plan(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slow") / "out"
    Job("6x10", folder, 64, {"engine": "links"})
    return folder


@pytest.fixture
def planned(slow_plan, tmp_path):
    """Puts the plan of SLOW in place, since making it takes longer than counting it."""
    shutil.copytree(slow_plan, tmp_path / "out")


def results(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.glob("[!.]*.result")}


@pytest.mark.usefixtures("planned")
def test_a_worker_killed_in_the_middle_costs_nothing(cluster, tmp_path):
    workers, killed_at = cluster.add_workers(2), []

    def kill_one(progress):
        if not killed_at and not progress.planning and progress.share > 0.2:
            killed_at.append(len(results(tmp_path / "out")))
            wait_until(lambda: all(cluster.running().values()), "both workers to be busy")
            workers[0].kill()

    count = pavane.dask.count(
        cluster.client, "6x10", tmp_path / "out", shards=64, engine="links", progress=kill_one
    )
    assert (count.total, count.up_to_rotation, count.distinct) == (9356, 4678, 2339)
    assert 0 < killed_at[0] < 64
    assert list(cluster.running()) == [workers[1].pid]


@pytest.mark.usefixtures("planned")
def test_the_plan_outlives_every_worker_that_had_it(cluster, command, tmp_path):
    (worker,) = cluster.add_workers(1)
    coordinator = command(*SLOW, "--scheduler", cluster.address)
    wait_until(lambda: results(tmp_path / "out"), "a result")
    worker.kill()
    wait_until(lambda: not cluster.client.nthreads(), "the worker to be missed")
    assert len(results(tmp_path / "out")) < 64
    cluster.add_workers(1)
    assert coordinator.communicate()[0] == ANSWER


@pytest.mark.usefixtures("planned")
def test_a_killed_coordinator_does_only_what_is_missing(cluster, command, tmp_path):
    cluster.add_workers(2)
    first = command(*SLOW, "--scheduler", cluster.address)
    wait_until(lambda: len(results(tmp_path / "out")) >= 8, "some results")
    first.kill()
    first.wait()
    wait_until(lambda: not cluster.tasks_known(), "the scheduler to forget the run")
    wait_until(lambda: not any(cluster.running().values()), "the workers to rest")
    saved, executed = results(tmp_path / "out"), cluster.executed()
    assert len(saved) < 64

    output, notes = command(*SLOW, "--scheduler", cluster.address).communicate()
    assert output == ANSWER
    assert f"{64 - len(saved)} of 64 shards" in notes
    assert cluster.executed() - executed == 1 + 64 - len(saved), "the plan, and each missing shard once"
    assert saved.items() <= results(tmp_path / "out").items()


@pytest.mark.usefixtures("planned")
def test_a_lost_scheduler_gives_no_count_and_keeps_the_results(cluster, command, tmp_path, monkeypatch):
    cluster.add_workers(1)
    cluster.client.close()
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "3s")
    coordinator = command(*SLOW, "--scheduler", cluster.address, "--json")
    wait_until(lambda: results(tmp_path / "out"), "a result")
    cluster.scheduler.kill()
    output, notes = coordinator.communicate()
    assert (coordinator.returncode, output) == (3, '{"complete":false}\n'), notes
    assert f"{64 - len(results(tmp_path / 'out'))} of 64 shards are left" in notes


def test_a_connection_lost_while_a_result_is_fetched_leaves_that_shard(cluster, tmp_path, monkeypatch):
    cluster.add_workers(1)
    fetch, failures = Future.result, [CommClosedError("Stream is closed")]

    def fail_once(future, timeout):
        if failures:
            raise failures.pop()
        return fetch(future, timeout)

    monkeypatch.setattr(Future, "result", fail_once)
    with pytest.raises(pavane.IncompleteError, match="scheduler was lost; 1 of 3 shards"):
        pavane.dask.count(cluster.client, queens(8), tmp_path / "out", shards=3)
    assert pavane.dask.count(cluster.client, queens(8), tmp_path / "out").total == 92


def test_a_shard_that_dask_gives_up_is_left_for_the_next_run(cluster, tmp_path):
    (worker,) = cluster.add_workers(1)
    cluster.client.run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0))
    with ThreadPoolExecutor() as pool:
        settings = {"shards": 1, "engine": "links", "time_limit": 60}
        count = pool.submit(pavane.dask.count, cluster.client, pigeons(), tmp_path / "out", **settings)
        wait_until(lambda: cluster.executed() and all(cluster.running().values()), "the shard to start")
        worker.kill()
        with pytest.raises(pavane.IncompleteError, match=r"workers died.*1 of 1 shards"):
            count.result()


def test_a_worker_parses_the_plan_once(cluster, tmp_path):
    def spy(dask_worker):
        parse, dask_worker.parsed = pavane._native.Plan, []
        pavane._native.Plan = lambda data: dask_worker.parsed.append(data) or parse(data)

    cluster.add_workers(2)
    cluster.client.run(spy)
    assert pavane.dask.count(cluster.client, queens(12), tmp_path / "out", shards=40).total == 14200
    plan = (tmp_path / "out/plan.pavane").read_bytes()
    assert list(cluster.client.run(lambda dask_worker: dask_worker.parsed).values()) == [[plan], [plan]]


def test_one_client_serves_many_counts(cluster, tmp_path):
    cluster.add_workers(1)
    client, folder = cluster.client, tmp_path / "queens"
    # It is planned beforehand, so that the time runs out in a shard however slow the machine is.
    Job(pigeons(20), tmp_path / "pigeons", 2, {"engine": "links"})
    with pytest.raises(pavane.TimeLimitError, match="2 of 2 shards are left"):
        pavane.dask.count(client, pigeons(20), tmp_path / "pigeons", engine="links", time_limit=3)
    # The only thread is free again, though its shard would never have ended.
    assert pavane.dask.count(client, queens(10), folder, shards=7).total == 724
    saved, executed = results(folder), cluster.executed()
    assert pavane.dask.count(client, queens(10), folder).total == 724
    for problem, shards in [(queens(9), 7), (queens(10).given([(0, 0)]), None), (queens(10), 8)]:
        with pytest.raises(pavane.InputError, match="another plan"):
            pavane.dask.count(client, problem, folder, shards=shards)
    assert (results(folder), cluster.executed()) == (saved, executed)
    assert pavane.dask.count(client, "5x12", tmp_path / "sweep", shards=5, engine="sweep").distinct == 1010


def family(process):
    parent = psutil.Process(process.pid)
    return [parent, *parent.children(recursive=True)]


def sockets(process):
    return [socket for member in family(process) for socket in member.net_connections("all")]


@pytest.mark.usefixtures("planned")
def test_with_no_scheduler_the_command_has_no_socket(command, tmp_path):
    coordinator = command(*SLOW, "--threads", 2)
    seen = set()

    def look():
        seen.update(sockets(coordinator))
        return len(results(tmp_path / "out")) >= 8

    wait_until(look, "some results")
    assert coordinator.poll() is None
    assert seen == set()
    assert coordinator.communicate()[0] == ANSWER


@pytest.mark.parametrize(("flags", "threads"), [([], CPU_COUNT), (["--threads", 3], 3)])
def test_with_no_scheduler_shards_run_at_once_and_stop_on_a_signal(command, tmp_path, flags, threads):
    (tmp_path / "endless.dlx").write_text(pavane.export(pigeons(20)))
    coordinator = command("endless.dlx", "--engine", "links", "--shards", 4 * threads, "--out", "out", *flags)

    def busy_threads():
        others = (
            thread for thread in psutil.Process(coordinator.pid).threads() if thread.id != coordinator.pid
        )
        return sum(thread.user_time > 0.5 for thread in others)

    assert "shards are to be done" in coordinator.stderr.readline()
    wait_until(lambda: busy_threads() >= threads, "every thread to work")
    coordinator.send_signal(signal.SIGINT)
    assert coordinator.wait(timeout=10) == 130


def test_with_no_scheduler_the_time_limit_stops_a_shard(command, tmp_path):
    (tmp_path / "endless.dlx").write_text(pavane.export(pigeons(20)))
    Job(tmp_path / "endless.dlx", tmp_path / "out", 2, {"engine": "links"})
    coordinator = command("endless.dlx", "--engine", "links", "--out", "out", "--time-limit", "2s", "--json")
    output, notes = coordinator.communicate()
    assert (coordinator.returncode, output) == (3, '{"complete":false}\n'), notes
    assert "the time limit was reached; 2 of 2 shards are left" in notes


@pytest.mark.usefixtures("planned")
def test_a_run_that_a_signal_ended_is_finished_by_the_next(command, tmp_path):
    coordinator = command(*SLOW, "--threads", 1)
    wait_until(lambda: results(tmp_path / "out"), "a result")
    coordinator.send_signal(signal.SIGTERM)
    output, notes = coordinator.communicate()
    assert (coordinator.returncode, output) == (130, "")
    assert "Traceback" not in notes

    script = [Path(sys.executable).with_name("pavane-dask"), "6x10", "--out", "out", "--json"]
    answer = json.loads(subprocess.run(script, cwd=tmp_path, check=True, stdout=subprocess.PIPE).stdout)
    assert (answer["total"], answer["distinct"], answer["complete"]) == ("9356", "2339", True)


def test_a_sweep_keeps_within_the_memory_limit_of_its_worker(cluster, command, tmp_path):
    def set_limit(limit):
        # A real limit this low would pause the worker, which is larger itself.
        def on_worker(dask_worker):
            dask_worker.memory_manager.memory_limit = limit

        def on_scheduler(dask_scheduler):
            for worker in dask_scheduler.workers.values():
                worker.memory_limit = limit

        cluster.client.run(on_worker)
        cluster.client.run_on_scheduler(on_scheduler)

    def count(folder, **options):
        return pavane.dask.count(cluster.client, "5x12", tmp_path / folder, shards=2, **options)

    cluster.add_workers(1, "--memory-limit", 0)
    Job("5x12", tmp_path / "planned", 2, {"engine": "sweep"})
    set_limit(10_000)
    for memory in (None, "1GB"):
        with pytest.raises(pavane.IncompleteError, match="memory"):
            count("planned", memory=memory)
    # A new plan makes do with a search.
    strip = ["6x10", "--pieces", "dominoes", "--copies", "any", "--shards", 2, "--total", "--json"]
    small = json.loads(command(*strip, "--out", "small", "--scheduler", cluster.address).communicate()[0])
    set_limit(10**10)
    large = json.loads(command(*strip, "--out", "large", "--scheduler", cluster.address).communicate()[0])
    assert small["total"] == large["total"] == "4213133"
    assert small["engine"] != large["engine"] == "sweep"
    assert count("planned").total == 4040


def test_the_command_counts_the_total_alone_on_any_engine(command):
    for engine in ("tries", "learn"):
        problem = DATA / "dlx/petersen-colourings.dlx"
        output = command(problem, "--engine", engine, "--shards", 2, "--out", engine).communicate()
        assert output[0] == f"{pavane.count(problem)}\n", output
    assert command("3x20", "--total", "--shards", 2, "--out", "out").communicate()[0] == "8 solutions\n"
    assert "another plan" in command("3x20", "--out", "out").communicate()[1]


def test_the_command_refuses_a_foreign_or_damaged_folder(command, tmp_path):
    soma = ["3x3x3", "--pieces", "soma", "--out", "out"]
    assert command(*soma, "--shards", 3).communicate()[0].startswith("240 distinct")
    foreign = command("3x20", "--out", "out")
    assert "another plan" in foreign.communicate()[1]
    result = tmp_path / "out/shard-1.result"
    result.write_bytes(result.read_bytes()[:-9])
    damaged = command(*soma)
    assert "shard-1.result" in damaged.communicate()[1]
    assert (foreign.returncode, damaged.returncode) == (2, 2)


def test_the_command_takes_rules_and_a_position(command, tmp_path):
    (tmp_path / "start.txt").write_text("a...\na...\n", encoding="utf-16")
    rules = ["--pieces", "dominoes", "--copies", "any", "--from", "start.txt"]
    assert command("2x4", *rules, "--out", "out", "--shards", 2).communicate()[0] == "3 solutions\n"


def test_the_command_says_when_dask_is_missing(python):
    script = """import runpy, sys
sys.modules["distributed"] = None
runpy.run_module("pavane.dask", run_name="__main__")"""
    child = python("-c", script)
    assert "pavane[dask]" in child.communicate()[1]
    assert child.returncode == 2
