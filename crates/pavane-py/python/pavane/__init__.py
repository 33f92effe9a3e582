"""Counts and finds the solutions of packing puzzles and exact-cover problems.

>>> import pavane
>>> pavane.count("6x10").distinct
2339
>>> pavane.solve(pavane.Problem({"left": [1, 2], "middle": [2, 3], "right": [3, 4]}))
['left', 'right']

The first argument of most functions is a `source`. That is a `Puzzle`, a `Problem`, a size such as "6x10", or
the path of any file that the `pavane` command reads. A size is filled with the twelve pentominoes, unless
`pieces` says otherwise.

Beside a size or a path, `**options` and `**rules` take the keywords of `Puzzle`, such as `pieces` and
`copies`. `**options` also takes these, which say how to search:

    time_limit  the seconds after which the call raises `TimeLimitError`
    threads     how many threads to search on; by default one for each core
    engine      "auto", "links", "bits", "sweep", "tries" or "learn"; all give the same counts
    memory      the most for tables, in bytes or as text such as "8GiB"; by default a quarter of the machine's
    progress    a function that a long search calls with a `Progress` about ten times a second

Every search releases the GIL and answers Ctrl-C. `pavane.dask` spreads a count over many machines.
"""

from pavane import _native
from pavane._arrays import solution_array
from pavane._boxes import SolvedBox, least_box, solvable_boxes
from pavane._breakdown import CellShares, OptionShares, count_by_cell, count_by_cost, count_by_option, each
from pavane._design import (
    Building,
    Card,
    Move,
    PieceChoice,
    Sheets,
    buildings,
    card_sheets,
    cards,
    count_by_pieces,
    meshes,
)
from pavane._errors import Error, IncompleteError, InputError, TimeLimitError, UnprovenError
from pavane._explain import Conflict, explain
from pavane._problem import Problem
from pavane._puzzle import Arrangement, Placement, Puzzle
from pavane._results import Count, Estimate, Guess, Progress, Ranked
from pavane._search import (
    best,
    check,
    count,
    count_symmetries,
    estimate,
    export,
    hint,
    is_unique,
    load,
    sample,
    solutions,
    solve,
    why_unsolvable,
)
from pavane._series import Recurrence, Series, series

__version__: str = _native.VERSION

__all__ = [
    "Arrangement",
    "Building",
    "Card",
    "CellShares",
    "Conflict",
    "Count",
    "Error",
    "Estimate",
    "Guess",
    "IncompleteError",
    "InputError",
    "Move",
    "OptionShares",
    "PieceChoice",
    "Placement",
    "Problem",
    "Progress",
    "Puzzle",
    "Ranked",
    "Recurrence",
    "Series",
    "Sheets",
    "SolvedBox",
    "TimeLimitError",
    "UnprovenError",
    "best",
    "buildings",
    "card_sheets",
    "cards",
    "check",
    "count",
    "count_by_cell",
    "count_by_cost",
    "count_by_option",
    "count_by_pieces",
    "count_symmetries",
    "each",
    "estimate",
    "explain",
    "export",
    "hint",
    "is_unique",
    "least_box",
    "load",
    "meshes",
    "sample",
    "series",
    "solution_array",
    "solutions",
    "solvable_boxes",
    "solve",
    "why_unsolvable",
]
