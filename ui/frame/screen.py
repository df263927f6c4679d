"""Everything that shows one open campaign: bar, rails, tabs, and what lies over them."""

from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QTabBar, QToolTip, QVBoxLayout, QWidget

from rules.controller import Controller
from ui import registry, theme
from ui.desk import Desk, Page, Panel
from ui.frame import overlays, strip
from ui.frame.journal import JournalRail
from ui.frame.party_rail import PartyRail
from ui.frame.player_window import PlayerWindow
from ui.frame.prompt import Prompt
from ui.frame.strip import Strip
from ui.frame.top_bar import TopBar
from ui.kit import speech
from ui.kit.boxes import restyle, set_role
from ui.kit.controls import MenuButton, fill_menu
from ui.kit.fields import Line
from ui.kit.handling import commit_pending
from ui.kit.piece import Marks

_TABS = list(registry.TABS)


class Screen(QWidget):
    changed = Signal()  # the campaign, or the panel in front
    secrets_toggled = Signal(bool)

    def __init__(self, controller: Controller, back_up: Callable[[str], None]) -> None:
        super().__init__()
        self.desk = desk = Desk(controller, self, back_up)
        self.top_bar = TopBar(desk, self.show_players)
        self.party_rail = PartyRail(desk, lambda: self.front.pieces)
        self.journal = JournalRail(desk)
        self.strip, self.prompt = Strip(desk), Prompt(desk)
        self._prompt_place, self._said = overlays.PromptPlace(self.prompt), ""
        self.players: PlayerWindow | None = None
        self.tab_bar = QTabBar()
        self.tab_bar.setAccessibleName("Tabs")
        self.tab_bar.setExpanding(False)
        self.tab_bar.setProperty("tight", False)
        set_role(self.tab_bar, "")
        self.tab_bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title in _TABS:
            self.tab_bar.addTab(title)
        if desk.game.campaign.journey and not desk.game.fight:
            self.tab_bar.setCurrentIndex(_TABS.index("Explore"))
        self._tabs: dict[str, Panel] = {}
        self._pages: list[Page] = []
        self._asides: list[Page] = []  # opened while a question was waiting
        self._room, self._kept = QWidget(), QWidget()  # for the tab, and for the strip
        self._middle, self._stack = QVBoxLayout(), QVBoxLayout(self._room)
        self._stack.setContentsMargins(0, 0, 0, 0)
        self._middle.addWidget(self.tab_bar)
        self._middle.addWidget(self._room, 1)
        self._middle.addWidget(self._kept)
        across = QHBoxLayout()
        self._down = down = QVBoxLayout(self)
        across.addWidget(self.party_rail)
        across.addLayout(self._middle, 1)
        across.addWidget(self.journal)
        down.addWidget(self.top_bar)
        down.addLayout(across, 1)
        down.setContentsMargins(0, 0, 0, 0)
        down.setSpacing(0)
        for overlay, place in (self.strip, self._place_strip), (self.prompt, self._place_prompt):
            overlay.setParent(self)
            overlay.place = place
        self._kept.installEventFilter(self)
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
        panel.resize(self._room.size())  # or it would be drawn for another size, and then again
        self._stack.addWidget(panel, 1)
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
        page.dismissed()
        page.hide()
        page.deleteLater()

    def bring_forward(self) -> None:
        front = self.front
        for panel in (*self._tabs.values(), *self._pages):
            if panel is not front:
                panel.hide()
        front.show()
        self.prompt.anchor = self.desk.spot = None  # that control may have gone from view
        self.strip.shows_due = front.shows_due
        set_role(self.tab_bar, "covered" if self._pages else "")
        self.desk.complaint = ""
        self.refresh_prompt()
        self.focus_front()
        self.changed.emit()

    def show_players(self) -> None:
        self.players = self.players or PlayerWindow(self.window())
        self.players.find_a_screen()
        self.players.show()
        self.players.show_game(self.desk.controller.game)
        self.players.raise_()

    def open_players(self) -> None:
        """One that is open already is left where it is."""
        if not self.shows_players:
            self.show_players()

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
        self._paint_now()  # someone is looking
        if hidden:  # no secret is left even in what is out of view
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

    def focus_front(self) -> None:
        self._focus(
            self.prompt if self.prompt.asking and self.front not in self._asides else self.front
        )

    def _focus(self, panel: Panel) -> None:
        if panel.covered:
            panel.setFocus()
        else:
            panel.take_focus()

    def refresh_prompt(self) -> None:
        self.strip.redraw()
        if self.prompt.refresh():
            self._focus(self.front)
        if self.desk.complaint != self._said:
            self._said = self.desk.complaint
            speech.announce(self.strip, self._said)

    def show_marks(self) -> None:
        form, marks = self.desk.form, self.front.marks
        if form and form.targets is not None and not (form.secret and self.desk.secrets_hidden):
            marks = Marks(marks.actor, frozenset(form.targets), frozenset(form.targets))
        self.party_rail.show_marks(marks)
        self.front.show_marks(marks)

    def _place_strip(self) -> None:
        overlays.place_strip(self.strip, self._kept.geometry())

    def _place_prompt(self) -> None:
        if self.prompt.asking:
            home = self.front.question_place
            area = overlays.area_of(home, self) if home else None
            self._prompt_place.place(self._room.geometry(), area)
        else:
            self.prompt.resize(self._room.size())  # so that it is drawn to suit that width

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._place_strip()
            QTimer.singleShot(0, self, self._place_prompt)  # once the tab is laid out
        return False

    def refresh(self) -> None:
        self.desk.revision += 1
        px = theme.current().px
        self._middle.setContentsMargins(px(12), 0, px(12), px(5))
        self._middle.setSpacing(px(6))
        self._kept.setFixedHeight(px(strip.HEIGHT))
        self._fit_rails()
        self.top_bar.redraw()
        if not self.isVisible():  # the rest are drawn to suit their room
            self._down.activate()
        for panel in (self.party_rail, self.journal, self.front):
            panel.redraw()
        self.refresh_prompt()
        if self.players and self.shows_players:
            self.players.show_game(self.desk.controller.game)
        self.changed.emit()

    def _fit_rails(self) -> None:
        """Zoom widens the rails and the tabs only as far as the window has room for."""
        room = self.width() / 1300
        px = theme.current().px
        if self.tab_bar.property("tight") != (tight := self.width() < px(1_100)):
            self.tab_bar.setProperty("tight", tight)
            restyle(self.tab_bar)
            self.tab_bar.setIconSize(self.tab_bar.iconSize())  # which has its tabs measured again
        self.party_rail.setFixedWidth(min(px(232), round(232 * room)))
        # The journal also takes a share of a large screen.
        self.journal.setFixedWidth(min(max(px(286), self.width() // 5), round(286 * room)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_rails()

    def _campaign_changed(self) -> None:
        """Painted here and now, because the save comes next."""
        self.desk.form, self.desk.complaint = None, ""
        self.refresh()
        self._paint_now()

    def _paint_now(self) -> None:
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
