"""The gear and the purse on a sheet."""

from functools import partial

from rules import dice, words
from rules.characters import gear as gear_rules
from rules.characters import sheet
from rules.creatures import inventory, savings
from rules.engine import Action, figures
from rules.library import magic_items
from rules.limits import MOST_CHARGES
from rules.magic import swords, using
from rules.model.character import Character
from rules.model.item import Item
from rules.model.money import WORTH, Purse, in_gold, money
from rules.model.terms import HARMS, Harm
from rules.refusal import Refusal
from rules.town import debts
from rules.typed_numbers import changed, whole
from ui.desk import Desk, by_id
from ui.forms import Ask, Form
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.shared import parts, shop
from ui.shared import using as use_menu


def _others(desk: Desk, character: Character) -> dict[int, str]:
    others = sorted(
        (c for c in desk.game.roster if c.id != character.id), key=lambda c: not c.present
    )
    if not others:
        raise Refusal("There is nobody else on the roster.")
    return by_id(others)


def _ask_gift(desk: Desk, giver: Character, item: Item) -> None:
    others = _others(desk, giver)
    fields = Ask("To", next(iter(others)), others), Ask("How many", 1, limits=(1, item.quantity))
    give = partial(gear_rules.give, giver.id, item.id)
    desk.ask(Form(f"{giver.name} gives away: {item.title}.", "Give", give, *fields))


def _ask_details(desk: Desk, owner: Character, item: Item) -> None:
    def change(
        worth: str, damage: str, kind: Harm, hands: bool, armour: int, wards: bool
    ) -> Action:
        price = Purse.parse(worth or "0").worth
        new = item.but(
            price=price, damage=damage.strip(), harm=kind, two_handed=hands, armour_class=armour
        )
        new = new.but(protects=wards and item.kind in ("gear", "valuable"))
        if item.kind == "gear" and not item.key and (new.damage or armour != item.armour_class):
            new = new.but(kind="weapon" if new.damage else "armour")
        return gear_rules.edit(owner.id, new)

    fields = (
        Ask("Worth", money(item.price), width=100),
        Ask("Damage", item.damage, hint="d8", width=70),
        Ask("Kind", item.harm, {each: each.capitalize() for each in HARMS}),
        Ask("Two hands", item.two_handed),
        Ask("AC worn", item.armour_class, limits=(-10, 12)),
        Ask(
            "Protects",
            item.protects,
            hint="Its plus improves AC while it is worn, as a ring's may.",
        ),
    )
    hint = "Plain gear that is given damage becomes a weapon, and with an AC, armour."
    desk.ask(
        Form(f"The figures of: {item.title}.", "Change", change, *fields, hint=hint, secret=True)
    )


def _true(desk: Desk, owner: Character, item: Item) -> Item:
    """To be edited. While secrets are hidden, the sheet has only what the players know of it."""
    return inventory.item_of(desk.controller.game.character(owner.id), item.id)


def _knowledge(desk: Desk, owner: Character, item: Item) -> Entries:
    def ask() -> None:
        name = Ask("Known as", gear_rules.unidentified(desk.game, item).seen.name, width=240)
        title = f"What the players call: {item.title}."
        hint = "Their window, sheets and reports have this name, and not its own or its plus."
        disguise = partial(gear_rules.identify, owner.id, item.id)
        desk.ask(Form(title, "Set it", disguise, name, hint=hint, secret=True))

    identify = gear_rules.identify(owner.id, item.id) if item.known_as else None
    return [("Identify", identify), ("Known to the players as…", ask)]


def _about(desk: Desk, item: Item) -> str:
    entry = desk.game.book.magic_items.get(item.magic)
    lines = (
        inventory.shown(item),
        entry.text if entry else item.text,
        item.mind and swords.shown(item.mind),
    )
    return "\n".join(line for line in lines if line and isinstance(line, str))


