"""Everything that shows one open campaign: bar, rails, prompt strip and tabs."""

from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QTabBar, QToolTip, QVBoxLayout, QWidget

from rules.controller import Controller
from ui import registry, theme
from ui.desk import Desk, Page, Panel
from ui.frame.journal import JournalRail
from ui.frame.party_rail import PartyRail
from ui.frame.player_window import PlayerWindow
from ui.frame.prompt import PromptStrip
from ui.frame.top_bar import TopBar
from ui.kit.boxes import set_role
from ui.kit.controls import MenuButton, fill_menu
from ui.kit.fields import Line
from ui.kit.handling import commit_pending

_TABS = list(registry.TABS)
_TALL = 665  # in a lower window, the table needs every row that it can get


class Screen(QWidget):
    changed = Signal()  # the campaign, or the panel in front
    secrets_toggled = Signal(bool)

    def __init__(self, controller: Controller, back_up: Callable[[str], None]) -> None:
        super().__init__()
        self.desk = desk = Desk(controller, self, back_up)
        self.top_bar = TopBar(desk, self.show_players)
        self.party_rail = PartyRail(desk)
        self.journal = JournalRail(desk)
        self.prompt = PromptStrip(desk)
        self.players: PlayerWindow | None = None
        self.tab_bar = QTabBar()
        self.tab_bar.setAccessibleName("Tabs")
        self.tab_bar.setExpanding(False)
        self.tab_bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title in _TABS:
            self.tab_bar.addTab(title)
        self._tabs: dict[str, Panel] = {}
        self._pages: list[Page] = []
        self._asides: list[Page] = []  # opened while a question was waiting
        self._middle = QVBoxLayout()
        self._middle.addWidget(self.tab_bar)
        self._middle.addWidget(self.prompt)
        across, down = QHBoxLayout(), QVBoxLayout(self)
        across.addWidget(self.party_rail)
        across.addLayout(self._middle, 1)
        across.addWidget(self.journal)
        down.addWidget(self.top_bar)
        down.addLayout(across, 1)
        down.setContentsMargins(0, 0, 0, 0)
        down.setSpacing(0)
        self.tab_bar.tabBarClicked.connect(self._clicked)
        self.tab_bar.currentChanged.connect(self._clicked)
        controller.on_change = self._campaign_changed

    @property
    def front(self) -> Panel:
        """The page or tab in view. A tab is built when it is first wanted."""
        if self._pages:
            return self._pages[-1]
        name = _TABS[self.tab_bar.currentIndex()]
        if name not in self._tabs:
            self._tabs[name] = self._make(name)
        return self._tabs[name]

    def _make(self, name: str, *arguments: object) -> Any:
        panel = registry.find(name)(self.desk, *arguments)
        panel.hide()
        panel.setParent(self)
        self._middle.addWidget(panel, 1)
        return panel

    def _clicked(self, index: int) -> None:
        if index >= 0:
            browsing = self.tab_bar.hasFocus()  # with the arrow keys
            self.go(_TABS[index])
            if browsing:
                self.tab_bar.setFocus()

    def go(self, tab: str, subject: Hashable = None) -> Any:
        commit_pending()
        while self._pages:
            self._discard(self._pages.pop())
        self.tab_bar.blockSignals(True)
        self.tab_bar.setCurrentIndex(_TABS.index(tab))
        self.tab_bar.blockSignals(False)
        self.bring_forward()
        if subject is not None:
            self.front.turn_to(subject)
        return self.front

    def open(self, page: str, *arguments: object) -> Any:
        commit_pending()
        new = self._make(page, *arguments)
        for old in [old for old in self._pages if type(old) is type(new)]:
            self._pages.remove(old)
            self._discard(old)
        self._pages.append(new)
        if self.prompt.asking:
            self._asides.append(new)
        self.bring_forward()
        return new

    def close_page(self) -> None:
        commit_pending()
        if self._pages:
            self._discard(self._pages.pop())
        self.bring_forward()

    def _discard(self, page: Page) -> None:
        self._asides = [each for each in self._asides if each is not page]
        page.hide()
        page.deleteLater()

    def bring_forward(self) -> None:
        front = self.front
        for panel in (*self._tabs.values(), *self._pages):
            if panel is not front:
                panel.hide()
        front.show()
        self.prompt.shows_due = front.shows_due
        set_role(self.tab_bar, "covered" if self._pages else "")
        self.desk.complaint = ""
        self.refresh_prompt()
        self._focus(self.prompt if self.prompt.asking and front not in self._asides else front)
        self.changed.emit()

    def show_players(self) -> None:
        self.players = self.players or PlayerWindow(self)
        self.players.show()
        self.players.show_game(self.desk.controller.game)
        self.players.raise_()

    @property
    def shows_players(self) -> bool:
        return self.players is not None and self.players.isVisible()

    def hide_secrets(self, hidden: bool) -> None:
        self.desk.secrets_hidden = hidden
        self.desk.complaint = ""
        if hidden and self.desk.form:
            self.desk.form.secret = True  # it was made with the secrets in view
        QToolTip.hideText()  # it would outlast the widget that it explains
        self.refresh()
        for panel in (*self._tabs.values(), *self._pages):
            if panel is not self.front:
                panel.redraw()
        for line in self.findChildren(Line):
            line.conceal(hidden)
        for button in self.findChildren(MenuButton):
            fill_menu(button.menu(), (), button)
        if not self.prompt.asking and self.front.secret:
            self._focus(self.front)
        self.secrets_toggled.emit(hidden)

    def _focus(self, panel: Panel) -> None:
        if panel.covered:
            panel.setFocus()
        else:
            panel.take_focus()

    def refresh_prompt(self) -> None:
        self.prompt.keeps_room = self._keeps_room()
        if self.prompt.refresh():
            self._focus(self.front)

    def _keeps_room(self) -> bool:
        return self.front.steady and self.window().height() >= theme.current().px(_TALL)

    def refresh(self) -> None:
        self.desk.revision += 1
        px = theme.current().px
        self._middle.setContentsMargins(px(14), 0, px(14), px(10))
        self._middle.setSpacing(px(8))
        self._fit_rails()
        for panel in (self.top_bar, self.party_rail, self.journal, self.front):
            panel.redraw()
        self.refresh_prompt()
        if self.players and self.shows_players:
            self.players.show_game(self.desk.controller.game)
        self.changed.emit()

    def _fit_rails(self) -> None:
        """Zoom widens the rails only as far as the window has room for."""
        room = max(1, self.width() / 1280)
        for rail, width in ((self.party_rail, 232), (self.journal, 300)):
            rail.setFixedWidth(min(theme.current().px(width), round(width * room)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_rails()
        if self.prompt.keeps_room != self._keeps_room():
            self.refresh_prompt()

    def _campaign_changed(self) -> None:
        """Painted here and now, because the save comes next."""
        self.desk.form, self.desk.complaint = None, ""
        self.refresh()
        for kind in (
            QEvent.Type.LayoutRequest,
            QEvent.Type.LayoutRequest,
            QEvent.Type.UpdateRequest,
        ):
            QCoreApplication.sendPostedEvents(None, kind)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            event.ignore()
        elif self.front in self._asides and not self.prompt.isAncestorOf(self.focusWidget()):
            self.close_page()
        elif self.prompt.asking or self.desk.complaint:
            self.prompt.cancel()
        elif self._pages:
            self.close_page()
        else:
            self._focus(self.front)
