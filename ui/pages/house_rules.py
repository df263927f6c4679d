"""The campaign's settings, each with its rule in a sentence."""

from functools import partial

from rules import edits
from rules.settings import SETTINGS, Setting
from ui.desk import Desk, Page
from ui.kit.pen import Pen

# The first rule of each group.
_GROUPS = {
    "initiative": "Initiative", "disfavour": "Characters and retainers", "criticals": "Combat",
    "rest_after": "Exploration", "death_penalty": "Zero hit points", "upkeep": "Between adventures",
    "splinter_shields": "Proposed rules",
}  # fmt: skip


class HouseRulesPage(Page):
    title = "House Rules"

    def __init__(self, desk: Desk, wanted: str = "") -> None:
        super().__init__(desk)
        self._wanted = wanted

    @classmethod
    def at(cls, desk: Desk, name: str) -> None:
        cls(desk, SETTINGS[name].title).open()

    def draw(self, ui: Pen) -> None:
        with ui.row():
            self.heading(ui, "Kept in this campaign.")
            ui.line(
                "Find a rule",
                hint="Find…",
                value=self._wanted,
                on_text=self.sets("_wanted"),
                width=220,
            )
            self.done(ui)
        groups: dict[str, list[Setting]] = {}
        group, wanted = "", self._wanted.casefold().strip()
        for setting in SETTINGS.values():
            group = _GROUPS.get(setting.name, group)
            if wanted in f"{setting.rule} {setting.title} {setting.text}".casefold():
                groups.setdefault(group, []).append(setting)
        with ui.scroll():
            if not groups:
                ui.text("No setting has those words.")
            for group, settings in groups.items():
                with ui.card(group, gap=10):
                    for setting in settings:
                        self._setting(ui, setting)

    def _setting(self, ui: Pen, setting: Setting) -> None:
        value, change = (
            getattr(self.game.rules, setting.name),
            partial(edits.set_house_rule, setting.name),
        )
        with ui.row(setting.name, gap=12):
            ui.label(setting.rule, "warn", width=38)
            with ui.column(gap=1, stretch=1):
                ui.label(setting.title, "strong")
                usual = f" Default: {setting.shown(setting.default)}." * (value != setting.default)
                ui.text(setting.text + usual, "small")
            if isinstance(value, bool):
                ui.check("On", value, change, name=setting.title)
            elif setting.choices:
                ui.choice(setting.title, setting.choices, value, change)
            else:
                ui.number(setting.title, value, change, setting.least, setting.most, live=False)
