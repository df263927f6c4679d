"""The spell book and the prepared spells on a sheet."""

from functools import partial

from rules.game import Game
from rules.magic import casting, slots
from rules.model.character import Character
from ui.casting import CastForm
from ui.desk import Desk
from ui.kit.controls import Entries
from ui.kit.pen import Pen


def _forms(game: Game, caster: Character, level: int) -> list[str]:
    known = [spell for spell in slots.known(game, caster) if spell.level == level]
    reverses = [s.reverse for s in known if s.reverse and s.magic == "arcane"]
    return [*(spell.name for spell in known), *reverses]


def _unknown(game: Game, caster: Character) -> Entries:
    new = [s for s in slots.spell_list(game, caster) if s.name not in caster.spell_book]
    return [
        (
            f"Level {level}",
            [(s.name, slots.write_in_book(caster.id, s.name)) for s in new if s.level == level],
        )
        for level in sorted({spell.level for spell in new})
    ]


def draw(ui: Pen, desk: Desk, caster: Character) -> None:
    game, id = desk.game, caster.id
    with ui.card("Spells", gap=4):
        if not any(slots.per_level(game, caster)) and not caster.prepared:
            ui.text("None until level 2.")
        for index, slot in enumerate(caster.prepared):
            spell = slots.spell(game, caster, slot.name)
            name = spell.reverse if slot.reversed else spell.name
            with ui.row(index, gap=4):
                ready = partial(_set_ready, id, index)
                ui.check(
                    str(spell.level),
                    not slot.spent,
                    ready,
                    name=f"{name} is ready",
                    tip="Not yet cast.",
                )
                options = {each: each for each in [name, *_forms(game, caster, spell.level)]}
                swap = partial(slots.prepare, id, in_place_of=index)
                tip = casting.summary(game, caster, name)
                ui.choice(f"Slot {index + 1}", options, name, swap, tip=tip)
                ui.stretch()
                why_not = "It is spent until the caster has rested." * slot.spent
                cast = partial(_ask_cast, desk, caster, name)
                ui.button("Cast", cast, "small", why_not=why_not, name=f"Cast {name}")
        for level in range(1, len(slots.per_level(game, caster)) + 1):
            if (free := slots.free(game, caster, level)) > 0:
                entries = [(name, slots.prepare(id, name)) for name in _forms(game, caster, level)]
                nothing: Entries = [("Nothing of this level is in the book", None)]
                ui.menu(f"Level {level}: {free} free", partial(list, entries or nothing), "small")
        if game.calling(caster).magic == "arcane":
            with ui.flow("book", gap=4):
                ui.label("Book:", "small")
                for name in caster.spell_book:
                    erase = [("Take out of the book", slots.write_in_book(id, name, written=False))]
                    ui.menu(
                        name, partial(list, erase), "small", tip=casting.summary(game, caster, name)
                    )
                ui.menu("Add a spell", partial(_unknown, game, caster), "small")


def _set_ready(who: int, index: int, ready: bool) -> object:
    return slots.mark_spent(who, index, not ready)


def _ask_cast(desk: Desk, caster: Character, name: str) -> None:
    desk.ask(CastForm(desk.game, caster, spell=name))
