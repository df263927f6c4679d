"""What every panel shares: the controller, the open form, and the way to other pages."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Protocol

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rules.controller import ANSWER_FIRST, Controller
from rules.engine import Action, Game
from rules.model.creature import Creature
from rules.model.road import Journey
from rules.refusal import Refusal
from rules.views import veil
from ui.forms import Form
from ui.kit import keys
from ui.kit.controls import Entries
from ui.kit.handling import commit_pending
from ui.kit.pen import Pen
from ui.kit.piece import Marks
from ui.kit.view import View


class Host(Protocol):
    @property
    def front(self) -> "Panel": ...

    def refresh(self) -> None: ...
    def refresh_prompt(self) -> None: ...

    def show_marks(self) -> None: ...

    def focus_front(self) -> None: ...
    def go(self, tab: str, subject: Hashable = None) -> Any: ...
    def open(self, page: str, *arguments: object) -> Any: ...
    def open_players(self) -> None: ...
    def close_page(self) -> None: ...
    def hide_secrets(self, hidden: bool) -> None: ...


class Pieces(Protocol):
    def click(self, id: int, held: Qt.KeyboardModifier) -> None: ...

    def edit(self, id: int) -> None: ...

    def menu_for(self, id: int) -> Entries: ...


class Closing(Protocol):
    def close(self) -> None: ...


class Desk:
    def __init__(self, controller: Controller, host: Host, back_up: Callable[[str], None]) -> None:
        self.controller = controller
        self.host = host
        self.back_up = back_up  # given the reason
        self.form: Form | None = None
        self.complaint = ""
        self.spot: QRect | None = None  # of the control that was last used, on the screen
        self.secrets_hidden = False
        self.revision = 0  # counts the changes that panels must show
        self.trying: Closing | None = None  # the trials of a fight, once one has been tried
        self.planned: Journey | None = None  # the last that was on the planning page
        self._veiled: tuple[Game, Game] | None = None

    @property
    def why_not_edit(self) -> str:
        """What is in view while secrets are hidden may not be the whole of it."""
        return f"Show the secrets first, with {keys.secrets()}." if self.secrets_hidden else ""

    @property
    def game(self) -> Game:
        """What is to be shown. While secrets are hidden, it has none."""
        whole = self.controller.game
        if not self.secrets_hidden:
            return whole
        if self._veiled is None or self._veiled[0] is not whole:
            self._veiled = whole, Game(veil.campaign(whole.campaign), whole.book)
        return self._veiled[1]

    @property
    def undo_name(self) -> str | None:
        name = self.controller.undo_name
        return name if self.controller.question else self._step(name)

    @property
    def redo_name(self) -> str | None:
        return None if self.controller.question else self._step(self.controller.redo_name)

    def _step(self, name: str | None) -> str | None:
        return "the last action" if name and self.secrets_hidden else name

    def perform(self, action: Action, app_rolls: bool = False) -> bool:
        """False if it was refused, and the DM has been told why."""
        commit_pending()
        form, self.form, self.complaint = self.form, None, ""
        try:
            self.controller.perform(action, app_rolls)
        except Exception as error:
            self.form = form  # with what was typed in it
            if not isinstance(error, Refusal):
                raise
            self.complain(str(error))
            return False
        return True

    def complain(self, message: str) -> None:
        self.complaint = message
        self.host.refresh_prompt()

    def pick(self, id: int) -> bool:
        """True if the open form takes that one for a target, or drops it."""
        if self.form is None or self.form.targets is None:
            return False
        self.form.pick(id)
        self.host.refresh_prompt()
        self.host.focus_front()  # so that Enter is the form's, and not the token's
        return True

    def ask(self, form: Form) -> None:
        commit_pending()
        if self.controller.question:
            raise Refusal(ANSWER_FIRST)
        self.form, self.complaint = form, ""
        self.host.refresh_prompt()


def by_id(creatures: Iterable[Creature]) -> dict[int, str]:
    """As the options of a choice."""
    return {creature.id: creature.name for creature in creatures}


class Panel(View):
    """A view of the campaign. While hidden it is not redrawn."""

    title = ""
    shows_due = True  # off where what is due would give the page's secrets away
    shows_trials = False  # it is redrawn as their figures come in
    secret = False  # it is covered while secrets are hidden
    first_stop: QWidget | None = None  # of the keyboard, on showing and after a question
    question_place: QWidget | None = None  # what a question lies over, in place of the foot
    marks = Marks()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._revision = -1

    @property
    def game(self) -> Game:
        return self.desk.game

    def touched(self, widget: QWidget) -> None:
        self.desk.spot = QRect(widget.mapToGlobal(QPoint()), widget.size())

    @property
    def pieces(self) -> Pieces | None:
        """What the party's cards answer to in a fight. With none, a card opens its sheet."""
        return None

    def show_marks(self, marks: Marks) -> None:
        """Show them on any pieces of its own."""

    def perform(self, action: Action) -> bool:
        return self.desk.perform(action)

    def complain(self, message: str) -> None:
        self.desk.complain(message)

    def turn_to(self, subject: Any) -> None:
        """Show one thing, such as a character or a table."""
        raise NotImplementedError

    def take_focus(self) -> None:
        (self.first_stop or self).setFocus()

    def redraw(self) -> None:
        self._revision = self.desk.revision
        super().redraw()

    @property
    def covered(self) -> bool:
        return self.secret and self.desk.secrets_hidden

    def fill(self, ui: Pen) -> None:
        if not self.covered:
            self.draw(ui)
            return
        with ui.card(key="cover"):
            ui.label("Secrets are hidden", "title")
            ui.text("This page is for the DM's eyes.")
            ui.button("Show them", lambda: self.desk.host.hide_secrets(False), key="F9")
        ui.stretch()

    def showEvent(self, event: QShowEvent) -> None:
        if self._revision != self.desk.revision:
            self.redraw()


class Page(Panel):
    """Opens in place of the tab, until it is closed."""

    def leave(self) -> None:
        self.desk.host.close_page()

    def dismissed(self) -> None:
        """It has been closed, in whatever way."""

    def heading(self, ui: Pen, note: str = "") -> None:
        """Within a row. Whatever follows it is set to the right."""
        ui.label(self.title, "title")
        ui.label(note, "dim", stretch=1)

    def done(self, ui: Pen, text: str = "Done") -> None:
        ui.button(text, self.leave, key="Esc")
