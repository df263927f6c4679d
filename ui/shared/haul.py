"""The adventure's haul, as the Explore tab and the end of the adventure both show it."""

from collections.abc import Callable
from functools import partial

from rules import words
from rules.adventure import division, haul
from rules.model.item import Item
from rules.model.money import money
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit import keys
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.shared import parts

ITEMS_SHOWN = 40
_NAMING = "With a worth it is treasure, and earns XP. Magic, such as “sword +1”, has none."


def ask_item(desk: Desk) -> None:
    fields = Ask("What", hint="3 garnets", width=240), Ask("Worth of each", hint="100 gp")
    desk.ask(Form("Add to the haul.", "Add it", haul.add_item, *fields, hint=_NAMING))


def ask_coins(desk: Desk) -> None:
    field = Ask("Coins", hint="200 gp 750 sp", width=220)
    desk.ask(Form("Coins are found.", "Add them", haul.add_coins, field))


def ask_overcome(desk: Desk) -> None:
    hint = "For those beaten without a fight on the Combat tab, which banks its own."
    field = Ask("Monsters", hint="3 orcs", width=260)
    desk.ask(Form("Monsters are overcome.", "Add them", haul.add_overcome, field, hint=hint))


def _options(desk: Desk, item: Item) -> Entries:
    def ask_name() -> None:
        worth = money(item.price) if item.kind == "valuable" else ""
        fields = Ask("What", item.title, width=240), Ask("Worth of each", worth)
        name = partial(haul.name_item, item.id)
        desk.ask(Form("Name the find.", "Name it", name, *fields, hint=_NAMING))

    def ask_split() -> None:
        field = Ask("Set apart", max(1, item.quantity // 2), limits=(1, item.quantity - 1))
        split = partial(haul.split_item, item.id)
        desk.ask(Form(f"Split: {haul.shown(item)}.", "Split", split, field))

    entry = desk.game.book.magic_items.get(item.magic)
    takers = [(c.name, haul.hand_over(item.id, c.id)) for c in desk.game.party]
    return [
        *(
            [("Look it up", partial(desk.host.open, "rulebook", "magic_items", item.magic))]
            if entry
            else []
        ),
        ("Name it…", ask_name),
        ("Split…", ask_split if item.quantity > 1 else None),
        ("Sell it for coin", haul.sell_treasure(item.id))
        if item.kind == "valuable"
        else ("Hand over now", takers),
        ("Remove", haul.remove_item(item.id)),
    ]


def draw(ui: Pen, desk: Desk, beside: Callable[[Item], None] | None = None) -> None:
    """`beside` draws something more in each item's row."""
    if desk.secrets_hidden:
        ui.text(f"Hidden. {keys.secrets()} shows it.", "small")
        return
    game, adventure = desk.game, desk.game.campaign.adventure
    with ui.row("coins", gap=4):
        ui.label("Coins", "dim")
        tip = "Type over it to correct it, or type a change such as +20 or −5 sp."
        ui.field(
            "Coins of the haul", adventure.coins, haul.set_coins, "inline name", stretch=1, tip=tip
        )
    for item in sorted(adventure.items, key=lambda each: not each.magic)[:ITEMS_SHOWN]:
        with ui.row(item.id, gap=4):
            text = words.dotted(haul.shown(item), "" if item.key else item.known_as.lower())
            ui.label(text, "" if item.kind == "valuable" else "warn", stretch=1, tip=text)
            if beside:
                beside(item)
            parts.options(ui, item.title, partial(_options, desk, item))
    if len(adventure.items) > ITEMS_SHOWN:
        ui.label(f"And {len(adventure.items) - ITEMS_SHOWN} more.", "small")
    if adventure.overcome:
        with ui.flow("overcome", gap=4):
            ui.label("Overcome", "dim")
            for index, beaten in enumerate(adventure.overcome):
                text = words.counted(beaten.count, beaten.name.lower())
                entries: Entries = [("Remove", haul.remove_overcome(index))]
                ui.menu(
                    text,
                    partial(list, entries),
                    "small",
                    tip=f"{division.award(game, beaten):,} XP each.",
                )
    with ui.flow("adding", gap=4):
        ui.button("Add coins", partial(ask_coins, desk), "small")
        ui.button("Add an item", partial(ask_item, desk), "small")
        ui.button(
            "Add monsters", partial(ask_overcome, desk), "small", name="Add monsters overcome"
        )
