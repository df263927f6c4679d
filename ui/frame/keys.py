"""The list of keys, from the registry of commands."""

from ui.desk import Desk, Page
from ui.frame import commands
from ui.frame.commands import Menus
from ui.kit import keys
from ui.kit.pen import Pen

# Keys that belong to a widget, and so are not commands.
_OF_WIDGETS = {
    "In a question": [
        ("Enter", "Take the default, or let the app roll"),
        ("0 to 9", "Type a real die or a result, or choose a button"),
        ("Space", "Go on to the next die of a grid"),
        ("Shift+Enter", "The app rolls the rest of the action"),
        ("Esc", "Cancel"),
    ],
    "On the Combat tab": [
        ("↑ ↓", "Choose the target; with Shift, several"),
        ("1 to 9", "Target that foe of those standing"),
        ("← →", "Choose who acts"),
        ("+ −", "Change the modifier to hit"),
    ],
    "In the player window": [("F11", "Full screen"), ("F10", "Close it")],
}


class KeysPage(Page):
    title = "Keys"

    def __init__(self, desk: Desk, menus: Menus) -> None:
        super().__init__(desk)
        self._groups = {"Anywhere": [], **{name: [*own] for name, own in _OF_WIDGETS.items()}}
        for _, command in commands.every(menus):
            if command.key:
                group = f"On the {command.tab} tab" if command.tab else "Anywhere"
                self._groups.setdefault(group, []).append((command.key, command.title))

    def draw(self, ui: Pen) -> None:
        with ui.row():
            self.heading(ui, "Letters are commands unless the cursor is in a field; Esc leaves it.")
            self.done(ui)
        # What is wanted in a hurry comes first.
        first = ["In a question", "On the Combat tab"]
        names = [*first, *(name for name in self._groups if name not in first)]
        with ui.scroll(), ui.row():
            for side in (names[:2], names[2:]):
                with ui.column(stretch=1):
                    for name in side:
                        with ui.card(name), ui.cells(0, 1, gap=4):
                            for key, title in self._groups[name]:
                                named = " or ".join(map(keys.native, keys.both(key)))
                                ui.label(named, "strong").setMinimumWidth(ui.look.px(100))
                                ui.label(title)
                    ui.stretch()
