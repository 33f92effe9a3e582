"""The questions: how many solutions, which ones, and at what cost."""

import os
import secrets
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias, Unpack, cast, overload

from pavane import _native
from pavane._errors import InputError, UnprovenError
from pavane._options import UNBOUNDED, Name, Options, Rules, Shape, native_search, whole_number
from pavane._problem import Key, Problem
from pavane._puzzle import Arrangement, Placement, Position, Puzzle
from pavane._reading import read
from pavane._results import Count, Estimate, Guess, Ranked, cost_of

Source: TypeAlias = Puzzle | Problem[Any] | Name | Shape
Goal: TypeAlias = Literal["cheapest", "dearest", "most-cells", "most-pieces", "fewest-pieces"]
Export: TypeAlias = Literal["dlx", "knuth", "cnf", "lp", "xmpuzzle"]

_MOST_SAMPLES = 10_000_000
_USUAL_SEARCH = native_search({})


def load(name: Name, **rules: Unpack[Rules]) -> Puzzle | Problem[int]:
    """Reads a size such as "6x10", or a file of any kind that the `pavane` command reads.

    DLX text or a matrix gives a `Problem`, and anything with a board a `Puzzle`. The keywords are those of
    `Puzzle`.
    """
    native, origin = read(name, rules)
    return Puzzle._wrap(native, origin) if native.is_puzzle() else Problem._wrap(native)


def prepare(
    source: Source, options: Options, most_memory: int | None = None
) -> tuple[Puzzle | Problem[Any], _native.Search]:
    """The puzzle or problem that a source stands for, and the settings of a search of it."""
    if not options and most_memory is None and isinstance(source, (Problem, Puzzle)):
        return source, _USUAL_SEARCH
    search = native_search(options, most_memory)
    rules = {key: value for key, value in options.items() if key in Rules.__annotations__}
    if isinstance(source, str | os.PathLike):
        return load(source, **cast(Rules, rules)), search
    if not isinstance(source, Puzzle | Problem):
        # Only pieces tell a board from the matrix of a problem.
        if rules.get("pieces") is not None:
            return Puzzle(source, **cast(Rules, rules)), search
        raise TypeError(
            f"expected a Puzzle, a Problem, a size or a path, not {type(source).__name__}; "
            "give a board its `pieces`, or read a matrix with Problem.from_matrix"
        )
    if any(value is not None for value in rules.values()):
        raise InputError(f"{', '.join(rules)} can be given only with a size or a path, or to Puzzle()")
    return source, search


def prepare_puzzle(source: Puzzle | Name | Shape, options: Options) -> tuple[Puzzle, _native.Search]:
    subject, search = prepare(source, options)
    if not isinstance(subject, Puzzle):
        raise TypeError("an exact-cover problem has no board")
    return subject, search


def design_of(subject: Puzzle | Problem[Any], max_positions: int | None = None) -> _native.Design:
    most = None if max_positions is None else whole_number("max_positions", max_positions, 1, UNBOUNDED)
    return _native.Design(subject._input, most)


def check_listing(with_symmetric: bool, distinct: bool) -> None:
    if with_symmetric and distinct:
        raise InputError("with_symmetric and distinct ask for opposite things")