def _magic(ui: Pen, desk: Desk, owner: Character, item: Item) -> None:
    game = desk.game
    if item.stuck:
        ui.chip("cursed", "secret", "It cannot be put aside until the curse is removed.")
    if item.mind:
        ui.chip("sentient", "secret", swords.shown(item.mind))
    if item.charges is not None or item.spells:
        text = ", ".join(item.spells) or f"{item.charges} left"
        ui.label(text, "small", tip=inventory.contents(item).strip(), most=90)
    if using.of_item(game, item):
        uses = partial(use_menu.entries, desk, owner, only=item.id)
        with ui.row("use"):
            ui.menu("Use", uses, "small", name=f"Use {item.title}")
    elif not desk.secrets_hidden and (known := gear_rules.book_item(game, item)):
        tip = f"Make it the book's {known.title}, which the app can run."
        become, name = gear_rules.become(owner.id, item.id), f"Make {item.title} work"
        ui.button("make it work", become, "link", name=name, tip=tip)


def _magic_options(desk: Desk, owner: Character, item: Item) -> Entries:
    def ask_charges() -> None:
        def change(charges: int) -> Action:
            return gear_rules.edit(owner.id, item.but(charges=charges))

        field = Ask("Charges", item.charges or 0, limits=(0, MOST_CHARGES))
        desk.ask(Form(f"The charges of: {item.title}.", "Set them", change, field, secret=True))

    def ask_spells() -> None:
        field, write = Ask("Spells", ", ".join(item.spells), width=360), gear_rules.inscribe
        title = f"The spells in: {item.title}."
        desk.ask(Form(title, "Set them", partial(write, owner.id, item.id), field, secret=True))

    book = desk.game.book
    if (entry := book.magic_items.get(item.magic)) is None:
        near = [] if item.key and not item.plus else magic_items.nearest(book, item.title)
        like = [(book.magic_items[k].title, gear_rules.become(owner.id, item.id, k)) for k in near]
        return [("Make it one of the book's", like)] if like else []
    return [
        ("Look it up", partial(desk.host.open, "rulebook", "magic_items", item.magic)),
        *([("Charges…", ask_charges)] if entry.charges else []),
        *([("Spells…", ask_spells)] if entry.spells else []),
        *([("Contest of wills", swords.contest(owner.id, item.id))] if item.mind else []),
    ]


def _options(desk: Desk, owner: Character, item: Item) -> Entries:
    others = [c for c in desk.game.present if c.id != owner.id]
    gifts = [(c.name, gear_rules.give(owner.id, item.id, c.id)) for c in others]
    return [
        (
            "Give to",
            [*gifts, None, ("Some, or someone else…", partial(_ask_gift, desk, owner, item))],
        ),
        ("Sell…", partial(shop.ask_sale, desk, owner, item)),
        ("Worth, damage and AC…", partial(_ask_details, desk, owner, _true(desk, owner, item))),
        *([] if desk.secrets_hidden else _knowledge(desk, owner, item)),
        *([] if desk.secrets_hidden else _magic_options(desk, owner, item)),
        *([("Use one", gear_rules.drop(owner.id, item.id, 1))] if item.quantity > 1 else []),
        ("Remove", gear_rules.drop(owner.id, item.id)),
    ]


def _item(ui: Pen, desk: Desk, owner: Character, item: Item) -> None:
    def edit(field: str, value: object) -> Action:
        if field == "quantity" and value == 0:
            return gear_rules.drop(owner.id, item.id)
        return gear_rules.edit(owner.id, _true(desk, owner, item).but(**{field: value}))

    with ui.row(item.id, gap=2):
        if item.wearable:
            use = partial(gear_rules.use, owner.id, item.id)
            tip = inventory.objection(desk.game, owner, item) or "Worn, or in hand."
            ui.check("", item.in_use, use, name=f"{item.title} in use", tip=tip, width=20)
        else:
            ui.label("", width=20)
        ui.field(
            f"Name of {item.name}",
            item.name,
            partial(edit, "name"),
            "inline",
            stretch=1,
            tip=_about(desk, item),
        )
        if item.in_use and (objection := inventory.objection(desk.game, owner, item)):
            ui.chip("not allowed", "warn", objection)
        if item.in_use and item.kind == "shield" and not figures.shield(owner):
            ui.chip("slung", "warn", "It does not count while no hand is free for it.")
        if item.known_as and not desk.secrets_hidden:
            tip = f"The players know it only as: {item.known_as}. Click to tell them what it is."
            identify, name = gear_rules.identify(owner.id, item.id), f"Identify {item.title}"
            ui.button("unknown", identify, "link", name=name, tip=tip)
        if (
            item.in_use
            and item.plus
            and item.kind == "gear"
            and not (item.protects or item.damage or item.key)
        ):
            ui.chip(
                "no effect", tip="Give it damage, or tick Protects, under Worth, damage and AC."
            )
        _magic(ui, desk, owner, item)
        worth = money(item.price) if item.kind == "valuable" else ""
        ui.label(worth or dice.short(item.damage), "small")
        plus = f"{item.plus:+}" if item.plus else ""
        hint = "" if item.stacks else "+0"
        ui.field(
            f"Magic plus of {item.name}",
            plus,
            lambda t: edit("plus", whole(t or "0")),
            "inline",
            hint=hint,
            width=30,
            tip="Magic plus",
        )
        ui.field(
            f"Quantity of {item.name}",
            f"×{item.quantity:,}" if item.quantity > 1 else "",
            lambda text: edit("quantity", changed(text.lstrip("×x") or "1", item.quantity)),
            "inline",
            hint="×1",
            width=48,
            tip="How many, or a change such as +2. 0 removes it.",
        )
        parts.options(ui, item.title, partial(_options, desk, owner, item))


