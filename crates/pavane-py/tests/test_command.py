"""The package and the command `pavane` read each other's files."""

import json
import subprocess

import pytest

import pavane
from support import DATA

# The first test may have to build the command.
pytestmark = pytest.mark.timeout(900)


def run(*arguments):
    command = ["cargo", "run", "--quiet", "--", *map(str, arguments)]
    return subprocess.run(command, cwd=DATA.parent, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_both_work_in_one_folder(python, tmp_path):
    folder = tmp_path / "out"
    run("split", "5x12", "--shards", 5, "--out", folder)
    run("work", folder, "--shard", 3)
    output, notes = python("-m", "pavane.dask", "5x12", "--out", folder).communicate()
    assert "4 of 5 shards" in notes
    assert output == run("merge", folder) == "1010 distinct solutions (4040 with rotations and reflections)\n"


def test_both_open_one_checkpoint(tmp_path):
    pavane.count("3x20", checkpoint=tmp_path / "saved")
    assert run("count", "3x20", "--checkpoint", tmp_path / "saved").startswith("2 distinct")


def test_a_seed_means_the_same_to_both():
    pieces = json.loads(run("sample", "4x15", "--seed", 7, "--json"))["pieces"]
    (sample,) = pavane.sample("4x15", seed=7)
    assert dict(sample) == {piece["name"]: tuple(map(tuple, piece["cells"])) for piece in pieces}
