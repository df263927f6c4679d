"""An open table's roster can run to hundreds. Pages with a row of controls each show only some."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.model.character import Character
from ui.kit.pen import Pen

SHOWN = 30


class Crowd:
    def __init__(self) -> None:
        self._wanted = ""

    def some(
        self,
        ui: Pen,
        people: Sequence[Character],
        pressing: Callable[[Character], bool] = lambda character: character.present,
    ) -> list[Character]:
        """With too many, the pressing come first, and a field is drawn to find the others."""
        if len(people) <= SHOWN:
            return list(people)
        wanted = self._wanted.casefold().strip()
        found = [c for c in people if wanted in f"{c.name} {c.player}".casefold()]
        shown = sorted(found, key=lambda character: not pressing(character))[:SHOWN]
        with ui.row("crowd"):
            ui.label(f"{len(shown)} of {len(people):,} are shown.", "dim", stretch=1)
            keep = partial(setattr, self, "_wanted")
            hint = "Find by name or player…"
            ui.line("Find a character", hint=hint, value=self._wanted, on_text=keep, width=220)
        return shown
