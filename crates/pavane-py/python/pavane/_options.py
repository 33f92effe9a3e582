"""The keyword arguments that many functions share, and their checks."""

import math
import operator
import os
import time
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal, InvalidOperation
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

from pavane import _native
from pavane._errors import InputError
from pavane._results import Progress, cost_of

Name: TypeAlias = str | os.PathLike[str]
Times: TypeAlias = int | range | tuple[int, int | None]
"""A number of times: exactly so many, a range, or the least and the most, where None is no most."""
Engine: TypeAlias = Literal["auto", "links", "bits", "sweep", "tries", "learn"]
Format: TypeAlias = Literal["size", "toml", "picture", "xmpuzzle", "dlx", "spp", "scp", "matrix", "mtx"]
Lattice: TypeAlias = Literal["square", "cube", "hex", "triangle", "sphere", "prism"]
Wrap: TypeAlias = Literal["x", "y", "xy", "z", "xz", "yz", "xyz"]
Rule: TypeAlias = Literal["no-crossroads", "fault-free", "on-edge", "corners-only", "no-touching"]


class Array(Protocol):
    """Of numpy, scipy, pandas or the like."""

    @property
    def shape(self) -> tuple[int, ...]: ...


Shape: TypeAlias = Iterable[Iterable[Any]] | Array | str
"""Cells as tuples, an array of 0 and 1, or a size or a picture as in a puzzle file."""
Pieces: TypeAlias = Name | Iterable[Shape | Name] | Mapping[str, Shape | Mapping[str, Any]]
"""Built-in sets, puzzle files and shapes, or pieces by name: each a shape, or the keys of a piece's table."""

UNBOUNDED = 2**32 - 1
MOST_THREADS = 4096
_MOST_BYTES = 2**63


class Rules(TypedDict, total=False):
    """Replacements for a puzzle's top-level keys, like the command's flags."""

    pieces: Pieces | None
    board: Name | None
    copies: Times | str | None
    flips: bool | None
    turns: bool | None
    gaps: bool | None
    lattice: Lattice | None
    wrap: Wrap | None
    rules: Rule | Iterable[Rule] | None
    leave: str | Iterable[str] | None
    problem: int | None
    format: Format | None


class Options(Rules, total=False):
    """The rules, and how to search. No setting changes an answer."""

    time_limit: float | None
    threads: int | None
    engine: Engine
    memory: float | str | None
    progress: Callable[[Progress], object] | None


def refuse_unknown(given: Mapping[str, object], known: type) -> None:
    for keyword in given.keys() - known.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {keyword!r}")


def whole_number(name: str, value: int, least: int, most: int) -> int:
    if not least <= operator.index(value) <= most:
        raise InputError(f"{name} must be from {least} to {most}, not {value}")
    return value


def bounds(name: str, times: Times) -> tuple[int, int]:
    """The least and the most of a number of times, both included. `name` is for messages."""
    if isinstance(times, range):
        if times.step != 1 or not times:
            raise InputError(f"{name} must be a range that has a step of 1 and is not empty, not {times}")
        times = (times.start, times.stop - 1)
    least, most = times if isinstance(times, tuple | list) else (times, times)
    least = whole_number(name, least, 0, UNBOUNDED - 1)
    return least, UNBOUNDED if most is None else whole_number(name, most, 0, UNBOUNDED - 1)


def copies_text(copies: Times | str) -> str:
    if isinstance(copies, str):
        return copies
    least, most = bounds("copies", copies)
    return f"{least}..{'' if most == UNBOUNDED else most}"


def decimal_text(owner: str, cost: object) -> str:
    """A cost as decimal digits. A float is taken as it prints, so 0.1 is exactly a tenth."""
    try:
        return f"{Decimal(str(cost)):f}"
    except InvalidOperation:
        raise InputError(f"{owner}: a cost is a number, not {cost!r}") from None


def in_order(what: str, values: Iterable[Any]) -> Iterable[Any]:
    if isinstance(values, str | bytes):
        raise TypeError(f"{what} must be a list or the like, not a string such as {values[:20]!r}")
    # A set's order differs from run to run, and a seed or a checkpoint needs the same problem each time.
    return sorted(values, key=_stable_name) if isinstance(values, set | frozenset) else values


def _stable_name(value: object) -> str:
    if isinstance(value, frozenset | tuple):
        parts = map(_stable_name, value)
        return f"({', '.join(parts if isinstance(value, tuple) else sorted(parts))})"
    return repr(value)


def rule_names(rules: str | Iterable[str] | None) -> list[str]:
    return rules.split(",") if isinstance(rules, str) else list(in_order("rules", rules or []))


def native_rules(rules: Rules, sets: list[str]) -> dict[str, Any]:
    """The rules as the native code takes them. `sets` names the built-in sets and puzzle files among the
    pieces.
    """
    refuse_unknown(rules, Rules)
    board = rules.get("board")
    copies = rules.get("copies")
    leave = rules.get("leave")
    problem = rules.get("problem")
    labels = leave.split(",") if isinstance(leave, str) else leave or []
    built_in, piece_files = _native.read_pieces(sets)
    return {
        **dict.fromkeys(Rules.__annotations__),
        **rules,
        "pieces": built_in,
        "piece_files": piece_files,
        "board": None if board is None else _native.read_board(board),
        "copies": None if copies is None else copies_text(copies),
        "rules": rule_names(rules.get("rules")),
        "leave": [str(label).strip() for label in labels],
        "problem": None if problem is None else whole_number("problem", problem, 1, UNBOUNDED),
    }


def deadline_of(options: Options) -> float:
    """When `time_limit` ends, on the clock of `time.monotonic`."""
    limit = options.get("time_limit")
    if isinstance(limit, str) or (limit is not None and not limit >= 0):
        raise InputError(f"time_limit must be a number of seconds, 0 or more, not {limit!r}")
    return math.inf if limit is None else time.monotonic() + limit


def _bytes_in(memory: float | str) -> int:
    """Text is read as by the command's `--memory`."""
    if isinstance(memory, str):
        return _native.parse_memory(memory)
    if not 0 <= memory <= _MOST_BYTES:
        raise InputError(f"memory must be from 0 to {_MOST_BYTES} bytes, not {memory}")
    return int(memory)


def native_search(options: Options, most_memory: int | None = None) -> _native.Search:
    """The settings of a search, checked. `most_memory` caps `memory`, and its default too."""
    refuse_unknown(options, Options)
    threads = options.get("threads")
    memory = options.get("memory")
    progress = options.get("progress")
    return _native.Search(
        max(deadline_of(options) - time.monotonic(), 0),
        None if threads is None else whole_number("threads", threads, 1, MOST_THREADS),
        options.get("engine", "auto"),
        None if memory is None else _bytes_in(memory),
        most_memory,
        None if progress is None else lambda fields: progress(_progress(fields)),
    )


def _progress(fields: dict[str, Any]) -> Progress:
    fields.update({key: cost_of(fields[key]) for key in ("best", "bound") if fields[key]})
    return Progress(**fields)
