"""An exact-cover problem, and its DLX text."""

import string
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

Option = list[str]
# So that Knuth's own programs read the text too.
LONGEST_NAME = 8


@dataclass
class Problem:
    """The items in `bounds` come first, and the others as they first appear."""

    # A word such as `|7` is the option's cost, as in Knuth's DLX5, and one such as `3|a` has a weight.
    options: list[Option]
    # The initials of the secondary items.
    secondary: str = ""
    # Such as `2` or `1:3`. An empty bound only declares the item.
    bounds: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        items = dict(self.bounds)
        for option in self.options:
            for word in option:
                if word[0] != "|":
                    items.setdefault(word.rpartition("|")[2].partition(":")[0], "")
        if any(len(item) > LONGEST_NAME for item in items):
            raise ValueError(f"an item would need a name of over {LONGEST_NAME} characters")
        secondary = [item for item in items if item[0] in self.secondary]
        primary = [
            f"{bound}|{item}" if bound else item
            for item, bound in items.items()
            if item[0] not in self.secondary
        ]
        header = [*primary, "|", *secondary] if secondary else primary
        return "\n".join(map(" ".join, [header, *self.options]))


def name(initial: str, *numbers: int) -> str:
    return initial + ".".join(map(str, numbers))


def short_name(initial: str, *numbers: int) -> str:
    """A name with one character for each number, which is below 62."""
    return initial + "".join((string.digits + string.ascii_letters)[number] for number in numbers)


def weighted(weights: Mapping[str, int]) -> Option:
    return [item if weight == 1 else f"{weight}|{item}" for item, weight in weights.items() if weight]


def with_totals(options: Iterable[Option], totals: Mapping[str, int], secondary: str = "") -> Problem:
    """Some items are covered exactly so often. The options of one that is wanted 0 times are dropped."""
    kept = [option for option in options if all(totals.get(word.rpartition("|")[2], 1) for word in option)]
    return Problem(kept, secondary, {item: str(total) for item, total in totals.items() if total})


def remaining(options: Iterable[Option], given: Iterable[Option]) -> list[Option]:
    """What is left of some options once the given ones are chosen."""
    used = {item for option in given for item in option}
    return [option for option in options if used.isdisjoint(option)]
