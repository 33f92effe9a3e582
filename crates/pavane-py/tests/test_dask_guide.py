"""The guide to clusters, run in a shell. Loopback stands for the first PC's address."""

import os
import re
import signal
import socket
import ssl
import stat
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest
from distributed import Client, Security

from support import DATA, wait_until

GUIDE = (DATA.parent / "docs/guides/clusters.md").read_text()
_INSTALL, MAKE_KEY, SCHEDULER, WORKER, COUNT = re.findall(r"```sh\n(.*?)\n```", GUIDE, re.DOTALL)
(ONE_MACHINE,) = re.findall(r"```console\n\$ (.*?)```", GUIDE, re.DOTALL)
(BATCH_SYSTEM,) = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
SCHEDULER_IN_GUIDE = "192.168.1.10:8786"
# Stand-ins for Slurm's commands, which run each job on this machine.
SLURM = Path(__file__).with_name("slurm")


@dataclass
class Home:
    folder: Path
    address: str

    @contextmanager
    def started(self, command, **streams):
        typed = command.replace(SCHEDULER_IN_GUIDE, self.address)
        environment = {
            **os.environ,
            "PATH": os.pathsep.join([str(SLURM), str(Path(sys.executable).parent), os.environ["PATH"]]),
            "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "5s",
        }
        place = {"cwd": self.folder, "env": environment, "start_new_session": True}
        with subprocess.Popen(typed, shell=True, text=True, **place, **streams) as shell:
            try:
                yield shell
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(shell.pid, signal.SIGKILL)

    def run(self, command):
        with self.started(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as shell:
            output, notes = shell.communicate()
        return subprocess.CompletedProcess(command, shell.returncode, output, notes)


def listening(*shells):
    parents = [psutil.Process(shell.pid) for shell in shells]
    processes = [process for parent in parents for process in [parent, *parent.children(recursive=True)]]
    sockets = [one for process in processes for one in process.net_connections()]
    return {one.laddr.port for one in sockets if one.status == psutil.CONN_LISTEN}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        home = Home(tmp_path_factory.mktemp("home"), f"127.0.0.1:{free.getsockname()[1]}")
    for key in ("cluster.pem", "other.pem"):
        home.run(MAKE_KEY.replace("cluster.pem", key)).check_returncode()
    return home


@pytest.fixture(scope="module")
def ports(home):
    """Runs the scheduler and a worker, and gives the ports that they listen on."""
    key = str(home.folder / "cluster.pem")
    with ExitStack() as running:
        scheduler = running.enter_context(home.started(SCHEDULER))
        wait_until(lambda: listening(scheduler), "the scheduler")
        worker = running.enter_context(home.started(WORKER))
        with Client(
            f"tls://{home.address}", security=Security(tls_ca_file=key, tls_client_cert=key)
        ) as client:
            client.wait_for_workers(1, timeout=60)
        yield listening(scheduler, worker)


def greeting(port, context):
    """Dask speaks first, to those whom it admits."""
    try:
        with context.wrap_socket(socket.create_connection(("127.0.0.1", port), timeout=30)) as connection:
            return connection.recv(1)
    except (ssl.SSLError, ConnectionError):
        return b""


def test_one_machine_prints_what_the_guide_shows(home):
    command, shown = ONE_MACHINE.split("\n", 1)
    counted = home.run(command)
    assert counted.stderr + counted.stdout == shown


def test_the_program_for_a_batch_system_gives_the_count(home):
    on_loopback = BATCH_SYSTEM.replace("scheduler_options={", 'scheduler_options={"host": "127.0.0.1", ')
    (home.folder / "batch.py").write_text(on_loopback)
    counted = home.run("python batch.py")
    assert counted.stdout == "2339 distinct solutions (9356 with rotations and reflections)\n", counted.stderr


def test_only_its_owner_can_read_the_key(home):
    assert stat.S_IMODE((home.folder / "cluster.pem").stat().st_mode) == 0o600


@pytest.mark.usefixtures("ports")
def test_the_steps_give_the_count(home):
    counted = home.run(COUNT)
    assert counted.stdout == "2339 distinct solutions (9356 with rotations and reflections)\n", counted.stderr


@pytest.mark.parametrize(("key", "is_admitted"), [("cluster.pem", True), ("other.pem", False), (None, False)])
def test_every_port_admits_only_those_with_the_key(home, ports, key, is_admitted):
    context = ssl.create_default_context(cafile=home.folder / "cluster.pem")
    context.check_hostname = False
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    if key is not None:
        context.load_cert_chain(home.folder / key)
    admitted = [bool(greeting(port, context)) for port in ports]
    assert admitted == [is_admitted] * 3, "the scheduler, the worker and its nanny, and no HTTP"


@pytest.mark.usefixtures("ports")
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--scheduler tcp://{}", "broken off"),
        ("--scheduler tls://{}", "needs the cluster's key"),
        ("--scheduler tls://{} --tls-ca-file cluster.pem --tls-cert other.pem", "broken off"),
        ("--scheduler tls://{} --tls-ca-file other.pem --tls-cert other.pem", "broken off"),
        ("--scheduler tls://{} --tls-ca-file cluster.pem --tls-cert none.pem", "cannot be read"),
        ("--scheduler tcp://{} --tls-ca-file cluster.pem --tls-cert cluster.pem", "starts with tls://"),
        ("--tls-cert cluster.pem", "need --scheduler"),
    ],
)
def test_the_command_without_the_key_is_told_why(home, flags, words):
    refused = home.run(f"pavane-dask 3x20 --out refused {flags.format(SCHEDULER_IN_GUIDE)}")
    assert (refused.returncode, refused.stdout) == (2, ""), refused.stderr
    assert words in refused.stderr
    assert "Traceback" not in refused.stderr
