"""Exact-cover problems over Python's own values."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar, overload

from pavane import _native
from pavane._errors import InputError
from pavane._matrix import is_array, is_frame, is_sparse, names_of, ones_of
from pavane._numbering import Numbering, Option, distinct_names, dlx_words
from pavane._options import Array, Times, decimal_text, in_order, native_rules

Key = TypeVar("Key", bound=Hashable)
Costs: TypeAlias = Mapping[Any, Any] | Iterable[Any]
"""Integers, floats or decimals: by the keys of the options, or one for each option in order."""

_USE_FROM_MATRIX = "for a matrix of 0 and 1, use Problem.from_matrix"


class Problem(Generic[Key]):
    """An exact-cover problem. It never changes, so threads can share it, and it can be pickled.

    A solution is a list of the keys of its options, in the order in which those were given.
    """

    __module__ = "pavane"
    _input: _native.Input
    _keys: Sequence[Key]
    _has_reprs: bool
    """Whether the items are named by their `repr`, and not by the words of a file."""

    @overload
    def __init__(
        self,
        options: Mapping[Key, Option],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        multiplicities: Mapping[Any, Times] | None = None,
        costs: Costs | None = None,
    ) -> None: ...
    @overload
    def __init__(
        self: Problem[int],
        options: Iterable[Option],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        multiplicities: Mapping[Any, Times] | None = None,
        costs: Costs | None = None,
    ) -> None: ...
    def __init__(
        self,
        options: Mapping[Any, Option] | Iterable[Option],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        multiplicities: Mapping[Any, Times] | None = None,
        costs: Costs | None = None,
    ) -> None:
        """Takes the options under keys, or as a list, whose indices are then the keys.

        A solution covers each `primary` item once, and each of `multiplicities` that many times. It
        covers each `secondary` item at most once, or any number of times in one colour. Without
        `primary`, every other item that an option has is primary.

        `costs` are for `best`. An option that has none costs 0, and a float counts as it prints.
        """
        if is_sparse(options) or is_frame(options):
            raise TypeError(f"options must be a list or a dictionary; {_USE_FROM_MATRIX}")
        keyed: Mapping[Any, Option]
        keyed = options if isinstance(options, Mapping) else dict(enumerate(in_order("options", options)))
        numbering = Numbering(primary, secondary, multiplicities or {})
        numbered = [numbering.option(repr(key), option) for key, option in keyed.items()]
        if primary is None and _looks_like_matrix(options, numbering.numbers, numbered):
            raise InputError(f"{_USE_FROM_MATRIX}; if 0 and 1 name two items, list them in `primary`")
        self._keys, self._has_reprs = list(keyed), True
        self._input = _native.Input.numbered(numbering.items(), numbered, _decimals(costs, self._keys))

    @staticmethod
    def _wrap(
        native: _native.Input, keys: Sequence[Any] | None = None, has_reprs: bool = False
    ) -> Problem[Any]:
        problem: Problem[Any] = Problem.__new__(Problem)
        problem._input, problem._keys = native, range(native.option_count()) if keys is None else keys
        problem._has_reprs = has_reprs
        return problem

    @staticmethod
    def from_dlx(text: str) -> Problem[int]:
        """Reads DLX text. The options' keys are their numbers, from 0 in the order of the lines."""
        return Problem._wrap(_native.Input.read("", text.encode(), native_rules({"format": "dlx"}, [])))

    @staticmethod
    def from_matrix(
        matrix: Iterable[Iterable[Any]] | Array,
        *,
        secondary: Iterable[Hashable] = (),
        multiplicities: Mapping[Any, Times] | None = None,
        costs: Costs | None = None,
    ) -> Problem[Any]:
        """Reads a matrix of 0 and 1: nested lists, an array, a sparse matrix of scipy or a frame of pandas.

        A row is an option and a column an item. Both go by their numbers from 0, or in a frame by their
        labels. A solution covers every column once, an empty one too, but for those that `secondary` and
        `multiplicities` name.
        """
        ones = ones_of(matrix)
        keys, columns = names_of(matrix, ones)
        limits: dict[Hashable, tuple[int, int] | None] = dict.fromkeys(columns, (1, 1))
        named = Numbering((), secondary, multiplicities or {})
        for column, (_, limit) in zip(named.numbers, named.items(), strict=True):
            if column not in limits:
                raise InputError(f"the matrix has no column {column!r}")
            limits[column] = limit
        items = list(zip(distinct_names(limits), limits.values(), strict=True))
        names = None if isinstance(keys, range) else [repr(key) for key in keys]
        native = _native.Input.matrix(
            items, names, bytes(ones.lengths), bytes(ones.columns), _decimals(costs, keys)
        )
        return Problem._wrap(native, keys, has_reprs=True)

    def given(self, options: Iterable[Key] | str) -> Problem[Key]:
        """The same problem with the options of these keys chosen as well.

        A string holds lines of the problem's DLX text. Options that clash raise `InputError`.
        """
        if isinstance(options, str):
            return self._with_text(options.encode())
        keys = list(options)
        for key in keys:
            if key not in self._numbers:
                raise InputError(f"there is no option {key!r}")
        native = self._input.with_options([self._numbers[key] for key in keys])
        return self._wrap(native, self._keys, self._has_reprs)

    def _with_text(self, text: bytes) -> Problem[Key]:
        return self._wrap(self._input.with_text(text), self._keys, self._has_reprs)

    @property
    def notes(self) -> list[str]:
        """Likely slips: items that no option has, and options that have no primary item."""
        return self._input.notes()

    @cached_property
    def _numbers(self) -> dict[Key, int]:
        return {key: number for number, key in enumerate(self._keys)}

    def _solution(self, options: list[int]) -> list[Key]:
        return [self._keys[option] for option in options]

    def _for_dlx(self) -> _native.Input:
        if not self._has_reprs:
            return self._input
        items, *rest = self._input.parts()
        names = dlx_words(name for name, _ in items)
        return _assembled([(name, limits) for name, (_, limits) in zip(names, items, strict=True)], *rest)

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: value for name, value in vars(self).items() if name != "_numbers"}
        return {**kept, "_input": self._input.parts()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _input=_assembled(*state["_input"]))

    def __repr__(self) -> str:
        return f"<Problem with {len(self._keys)} option{'s' * (len(self._keys) != 1)}>"


def _assembled(items: Any, options: Any, costs: Any, taken: Any) -> _native.Input:
    """The reverse of `Input.parts`."""
    whole = _native.Input.numbered(items, options, costs)
    return whole.with_options(taken) if taken else whole


def _decimals(costs: Costs | None, keys: Sequence[Any]) -> list[str]:
    """One for each option, or none at all."""
    if costs is None:
        return []
    if isinstance(costs, Mapping):
        known = set(keys)
        for key in costs:
            if key not in known:
                raise InputError(f"there is a cost for {key!r}, but no such option")
        listed = [costs.get(key, 0) for key in keys]
    elif len(listed := list(costs)) != len(keys):
        raise InputError(f"there are {len(listed)} costs for {len(keys)} options")
    return [decimal_text(f"option {key!r}", cost) for key, cost in zip(keys, listed, strict=True)]


def _looks_like_matrix(options: object, items: Iterable[Hashable], numbered: Sequence[Any]) -> bool:
    """Whether the options are rows of one length, and 0 and 1 their only items."""
    if not numbered or not all(item in {0, 1} for item in items):
        return False
    widths = {len(plain) for _, plain, _ in numbered}
    return len(widths) == 1 and (
        is_array(options) or (len(numbered) > 1 and min(widths) > 1) or min(widths) > 2
    )
