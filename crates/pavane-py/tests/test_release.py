"""A program written against a release still finds all that it used. Additions pass."""

import json
from importlib.metadata import entry_points
from pathlib import Path

import pytest

import pavane
from interface import describe

# What `python interface.py` printed with each release installed: all of it, and then what was new.
RECORDED = dict(map(json.loads, Path(__file__).with_name("release.jsonl").read_text().splitlines()))


@pytest.fixture(scope="module")
def present():
    return describe()


def test_every_recorded_fact_holds(present):
    broken = [
        f"{name}: {fact} was {value!r}"
        for name, facts in RECORDED.items()
        for fact, value in facts.items()
        if present.get(name, {}).get(fact) != value
        and not has_become_optional(fact, value, present.get(name))
    ]
    assert broken == []


def has_become_optional(fact, value, now):
    return fact == "required" and value and now is not None


def test_no_old_call_needs_a_new_argument(present):
    added = present.keys() - RECORDED.keys()
    assert [
        name for name in added if name.partition("(")[0] in RECORDED and present[name].get("required")
    ] == []


def test_instances_keep_their_attributes():
    assert pavane.IncompleteError("stopped", 7).at_least == 7


def test_the_dask_command_is_installed():
    (script,) = entry_points(group="console_scripts", name="pavane-dask")
    assert callable(script.load())
