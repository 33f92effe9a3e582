from collections import Counter
from xml.etree import ElementTree

import pytest

import pavane
from pavane import InputError, Puzzle
from support import DATA

DOMINOES = {"pieces": "dominoes", "copies": "any"}


def numbers(count):
    return count.total, count.up_to_rotation, count.distinct


def test_the_pentominoes_fill_6x10_in_2339_ways():
    count = pavane.count("6x10")
    assert numbers(count) == (9356, 4678, 2339)
    assert str(count) == "2339 distinct solutions (9356 with rotations and reflections)"


@pytest.mark.parametrize("engine", ["auto", "links", "bits", "sweep"])
def test_every_engine_counts_alike(engine):
    assert numbers(pavane.count("3x20", engine=engine, threads=2)) == (8, 4, 2)


def test_a_puzzle_comes_from_a_size_a_path_or_text(tmp_path):
    text = "pieces = 'dominoes'\ncopies = 4\nboard = '2x4'"
    (tmp_path / "pé.toml").write_text("\ufeff" + text, encoding="utf-8", newline="\r\n")
    picture = Puzzle.from_picture("\n    ####\n    ####\n", **DOMINOES)
    sources = [Puzzle("2x4", **DOMINOES), tmp_path / "pé.toml", Puzzle.from_toml(text), picture]
    assert {numbers(pavane.count(source)) for source in sources} == {(5, 4, 4)}


@pytest.mark.parametrize(
    ("copies", "total"), [(1, 4), ((0, 1), 5), (range(2), 5), ("0..1", 5), ((1, None), 6), ("any", 7)]
)
def test_copies_are_written_in_many_ways(copies, total):
    assert pavane.count("2x2", pieces=["dominoes"], copies=copies, gaps=True).total == total


def test_keywords_replace_the_keys_of_a_file():
    text = "flips = false\nboard = '''\n#.\n##\n.#\n'''\n[piece.Z]\nshape = '''\n.#\n##\n#.\n'''"
    assert pavane.count(Puzzle.from_toml(text)).total == 0
    assert "with flips" in pavane.why_unsolvable(Puzzle.from_toml(text))
    assert pavane.count(Puzzle.from_toml(text, flips=True)).total == 1
    assert numbers(pavane.count("2x2", turns=False, **DOMINOES)) == (1, None, None)
    assert pavane.count("1x2", lattice="hex", pieces="polyhexes-2").total == 1
    for leave in ("Dec, 25", ["Dec", 25]):
        assert pavane.count(DATA / "puzzles/calendar.toml", leave=leave).total == 92


def test_counts_are_integers_of_any_size():
    assert pavane.count("2x186", **DOMINOES).total == 538522340430300790495419781092981030533


def test_solutions_are_one_of_each_class_or_all():
    puzzle = Puzzle("3x20")
    distinct, every = set(pavane.solutions(puzzle)), list(pavane.solutions(puzzle, with_symmetric=True))
    assert (len(distinct), len(every), len(set(every))) == (2, 8, 8)
    assert distinct < set(every)
    for solution in every:
        assert sorted(name for name, _ in solution) == list("FILNPTUVWXYZ")
        covered = sorted(cell for piece in solution for cell in piece.cells)
        assert covered == [(x, y) for x in range(20) for y in range(3)]


def test_a_long_listing_loses_nothing_between_its_batches():
    listed = list(pavane.solutions("6x6", with_symmetric=True, **DOMINOES))
    assert len(listed) == len(set(listed)) == 6728


def test_samples_are_uniform_and_follow_their_seed():
    puzzle = Puzzle("2x4", **DOMINOES)
    samples = pavane.sample(puzzle, 1000, seed=1)
    assert samples == pavane.sample(puzzle, 1000, seed=1) != pavane.sample(puzzle, 1000, seed=2)
    assert pavane.sample(puzzle, 50) != pavane.sample(puzzle, 50)
    tally = Counter(samples)
    assert set(tally) == set(pavane.solutions(puzzle, with_symmetric=True))
    assert all(150 < times < 250 for times in tally.values())
    assert pavane.sample("3x3", 5) == []


def test_an_estimate_has_ranges():
    estimate = pavane.estimate("2x10", **DOMINOES)
    assert estimate.total == (89, 89, 89)
    assert 0 < estimate.seconds.low < estimate.seconds.value < estimate.seconds.high


def test_hints_lead_to_a_solution():
    puzzle = Puzzle("3x3x3", pieces="soma")
    while piece := pavane.hint(puzzle):
        assert not pavane.check(puzzle, [])
        puzzle = puzzle.given([piece])
    assert len(puzzle.position) == 7
    assert pavane.check("3x3x3", puzzle.position, pieces="soma")
    assert numbers(pavane.count(puzzle)) == (1, None, None)


def test_a_position_keeps_the_solutions_that_hold_it():
    puzzle = Puzzle("3x20")
    start = pavane.solve(puzzle)[:1]
    holding = {one for one in pavane.solutions(puzzle, with_symmetric=True) if start[0] in one}
    assert set(pavane.solutions(puzzle.given(start))) == holding
    assert puzzle.given(str(start)).position == puzzle.given(start).given(start).position == start
    assert all(pavane.check(puzzle.given(start), solution) for solution in holding)
    assert pavane.count(puzzle.given(dict(start))).total == len(holding) > 0


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"Q": [(0, 0)]}, "Q"),
        ({"I": [(x, 7) for x in range(5)]}, "board"),
        ({"X": [(x, 0) for x in range(5)]}, "X"),
        ([("I", [(x, 0) for x in range(5)])] * 2, "I"),
        ({"I": [(0, 0, 0)]}, "2 coordinates"),
    ],
)
def test_a_position_that_breaks_a_rule_is_refused(position, cause):
    with pytest.raises(InputError, match=cause):
        pavane.check("6x10", position)


