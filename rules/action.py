"""Actions: a procedure with its arguments, as a value that can be run again and saved."""

import re
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any, Concatenate, ParamSpec, get_type_hints

import msgspec

from rules.play import Play

P = ParamSpec("P")

_PROCEDURES: dict[str, Callable[..., str]] = {}
_ASIDES: set[str] = set()


class Action(msgspec.Struct, frozen=True):
    name: str
    arguments: dict[str, Any]

    @property
    def is_aside(self) -> bool:
        return self.name in _ASIDES

    def run(self, play: Play) -> str:
        """Change the campaign, and return what Undo calls the change."""
        return _PROCEDURES[self.name](play, **self.arguments)

    @classmethod
    def restore(cls, name: str, arguments: dict[str, Any]) -> "Action":
        """Rebuild a saved action from plain values. Raises if this version has no such one."""
        if not re.fullmatch(r"rules(\.[a-z][a-z_]*)+", name):
            raise KeyError(name)
        import_module(name.rpartition(".")[0])
        types = get_type_hints(_PROCEDURES[name], include_extras=True)
        given = {k: msgspec.convert(v, types[k], str_keys=True) for k, v in arguments.items()}
        return cls(name, given)


def action(procedure: Callable[Concatenate[Play, P], str]) -> Callable[P, Action]:
    """Calling the result with the procedure's other arguments gives an Action to perform."""
    name = f"{procedure.__module__}.{procedure.__name__}"
    _PROCEDURES[name] = procedure
    names = procedure.__code__.co_varnames[1 : procedure.__code__.co_argcount]

    @wraps(procedure)
    def bind(*args: P.args, **kwargs: P.kwargs) -> Action:
        return Action(name, {**dict(zip(names[: len(args)], args, strict=True)), **kwargs})

    return bind


def aside(make: Callable[P, Action]) -> Callable[P, Action]:
    """Marks an action that only writes text, and so need not wait for an open question."""
    _ASIDES.add(f"{make.__module__}.{make.__name__}")
    return make
