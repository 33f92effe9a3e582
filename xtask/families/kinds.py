"""Every generator, by name."""

from collections.abc import Callable

from . import (
    arrangements,
    clues,
    costs,
    designs,
    edge_matching,
    graphs,
    latin,
    packings,
    pencil,
    planning,
    random_dlx,
    random_puzzles,
    stress,
    subsets,
)
from .dlx import Problem

# A string is a puzzle file.
Generator = Callable[..., Problem | str]

_BY_TOPIC: list[list[Generator]] = [
    [latin.squares, latin.latin, latin.grids, latin.quasigroup, latin.sudoku],
    [designs.triples, designs.steiner, designs.golfers, designs.orthogonal],
    [arrangements.langford, arrangements.queens, arrangements.knights, arrangements.pigeons],
    [designs.design, designs.kramer, designs.perfectcode, designs.tournament],
    [arrangements.skolem, arrangements.intervals, arrangements.magic],
    [graphs.marriage, graphs.graceful],
    [graphs.dimers, graphs.matchings, graphs.permanent, graphs.colourings, graphs.tseitin],
    [subsets.partitions, subsets.uniform, subsets.panel, subsets.tomography, subsets.triplets],
    [packings.mutilated, packings.ypentacubes, packings.partridge, packings.rectangles],
    [packings.rectify, packings.floor, packings.lozenges, packings.polyhexes, packings.squared],
    [packings.hexominoes, packings.heptominoes, packings.pentacubes],
    [edge_matching.macmahon, edge_matching.eternity],
    [pencil.words, pencil.fillomino],
    [clues.kakuro, clues.nonogram, clues.battleships, clues.minesweeper],
    [clues.numberlink, clues.dominosa, clues.shikaku, clues.akari],
    [planning.jobs, planning.nurses, planning.shifts, planning.auction, planning.depots],
    [planning.exams, planning.cars, planning.agents, planning.knapsack],
    [costs.crew, costs.assignment, costs.cheaptiling, costs.langfords],
    [stress.choose, stress.independent],
    [random_dlx.banded, random_dlx.unstructured],
    [random_puzzles.square, random_puzzles.cube, random_puzzles.hexagon, random_puzzles.triangle],
]
KINDS = {generator.__name__: generator for topic in _BY_TOPIC for generator in topic}
