"""Small forms, which open over the tab."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec import Struct

from rules.refusal import Refusal
from ui.kit.pen import Pen


class Ask(Struct):
    """One field: text, a number, a tick, or one of `options`, according to its value."""

    label: str
    value: Any = ""
    options: Mapping[Any, str] | None = None
    hint: str = ""
    limits: tuple[int, int] = (-20, 20)
    width: int = 110
    suggestions: tuple[str, ...] = ()

    def draw(self, ui: Pen) -> None:
        keep = partial(setattr, self, "value")
        with ui.labelled("" if isinstance(self.value, bool) else self.label):
            if self.options is not None:
                ui.choice(self.label, self.options, self.value, keep, tip=self.hint)
            elif isinstance(self.value, bool):
                ui.check(self.label, self.value, keep, tip=self.hint).setMinimumHeight(
                    ui.look.px(31)
                )
            elif isinstance(self.value, int):
                ui.number(self.label, self.value, keep, *self.limits, tip=self.hint)
            else:
                suggest = self._suggest if self.suggestions else None
                ui.line(
                    self.label, hint=self.hint, on_text=keep, value=self.value, width=self.width,
                    suggest=suggest,
                )  # fmt: skip

    def _suggest(self, text: str) -> list[str]:
        return [each for each in self.suggestions if text.lower().strip() in each.lower()]


class Form:
    """`make` is given the fields' values, and may return an action. So may `hint` be given them."""

    targets: list[int] | None = None  # in a form that has them picked on tokens and cards

    def __init__(
        self,
        title: str,
        button: str,
        make: Callable[..., object],
        *fields: Ask,
        hint: str | Callable[..., str] = "",
        secret: bool = False,
    ) -> None:
        self.title, self.button, self.secret = title, button, secret
        self._make, self._fields, self._hint = make, fields, hint

    def hint(self) -> str:
        try:
            return self._hint(*self._values()) if callable(self._hint) else self._hint
        except Refusal as half_typed:
            return str(half_typed)

    def draw(self, ui: Pen) -> None:
        for field in self._fields:
            field.draw(ui)

    def pick(self, id: int) -> None:
        raise NotImplementedError

    def submit(self) -> object:
        return self._make(*self._values())

    def _values(self) -> list[Any]:
        return [field.value for field in self._fields]
