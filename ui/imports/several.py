"""A preview of several things, of which one is laid out for correcting."""

from collections.abc import Hashable

from ui.imports.preview import Preview
from ui.kit.grid import Cell
from ui.kit.handling import commit_pending
from ui.kit.pen import Pen


class Several(Preview):
    chosen = 0
    left_out: set[int]

    def subject(self) -> Hashable:
        return self.chosen

    def start(self) -> None:
        self.chosen, self.left_out = 0, set()

    def choose(self, numbers: list[int]) -> None:
        commit_pending()
        self.chosen = next(iter(numbers), self.chosen)

    def mark(self, number: int, remarks: int) -> Cell:
        if number in self.left_out:
            return Cell(chips=(("left out", "plain"),))
        return Cell(chips=((f"{remarks} to check", "warn"),) if remarks else ())

    def leave_out_check(self, ui: Pen) -> None:
        def toggle(_: bool) -> None:
            self.left_out ^= {self.chosen}

        ui.check("Leave out", self.chosen in self.left_out, toggle)
