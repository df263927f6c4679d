"""What a view draws with. It says what should be there, and only the differences are made."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from html import escape
from itertools import pairwise
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui import theme
from ui.kit import keys, painting
from ui.kit.boxes import Box, Cells, Flow, Row, Scroll, set_role
from ui.kit.controls import (
    Button,
    Check,
    Choice,
    Entries,
    Label,
    MenuButton,
    Paragraph,
    literal,
    plain_tip,
)
from ui.kit.fields import Field, Line, Notes, Number
from ui.kit.handling import Handler
from ui.kit.refused import Refused

W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=Box)
K = TypeVar("K", bound=Field | Notes)
Pad = int | tuple[int, int]


class Pen:
    """Sizes are in pixels at 100% zoom. `name` is what a screen reader calls a control, and
    `most` is its greatest width."""

    def __init__(self, root: Box, refused: Refused, subject: Callable[[], Hashable]) -> None:
        self._refused, self._subject = refused, subject
        self.look = theme.current()
        self._boxes = [root]
        self._drawn: list[QWidget] = []
        self._changed = False
        self.small = False  # where room is short: lower controls, and no keys on buttons
        root.begin()

    def finish(self) -> None:
        if self._boxes[0].finish() or self._changed:
            stops = (w for w in self._drawn if w.focusPolicy() != Qt.FocusPolicy.NoFocus)
            for first, second in pairwise(stops):
                QWidget.setTabOrder(first, second)

    def widget(self, kind: type[W], key: Hashable = "", stretch: int = 0) -> W:
        widget = self._boxes[-1].take(kind, key, stretch)
        if isinstance(widget, Box):
            widget.key = key
        self._drawn.append(widget)
        return widget

    def _dress(self, widget: W, name: str, role: str, tip: str, width: int = 0, most: int = 0) -> W:
        # Most widgets are as they were, and asking Qt so would take as long as setting it.
        if vars(widget).get("dressed") == (dress := (name, role, tip, self.look.zoom, width, most)):
            return widget
        vars(widget)["dressed"] = dress
        set_role(widget, role)
        if name and widget.accessibleName() != name:
            widget.setAccessibleName(name)
        if plain_tip(tip) != widget.toolTip():
            widget.setToolTip(plain_tip(tip))
        if width:
            widget.setFixedWidth(self.look.px(width))
        if most:
            widget.setMaximumWidth(self.look.px(most))
        return widget

    @contextmanager
    def compact(self) -> Iterator[None]:
        was, self.small = self.small, True
        try:
            yield
        finally:
            self.small = was

    def _sized(self, role: str) -> str:
        return f"small {role}".strip() if self.small and role in ("", "primary", "key") else role

    # Containers

    def space(self, box: Box, gap: int, pad: Pad = 0) -> None:
        if box.spaced != (spaced := (gap, pad, self.look.zoom)):
            box.spaced = spaced
            across, down = map(self.look.px, pad if isinstance(pad, tuple) else (pad, pad))
            box.arrangement.setContentsMargins(across, down, across, down)
            box.arrangement.setSpacing(self.look.px(gap))

    @contextmanager
    def _inside(self, box: B, role: str, gap: int, pad: Pad = 0, width: int = 0) -> Iterator[B]:
        self.space(self._dress(box, "", role, "", width), gap, pad)
        self._boxes.append(box)
        box.begin()
        try:
            yield box
        finally:
            self._changed |= self._boxes.pop().finish()

    def column(
        self, key: Hashable = "", *, role: str = "", gap: int = 8, pad: Pad = 0,
        stretch: int = 0, width: int = 0,
    ) -> AbstractContextManager[Box]:  # fmt: skip
        return self._inside(self.widget(Box, (key, width), stretch), role, gap, pad, width)

    def row(
        self,
        key: Hashable = "",
        *,
        role: str = "",
        gap: int = 8,
        pad: Pad = 0,
        stretch: int = 0,
        kept: bool = False,
    ) -> AbstractContextManager[Row]:
        (row := self.widget(Row, key, stretch)).kept = kept
        return self._inside(row, role, gap, pad)

    def flow(
        self, key: Hashable = "", *, gap: int = 6, stretch: int = 0
    ) -> AbstractContextManager[Flow]:
        return self._inside(self.widget(Flow, key, stretch), "", gap)

    @contextmanager
    def cells(
        self, *stretches: int, heads: Sequence[str] = (), key: Hashable = "", gap: int = 8
    ) -> Iterator[Cells]:
        """A column for each stretch. Within it, a widget's `stretch` is the columns it spans."""
        box = self.widget(Cells, (key, stretches))
        box.stretches = stretches
        with self._inside(box, "", gap):
            for head in heads:
                self.label(head, "small")
            yield box

    @contextmanager
    def card(
        self,
        caption: str = "",
        *,
        key: Hashable = "",
        stretch: int = 0,
        width: int = 0,
        gap: int = 8,
    ) -> Iterator[Box]:
        with self.column(
            key or caption, role="card", pad=10, stretch=stretch, width=width, gap=gap
        ) as box:
            if caption:
                self.label(caption.upper(), "caption")
            yield box

    @contextmanager
    def scroll(
        self, key: Hashable = "", *, gap: int = 8, height: int = 0, kind: type[Scroll] = Scroll
    ) -> Iterator[Scroll]:
        area = self.widget(kind, (key, height), 1)
        if height:
            area.setFixedHeight(self.look.px(height))
        with self._inside(area.box, "", gap):
            yield area
            self.stretch()

    @contextmanager
    def labelled(self, label: str, stretch: int = 0) -> Iterator[None]:
        with self.column(label, gap=2, stretch=stretch):
            self.label(label, "small")
            yield

    def stretch(self) -> None:
        """Takes up whatever room is left, unless something else stretches."""
        filler, box = self.widget(QWidget, "stretch"), self._boxes[-1]
        grow, least = QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum
        if not any(stretch for _, stretch in box.placed):
            box.placed[-1], grow = (filler, 1), least
        filler.setSizePolicy(*((grow, least) if isinstance(box, Row) else (least, grow)))

    def blank(self, span: int = 0) -> None:
        self.widget(QWidget, "blank", span)

    def rule(self, span: int = 0) -> None:
        self._dress(self.widget(Box, "rule", span), "", "rule", "").setFixedHeight(1)

    # Text

    def label(
        self, text: str, role: str = "", *, tip: str = "", stretch: int = 0, width: int = 0,
        most: int = 0,
    ) -> Label:  # fmt: skip
        label = self._dress(self.widget(Label, (width, most), stretch), "", role, tip, width, most)
        label.setText(text)
        return label

    def text(self, text: str, role: str = "dim", *, stretch: int = 0) -> Label:
        """A label that wraps."""
        label = self._dress(self.widget(Paragraph, "", stretch), "", role, "")
        label.setText(text)
        return label

    def glossary(
        self, entries: Sequence[tuple[str, str]], role: str = "", run_on: bool = False
    ) -> None:
        """Names in bold, each with its text, on a line of its own unless they `run_on`."""
        label = self._dress(self.widget(Paragraph, "glossary"), "", role, "")
        label.setTextFormat(Qt.TextFormat.RichText)
        each = (f"<b>{escape(name)}</b> {escape(text)}" for name, text in entries)
        label.setText((" " if run_on else "<br>").join(each))

    def chip(self, text: str, tone: str = "plain", tip: str = "") -> None:
        chip = self._dress(self.widget(Label, "chip"), "", f"{tone} chip", tip)
        chip.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        chip.setText(text)

    # Controls

    def button(
        self, text: str, handler: Handler, role: str = "", *, key: str = "", tip: str = "",
        why_not: str = "", name: str = "", width: int = 0, stretch: int = 0,
    ) -> Button:  # fmt: skip
        """`why_not` disables it, and says why."""
        button = self.widget(Button, (key, width, self.small), stretch)
        self._dress(button, name or text, self._sized(role), why_not or tip, width)
        button.handler = handler
        if key and not (button.key or self.small):
            button.key = keys.name(key)
            button.setProperty("keyed", True)
        button.setText(literal(text))
        button.setEnabled(not why_not)
        return button

    def menu(
        self, text: str, entries: Callable[[], Entries], role: str = "", *, name: str = "",
        tip: str = "",
    ) -> MenuButton:  # fmt: skip
        button = self._dress(
            self.widget(MenuButton),
            name or text,
            role or ("small tight" if self.small else ""),
            tip,
        )
        button.entries = entries
        button.setText(literal(text))
        return button

    def line(
        self, name: str, on_enter: Handler = None, *, hint: str = "", on_text: Handler = None,
        suggest: Callable[[str], Sequence[str]] | None = None, value: str | None = None,
        width: int = 0, stretch: int = 0, tip: str = "",
    ) -> Line:  # fmt: skip
        """Without `value` it keeps its own text, which is cleared once Enter is accepted."""
        line = self._dress(self.widget(Line, name, stretch), name, self._sized(""), tip, width)
        line.on_enter, line.on_text, line.suggest = on_enter, on_text, suggest
        line.setPlaceholderText(hint)
        if value is not None and line.text() != value:
            line.setText(value)
        return line

    def field(
        self, name: str, value: object, on_commit: Handler, role: str = "", *, hint: str = "",
        width: int = 0, stretch: int = 0, tip: str = "", right: bool = False,
    ) -> Field:  # fmt: skip
        field = self._dress(self.widget(Field, name, stretch), name, role, tip, width)
        field.setPlaceholderText(hint)
        if right and field.alignment() != painting.RIGHT:
            field.setAlignment(painting.RIGHT)
        return self.bind(field, str(value), on_commit)

    def bind(self, field: K, value: str, on_commit: Handler) -> K:
        # Two things in a list may have one name, but not the key of their row.
        about = self._subject(), self._boxes[-1].key
        field.refused, field.spot = self._refused, (about, field.accessibleName())
        field.on_commit = on_commit
        field.show_value(value)
        return field

    def notes(self, name: str, value: str, on_commit: Handler, height: int = 90) -> Notes:
        notes = self._dress(self.widget(Notes, name), name, "", "")
        notes.setFixedHeight(self.look.px(height))
        return self.bind(notes, value, on_commit)

    def number(
        self, name: str, value: int, handler: Handler, least: int, most: int, *, suffix: str = "",
        prefix: str = "", tip: str = "", live: bool = True, signed: bool = False,
    ) -> Number:  # fmt: skip
        """One that is not `live` waits for the end of typing, as one that acts must."""
        number = self._dress(self.widget(Number, name), name, self._sized(""), tip)
        number.handler, number.signed = handler, signed
        number.setKeyboardTracking(live)
        number.blockSignals(True)
        if (number.minimum(), number.maximum()) != (least, most):
            number.setRange(least, most)
        if (number.prefix(), number.suffix()) != (prefix, suffix):
            number.setPrefix(prefix)
            number.setSuffix(suffix)
        if number.value() != value:
            number.setValue(value)
        number.blockSignals(False)
        return number

    def choice(
        self, name: str, options: Mapping[Any, str], value: object, handler: Handler, *,
        tip: str = "", most: int = 0, width: int = 0,
    ) -> Choice:  # fmt: skip
        choice = self._dress(self.widget(Choice, name), name, self._sized(""), tip, width, most)
        if width:  # or Qt would measure every entry, at each change
            choice.setSizeAdjustPolicy(
                Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
        choice.handler, choice.values = handler, list(options)
        if (labels := list(options.values())) != choice.labels:
            choice.labels = labels
            choice.clear()
            choice.addItems(labels)
        choice.setCurrentIndex(choice.values.index(value) if value in options else -1)
        return choice

    def check(
        self, text: str, checked: bool, handler: Handler, role: str = "", *, name: str = "",
        tip: str = "", width: int = 0,
    ) -> Check:  # fmt: skip
        check = self._dress(self.widget(Check), name or text, role, tip, width)
        check.handler = handler
        check.setText(literal(text))
        check.setChecked(checked)
        return check