def gear(ui: Pen, desk: Desk, owner: Character) -> None:
    def suggest(text: str) -> list[str]:
        book = desk.game.book
        magic = (item.title for item in book.open_magic_items.values()) if len(text) > 2 else ()
        names = dict.fromkeys((*(item.name for item in book.stock.values()), *magic))
        return [name for name in names if text.strip().lower() in name.lower()]

    order = ("armour", "shield", "weapon", "valuable", "gear")
    with ui.card("Gear", gap=2):
        # First, so that a full pack does not push it out of sight.
        with ui.row(pad=(0, 3)):
            hint, add = (
                "Add: “sword +1”, “3 torches”, “ruby 500 gp”",
                partial(gear_rules.add, owner.id),
            )
            ui.line("Add an item", add, hint=hint, suggest=suggest)
        for item in sorted(owner.items, key=lambda item: order.index(item.kind)):
            _item(ui, desk, owner, item)
        ui.stretch()


def _ask_coin(desk: Desk, giver: Character) -> None:
    others = _others(desk, giver)
    fields = Ask("Sum", hint="12 gp 5 sp"), Ask("To", next(iter(others)), others)
    give = partial(sheet.give_coin, giver.id)
    desk.ask(Form(f"{giver.name} gives coin.", "Give", lambda sum, to: give(to, sum), *fields))


def _ask_debt(desk: Desk, debtor: Character) -> None:
    fields = Ask("Sum", hint="30 gp"), Ask("Reason", hint="A lost wager", width=260)
    incur = partial(debts.incur, debtor.id)
    desk.ask(Form(f"{debtor.name} runs up a debt.", "Add the debt", incur, *fields))


def purse(ui: Pen, desk: Desk, owner: Character) -> None:
    with ui.card(key="purse", gap=4):
        with ui.row():
            total = f"Worth {money(owner.purse.worth)} in all."
            ui.label(f"PURSE · {in_gold(owner.purse.worth)}", "caption", stretch=1, tip=total)
            ui.button("Give coin", partial(_ask_coin, desk, owner), "link")
            ui.button("Add a debt", partial(_ask_debt, desk, owner), "link")
            ui.button("Account", partial(desk.host.open, "account", owner.id), "link")
        with ui.row(gap=2):
            for coin in WORTH:
                with ui.column(coin, gap=0, stretch=3 if coin == "gp" else 2):
                    parts.over(ui, coin)
                    count, tip = f"{owner.purse.count(coin):,}", "A new figure, or +20 or −5."
                    ui.field(
                        coin,
                        count,
                        partial(sheet.set_coins, owner.id, coin),
                        "inline name",
                        tip=tip,
                    )
        for kept in owner.savings:
            held = words.some([str(kept.coins), *map(inventory.shown, kept.items)])
            ui.text(f"In {savings.town(desk.game, kept.place)}: {held}")
        for debt in owner.debts[:20]:
            with ui.row(debt.id):
                ui.text(f"Owes {money(debt.amount)}: {debt.reason}", "warn", stretch=1)
                forgive = debts.forgive(owner.id, debt.id)
                ui.button("Forgive", forgive, "link", name=f"Forgive: {debt.reason}")
                ui.button("Pay", debts.pay(owner.id, debt.id), "small", name=f"Pay: {debt.reason}")
