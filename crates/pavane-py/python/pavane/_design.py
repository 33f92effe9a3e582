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
    """One step in building a solution: some pieces slide while others are held.

    Attributes:
        slide: The pieces that slide, by their indices in the solution.
        held: The pieces that are held still, by their indices in the solution.
        step: One step in the direction of the slide, as (x, y, z).
        steps: How many steps the pieces slide.
        joins: Whether the move brings the two sets of pieces together.
    """

    slide: tuple[int, ...]
    held: tuple[int, ...]
    step: tuple[int, ...]
    steps: int
    joins: bool


@dataclass(frozen=True, kw_only=True)
class Building:
    """A solution that comes apart, and how to put it together. It prints as the solution and its moves.

    Attributes:
        solution: Where the pieces end up.
        level: The number of moves up to each separation, as BurrTools counts them. The first is the least
            possible.
        moves: The moves, in the order of building.
        words: The moves as sentences.
    """

    solution: Arrangement
    level: tuple[int, ...]
    moves: tuple[Move, ...]
    words: tuple[str, ...]

    def svg(self) -> str:
        """An SVG document with a picture for each move."""
        return design_of(self.solution._puzzle).svg_of_moves(self.solution._laid(), self.moves)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return "\n".join([str(self.solution), *self.words])


class PieceChoice(NamedTuple):
    """A choice of pieces that has a solution, and its counts.

    Attributes:
        pieces: The names of the pieces, once for each copy.
        total: The number of all solutions with these pieces.
        distinct: Their number up to rotation and reflection, or None if that was not counted.
        comes_apart: How many of the distinct ones can be taken apart, or None if that was not asked.
    """

    pieces: tuple[str, ...]
    total: int
    distinct: int | None
    comes_apart: int | None


class Card(NamedTuple):
    """A challenge: a position with exactly one way to finish it.

    Attributes:
        given: The pieces that lie on the board at the start.
        solution: The finished board.
        grade: How hard it is: from 1, where every move is forced, to 5.
        wrong_moves: How many pieces a patient player lays and takes back. The grade comes from this.
    """

    given: Arrangement
    solution: Arrangement
    grade: int
    wrong_moves: int


class Sheets(NamedTuple):
    """The pages of some `cards` and of their `answers`, each page an SVG document."""

    cards: list[str]
    answers: list[str]


def buildings(
    source: Puzzle | Name | Shape,
    limit: int | None = 1,
    *,
    max_positions: int | None = None,
    **options: Unpack[Options],
) -> list[Building]:
    """Up to `limit` distinct solutions that come apart by sliding, each with the moves that build it.

    With `limit=None` it finds all of them. Pieces only slide, and are never turned.

    A solution is undecided once `max_positions` positions of its pieces have been tried in freeing some of
    them, by default a million. If an undecided solution could change the answer, the call raises
    `IncompleteError`.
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
    """Each choice of pieces that has a solution, with its counts.

    With `total=True` only the totals are counted, which may be far quicker. With `apart=True` each choice
    also says how many of its solutions come apart, and `max_positions` is as in `buildings`.

    If the puzzle demands all of its pieces, and they are too many for the board, any may be left out.
    """
    if total and apart:
        raise InputError("apart looks at each distinct solution, so it takes no total")
    puzzle, search = prepare_puzzle(source, options)
    choices = design_of(puzzle, max_positions).count_by_pieces(search, apart, total)
    return [
        PieceChoice(tuple(names), count, distinct, comes_apart)
        for names, count, distinct, comes_apart in choices
    ]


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
    """Up to `limit` challenges, the easiest first. Each is a position with exactly one way to finish it.

    No two are alike, even when turned or mirrored. `grade` is from 1 to 5, and by default there are some of
    each. A `seed` gives the same cards each time, and the same as the command's `--seed`.

    Where pieces can lock, every solution can be built. To limit the work of finding that out, give
    `apart=True` and `max_positions`, which is as in `buildings`.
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
    """A dictionary from each piece's name to a binary STL file of it, for a 3D printer.

    The pieces must be made of squares or cubes. `cell_size` is the side of a cell, and `clearance` the gap
    between two pieces, both in millimetres. It warns of a piece that is not connected, or is to be printed
    more than once.
    """
    puzzle, _ = prepare_puzzle(source, cast(Options, rules))
    files, notes = design_of(puzzle).meshes(cell_size, clearance)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return dict(files)
