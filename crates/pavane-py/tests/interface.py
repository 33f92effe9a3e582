"""Describes the package's public interface as JSON, to be compared with the record of a release."""

import argparse
import dataclasses
import inspect
import json
import re
import typing

import pavane
import pavane.dask
from pavane.dask._command import _parser

PROTOCOL = {"__iter__", "__len__", "__getitem__", "__contains__", "__hash__", "_repr_svg_"}


def parameters(function):
    """Each name with its kind and default. `**options` is spelt out as the keywords that it takes."""
    found = {}
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind is parameter.VAR_KEYWORD:
            unpacked = parameter.annotation
            if isinstance(unpacked, str):
                unpacked = eval(unpacked, inspect.unwrap(function).__globals__)
            (keywords,) = typing.get_args(unpacked)
            for keyword in keywords.__annotations__:
                found[keyword] = {"keyword": True, "required": keyword in keywords.__required_keys__}
            continue
        facts = {"required": parameter.default is parameter.empty}
        if parameter.kind is parameter.VAR_POSITIONAL:
            facts = {"required": False, "variadic": True}
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            facts["keyword"] = True
        if parameter.kind is not parameter.KEYWORD_ONLY:
            facts["place"] = place
        if parameter.default is not parameter.empty:
            facts["default"] = repr(parameter.default)
        found[parameter.name] = facts
    return found


def of_function(name, function):
    yield name, {"callable": True}
    for parameter, facts in parameters(function).items():
        yield f"{name}({parameter})", facts


def of_class(name, kind):
    yield (
        name,
        {f"is {base.__name__}": True for base in kind.__mro__[1:] if not base.__name__.startswith("_")},
    )
    if dataclasses.is_dataclass(kind):
        for field in dataclasses.fields(kind):
            yield (
                f"{name}.{field.name}",
                {"type": without_modules(field.type), "compared": field.compare},
            )
    # A tuple that gains a field can no longer be unpacked, so all the fields are one fact.
    fields = getattr(kind, "_fields", ())
    if fields:
        yield f"{name}._fields", {"names": list(fields)}
    for member in dir(kind):
        value = getattr(kind, member)
        if isinstance(value, property) and not member.startswith("_"):
            yield f"{name}.{member}", {"property": True}
        elif member in PROTOCOL and value is not None:
            yield f"{name}.{member}", {"callable": True}
        elif is_own(value) and (member == "__init__" or not member.startswith("_")):
            yield from of_function(f"{name}.{member}", value)


def without_modules(annotation):
    """A class may move between private modules."""
    return re.sub(r"(\w+\.)+", "", inspect.formatannotation(annotation))


def is_own(value):
    return (inspect.isfunction(value) or inspect.ismethod(value)) and value.__module__.startswith("pavane")


def of_command(name, parser):
    for action in parser._actions:
        facts = {"required": action.required, "takes a value": action.nargs != 0}
        if action.default is not argparse.SUPPRESS:
            facts["default"] = repr(action.default)
        facts |= {f"takes {choice}": True for choice in action.choices or ()}
        for spelling in action.option_strings or [action.dest]:
            yield f"{name}({spelling})", facts


def describe():
    """Facts by name. The parameters of `f` and the flags of a command `f` are named `f(parameter)`."""
    found = dict(of_command("pavane-dask", _parser()))
    found["pavane-dask"] = {"callable": True}
    found["pavane.__version__"] = {"type": type(pavane.__version__).__name__}
    for module in (pavane, pavane.dask):
        for name in module.__all__:
            value = getattr(module, name)
            path = f"{module.__name__}.{name}"
            if inspect.isclass(value):
                found.update(of_class(path, value))
            elif callable(value):
                found.update(of_function(path, value))
            else:
                found[path] = {"type": type(value).__name__}
    return found


if __name__ == "__main__":
    for name, facts in sorted(describe().items()):
        print(json.dumps([name, facts]))
