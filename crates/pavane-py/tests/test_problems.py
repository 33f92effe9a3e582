import gc
import pickle
import random
import weakref
from itertools import combinations

import pytest

import pavane
from pavane import InputError, Problem
from support import DATA, queens


def brute_force(options, bounds, secondary):
    def uses(chosen, item):
        entries = [entry for option in chosen for entry in options[option]]
        colours = [("colour", entry[item]) for entry in entries if isinstance(entry, dict) and item in entry]
        return entries.count(item), colours

    def is_solution(chosen):
        for item in secondary:
            plain, colours = uses(chosen, item)
            if plain + len(set(colours)) > 1:
                return False
        return all(least <= uses(chosen, item)[0] <= most for item, (least, most) in bounds.items())

    usable = [number for number, option in enumerate(options) if any(item in option for item in bounds)]
    subsets = (chosen for size in range(len(usable) + 1) for chosen in combinations(usable, size))
    return sorted(list(chosen) for chosen in subsets if is_solution(chosen))


def test_random_problems_agree_with_a_brute_force():
    generator, solvable = random.Random(1), 0
    primary, secondary = [0, "0", (0,), frozenset([0])], [None, 1.5]
    for _ in range(200):
        bounds = {item: generator.choice([(1, 1), (1, 1), (0, 2), (2, 2), (1, 3)]) for item in primary}
        options = [generator.sample(primary, generator.randrange(3)) for _ in range(9)]
        for option in options:
            for item in generator.sample(secondary, generator.randrange(3)):
                option.append(generator.choice([item, {item: "red"}, {item: "red"}, {item: None}]))
        problem = Problem(options, secondary=secondary, multiplicities=bounds)
        expected = brute_force(options, bounds, secondary)
        assert sorted(pavane.solutions(problem)) == expected
        assert pavane.count(problem).total == len(expected)
        assert pavane.solve(problem) in (expected or [None])
        assert all(pavane.check(problem, solution) for solution in expected)
        solvable += bool(expected)
    assert solvable > 30


def test_solutions_give_back_the_callers_keys():
    assert sorted(pavane.solutions(queens(4))) == [
        [(0, 1), (1, 3), (2, 0), (3, 2)],
        [(0, 2), (1, 0), (2, 3), (3, 1)],
    ]
    assert pavane.count(queens(8)) == pavane.count(DATA / "dlx/queens-8.dlx")


def test_dlx_text_numbers_its_options():
    assert sorted(pavane.solutions(Problem.from_dlx("a b c\nc\na\nb\na b"))) == [[0, 1, 2], [0, 3]]
    assert pavane.solve(Problem.from_dlx("a b c\nc\na\nb\na b").given("a b")) == [0, 3]
    with pytest.raises(InputError, match=r"line 3.*`z`"):
        Problem.from_dlx("a b\na\nb z")


def test_no_items_have_the_empty_solution():
    assert (pavane.solve(Problem([])), pavane.count(Problem([])).total) == ([], 1)


def test_a_count_may_have_more_digits_than_str_allows():
    count = pavane.count(Problem([item] for item in range(4400) for _ in range(10)))
    assert count.total == 10**4400
    assert str(count) == f"1{'0' * 4400} solutions"
    assert "0" * 4400 in repr(count)


def test_items_that_print_alike_stay_apart():
    class Item:
        def __repr__(self):
            return "item"

    first, second = Item(), Item()
    assert pavane.count(Problem([[first], [second], [first, second]])).total == 2


def test_sets_give_the_same_problem_in_every_process(python, monkeypatch):
    script = """import pavane
options = {frozenset(a + b) for a in "abcdef" for b in "abcdef"}
print(pavane.sample(pavane.Problem(options), 5, seed=1))"""
    outputs = set()
    for seed in "123":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        outputs.add(python("-c", script).communicate()[0])
    assert len(outputs) == 1
    assert outputs.pop().startswith("[[")


def test_given_options_add_up_and_must_agree():
    corner = queens(8).given([(0, 0)])
    assert (pavane.count(corner).total, pavane.count(corner.given([(1, 6)])).total) == (4, 2)
    assert pavane.is_unique(corner.given([(1, 4)]))
    assert pavane.check(corner, pavane.solve(corner))
    assert not pavane.check(corner, [(1, 4)])
    with pytest.raises(InputError, match="'down', 0"):
        corner.given([(5, 5)])
    with pytest.raises(InputError, match=r"no option \(9, 9\)"):
        corner.given([(9, 9)])


