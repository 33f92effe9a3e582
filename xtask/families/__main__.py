"""Writes a problem: `python3 -m families KIND NUMBER...`. With no arguments it lists the kinds.

`python3 -m families --files PATH...` writes many at once, each to a file named like `queens-12.dlx`.
"""

import inspect
import sys
from pathlib import Path

from .kinds import KINDS


def usage(kind: str) -> str:
    parameters = inspect.signature(KINDS[kind]).parameters.values()
    words = [each.name.upper() + ("..." if each.kind is each.VAR_POSITIONAL else "") for each in parameters]
    return f"{' '.join([kind, *words])}\n    {KINDS[kind].__doc__}"


def text(kind: str = "", *words: str) -> str:
    if kind not in KINDS:
        sys.exit("\n".join(map(usage, KINDS)))
    try:
        return f"{KINDS[kind](*map(int, words))}\n"
    except (TypeError, ValueError, OSError) as error:
        sys.exit(f"{error}\n{usage(kind)}")


def main(arguments: list[str]) -> None:
    if arguments[:1] != ["--files"]:
        sys.stdout.write(text(*arguments))
        return
    for path in map(Path, arguments[1:]):
        # A file that exists is taken for finished.
        unfinished = path.with_suffix(".part")
        unfinished.write_text(text(*path.stem.split("-")), encoding="utf-8")
        unfinished.replace(path)


if __name__ == "__main__":
    main(sys.argv[1:])
