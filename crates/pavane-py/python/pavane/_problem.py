"""Exact-cover problems over Python's own values."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar, overload

from pavane import _native
from pavane._errors import InputError
from pavane._matrix import is_array, is_frame, is_sparse, names_of, ones_of
from pavane._names import Names, dlx_words
from pavane._options import Array, Times, bounds, decimal_text, in_order, native_rules
from pavane._results import counted

Key = TypeVar("Key", bound=Hashable)
Option: TypeAlias = Iterable[Hashable | dict[Any, Any]]
"""Items, and dictionaries of colours for secondary items or of weights for those with a multiplicity."""
Costs: TypeAlias = Mapping[Any, Any] | Iterable[Any]
"""Integers, floats or decimals: by the keys of the options, or one for each option in order."""

_AS_DLX = native_rules({"format": "dlx"}, [])
_USE_FROM_MATRIX = "for a matrix of 0 and 1, use Problem.from_matrix"


class Problem(Generic[Key]):
    """An exact-cover problem. It never changes, so threads can share it, and it can be pickled.

    A solution is a list of the keys of its options, in the order in which those were given.
    """

    __module__ = "pavane"
    _input: _native.Input
    _keys: Sequence[Key]
    _names: Names | None
    """What the native problem asks for its names, unless it has them."""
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
        """Takes the options, each a list of the items that it covers. Items may be any hashable values.

        `options` is a dictionary, whose keys name the options in a solution, or a list, whose indices do.

        A solution covers each `primary` item exactly once. By default, every item that is not declared
        otherwise is primary. It covers each `secondary` item at most once, or any number of times in one
        colour. `multiplicities` gives items another number of times, as in `{"a": 2, "b": (0, 3)}`.

        A dictionary within an option gives a secondary item a colour, as in `{"x": "red"}`. It gives an item
        with a multiplicity a weight: with `{"a": 3}` the option counts three times.

        `costs` are for `best` and `count_by_cost`, by key or in order. An option that has none costs 0. A
        float is taken as it prints, so 0.1 is exactly a tenth.
        """
        if type(options) is not list and (is_sparse(options) or is_frame(options)):
            raise TypeError(f"options must be a list or a dictionary; {_USE_FROM_MATRIX}")
        keys, listed = _keyed(options)
        declared = (
            None if primary is None else in_order("primary", primary),
            _bounds(multiplicities) if multiplicities else [],
            in_order("secondary", secondary),
        )
        names = Names((), keys)
        native = _native.Input.of_options(
            listed, declared, _decimals(costs, keys), names, _entries, is_array(options)
        )
        if native is None:
            raise InputError(f"{_USE_FROM_MATRIX}; if 0 and 1 name two items, list them in `primary`")
        self._input = native
        self._keys = keys
        self._names = names
        self._has_reprs = True

    @staticmethod
    def _wrap(
        native: _native.Input,
        keys: Sequence[Any] | None = None,
        has_reprs: bool = False,
        names: Names | None = None,
    ) -> Problem[Any]:
        problem: Problem[Any] = Problem.__new__(Problem)
        problem._input = native
        problem._keys = range(native.option_count()) if keys is None else keys
        problem._names = names
        problem._has_reprs = has_reprs
        return problem

    @staticmethod
    def from_dlx(text: str) -> Problem[int]:
        """Reads DLX text. The options' keys are their numbers, from 0 in the order of the lines."""
        return Problem._wrap(_native.Input.of_dlx(text.encode(), _AS_DLX))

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
        named: dict[Hashable, tuple[int, int] | None] = dict(_bounds(multiplicities or {}))
        for column in in_order("secondary", secondary):
            if column in named:
                raise InputError(f"item {column!r} is declared twice")
            named[column] = None
        for column, limit in named.items():
            if column not in limits:
                raise InputError(f"the matrix has no column {column!r}")
            limits[column] = limit
        names = Names(columns, keys)
        native = _native.Input.of_rows(
            list(limits.values()), bytes(ones.lengths), bytes(ones.columns), _decimals(costs, keys), names
        )
        return Problem._wrap(native, keys, has_reprs=True, names=names)

    def given(self, options: Iterable[Key] | str) -> Problem[Key]:
        """A new problem, whose solutions must also hold the options with these keys.

        In place of keys it takes a string with the options' lines of DLX text. Options that clash raise
        `InputError`.
        """
        if isinstance(options, str):
            return self._with_text(options.encode())
        return self._narrowed(self._input.with_options(self._numbered(options)))

    def bar(self, options: Iterable[Key]) -> Problem[Key]:
        """A new problem, whose solutions may hold none of the options with these keys."""
        return self._narrowed(self._input.without_options(self._numbered(in_order("options", options))))

    def _narrowed(self, native: _native.Input) -> Problem[Key]:
        """A problem with the same keys and names as this one."""
        return self._wrap(native, self._keys, self._has_reprs, self._names)

    def _numbered(self, keys: Iterable[Key]) -> list[int]:
        try:
            return [self._numbers[key] for key in keys]
        except KeyError as error:
            raise InputError(f"there is no option {error.args[0]!r}") from None

    def _with_text(self, text: bytes) -> Problem[Key]:
        return self._narrowed(self._input.with_text(text))

    @property
    def notes(self) -> list[str]:
        """Warnings of likely mistakes: items that no option has, and options that have no primary item."""
        return self._input.notes()

    @cached_property
    def _numbers(self) -> dict[Key, int]:
        return {key: number for number, key in enumerate(self._keys)}

    def _solution(self, options: list[int]) -> list[Key]:
        return [self._keys[option] for option in options]

    def _for_dlx(self) -> _native.Input:
        if not self._has_reprs:
            return self._input
        items, options, costs, taken = self._input.parts()
        names = dlx_words(name for name, _ in items)
        renamed = [(name, limits) for name, (_, limits) in zip(names, items, strict=True)]
        return _native.Input.of_parts((renamed, options, costs, taken)).without_options(self._input.barred())

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: value for name, value in vars(self).items() if name not in ("_numbers", "_names")}
        return {**kept, "_input": self._input.parts(), "_barred": self._input.barred()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        native = _native.Input.of_parts(state["_input"]).without_options(state.pop("_barred", []))
        vars(self).update(state, _input=native, _names=None)

    def __repr__(self) -> str:
        return f"<Problem with {counted(len(self._keys), 'option')}>"


def _keyed(options: Mapping[Any, Option] | Iterable[Option]) -> tuple[Sequence[Any], list[Option]]:
    if type(options) is not list and isinstance(options, Mapping):
        return list(options), list(options.values())
    listed = list(in_order("options", options))
    return range(len(listed)), listed


def _bounds(multiplicities: Mapping[Any, Times]) -> list[tuple[Hashable, tuple[int, int]]]:
    return [(item, bounds(f"the multiplicity of {item!r}", times)) for item, times in multiplicities.items()]


def _entries(key: Hashable, option: Option) -> Iterable[Any]:
    """The entries of an option that is no list or tuple."""
    if isinstance(option, Mapping):
        raise TypeError(f"option {key!r} must be a list such as ['a', {{'x': 'red'}}], not a dictionary")
    return in_order(f"option {key!r}", option)


def _decimals(costs: Costs | None, keys: Sequence[Any]) -> list[str]:
    """The costs as decimal digits: one for each option, or none at all."""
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
    return [
        str(cost) if type(cost) is int else decimal_text(f"option {key!r}", cost)
        for key, cost in zip(keys, listed, strict=True)
    ]
