import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def python(tmp_path):
    """Starts Python with some arguments, in the test's own folder. It is killed at the end of the test."""
    started = []

    def start(*arguments, **streams):
        environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parent)}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
        command = [sys.executable, *map(str, arguments)]
        started.append(subprocess.Popen(command, cwd=tmp_path, env=environment, text=True, **streams))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
