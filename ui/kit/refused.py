"""Text that was typed and refused. It outlives its field, which a change of page takes away."""

from collections.abc import Hashable

from msgspec import Struct

Spot = tuple[Hashable, str]  # what the view was about, and the field's name


class Typed(Struct, frozen=True):
    text: str
    over: str  # the value that it was to replace
    long: bool


class Refused(dict[Spot, Typed]):
    def shown(self, spot: Spot, value: str) -> str | None:
        """A figure must not hide a later change to it. Notes are worth more than that."""
        typed = self.get(spot)
        if typed and (typed.text == value or (typed.over != value and not typed.long)):
            del self[spot]
            return None
        return typed.text if typed else None

    def notes(self) -> list[str]:
        """The names of the fields that hold more than a figure or a line."""
        return [name for (_, name), typed in self.items() if typed.long]
