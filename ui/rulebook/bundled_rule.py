"""One of the bundled house rules as this campaign has it, with its settings."""

from functools import partial

from data import rule_text
from data.rule_text import Rule
from rules.creatures import edits
from rules.engine import Game
from rules.homebrew import writing
from rules.model.homebrew import OwnRule
from rules.settings import SETTINGS, Setting
from rules.views.charts import Chart
from ui.desk import Desk
from ui.kit import keys
from ui.kit.pen import Pen
from ui.shared import chart


def as_own(game: Game, rule: Rule) -> OwnRule:
    """Its words, for the DM to make a rule from."""
    said = rule_text.worded((*rule.says, *rule.rulings), game.rules, secrets=False)
    return OwnRule(rule.title, "\n".join(said), f"After {rule.key}", standing="proposed")


def draw(ui: Pen, desk: Desk, rule: Rule) -> None:
    game, secrets = desk.game, not desk.secrets_hidden
    if rule.is_off(game):
        ui.text(f"Switched off. {rule.without}", "warn")
    for paragraph in rule_text.worded(rule.says, game.rules, secrets):
        ui.text(paragraph, "")
    if rule.chart:
        chart.draw(ui, Chart("", rule.chart))
    if settings := [each for each in SETTINGS.values() if each.rule == rule.key]:
        with ui.column("settings", role="tile", pad=8):
            for setting in settings:
                _setting(ui, desk, setting)
    if rulings := rule_text.worded(rule.rulings, game.rules, secrets):
        ui.label("THE APP'S RULINGS", "section")
        for ruling in rulings:
            ui.text(ruling)
    with ui.flow("links"):
        for table in map(game.table_for, rule.tables):
            ui.button(f"Table: {table.name}", partial(desk.host.go, "Tables", table.key), "link")
    ui.label("YOUR RULING", "section")
    own = game.campaign.homebrew.rulings.get(rule.key, "")
    box = ui.notes("Your ruling", own, partial(writing.rule_on, rule.key), 64)
    box.setPlaceholderText("How you read it at your table. It goes in the players' handout.")
    ui.text(" ".join(rule_text.load().credits), "small")


def _setting(ui: Pen, desk: Desk, setting: Setting) -> None:
    value = getattr(desk.game.rules, setting.name)
    veiled = setting.secret and desk.secrets_hidden
    change = partial(edits.set_house_rule, setting.name)
    with ui.column(setting.name, gap=3):
        with ui.row():
            ui.text(setting.title, "strong", stretch=1)
            if veiled:
                ui.chip("hidden", "secret", f"{keys.secrets()} shows it.")
            elif isinstance(value, bool):
                ui.check("On", value, change, name=setting.title)
            elif setting.choices:
                ui.choice(setting.title, setting.choices, value, change)
            else:
                ui.number(setting.title, value, change, setting.least, setting.most, live=False)
        usual = f" Default: {setting.shown(setting.default)}."
        ui.text(setting.text + ("" if veiled or value == setting.default else usual), "small")
