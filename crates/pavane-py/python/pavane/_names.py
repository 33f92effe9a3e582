"""Names for a problem's items and options, which may be any of Python's values."""

import re
from collections.abc import Hashable, Iterable, Sequence


class Names:
    """The native problem asks for these only when a message or an export needs them."""

    __slots__ = ("__weakref__", "items", "keys")

    def __init__(self, items: Sequence[Hashable], keys: Sequence[Hashable]) -> None:
        self.items = items
        self.keys = keys

    def spell(self) -> tuple[list[str], list[str]]:
        return distinct_names(self.items), [_name(key) for key in self.keys]


def _name(value: object) -> str:
    """A value whose `repr` raises goes by its type, so that the others keep their names."""
    try:
        return repr(value)
    except Exception:
        return str(type(value))


def distinct_names(items: Iterable[Hashable]) -> list[str]:
    """A name for each item, for messages. Items that differ may have the same `repr`, so a repeat gets its
    number.
    """
    names: dict[str, None] = {}
    for number, item in enumerate(items):
        name = _name(item)
        while name in names:
            name += f" (item {number})"
        names[name] = None
    return list(names)


def dlx_words(names: Iterable[str]) -> list[str]:
    """A word that DLX text can hold for each `repr`, and no two alike."""
    words: dict[str, None] = {}
    for number, name in enumerate(names):
        word = re.sub(r"[^\w,.+-]+", "_", re.sub(r"['\"()]|(?<=,) ", "", name)) or "_"
        while word in words:
            word += f"_{number}"
        words[word] = None
    return list(words)
