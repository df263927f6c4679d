"""A row of buttons that answer a throw, so that it needs no typing."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QSizePolicy

from rules.question import Offer
from ui.kit.controls import Button
from ui.kit.pen import Pen


def draw(
    ui: Pen, offers: Sequence[Offer], take: Callable[[str], object], caption: str = ""
) -> None:
    """Within a row. The numbers share the spare room, so the words on each side never move."""

    def button(offer: Offer, role: str = "", stretch: int = 0) -> Button:
        answer = partial(take, offer.text)
        drawn = ui.button(offer.label, answer, role, name=offer.name, stretch=stretch)
        drawn.once = True  # or it would answer for whoever is next as well
        return drawn

    numbers = [offer for offer in offers if offer.label.lstrip("-").isdecimal()]
    first = offers[: offers.index(numbers[0])] if numbers else offers[:2]
    for offer in first:
        button(offer)
    with ui.row("numbers", gap=3, stretch=1):
        if caption and numbers:
            ui.label(caption, "dim")
        for offer in numbers:
            key = button(offer, "key", 99)
            key.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
            key.setMinimumWidth(ui.look.px(18))
            key.setMaximumWidth(ui.look.px(23 if ui.small else 38))
        ui.blank(1)
    for offer in offers[len(first) + len(numbers) :]:
        with ui.row("last"):
            button(offer)
