"""Random puzzles, as puzzle files.

The seed alone decides the style, so that one seed gives puzzles of a kind at every size.
"""

import json
from random import Random

from .piece_sets import FILLERS, SETS
from .random_boards import draw_outline

RULES = ["exact", "exact", "few shapes", "spare", "range", "any", "any", "gaps"]


def puzzle(lattice: str, area: int, seed: int) -> str:
    rng = Random(f"{lattice} {seed}")
    outline = draw_outline(lattice, rng)
    piece_set = rng.choice(SETS[lattice])
    names = rng.sample(piece_set.pieces, len(piece_set.pieces))
    rule = rng.choice(RULES)
    shapes = rng.randint(1, 6)
    spares = rng.randint(1, 4)
    covered_share = rng.uniform(0.6, 0.95)
    filler = [FILLERS[lattice]] if rule == "any" and rng.random() < 0.3 else []
    gaps = rule == "gaps" or (rule in ("any", "range") and rng.random() < 0.15)

    board = outline.board(area, 1 if gaps else piece_set.cells, rng)
    pieces = max(1, int(board.area * (covered_share if gaps else 1)) // piece_set.cells)
    match rule:
        case "any":
            copies = dict.fromkeys(names[:shapes], '"any"')
        case "range":
            shares = share_out(pieces, names[: shapes + 1])
            copies = {name: f'"{share - 1}..{share + 1}"' for name, share in shares.items()}
        case "spare":
            copies = {name: f'"0..{share}"' for name, share in share_out(pieces + spares, names).items()}
        case _:
            shares = share_out(pieces, names[: shapes + 1] if rule == "few shapes" else names)
            copies = {name: str(share) for name, share in shares.items()}

    sets = [f"{piece_set.name}:{','.join(copies)}", *filler]
    lines = [f'lattice = "{lattice}"', f"board = {board.toml}", f"pieces = {json.dumps(sets)}"]
    if gaps:
        lines.append("gaps = true")
    if rule == "any":
        lines.append('copies = "any"')
    else:
        lines += [f"piece.{name}.copies = {count}" for name, count in copies.items()]
    return "\n".join(lines)


def share_out(pieces: int, names: list[str]) -> dict[str, int]:
    """As evenly as can be. A name that would get none is left out."""
    return {name: len(range(at, pieces, len(names))) for at, name in enumerate(names[:pieces])}


def square(area: int, seed: int) -> str:
    """A random puzzle of polyominoes, on a board of about this area."""
    return puzzle("square", area, seed)


def cube(area: int, seed: int) -> str:
    """A random puzzle of polycubes, on a board of about this volume."""
    return puzzle("cube", area, seed)


def hexagon(area: int, seed: int) -> str:
    """A random puzzle of polyhexes, on a board of about this area."""
    return puzzle("hex", area, seed)


def triangle(area: int, seed: int) -> str:
    """A random puzzle of polyiamonds, on a board of about this area."""
    return puzzle("triangle", area, seed)
