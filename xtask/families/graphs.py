"""Matchings, colourings and parities of graphs."""

from itertools import combinations
from random import Random

from .dlx import Problem, name
from .geometry import around, cells


def regular_graph(n: int, degree: int, rng: Random) -> list[tuple[int, int]]:
    if degree >= n or n * degree % 2:
        raise ValueError(f"no graph on {n} vertices has degree {degree} throughout")
    while True:
        ends = rng.sample(list(range(n)) * degree, n * degree)
        edges = {(min(u, v), max(u, v)) for u, v in zip(ends[::2], ends[1::2], strict=True) if u != v}
        if 2 * len(edges) == len(ends):
            return sorted(edges)


def edges_at(vertex: int, graph: list[tuple[int, int]]) -> list[int]:
    return [at for at, edge in enumerate(graph) if vertex in edge]


def dimers(*size: int) -> Problem:
    """Perfect matchings of a grid of any dimension; 2 2 2 2 2 is the 5-cube."""
    index = {cell: at for at, cell in enumerate(cells(*size))}
    edges = [
        (u, index[near]) for cell, u in index.items() for near in around(cell) if index.get(near, -1) > u
    ]
    return Problem([[name("v", u), name("v", v)] for u, v in edges])


def matchings(n: int, degree: int, seed: int) -> Problem:
    """Perfect matchings of a random regular graph."""
    return Problem([[name("v", u), name("v", v)] for u, v in regular_graph(n, degree, Random(seed))])


def permanent(n: int, percent: int, seed: int) -> Problem:
    """The permanent of a random 0-1 matrix."""
    rng = Random(seed)
    return Problem([[name("r", r), name("c", c)] for r, c in cells(n, n) if rng.randrange(100) < percent])


def colourings(n: int, edges: int, k: int, seed: int) -> Problem:
    """Proper k-colourings of a random graph, with the colours of one edge fixed."""
    graph = Random(seed).sample(list(combinations(range(n), 2)), edges)
    options = [
        [name("v", vertex)] + [name("e", edge, colour) for edge in edges_at(vertex, graph)]
        for vertex, colour in cells(n, k)
        if vertex not in graph[0] or colour == graph[0].index(vertex)
    ]
    return Problem(options, "e")


def tseitin(n: int, seed: int) -> Problem:
    """Edges of a random 4-regular graph such that exactly one vertex meets an odd number (Urquhart)."""
    graph = regular_graph(n, 4, Random(seed))
    options = [
        [name("v", vertex)]
        + [f"e{edge}:{bit}" for edge, bit in zip(edges_at(vertex, graph), bits, strict=True)]
        for vertex in range(n)
        for bits in cells(2, 2, 2, 2)
        if sum(bits) % 2 == (vertex == 0)
    ]
    return Problem(options, "e")


def marriage(n: int, degree: int, seed: int) -> Problem:
    """A perfect matching in a sparse random bipartite graph, in which one is planted."""
    rng = Random(seed)
    mates = rng.sample(range(n), n)
    known = (sorted({mate, *rng.sample(range(n), degree - 1)}) for mate in mates)
    return Problem([[name("a", a), name("b", b)] for a, others in enumerate(known) for b in others])


def graceful(n: int, seed: int) -> Problem:
    """A graceful labelling of a random tree: its edges' differences are 1 to n - 1 (Rosa)."""
    rng = Random(seed)
    options = [[name("v", vertex), name("l", label), f"x{vertex}:{label}"] for vertex, label in cells(n, n)]
    for child in range(1, n):
        parent = rng.randrange(child)
        options += [
            [name("e", child), name("d", abs(a - b)), f"x{child}:{a}", f"x{parent}:{b}"]
            for a, b in cells(n, n)
            if a != b
        ]
    return Problem(options, "x")
