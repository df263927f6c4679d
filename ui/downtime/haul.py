"""The adventure's haul, as the Explore tab and the end of the adventure both show it."""

from collections.abc import Callable
from functools import partial

from rules import words
from rules.adventure import haul, spoils
from rules.model.item import Item
from rules.model.money import money
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit.controls import Entries
from ui.kit.pen import Pen

ITEMS_SHOWN = 40
_NAMING = "With a worth it is treasure, and earns XP. Magic, such as “sword +1”, has none."


def ask_item(desk: Desk) -> None:
    fields = Ask("What", hint="3 garnets", width=240), Ask("Worth of each", hint="100 gp")
    desk.ask(Form("Add to the haul.", "Add it", haul.add_item, *fields, hint=_NAMING))


def ask_coins(desk: Desk) -> None:
    desk.ask(
        Form(
            "Coins are found.",
            "Add them",
            haul.add_coins,
            Ask("Coins", hint="200 gp 750 sp", width=220),
        )
    )


def ask_overcome(desk: Desk) -> None:
    hint = "For those beaten without a fight on the Combat tab, which banks its own."
    field = Ask("Monsters", hint="3 orcs", width=260)
    desk.ask(Form("Monsters are overcome.", "Add them", haul.add_overcome, field, hint=hint))


def _options(desk: Desk, item: Item) -> Entries:
    def ask_name() -> None:
        worth = money(item.price) if item.kind == "valuable" else ""
        fields = Ask("What", item.title, width=240), Ask("Worth of each", worth)
        desk.ask(
            Form(
                "Name the find.", "Name it", partial(haul.name_item, item.id), *fields, hint=_NAMING
            )
        )

    takers = [(c.name, haul.hand_over(item.id, c.id)) for c in desk.game.party]
    return [
        ("Name it…", ask_name),
        ("Hand over now", [] if item.kind == "valuable" else takers),
        ("Remove", haul.remove_item(item.id)),
    ]


def draw(ui: Pen, desk: Desk, beside: Callable[[Item], None] | None = None) -> None:
    """`beside` draws something more in each item's row."""
    game, adventure = desk.game, desk.game.campaign.adventure
    with ui.row("coins", gap=4):
        ui.label("Coins", "dim")
        ui.field("Coins of the haul", adventure.coins, haul.set_coins, "inline name", stretch=1)
        ui.button("Add coins", partial(ask_coins, desk), "small")
        ui.button("Add an item", partial(ask_item, desk), "small")
    for item in adventure.items[:ITEMS_SHOWN]:
        with ui.row(item.id, gap=4):
            ui.label(haul.shown(item), "" if item.kind == "valuable" else "warn", stretch=1)
            if beside:
                beside(item)
            ui.menu(
                "", partial(_options, desk, item), "small", name=f"Options of {item.title}"
            ).setFixedWidth(ui.look.px(26))
    if len(adventure.items) > ITEMS_SHOWN:
        ui.label(f"And {len(adventure.items) - ITEMS_SHOWN} more.", "small")
    with ui.flow("overcome", gap=4):
        ui.label("Overcome:" if adventure.overcome else "No monsters overcome yet.", "dim")
        for index, beaten in enumerate(adventure.overcome):
            text = words.counted(beaten.count, beaten.name.lower())
            tip = f"{spoils.award(game, beaten):,} XP each."
            ui.menu(
                text, partial(list, [("Remove", haul.remove_overcome(index))]), "small", tip=tip
            )
        ui.button("Add", partial(ask_overcome, desk), "link", name="Add monsters overcome")
