"""The house rules as this campaign has them, each with its settings."""

from functools import partial

from data import rule_text
from data.rule_text import Rule
from rules.creatures import edits
from rules.settings import SETTINGS, Setting
from ui.desk import Desk, Page
from ui.kit.pen import Pen
from ui.shared.reflowing import Reflowing


class HouseRulesPage(Reflowing, Page):
    title = "House Rules"

    def __init__(self, desk: Desk, wanted: str = "") -> None:
        super().__init__(desk)
        self._wanted = wanted
        self._unfolded: set[str] = set()

    def _matches(self, rule: Rule) -> bool:
        texts = rule_text.worded(
            (*rule.says, *rule.rulings), self.game.rules, not self.desk.secrets_hidden
        )
        texts += [f"{s.title} {s.text}" for s in SETTINGS.values() if s.rule == rule.key]
        wanted = self._wanted.casefold().strip()
        if any(wanted == other.key.casefold() for other in rule_text.load().rule):
            return wanted == rule.key.casefold()
        return wanted in " ".join([rule.title, rule.group, *texts]).casefold()

    def draw(self, ui: Pen) -> None:
        with ui.row():
            self.heading(ui, "As this campaign has them set.")
            self.first_stop = ui.line(
                "Find a rule", hint="Find…", value=self._wanted, on_text=self.sets("_wanted"),
                width=150 if self.narrow else 220,
            )  # fmt: skip
            self.done(ui)
        groups: dict[str, list[Rule]] = {}
        for rule in filter(self._matches, rule_text.load().rule):
            groups.setdefault(rule.group, []).append(rule)
        with ui.scroll():
            if not groups:
                ui.text("No rule has those words.")
            for group, rules in groups.items():
                with ui.card(group, gap=10):
                    for rule in rules:
                        if rule is not rules[0]:
                            ui.rule()
                        self._rule(ui, rule)
            ui.text(" ".join(rule_text.load().credits), "small")

    def _fold(self, key: str) -> None:
        self._unfolded ^= {key}

    def _rule(self, ui: Pen, rule: Rule) -> None:
        rules, secrets = self.game.rules, not self.desk.secrets_hidden
        rulings = rule_text.worded(rule.rulings, rules, secrets)
        searching = bool(self._wanted.strip())
        unfolded = searching or rule.key in self._unfolded
        with (ui.column if self.narrow else ui.row)(rule.key, gap=14):
            with ui.column("text", gap=4, stretch=1):
                with ui.row():
                    ui.label(rule.key, "warn")
                    ui.label(rule.title, "strong")
                    if not rule.holds(rules):
                        ui.chip("not in use")
                    ui.stretch()
                for paragraph in rule_text.worded(rule.says, rules, secrets):
                    ui.text(paragraph, "")
                if rule.chart:
                    with ui.cells(0, *[1] * (len(rule.chart[0]) - 1), heads=rule.chart[0], gap=3):
                        for row in rule.chart[1:]:
                            ui.label(f"{row[0]}   ", "strong")
                            for cell in row[1:]:
                                ui.label(cell, "dim")
                for ruling in rulings if unfolded else ():
                    ui.text(ruling)
                with ui.row("links"):
                    if rulings and not searching:
                        text = "Hide the rulings" if unfolded else "Show the rulings"
                        fold = partial(self._fold, rule.key)
                        ui.button(text, fold, "link", name=f"{text} of {rule.key}")
                    for table in map(self.game.table_for, rule.tables):
                        show = partial(self.desk.host.go, "Tables", table.key)
                        ui.button(f"Table: {table.name}", show, "link")
                    ui.stretch()
                ui.stretch()
            if settings := [each for each in SETTINGS.values() if each.rule == rule.key]:
                with ui.column("settings", width=0 if self.narrow else 340):
                    with ui.column(role="tile", pad=8):
                        for setting in settings:
                            self._setting(ui, setting)
                    ui.stretch()

    def _setting(self, ui: Pen, setting: Setting) -> None:
        value = getattr(self.game.rules, setting.name)
        veiled = setting.secret and self.desk.secrets_hidden
        change = partial(edits.set_house_rule, setting.name)
        with ui.column(setting.name, gap=3):
            with ui.row():
                ui.text(setting.title, "strong", stretch=1)
                if veiled:
                    ui.chip("hidden", "secret", "F9 shows it.")
                elif isinstance(value, bool):
                    ui.check("On", value, change, name=setting.title)
                elif setting.choices:
                    ui.choice(setting.title, setting.choices, value, change)
                else:
                    ui.number(setting.title, value, change, setting.least, setting.most, live=False)
            usual = f" Default: {setting.shown(setting.default)}."
            ui.text(setting.text + ("" if veiled or value == setting.default else usual), "small")
