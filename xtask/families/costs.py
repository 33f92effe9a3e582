"""Problems that ask for the cover of least cost."""

from random import Random
from typing import NamedTuple

from .arrangements import langford
from .dlx import Option, Problem, name
from .geometry import cells, pack, polyforms

AIRPORTS = 6
# In minutes.
HORIZON, FLIGHT, LAYOVER = 3000, range(60, 240), range(30, 901)
BASE_PAY, PAY_FOR_ENDING_AWAY = 500, 400
MOST_CONNECTIONS = 7
# Chains repeat, so more are drawn than are asked for.
DRAWS_PER_PAIRING = 20


class Flight(NamedTuple):
    start: int
    duration: int
    origin: int
    destination: int

    @property
    def end(self) -> int:
        return self.start + self.duration

    def connects_to(self, other: "Flight") -> bool:
        return other.origin == self.destination and other.start - self.end in LAYOVER


def pay(first: Flight, last: Flight) -> int:
    return BASE_PAY + last.end - first.start + PAY_FOR_ENDING_AWAY * (first.origin != last.destination)


def crew(flights: int, pairings: int, seed: int) -> Problem:
    """Airline crew pairings: chains of connecting flights, paid by time away (after Hoffman and Padberg)."""
    rng = Random(seed)
    legs = sorted(
        Flight(rng.randrange(HORIZON), rng.choice(FLIGHT), *rng.sample(range(AIRPORTS), 2))
        for _ in range(flights)
    )
    onward = [[at for at, other in enumerate(legs) if leg.connects_to(other)] for leg in legs]
    chains: set[tuple[int, ...]] = {(at,) for at in range(flights)}
    for _ in range(DRAWS_PER_PAIRING * pairings):
        chain = [rng.randrange(flights)]
        for _ in range(rng.randint(1, MOST_CONNECTIONS)):
            chain += rng.sample(onward[chain[-1]], 1) if onward[chain[-1]] else []
        if len(chains) < pairings:
            chains.add(tuple(chain))
    options = [
        [name("f", at) for at in chain] + [f"|{pay(legs[chain[0]], legs[chain[-1]])}"]
        for chain in sorted(chains)
    ]
    return Problem(options)


def priced(options: list[Option], seed: int) -> Problem:
    rng = Random(seed)
    return Problem([[*option, f"|{rng.randrange(1000)}"] for option in options])


def assignment(n: int, seed: int) -> Problem:
    """The axial three-index assignment problem, with random costs (Balas and Saltzman)."""
    return priced([[name("a", a), name("b", b), name("c", c)] for a, b, c in cells(n, n, n)], seed)


def cheaptiling(rows: int, columns: int, seed: int) -> Problem:
    """The twelve pentominoes in a rectangle, with a random cost for each placement."""
    return priced(pack(polyforms(5, 2), cells(rows, columns)), seed)


def langfords(copies: int, n: int, seed: int) -> Problem:
    """Copies of Langford's problem that share no item, with a random cost for each option."""
    rng = Random(seed)
    return Problem(
        [
            [*(f"{item}.{copy}" for item in option), f"|{rng.randrange(100)}"]
            for copy in range(copies)
            for option in langford(n).options
        ]
    )
