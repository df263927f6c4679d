"""The main window: menus, notices, and either a campaign or the welcome page."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import (
    QByteArray,
    QCoreApplication,
    QDeadlineTimer,
    QEventLoop,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow, QVBoxLayout, QWidget

from rules.refusal import Refusal
from ui import registry, theme
from ui.desk import Desk
from ui.frame.commands import Command, Menus
from ui.frame.files import Files
from ui.frame.menu_bar import MenuBar
from ui.frame.notices import Notices
from ui.frame.recovery import Recovery
from ui.frame.safekeeping import Safekeeping
from ui.frame.screen import Screen
from ui.frame.surroundings import Surroundings
from ui.frame.welcome import Welcome
from ui.kit.handling import commit_pending
from ui.kit.keyboards import AnyKeyboard
from ui.kit.view import View
from ui.kit.waiting import Waiting
from ui.theme import ZOOMS, Look

NAME = "Referee Screen"
ROOMY = QSize(1500, 900)
LEGIBLE = QSize(900, 460)  # the least that holds a fight, at 100%
_SHOWN_WITHIN = 1_000  # ms; a window that starts minimised never is


def _fitting(zoom: int, room: QSize) -> int:
    """The nearest to that zoom at which a fight is still legible."""
    most = 100 * min(room.width() / LEGIBLE.width(), room.height() / LEGIBLE.height())
    return max(each for each in ZOOMS if each <= min(zoom, max(most, 100)))


class MainWindow(QMainWindow):
    def __init__(self, home: Surroundings, menus: Callable[["MainWindow"], Menus]) -> None:
        super().__init__()
        self.home = home
        # A Mac's own habit is to tab only to fields and lists.
        QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        self._take_room()
        zoom = str(home.settings.value("zoom", 100))
        self._wanted_zoom = next((each for each in ZOOMS if str(each) == zoom), 100)
        dark = home.settings.value("theme", "dark") != "light"
        room = self.screen().availableSize() if self.isMaximized() else self.size()
        theme.apply(Look(dark, _fitting(self._wanted_zoom, room)))
        self.beside: dict[str, Any] = {}  # the manual and About, once they have been opened
        self.notices, self.waiting = Notices(), Waiting(self)
        self.notices.secrets_hidden = home.settings.value("secrets") == "hidden"
        self.files = Files(self, home, self.notices)
        self.safekeeping = Safekeeping(self.files, home, self.notices)
        self.recovery = Recovery(self.files, home, self.notices)
        self.welcome = Welcome(self.files, home, self.notices.complain)
        self.campaign_screen: Screen | None = None
        self._identity = ""  # of the campaign that it shows
        self._restoring: View | None = None
        self.setCentralWidget(centre := QWidget())
        self._column = QVBoxLayout(centre)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self.notices.setParent(centre)
        self.notices.place = self._place_notices
        self._column.addWidget(self.welcome, 1)
        self.menus = menus(self)
        self._menu_bar = MenuBar(
            self.menuBar(), self.menus, self.run, lambda: home.recent, self.files.open
        )
        theme.app().focusWindowChanged.connect(self._update_commands)
        self.files.switched.connect(self._switch)
        self.files.saved.connect(self._show_saved)
        self.files.refused.connect(self._lead_to_backups)
        self.setAcceptDrops(True)
        self.setWindowIcon(theme.icon("icon"))
        AnyKeyboard(self)
        self._switch()

    def _take_room(self) -> None:
        self.setMinimumSize(900, 560)
        geometry = self.home.settings.value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            # Only the window manager knows how much a title bar takes from a small screen.
            room = self.screen().availableSize()
            self.resize(ROOMY.boundedTo(room * 0.9))
            if self.size() != ROOMY:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def in_play(self) -> Screen:
        if self.campaign_screen is None:
            raise Refusal("Open a campaign first.")
        return self.campaign_screen

    @property
    def desk(self) -> Desk:
        return self.in_play.desk

    def open_first(self, path: Path | None) -> None:
        """Without a path, the last campaign. The window is shown before the disk is asked."""
        self.welcome.opening = True
        self.show()
        shown = QDeadlineTimer(_SHOWN_WITHIN)
        while not (self.windowHandle().isExposed() or shown.hasExpired()):
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents, 20)
        try:
            if path := path or next(iter(self.home.recent), None):
                self.files.open(path)
            self.recovery.offer_the_rest()
        finally:
            self.welcome.opening = False
            if self.welcome.isVisible():
                self.welcome.redraw()

    # Commands

    def run(self, command: Command) -> None:
        commit_pending()
        if self.campaign_screen:
            self.desk.spot = None
        view = self.in_play.prompt if command.needs_campaign else self.notices
        view.handle(command.run)
        self._update_commands()

    def _update_commands(self) -> None:
        focus = QGuiApplication.focusWindow()
        elsewhere = focus not in (None, self.windowHandle()) and not focus.transientParent()
        self._menu_bar.update(None if self._restoring else self.campaign_screen, elsewhere)

    def show_beside(self, name: str, *arguments: object) -> None:
        """There is only ever one of each, and it comes back as it was left."""
        if name not in self.beside:
            self.beside[name] = registry.find(name)(*arguments)
        self.beside[name].open()

    def to_dice_line(self) -> None:
        if line := self.in_play.journal.dice_line:
            line.setFocus()

    # What is shown

    def _switch(self) -> None:
        opened, tab, players = self.files.opened, 0, None
        if old := self.campaign_screen:
            if opened and opened.file.identity == self._identity:
                tab, players = old.tab_bar.currentIndex(), old.players
            old.desk.controller.on_change = lambda: None
            if old.desk.trying:
                old.desk.trying.close()
            if old.players and not players:
                old.players.close()
                old.players.deleteLater()
            old.hide()
            old.deleteLater()
        self.campaign_screen = None
        if opened:
            self._identity = opened.file.identity
            self.campaign_screen = screen = Screen(opened.controller, self.files.back_up)
            screen.desk.secrets_hidden = self.notices.secrets_hidden
            screen.players = players  # it stays where it is, and as it is
            screen.secrets_toggled.connect(self._keep_secrets)
            screen.changed.connect(self._update_commands)
            self._column.addWidget(screen, 1)
            screen.resize(self.centralWidget().size())
            screen.refresh()
            screen.tab_bar.setCurrentIndex(tab)
        self._stop_restoring()

    def _keep_secrets(self, hidden: bool) -> None:
        self.home.settings.setValue("secrets", "hidden" if hidden else "shown")
        self.home.settings.sync()
        self.notices.secrets_hidden = hidden
        self.notices.redraw()

    def _stop_restoring(self) -> None:
        if self._restoring:
            self._restoring.hide()
            self._restoring.deleteLater()
            self._restoring = None
        self.welcome.setVisible(self.campaign_screen is None)
        if self.campaign_screen:
            self.campaign_screen.show()
            self.campaign_screen.bring_forward()
        elif self.isVisible():
            self.welcome.redraw()
        self._place_notices()
        self._show_saved()
        self._update_commands()

    def _place_notices(self) -> None:
        """Over the top of the journal, or with no campaign in view, at the foot of the window."""
        if not self.notices.shown:
            return
        centre, screen, px = self.centralWidget(), self.campaign_screen, theme.current().px
        if screen and not self._restoring:
            width, top = (
                screen.journal.width() - px(12),
                screen.top_bar.sizeHint().height() + px(36),
            )
            height = self.notices.height_at(width)
            top = max(0, min(top, centre.height() - height))
        else:
            width = min(px(620), centre.width() - px(12))
            height = self.notices.height_at(width)
            top = centre.height() - height - px(6)
        left = centre.width() - width - px(6) if screen else (centre.width() - width) // 2
        self.notices.setGeometry(left, top, width, height)
        self.notices.raise_()

    def _show_saved(self) -> None:
        opened = self.files.opened
        self.setWindowTitle(f"{opened.file.path.stem} – {NAME}" if opened else NAME)
        if self.campaign_screen:
            self.campaign_screen.top_bar.redraw()

    def show_backups(self, source: Path | None = None) -> None:
        self.safekeeping.tend()
        self._stop_restoring()
        source = source or (self.files.opened.file.path if self.files.opened else None)
        self._restoring = page = registry.find("backups")(
            self.files, self.recovery, self.home.keeper, source, self._stop_restoring, self.notices
        )
        (self.campaign_screen or self.welcome).hide()
        self._column.addWidget(page, 1)
        page.redraw()
        page.show()
        page.setFocus()
        self._place_notices()
        self._update_commands()

    def _lead_to_backups(self, source: Path) -> None:
        if not self.recovery.offer_the_rest() and self.home.keeper.backups_of(source):
            self.show_backups(source)

    def toggle_theme(self) -> None:
        self.home.settings.setValue("theme", "light" if theme.current().dark else "dark")
        self._restyle(Look(not theme.current().dark, theme.current().zoom))

    def zoom(self, step: int) -> None:
        """A step of 0 goes back to 100%."""
        index = max(0, min(len(ZOOMS) - 1, ZOOMS.index(theme.current().zoom) + step))
        if step > 0 and _fitting(ZOOMS[index], self.size()) != ZOOMS[index]:
            self.notices.tell("Larger text would not fit in a window of this size.")
            return
        self.notices.clear("message")
        self._wanted_zoom = ZOOMS[index] if step else 100
        self.home.settings.setValue("zoom", self._wanted_zoom)
        self._restyle(Look(theme.current().dark, self._wanted_zoom))

    def _fit(self) -> None:
        """The DM's zoom comes back when there is room for it again."""
        if self._wanted_zoom > 100:
            look = Look(theme.current().dark, _fitting(self._wanted_zoom, self.size()))
            if look != theme.current():
                self._restyle(look)
        self._place_notices()

    def _restyle(self, look: Look) -> None:
        theme.apply(look)
        for view in filter(None, (self.welcome, self._restoring)):
            view.redraw()
        if self.campaign_screen:
            self.campaign_screen.refresh()
        self.notices.redraw()

    # Events

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(0, self, self._fit)  # once the rails are laid out

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if url := next((url for url in event.mimeData().urls() if url.isLocalFile()), None):
            self.files.open(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_leave():
            event.ignore()
            return
        self.home.settings.setValue("geometry", self.saveGeometry())
        self.files.close()
        while self.beside:
            (window := self.beside.popitem()[1]).close()
            window.deleteLater()
