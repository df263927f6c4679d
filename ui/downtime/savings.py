"""What is put by in the towns, and the common fund."""

from functools import partial

from rules import words
from rules.creatures import inventory, savings
from rules.engine import Action
from rules.model.character import Character, Deposit
from rules.model.item import Item
from rules.model.money import in_gold
from rules.town import banking
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.shared import parts
from ui.shared.crowd import Crowd

_GOODS = 30  # shown of one owner's
_TIP = "Type over it to correct it, or type a change such as +20. No purse is touched."


class Savings:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._crowd = desk, Crowd()

    def draw(self, ui: Pen) -> None:
        game = self._desk.game
        here = game.location.id
        parts.caption(ui, f"Savings in {game.location.name}")
        owners = [c for c in game.campaign.characters if c.savings or (c.active and c.is_pc)]
        shown = self._crowd.some(ui, owners, lambda c: c.active and c.present)
        with parts.table(ui, 4, 3, 8):
            self._line(ui, None, game.campaign.fund)
            for owner in shown:
                elsewhere = (each for each in owner.savings if each.place != here)
                for deposit in (owner.saved_in(here), *elsewhere):
                    if owner.active or not deposit.empty:
                        ui.rule(3)
                        self._line(ui, owner, deposit)

    def _line(self, ui: Pen, owner: Character | None, deposit: Deposit) -> None:
        game, id = self._desk.game, owner.id if owner else None
        place = (deposit.place if owner else None) or game.location.id
        name, here = banking.called(game, id, place), place == game.location.id
        label = (
            "Common fund"
            if owner is None
            else owner.name
            if here
            else f"{owner.name}, in {savings.town(game, place)}"
        )
        ui.label(label, "name" if here else "dim", tip=label)
        change = partial(banking.set_coin, id, place)
        ui.field(name[0].upper() + name[1:], deposit.coins, change, "inline", tip=_TIP)
        with ui.flow((id, place), gap=6):
            if here:
                ui.button(
                    "Put in", partial(self._ask_in, owner), "small", name=f"Put coin in {name}"
                )
            why_not = "" if deposit.coins.worth else "There is no coin in it."
            take = partial(self._ask_out, owner, place, deposit)
            ui.button("Take out", take, "small", name=f"Take coin from {name}", why_not=why_not)
            if here:
                ui.menu(
                    "Leave goods",
                    partial(self._goods, owner),
                    "small",
                    name=f"Leave goods in {name}",
                )
            if owner is None:
                towns = {each.id: f"Kept in {each.name}" for each in game.campaign.locations}
                with ui.compact():
                    options = {None: "Goes with the party"} | towns
                    ui.choice(
                        "Where the fund is", options, deposit.place, banking.move_fund, most=190
                    )
        if deposit.items:
            with ui.flow((id, place, "goods"), gap=4, stretch=3):
                self._kept(ui, owner, place, deposit)

    def _kept(self, ui: Pen, owner: Character | None, place: int, deposit: Deposit) -> None:
        ui.label("Goods" if owner else "Nobody's yet", "small" if owner else "warn")
        for item in deposit.items[:_GOODS]:
            text = words.dotted(inventory.shown(item), "" if item.key else item.known_as.lower())
            takers = partial(self._takers, owner, place, item)
            ui.menu(
                text[:48],
                takers,
                "small",
                name=f"Hand out: {text}",
                tip=f"{text}\nChoose who takes it.",
            )
        if more := len(deposit.items[_GOODS:]):
            ui.label(f"And {more:,} more, shown as these are taken.", "small")

    def _takers(self, owner: Character | None, place: int, item: Item) -> Entries:
        take = partial(banking.take_item, owner.id if owner else None, place, item.id)
        people = sorted(self._desk.game.roster, key=lambda who: who != owner)
        singly = [("Just one, to", [(who.name, take(who.id, 1)) for who in people])]
        return [
            *((f"To {who.name}", take(who.id)) for who in people),
            *(singly if item.quantity > 1 else []),
        ]

    def _goods(self, owner: Character | None) -> Entries:
        def of(who: Character) -> Entries:
            put = partial(banking.put_item, who.id, fund=owner is None)
            return [(inventory.shown(item), put(item.id)) for item in who.items] or [
                ("Nothing", None)
            ]

        return of(owner) if owner else [(who.name, of(who)) for who in self._desk.game.roster]

    def _who(self, label: str, owner: Character | None) -> Ask:
        people = {c.id: f"{c.name}, {in_gold(c.purse.worth)}" for c in self._desk.game.roster}
        return Ask(label, parts.one_of(self._desk.game, owner.id if owner else None).id, people)

    def _ask_in(self, owner: Character | None) -> None:
        def put(text: str, who: int = 0) -> Action:
            return banking.put_coin(owner.id if owner else who, text, owner is None)

        town, field = self._desk.game.location.name, Ask("Sum", hint="all of it")
        if owner:
            hint = f"The purse holds {owner.purse}. Upkeep here draws on it, and no thief can."
            form = Form(f"{owner.name} leaves coin in {town}.", "Leave it", put, field, hint=hint)
        else:
            hint = "It pays the board of anyone who would otherwise sleep rough."
            form = Form(
                "Into the common fund.", "Put it in", put, field, self._who("From", None), hint=hint
            )
        self._desk.ask(form)

    def _ask_out(self, owner: Character | None, place: int, deposit: Deposit) -> None:
        id = owner.id if owner else None

        def take(text: str, to: int) -> Action:
            return banking.take_coin(id, place, to, text)

        title = f"From {banking.called(self._desk.game, id, place)}, of {deposit.coins}."
        self._desk.ask(
            Form(title, "Take it", take, Ask("Sum", hint="all of it"), self._who("To", owner))
        )
