"""Rosters, timetables and other problems of operations research."""

import math
from collections import Counter
from random import Random

from .dlx import Option, Problem, name, weighted
from .geometry import cells

# For each feature of a car, at most so many in each run of so many may have it.
STATIONS = [(1, 2), (2, 3), (1, 3), (2, 5), (1, 5)]


def costing(options: list[Option], costs: list[int]) -> list[Option]:
    return [[*option, f"|{cost}"] for option, cost in zip(options, costs, strict=True)]


def jobs(n: int, seed: int) -> Problem:
    """The ordinary assignment problem: n people, n jobs and random costs."""
    rng = Random(seed)
    return Problem([[name("a", a), name("b", b), f"|{rng.randint(1, 1000)}"] for a, b in cells(n, n)])


def nurses(staff: int, days: int, seed: int) -> Problem:
    """A roster: cover for three shifts, a range of shifts for each, no day after a night, and wishes."""
    rng = Random(seed)
    options = []
    for nurse, day, shift in cells(staff, days, 3):
        rest = [] if shift == 1 else [name("x", nurse, day + shift // 2)]
        options.append([name("s", day, shift), name("n", nurse), name("d", nurse, day), *rest])
    cover = [staff * 3 // 10, staff // 4, staff // 6]
    mean = sum(cover) * days // staff
    bounds = {name("s", day, shift): str(cover[shift]) for day, shift in cells(days, 3)}
    bounds |= {name("n", nurse): f"{mean}:{mean + 1}" for nurse in range(staff)}
    return Problem(costing(options, [rng.randint(0, 9) for _ in options]), "dx", bounds)


def shifts(periods: int, peak: int, seed: int) -> Problem:
    """Staff for a call centre round the clock. Up to four people may take each shift, which has a break."""
    rng = Random(seed)
    options = [
        [name("t", (start + hour) % periods) for hour in range(length) if hour != pause]
        for start in range(periods)
        for length in (8, 12, 16)
        for pause in (length // 2 - 1, length // 2 + 1)
        for _ in range(4)
    ]
    demand = (0.6 + 0.3 * math.sin(6.28 * time / periods) + 0.1 * rng.random() for time in range(periods))
    bounds = {name("t", time): f"{round(peak * share)}:" for time, share in enumerate(demand)}
    return Problem(costing(options, [len(option) + 2 for option in options]), bounds=bounds)


def auction(goods: int, bids: int, seed: int) -> Problem:
    """The winners of a combinatorial auction, with Sandholm's decaying bids: set packing with prices."""
    rng = Random(seed)
    options = []
    for _ in range(bids):
        size = 1
        while rng.random() < 0.75 and size < goods:
            size += 1
        options.append([name("g", good) for good in sorted(rng.sample(range(goods), size))])
    prices = [-rng.randint(1, 1000 * len(option)) for option in options]
    return Problem(costing(options, prices), bounds={good: "0:1" for option in options for good in option})


def depots(sites: int, customers: int, seed: int) -> Problem:
    """Uncapacitated facility location. A colour says whether a site is open."""
    rng = Random(seed)
    spots = [(rng.randrange(1000), rng.randrange(1000)) for _ in range(sites + customers)]
    rents = [rng.randint(500, 1500) for _ in range(sites)]
    opening = [
        [name("s", site), f"o{site}:{is_open}", f"|{is_open * rents[site]}"]
        for site, is_open in cells(sites, 2)
    ]
    serving = [
        [name("c", customer), f"o{site}:1", f"|{round(math.dist(spots[sites + customer], spots[site]))}"]
        for customer, site in cells(customers, sites)
    ]
    return Problem(opening + serving, "o")


def exams(n: int, slots: int, percent: int, seed: int) -> Problem:
    """A timetable, of which one is planted: no student has two exams at once, and the load is even."""
    rng = Random(seed)
    planted = [exam % slots for exam in range(n)]
    rng.shuffle(planted)
    by_slot = [[exam for exam in range(n) if planted[exam] == slot] for slot in range(slots)]
    students = [
        [rng.choice(by_slot[slot]) for slot in rng.sample(range(slots), 4)] for _ in range(n * percent // 100)
    ]
    options = [
        [name("e", exam), name("s", slot)]
        + [name("x", student, slot) for student, taken in enumerate(students) if exam in taken]
        for exam, slot in cells(n, slots)
    ]
    return Problem(options, "x", {name("s", slot): f"0:{math.ceil(n / slots) + 1}" for slot in range(slots)})


def cars(n: int, percent: int, seed: int) -> Problem:
    """Car sequencing (CSPLib 1), from a planted order in which a car has this share of what it could have."""
    rng = Random(seed)
    line: list[tuple[bool, ...]] = []
    for _ in range(n):
        recent = [sum(car[at] for car in line[1 - run :]) for at, (_, run) in enumerate(STATIONS)]
        has_room = [used < most for used, (most, _) in zip(recent, STATIONS, strict=True)]
        line.append(tuple(is_free and rng.randrange(100) < percent for is_free in has_room))
    orders = sorted(Counter(line).items())
    bounds = {name("k", kind): str(number) for kind, (_, number) in enumerate(orders)}
    options = []
    for place, kind in cells(n, len(orders)):
        runs = {
            name("w", at, start): f"0:{most}"
            for at, (most, run) in enumerate(STATIONS)
            if orders[kind][0][at]
            for start in range(max(place - run + 1, 0), min(place, n - run) + 1)
        }
        bounds |= runs
        options.append([name("p", place), name("k", kind), *runs])
    return Problem(options, bounds=bounds)


def agents(count: int, tasks: int, seed: int) -> Problem:
    """The generalised assignment problem, of Martello and Toth's type C."""
    rng = Random(seed)
    loads = {pair: rng.randint(5, 25) for pair in cells(count, tasks)}
    options = [
        [name("t", task), *weighted({name("a", agent): load}), f"|{rng.randint(10, 50)}"]
        for (agent, task), load in loads.items()
    ]
    totals = [sum(loads[agent, task] for task in range(tasks)) for agent in range(count)]
    return Problem(
        options, bounds={name("a", at): f"0:{4 * total // (5 * count)}" for at, total in enumerate(totals)}
    )


def knapsack(dimensions: int, things: int, seed: int) -> Problem:
    """The multidimensional knapsack problem, with room for a quarter (Chu and Beasley)."""
    rng = Random(seed)
    sizes = [{name("d", at): rng.randint(1, 1000) for at in range(dimensions)} for _ in range(things)]
    profits = [-(sum(size.values()) // dimensions + rng.randrange(500)) for size in sizes]
    bounds = {side: f"0:{sum(size[side] for size in sizes) // 4}" for side in sizes[0]}
    return Problem(costing([weighted(size) for size in sizes], profits), bounds=bounds)
