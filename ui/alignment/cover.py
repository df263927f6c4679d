"""What stands in for a secret page while a player is looking."""

from PySide6.QtWidgets import QToolTip

from ui.desk import Desk
from ui.kit.pen import Pen


def cover(ui: Pen, desk: Desk) -> bool:
    """True if it was drawn, and so the page must not be."""
    if desk.secrets_hidden:
        QToolTip.hideText()  # it would outlast the widget that it explains
        with ui.card(key="cover"):
            ui.label("Secrets are hidden", "title")
            ui.text("Scores, deeds and chances are out of sight, here and in the journal.")
            ui.button("Show them", lambda: desk.host.hide_secrets(False), key="F9")
        ui.stretch()
    return desk.secrets_hidden
