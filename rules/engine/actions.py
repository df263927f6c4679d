"""Actions: a procedure with its arguments, as a value that can be run again and saved."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, get_type_hints

import msgspec

from rules.engine.play import Play

P = ParamSpec("P")

PROCEDURES: dict[str, Callable[..., str]] = {}
_ASIDES: set[str] = set()


class Action(msgspec.Struct, frozen=True):
    name: str
    arguments: dict[str, Any]

    @property
    def is_aside(self) -> bool:
        return self.name in _ASIDES

    def run(self, play: Play) -> str:
        """Change the campaign, and return what Undo calls the change."""
        return PROCEDURES[self.name](play, **self.arguments)

    @classmethod
    def restore(cls, name: str, arguments: dict[str, Any]) -> "Action":
        """Rebuild a saved action from plain values. Raises if this version has no such one."""
        types = get_type_hints(PROCEDURES[name], include_extras=True)
        given = {k: msgspec.convert(v, types[k], str_keys=True) for k, v in arguments.items()}
        return cls(name, given)


def action(
    name: str, aside: bool = False
) -> Callable[[Callable[Concatenate[Play, P], str]], Callable[P, Action]]:
    """The procedure, called without its first argument, then gives an Action to perform.

    `name` is saved, so it never changes. An `aside` only writes text, so no question holds it up.
    """

    def register(procedure: Callable[Concatenate[Play, P], str]) -> Callable[P, Action]:
        assert name not in PROCEDURES, f"two actions are called {name!r}"
        PROCEDURES[name] = procedure
        if aside:
            _ASIDES.add(name)
        names = procedure.__code__.co_varnames[1 : procedure.__code__.co_argcount]

        @wraps(procedure)
        def bind(*args: P.args, **kwargs: P.kwargs) -> Action:
            for index, value in enumerate(args):
                kwargs[names[index]] = value
            return Action(name, kwargs)

        return bind

    return register
