"""What is promised besides HTTP: commands, settings and the `qwixx.rules` API.

Each name has what it `offers`, which may only grow, and what it `needs`, which may only shrink.
"""

import enum
import inspect
import typing
from collections.abc import Mapping

import click

from qwixx import rules
from qwixx.cli import main
from qwixx.config import READERS

_ENGINES_OWN = {
    *(".blank_marks", ".colors", ".fields", ".flags", ".hooks", ".is_crossed", ".mechanisms"),
    *(".names", ".printing", ".row_scores", ".sums", ".tracks"),
}


def current():
    python = {f"qwixx.rules.{name}": of_python(getattr(rules, name)) for name in rules.__all__}
    return {**dict(of_command("qwixx", main)), "settings": entry(READERS), **python}


def breaks(old, new):
    found = [f"{name} is gone" for name in old if name not in new]
    for name in (name for name in old if name in new):
        was, now = old[name], new[name]
        found += [f"{name} lost {each}" for each in was["offers"] if each not in now["offers"]]
        found += [f"{name} now needs {each}" for each in now["needs"] if each not in was["needs"]]
    return found


def entry(offers, needs=()):
    return {"offers": sorted(offers), "needs": sorted(needs)}


def of_command(name, command):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    offers = [f"argument {place}: {each.name}" for place, each in enumerate(arguments)]
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            value = "" if parameter.is_flag else " VALUE"
            offers += [flag + value for flag in (*parameter.opts, *parameter.secondary_opts)]
        choices = getattr(parameter.type, "choices", ())
        offers += [f"{parameter.opts[0]} {choice}" for choice in choices]
    yield name, entry(offers, [each.opts[0] for each in command.params if each.required])
    if isinstance(command, click.Group):
        context = click.Context(command)
        for inner in command.list_commands(context):
            yield from of_command(f"{name} {inner}", command.get_command(context, inner))


def of_python(value):
    if typing.get_origin(value):
        return entry(getattr(each, "__name__", each) for each in typing.get_args(value))
    if isinstance(value, enum.EnumType):
        return entry([*(f"{each.name} = {each.value}" for each in value), *attributes(value)])
    if not callable(value):
        return entry(value if isinstance(value, Mapping) else [type(value).__name__])
    offers, needs = attributes(value) if isinstance(value, type) else set(), []
    if value is rules.Layout:
        offers -= _ENGINES_OWN
    if isinstance(value, type) and issubclass(value, rules.Verdict):
        return entry(offers)  # read, but never built, by callers
    for place, parameter in enumerate(inspect.signature(value).parameters.values()):
        if value is rules.Layout and f".{parameter.name}" in _ENGINES_OWN:
            continue
        if parameter.kind is not parameter.KEYWORD_ONLY:
            offers.add(f"argument {place}: {parameter.name}")
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            offers.add(f"keyword {parameter.name}")
        if parameter.default is parameter.empty:
            needs.append(parameter.name)
        else:
            default = getattr(parameter.default, "id", parameter.default)
            offers.add(f"default {parameter.name}={default!r}")
    return entry(offers, needs)


def attributes(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("qwixx.")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    return {f".{name}" for name in names if not name.startswith("_")}
