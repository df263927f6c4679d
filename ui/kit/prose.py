"""Running text that may have bold words and links in it. All else in it stays text."""

import re
from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ui.kit.controls import Paragraph
from ui.kit.handling import Handler, fire

Link = tuple[int, int, int]  # where it starts and ends, and what it leads to


def marked_up(text: str, links: Iterable[Link] = ()) -> str:
    """As HTML, with what is between Markdown's double stars in bold."""
    parts, at = [], 0
    for start, end, target in links:
        parts += [escape(text[at:start]), f'<a href="{target}">{escape(text[start:end])}</a>']
        at = end
    html = "".join([*parts, escape(text[at:])])
    return re.sub(r"(?<![\d*])\*\*(?=\S)([^*\n]+)\*\*", r"<b>\1</b>", html).replace("\n", "<br>")


class Prose(Paragraph):
    on_link: Handler = None

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        self.linkActivated.connect(lambda target: fire(self, self.on_link, int(target)))
