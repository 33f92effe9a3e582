"""A designer's questions: how a solution is built, which pieces serve, cards, and meshes to print."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Unpack, cast

from pavane._errors import InputError
from pavane._options import UNBOUNDED, Name, Options, Rules, Shape, whole_number
from pavane._puzzle import Arrangement, Puzzle
from pavane._search import design_of, prepare_puzzle, seed_of

_MOST_CARDS = 10_000


class Move(NamedTuple):
    """Some pieces slide while others are held. Each is given by its place in the solution."""

    slide: tuple[int, ...]
    held: tuple[int, ...]
    step: tuple[int, ...]
    """One step in the direction of the slide, as (x, y, z)."""
    steps: int
    joins: bool
    """Whether it brings the two sets together."""


@dataclass(frozen=True, kw_only=True)
class Building:
    """A solution that comes apart, and how to put it together. It prints as the moves in words."""

    solution: Arrangement
    level: tuple[int, ...]
    """The moves up to each separation, as BurrTools counts them. The first is the least possible."""
    moves: tuple[Move, ...]
    """In the order of building."""
    words: tuple[str, ...]

    def svg(self) -> str:
        """An SVG document with a picture for each move."""
        return design_of(self.solution._puzzle).svg_of_moves(self.solution._laid(), self.moves)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return "\n".join([str(self.solution), *self.words])


class PieceChoice(NamedTuple):
    """A choice of pieces that has a solution. The numbers are as in a `Count`."""

    pieces: tuple[str, ...]
    """A name for each copy."""
    total: int
    distinct: int | None
    comes_apart: int | None


class Card(NamedTuple):
    """A position with exactly one way to finish it."""

    given: Arrangement
    solution: Arrangement
    grade: int
    """From 1, where every move is forced, to 5."""
    wrong_moves: int
    """What the grade comes from: the pieces that a patient player lays and takes back."""


class Sheets(NamedTuple):
    """SVG documents of a page each."""

    cards: list[str]
    answers: list[str]


def buildings(
    source: Puzzle | Name | Shape,
    limit: int | None = 1,
    *,
    max_positions: int | None = None,
    **options: Unpack[Options],
) -> list[Building]:
    """Up to `limit` distinct solutions that come apart by sliding, or with None all. Nothing is turned.

    A solution is undecided once the search for one separation passes `max_positions`, a million by default.
    If that could change the answer, it raises `IncompleteError`.
    """
    limit = UNBOUNDED if limit is None else whole_number("limit", limit, 1, UNBOUNDED)
    puzzle, search = prepare_puzzle(source, options)
    return [
        Building(
            solution=Arrangement._of(puzzle, solution),
            level=tuple(level),
            moves=tuple(
                Move(tuple(slide), tuple(held), tuple(step), steps, joins)
                for slide, held, step, steps, joins in moves
            ),
            words=tuple(words),
        )
        for solution, level, moves, words in design_of(puzzle, max_positions).buildings(search, limit)
    ]


def count_by_pieces(
    source: Puzzle | Name | Shape,
    *,
    total: bool = False,
    apart: bool = False,
    max_positions: int | None = None,
    **options: Unpack[Options],
) -> list[PieceChoice]:
    """Each choice of pieces that has a solution, from one search. `apart` is as in `count`.

    With `total` there is no `distinct`, and no listing where a count needs none.

    Where the copies allow only one choice, and it is too large for the board, any piece may be left out.
    """
    if total and apart:
        raise InputError("apart looks at each distinct solution, so it takes no total")
    puzzle, search = prepare_puzzle(source, options)
    choices = design_of(puzzle, max_positions).count_by_pieces(search, apart, total)
    return [PieceChoice(tuple(names), count, distinct, freed) for names, count, distinct, freed in choices]


def cards(
    source: Puzzle | Name | Shape,
    limit: int = 10,
    *,
    grade: int | None = None,
    seed: int | None = None,
    apart: bool = False,
    max_positions: int | None = None,
    **options: Unpack[Options],
) -> list[Card]:
    """Up to `limit` challenges, the easiest first, of one grade or of each in turn. No two are alike.

    A seed gives the same ones as the command's `--seed`. Where pieces can lock, each solution comes apart.
    """
    limit = whole_number("limit", limit, 0, _MOST_CARDS)
    grade = None if grade is None else whole_number("grade", grade, 1, 5)
    puzzle, search = prepare_puzzle(source, options)
    plain = design_of(puzzle, max_positions).cards(search, limit, grade, seed_of(seed), apart)
    dealt = [
        Card(Arrangement._of(puzzle, given), Arrangement._of(puzzle, solution), its_grade, wrong_moves)
        for given, solution, its_grade, wrong_moves in plain
    ]
    return sorted(dealt, key=lambda card: card.grade)


def card_sheets(cards: Sequence[Card]) -> Sheets:
    """Pages to print for some cards of one puzzle, with the answers on pages of their own."""
    if not cards:
        return Sheets([], [])
    puzzle = cards[0].given._puzzle
    if any(card.given._puzzle is not puzzle for card in cards):
        raise InputError("the cards must be of one Puzzle")
    plain = [(card.given._laid(), card.solution._laid(), card.grade, card.wrong_moves) for card in cards]
    return Sheets(*design_of(puzzle).card_sheets(plain))


def meshes(
    source: Puzzle | Name | Shape, *, cell_size: float = 10, clearance: float = 0.2, **rules: Unpack[Rules]
) -> dict[str, bytes]:
    """A binary STL file for each square or cube piece, by its name.

    `cell_size` is the side of a cell, and `clearance` the gap between two pieces, both in millimetres.
    It warns of a piece that is not connected, or is to be printed more than once.
    """
    puzzle, _ = prepare_puzzle(source, cast(Options, rules))
    files, notes = design_of(puzzle).meshes(cell_size, clearance)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return dict(files)
