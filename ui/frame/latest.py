"""The last result of a fight, in the prompt strip's place while that is empty."""

from PySide6.QtWidgets import QWidget

from rules.engine.game import Game
from ui import theme
from ui.kit.boxes import set_role
from ui.kit.controls import Label


class Latest(Label):
    """As high as a notice, so that one which falls due does not move the rows under the pointer."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Latest result")
        set_role(self, "latest")

    def show_game(self, game: Game) -> None:
        px = theme.current().px
        self.setFixedHeight(px(23) + 2 + 2 * px(4))
        told = (e.text for e in reversed(game.session.entries) if e.audience == "public")
        self.setText(next(told, ""))
        self.show()