def test_no_solution_comes_with_its_reason():
    puzzle = Puzzle("5x5")
    assert (pavane.solve(puzzle), pavane.hint(puzzle), list(pavane.solutions(puzzle))) == (None, None, [])
    assert "60 cells and the board 25" in puzzle.notes[0]
    assert pavane.why_unsolvable(puzzle) == puzzle.notes[0]
    assert "colouring" in pavane.why_unsolvable("4x5", pieces="tetrominoes")
    assert pavane.why_unsolvable("3x20") is None


def test_a_count_is_true_if_there_is_a_solution():
    none, some = pavane.count("5x5"), pavane.count("3x20")
    assert (bool(none), none.reason) == (False, "the pieces have 60 cells and the board 25")
    assert (bool(some), some.reason) == (True, None)


def test_the_total_alone_has_no_classes():
    count = pavane.count("3x20", total=True)
    assert (count.total, count.distinct, count.up_to_rotation) == (8, None, None)


def test_an_estimate_says_when_a_count_out_of_reach():
    assert pavane.estimate("90x90", pieces="trominoes", copies="any").out_of_reach
    assert not pavane.estimate("3x20").out_of_reach


def test_uniqueness_is_up_to_symmetry():
    assert [pavane.is_unique(size, **DOMINOES) for size in ("1x3", "2x2", "2x3")] == [False, True, False]


def test_pictures_keep_a_title_as_text():
    title = "<script>&"
    puzzle = Puzzle.from_toml(f"title = '{title}'\nboard = '3x20'\npieces = 'pentominoes'")
    solution = pavane.solve(puzzle)
    pictures = [puzzle._repr_svg_(), solution._repr_svg_(), puzzle.svg(pavane.solutions(puzzle))]
    assert len(set(pictures)) == 3
    for picture in pictures:
        assert ElementTree.fromstring(picture).findtext("{http://www.w3.org/2000/svg}title") == title
    rows = str(solution).splitlines()
    assert all(rows[y][x] == name for name, cells in solution for x, y in cells)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("6x", {}, "6x"),
        ("##\n##", {}, "from_picture"),
        ("6x10", {"pieces": "pentominos!"}, "pentominoes"),
        ("6x10", {"copies": -1}, "copies"),
        ("6x10", {"copies": (2, 1)}, "backwards"),
        ("6x10", {"copies": range(0, 4, 2)}, "step"),
        ("6x10", {"lattice": "round"}, "round"),
        ("6x10", {"leave": "Dec"}, "label"),
        ("6x10", {"threads": 0}, "threads"),
        ("6x10", {"memory": "plenty"}, "500MB.*plenty"),
        ("6x10", {"memory": -1.0}, "memory"),
        ("6x10", {"memory": float("nan")}, "memory"),
        ("6x10", {"engine": "steam"}, "steam"),
        ("6x10", {"time_limit": float("nan")}, "time_limit"),
        ("6x10", {"checkpoint_every": 0}, "checkpoint_every"),
        (DATA / "dlx/queens-8.dlx", {"pieces": "soma"}, "DLX"),
    ],
)
def test_bad_input_names_its_cause(name, options, cause):
    with pytest.raises(InputError, match=cause):
        pavane.count(name, **options)


def test_other_slips_raise_what_python_would(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        pavane.count(tmp_path / "absent.toml")
    assert caught.value.filename == str(tmp_path / "absent.toml")
    with pytest.raises(TypeError, match="peices"):
        pavane.count("6x10", peices="soma")
    with pytest.raises(TypeError, match="threads"):
        Puzzle("6x10", threads=1)
    with pytest.raises(TypeError, match="list"):
        pavane.count([[1]])
    with pytest.raises(ValueError, match="pieces can be given only"):
        pavane.count(Puzzle("6x10"), pieces="soma")
    with pytest.raises(ValueError, match="DLX"):
        Puzzle(DATA / "dlx/queens-8.dlx")


def test_wraps_balls_shapes_and_colours() -> None:
    assert pavane.count("4x4", pieces="dominoes", copies="any", wrap="xy").total == 272
    assert pavane.count("pyramid-2", pieces={"A": "##/#.", "B": "##"}, lattice="sphere").total == 4
    assert pavane.count("1x4", pieces={"A": {"shapes": ["#", [(0, 0), (1, 0)]]}}, copies="any").total == 5
    assert pavane.count("1x2", pieces={"A": {"shape": "##", "colours": "BW"}}).total == 2
    with pytest.raises(pavane.InputError, match="squares or cubes"):
        pavane.count("2x2", pieces="dihexes", wrap="x")


def test_a_position_stands_for_all_its_colourings_and_a_solution_for_its_own():
    pair = {"shape": "##", "colours": "BW"}
    begun = pavane.Puzzle("2x2", pieces={"A": pair, "B": pair}).given({"A": [(0, 0), (1, 0)]})
    solutions = set(pavane.solutions(begun))
    assert pavane.count(begun).total == len(solutions) == len(set(map(str, solutions))) == 4
    assert {solution.colours[0] for solution in solutions} == {("B", "W"), ("W", "B")}
    assert [pavane.count(begun.given(solution)).total for solution in solutions] == [1] * 4
