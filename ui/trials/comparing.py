"""The same fight under two settings of one rule, side by side."""

from data import rule_text
from rules import words
from rules.trials import tally, variants
from rules.trials.trial import Outcome
from rules.trials.variants import Value, Variant
from ui.kit.pen import Pen
from ui.shared import odds, parts
from ui.shared.trying import Trying


def _choose(ui: Pen, trying: Trying) -> None:
    switches = {rule.key: rule.title for rule in rule_text.load().rule if rule.without}
    offered = {each.key: each for each in variants.offered(trying.scene.campaign, switches)}
    chosen, value = trying.change or (None, None)

    def choose(key: str) -> None:
        trying.compare((offered[key], offered[key].likeliest) if key else None)

    with ui.flow("rule"), ui.compact():
        titles = {"": "Choose a rule…"} | {key: each.title for key, each in offered.items()}
        ui.choice("Rule to compare", titles, chosen.key if chosen else "", choose, width=290)
        if chosen and len(chosen.others) > 1:
            ui.choice(
                "Its other setting", chosen.others, value, lambda v: trying.compare((chosen, v))
            )


def draw(ui: Pen, trying: Trying) -> None:
    with ui.card(key="compare", gap=6):
        _choose(ui, trying)
        if trying.change:
            _side_by_side(ui, trying, *trying.change)
            return
        ui.text(
            "The fight is played under your rules and with one of them changed, with the same "
            "dice. The campaign keeps its own. A rule of yours is listed once it has a power, "
            "whether it is in force or only proposed."
        )


def _change(ui: Pen, both: tuple[list[Outcome], list[Outcome]], test: tally.Test) -> None:
    if not both[0]:
        ui.label("", width=60)
        return
    now, changed = (round(100 * tally.share(each, test).value) for each in both)
    found = tally.difference(*both, test)
    points = f"{words.signed(changed - now)} {found.margin}"
    tip = f"The change is {points} points."
    ui.label(
        points if found.real else "noise", "strong" if found.real else "small", width=60, tip=tip
    )


def _side_by_side(ui: Pen, trying: Trying, variant: Variant, value: Value) -> None:
    both = trying.results(), trying.results(changed=True)
    with parts.table(ui, 0, 1, 0, 0, 1, 0, 0, 0):
        ui.blank()
        ui.label(f"Now: {variant.values[variant.now]}", "strong", stretch=3)
        ui.label(f"Changed: {variant.values[value]}", "strong", stretch=3)
        ui.label("Change", "small")
        for name, test in tally.MEASURES.items():
            ui.label(name, width=110)
            for which, outcomes in zip(("now", "changed"), both, strict=True):
                share = tally.share(outcomes, test) if outcomes else None
                tone = "faint" if trying.stale else odds.TONES[name]
                odds.figure(ui, f"{name}, {which}", share, tone)
            _change(ui, both, test)
        ui.label("Usually", width=110)
        for outcomes in both:
            ui.label(tally.usual_length(outcomes) if outcomes else "", "dim", stretch=3)
        ui.blank()
    if both[0]:
        ui.rule()
        ui.text(("So far. " if trying.workers.busy else "") + tally.verdict(*both), "figure")
    own = trying.scene.campaign.homebrew.rules.get(variant.key)
    if own and any(power.trigger == "action" or power.asks for power in own.powers):
        text = "This rule gives a choice, and the trials choose by habit. Players may do better."
        ui.text(text, "small")