def test_a_count_of_none_comes_with_its_short_proof():
    count = pavane.count(pavane.Problem([[a, b] for a in range(31) for b in range(a)]))
    assert not count
    assert "odd" in count.reason


def test_notes_name_likely_slips():
    problem = Problem({"idle": ["x"], "fine": ["a"]}, primary=["a", "b"], secondary=["x"])
    assert pavane.count(problem).total == 0
    assert "'b'" in problem.notes[0]
    assert "'idle'" in problem.notes[1]


@pytest.mark.parametrize(
    ("options", "items", "message"),
    [
        ([["a", "a"]], {}, "option 0: item 'a' is twice"),
        ({"k": ["z"]}, {"primary": ["a"]}, "option 'k': unknown item 'z'"),
        ([["a", {"b": 1}]], {}, "item 'b' is primary"),
        ([["a"]], {"primary": ["a"], "secondary": ["a"]}, "item 'a' is declared twice"),
        ([["a"]], {"multiplicities": {"a": 2}, "secondary": ["a"]}, "item 'a' is declared twice"),
        ([["a"]], {"multiplicities": {"a": (2, 1)}}, "lower bound of item 'a'"),
        ([["a"]], {"multiplicities": {"a": 2**40}}, "multiplicity of 'a'"),
    ],
)
def test_a_faulty_problem_names_the_item(options, items, message):
    with pytest.raises(InputError, match=message):
        Problem(options, **items)


@pytest.mark.parametrize(
    ("options", "items"), [("a b", {}), (["a b"], {}), ([{"x": "red"}], {}), ([["a"]], {"secondary": "xy"})]
)
def test_what_would_silently_iterate_wrongly_is_refused(options, items):
    with pytest.raises(TypeError, match="must be a list"):
        Problem(options, **items)


def coins():
    options = {coin: [{"pence": coin}] for coin in (1, 2, 5, 6)}
    options[2].append({"purse": "red"})
    return pavane.Problem(options, multiplicities={"pence": 8}, secondary=["purse"])


def test_a_dictionary_gives_weights_to_items_with_a_multiplicity():
    assert sorted(pavane.solutions(coins())) == [[1, 2, 5], [2, 6]]
    assert pavane.count(coins().given([5])).total == 1
    assert pavane.check(coins(), [2, 6])
    assert not pavane.check(coins(), [6])


def test_weights_outlast_a_pickle_and_an_export():
    text = pavane.export(coins())
    assert "5|pence" in text
    for again in (pickle.loads(pickle.dumps(coins())), pavane.Problem.from_dlx(text)):
        assert pavane.count(again).total == 2
    assert pavane.count(pavane.Problem.from_dlx(pavane.export(coins(), "knuth"))).total == 2
    assert pavane.solve(pavane.Problem.from_dlx("5|a b\n2|a b\n3|a\n5|a b").given("b 2|a")) == [0, 1]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"a": 0}, "option 0: item 'a' has a weight that is not from 1"),
        ({"a": -1}, "option 0: item 'a' has a weight that is not from 1"),
        ({"a": "red"}, "option 0: item 'a' is primary, so it cannot take a colour"),
        ({"undeclared": 2}, "option 0: item 'undeclared' is primary, so it cannot take a colour"),
    ],
)
def test_a_wrong_weight_is_named(entry, cause):
    with pytest.raises(pavane.InputError, match=cause):
        pavane.Problem([[entry]], multiplicities={"a": 3})


def test_names_are_made_only_for_a_message_and_hide_no_cycle():
    class Item:
        reprs = 0

        def __repr__(self):
            Item.reprs += 1
            return "the item"

    item = Item()
    item.problem = pavane.Problem([["a"]], primary=["a", item])
    assert pavane.solve(pavane.Problem([[item]])) == [0]
    assert Item.reprs == 0
    assert "the item" in item.problem.notes[0]
    item.listing = pavane.solutions(item.problem)
    watcher = weakref.ref(item)
    del item
    gc.collect()
    assert watcher() is None


def test_a_repr_that_raises_costs_no_other_value_its_name():
    class Unprintable:
        def __repr__(self):
            raise RuntimeError

    one, other = Unprintable(), Unprintable()
    problem = Problem({one: [one], other: [other]}, primary=[one, other, "lonely"])
    assert "'lonely'" in problem.notes[0]
    items = pavane.export(problem).splitlines()[0].split()
    assert len(set(items)) == 3
    assert items[2] == "lonely"
