"""Problems and helpers that several test files use."""

import time
from pathlib import Path

import pytest

import pavane

DATA = Path(__file__).resolve().parents[3] / "data"


def queens(size):
    squares = [(row, column) for row in range(size) for column in range(size)]
    options = {(r, c): [("row", r), ("column", c), ("up", r + c), ("down", r - c)] for r, c in squares}
    return pavane.Problem(options, secondary={item for items in options.values() for item in items[2:]})


def pigeons(holes=40):
    """One pigeon too many. It has no solution, and a search would need centuries to find that out.

    Two of the holes are triangles, of which a pigeon takes two corners, so that no linear argument sees it.
    Each pigeon shuns a hole of its own, so that they are not all alike.
    """
    seats = [[("hole", hole)] for hole in range(holes - 2)]
    seats += [[("corner", corner), ("corner", (corner + 2) % 6)] for corner in range(6)]
    options = [[pigeon, *seat] for pigeon in range(holes + 1) for seat in seats if seat != [("hole", pigeon)]]
    return pavane.Problem(options, secondary=list(dict.fromkeys(item for seat in seats for item in seat)))


def wait_until(condition, what):
    deadline = time.monotonic() + 60
    while not (outcome := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"gave up waiting for {what}")
        time.sleep(0.01)
    return outcome