def seed_of(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole_number("seed", seed, 0, 2**64 - 1)


def count(
    source: Source,
    *,
    total: bool = False,
    distinct: bool = False,
    apart: bool = False,
    max_positions: int | None = None,
    checkpoint: Name | None = None,
    checkpoint_every: float = 30,
    **options: Unpack[Options],
) -> Count:
    """Counts the solutions, on all cores.

    A puzzle is also counted up to rotation and reflection, unless `total=True` skips that work. With
    `distinct=True` a problem or a position is also counted up to every symmetry that it has.

    With `apart=True` the result has `comes_apart`, the number of distinct solutions that can be taken apart
    by sliding. `max_positions` is then as in `buildings`.

    With a `checkpoint` file, the count is saved every `checkpoint_every` seconds and when it is stopped, and
    the same call resumes it.

    `help(pavane)` describes `source` and the other keywords.
    """
    subject, search = prepare(source, options)
    if apart:
        if total or checkpoint is not None:
            raise InputError("apart looks at each distinct solution, so it takes no total and no checkpoint")
        counts, comes_apart = design_of(subject, max_positions).count_apart(search)
        return Count(**counts, comes_apart=comes_apart)
    return Count(**search.count(subject._input, total, distinct, checkpoint, checkpoint_every))


def count_symmetries(source: Source, **options: Unpack[Options]) -> int:
    """The number of symmetries that make solutions alike, the identity included.

    For a puzzle they are its rotations and reflections, and for a problem all that it has.
    """
    subject, search = prepare(source, options)
    return search.count_symmetries(subject._input)


def estimate(
    source: Source, *, total: bool = False, distinct: bool = False, **options: Unpack[Options]
) -> Estimate:
    """Estimates in about two seconds what `count` would find, and how long it would take."""
    subject, search = prepare(source, options)
    guesses, out_of_reach = search.estimate(subject._input, total, distinct)
    solutions, nodes, seconds = (Guess(*guess) for guess in guesses)
    return Estimate(total=solutions, nodes=nodes, seconds=seconds, out_of_reach=out_of_reach)


@overload
def solve(source: Puzzle, **options: Unpack[Options]) -> Arrangement | None: ...
@overload
def solve(source: Problem[Key], **options: Unpack[Options]) -> list[Key] | None: ...
@overload
def solve(source: Name | Shape, **options: Unpack[Options]) -> Any: ...
def solve(source: Source, **options: Unpack[Options]) -> Any:
    """One solution, or None if there is none.

    A puzzle's solution is an `Arrangement`, and a problem's a list of the keys of its options. Several
    searches take turns, so that one bad start cannot hold up the answer.
    """
    subject, search = prepare(source, options)
    found = search.solve(subject._input)
    return None if found is None else subject._solution(found)


@overload
def solutions(
    source: Puzzle, *, with_symmetric: bool = False, distinct: bool = False, **options: Unpack[Options]
) -> Iterator[Arrangement]: ...
@overload
def solutions(
    source: Problem[Key], *, with_symmetric: bool = False, distinct: bool = False, **options: Unpack[Options]
) -> Iterator[list[Key]]: ...
@overload
def solutions(
    source: Name | Shape, *, with_symmetric: bool = False, distinct: bool = False, **options: Unpack[Options]
) -> Iterator[Any]: ...
def solutions(
    source: Source, *, with_symmetric: bool = False, distinct: bool = False, **options: Unpack[Options]
) -> Iterator[Any]:
    """An iterator over the solutions, which finds them as they are asked for.

    For a puzzle it gives one of each set of solutions that differ only by a rotation or reflection, or with
    `with_symmetric=True` all of them. For a problem it gives all of them, or with `distinct=True` one of each
    set that differ only by a symmetry.
    """
    check_listing(with_symmetric, distinct)
    subject, search = prepare(source, options)
    keys = list(subject._keys) if isinstance(subject, Problem) else None
    return _native.Listing(search, subject._input, with_symmetric, distinct, subject, keys)


@overload
def sample(
    source: Puzzle, size: int = 1, *, seed: int | None = None, **options: Unpack[Options]
) -> list[Arrangement]: ...
@overload
def sample(
    source: Problem[Key], size: int = 1, *, seed: int | None = None, **options: Unpack[Options]
) -> list[list[Key]]: ...
@overload
def sample(
    source: Name | Shape, size: int = 1, *, seed: int | None = None, **options: Unpack[Options]
) -> list[Any]: ...
def sample(source: Source, size: int = 1, *, seed: int | None = None, **options: Unpack[Options]) -> Any:
    """A list of `size` random solutions, each exactly as likely as any other. It is empty if there is none.

    They are drawn independently, so one may come twice. A `seed` gives the same ones each time, and the same
    as the command's `--seed`, wherever the memory allows the same engine.
    """
    seed = seed_of(seed)
    size = whole_number("size", size, 0, _MOST_SAMPLES)
    subject, search = prepare(source, options)
    return [subject._solution(found) for found in search.sample(subject._input, size, seed)]


@overload
def best(
    source: Puzzle, limit: int = 1, *, goal: Goal | None = None, **options: Unpack[Options]
) -> list[Ranked[Arrangement]]: ...
@overload
def best(
    source: Problem[Key], limit: int = 1, *, goal: Goal | None = None, **options: Unpack[Options]
) -> list[Ranked[list[Key]]]: ...
@overload
def best(
    source: Name | Shape, limit: int = 1, *, goal: Goal | None = None, **options: Unpack[Options]
) -> list[Ranked[Any]]: ...
def best(source: Source, limit: int = 1, *, goal: Goal | None = None, **options: Unpack[Options]) -> Any:
    """The `limit` best solutions, the best first, once it is proved that no others are better.

    `goal` is "cheapest" or "dearest", or for a puzzle also "most-cells", "most-pieces" or "fewest-pieces".
    The default is the cheapest, and it raises `InputError` if nothing has a cost.

    At a time limit it raises `UnprovenError`, which has the best so far and a bound.
    """
    limit = whole_number("limit", limit, 0, UNBOUNDED)
    subject, search = prepare(source, options)
    found, bound = search.best(subject._input, goal, limit)
    ranked = [Ranked(cost_of(cost), subject._solution(solution)) for cost, solution in found]
    if bound is not None:
        raise UnprovenError(
            f"the time limit was reached; no solution can beat {bound}", ranked, cost_of(bound)
        )
    return ranked


def is_unique(
    source: Source,
    *,
    distinct: bool = False,
    apart: bool = False,
    max_positions: int | None = None,
    **options: Unpack[Options],
) -> bool:
    """Whether there is exactly one solution, taking a puzzle's rotations and reflections as the same.

    With `distinct=True` the symmetric solutions of a problem are taken as the same too. With `apart=True`
    only solutions that can be taken apart, and so built, are counted. `max_positions` is then as in
    `buildings`.
    """
    subject, search = prepare(source, options)
    if apart:
        return design_of(subject, max_positions).is_unique_apart(search)
    return search.is_unique(subject._input, distinct)


def why_unsolvable(source: Source, **options: Unpack[Options]) -> str | None:
    """The reason why there is no solution, in words, or None if there is one."""
    subject, search = prepare(source, options)
    return search.why_unsolvable(subject._input)


def hint(puzzle: Puzzle, **options: Unpack[Options]) -> Placement | None:
    """A piece to lay next, after which there is still a solution.

    None if the puzzle is solved as it stands, or has no solution.
    """
    if not isinstance(puzzle, Puzzle):
        raise TypeError(f"expected a Puzzle, not {type(puzzle).__name__}")
    _, search = prepare(puzzle, options)
    option = search.hint(puzzle._input)
    return None if option is None else puzzle._solution([option])[0]


@overload
def check(source: Puzzle | Name | Shape, solution: Position, **rules: Unpack[Rules]) -> bool: ...
@overload
def check(source: Problem[Key] | Name, solution: Iterable[Key] | str, **rules: Unpack[Rules]) -> bool: ...
def check(source: Source, solution: Any, **rules: Unpack[Rules]) -> bool:
    """Whether `solution`, together with whatever is already given, is a whole solution.

    One that is legal but unfinished gives False. One that breaks a rule raises `InputError`, which names the
    rule. The check shares no code with the engines.
    """
    subject, _ = prepare(source, cast(Options, rules))
    return subject.given(solution)._input.is_solved()


def export(source: Source, to: Export = "dlx", **rules: Unpack[Rules]) -> str:
    """The puzzle or problem as text for another program. `to` is one of:

        "dlx"       DLX text
        "knuth"     DLX text that Knuth's own programs read; it warns if it has to scale or raise the costs
        "cnf"       a formula for a SAT solver
        "lp"        an integer program, with the costs
        "xmpuzzle"  a puzzle as a BurrTools file

    The options keep their order. After `given` it is the problem of what is left.
    """
    subject, _ = prepare(source, cast(Options, rules))
    native = subject._for_dlx() if to in ("dlx", "knuth") and isinstance(subject, Problem) else subject._input
    text, note = native.export(to)
    if note:
        warnings.warn(note, stacklevel=2)
    return text
