"""Spell books, and the slots that spells are prepared in."""

from collections import Counter

from rules.engine import Game, Play, action, figures
from rules.model.character import Character
from rules.model.creature import Creature, Prepared
from rules.model.magic import Spell
from rules.refusal import Refusal


def per_level(game: Game, character: Character) -> tuple[int, ...]:
    return game.calling(character).slots_at(character.level) if character.level else ()


def caster_level(game: Game, caster: Creature) -> int:
    """R5: some classes cast at a part of their level, rounded up."""
    calling = game.class_of(caster)
    level = max(1, figures.level(game, caster) + min(0, figures.levels_lent(game, caster)))
    return -(-level // (calling.levels_a_caster_level if calling else 1))


def spell_list(game: Game, caster: Creature, level: int | None = None) -> list[Spell]:
    """A monster with no class has a magic-user's."""
    calling = game.class_of(caster)
    listed = game.book.spell_list(calling) if calling else game.book.usual_spells("arcane")
    return [spell for spell in listed if level in (None, spell.level)]


def spell(game: Game, caster: Creature, name: str) -> Spell:
    """The caster's own version where the two lists share a name."""
    if not (named := game.book.spells_by_name.get(name)):
        raise Refusal(f"There is no spell called “{name}”.")
    # A priest who is only a stat line is known by saving as a cleric.
    calling = game.class_of(caster) or figures.saves_as(game, caster)[0]
    magic, own = calling.magic or "arcane", calling.spells or ()
    return max(named, key=lambda each: (each.key in own, each.magic == magic))


def holding(game: Game, caster: Creature, name: str) -> Prepared:
    """A magic-user prepares a reversed spell as such."""
    each = spell(game, caster, name)
    return Prepared(each.name, reversed=name != each.name and each.magic == "arcane")


def form(game: Game, caster: Creature, slot: Prepared) -> str:
    return spell(game, caster, slot.name).reverse if slot.reversed else slot.name


def known(game: Game, character: Character) -> list[Spell]:
    """What can be prepared: a cleric's whole list, or what is in the book."""
    room = per_level(game, character)
    divine = game.calling(character).magic == "divine"
    return [
        each
        for each in spell_list(game, character)
        if each.level <= len(room) and room[each.level - 1]
        if divine or each.name in character.spell_book
    ]


def free(game: Game, character: Character, level: int) -> int:
    room = per_level(game, character)
    filled = sum(spell(game, character, slot.name).level == level for slot in character.prepared)
    return (room[level - 1] if level <= len(room) else 0) - filled


def castable(game: Game, character: Creature) -> list[str]:
    """Each form that can be cast now. A cleric chooses the form on casting."""
    names = []
    for slot in character.prepared:
        if not slot.spent:
            each = spell(game, character, slot.name)
            names.append(each.reverse if slot.reversed else each.name)
            names += [each.reverse] if each.reverse and each.magic == "divine" else []
    return list(dict.fromkeys(names))


def spend(play: Play, id: int, name: str) -> bool:
    """False if no slot holds it."""
    caster = play.creature(id)
    each = spell(play, caster, name)
    for index, slot in enumerate(caster.prepared):
        fits = each.magic == "divine" or slot.reversed == (name != each.name)
        if slot.name == each.name and fits and not slot.spent:
            prepared = (
                *caster.prepared[:index],
                slot.but(spent=True),
                *caster.prepared[index + 1 :],
            )
            play.put(caster.but(prepared=prepared))
            return True
    return False


def draw(play: Play, id: int, magic: str, level: int, count: int) -> None:
    """Spells at random, for a monster."""
    names = [spell.name for spell in play.book.usual_spells(magic) if spell.level == level]
    count = count if names else 0
    with play.behind_the_screen():
        new = [Prepared(play.at_random("spell", names, "Which spell?")) for _ in range(count)]
    play.forget_rolls()
    play.put(play.creature(id).but(prepared=(*play.creature(id).prepared, *new)))


def regain(play: Play, id: int) -> None:
    caster = play.character(id)
    if any(slot.spent for slot in caster.prepared):
        play.put(caster.but(prepared=tuple(slot.but(spent=False) for slot in caster.prepared)))
        play.log("magic", f"{caster.name} regains spells.", who=[caster])


def fill(play: Play, id: int) -> list[str]:
    """Prepare something in every empty slot, so that a new caster can play at once."""
    caster = play.character(id)
    had = len(caster.prepared)
    for level in range(1, len(per_level(play, caster)) + 1):
        choices = [each.name for each in known(play, caster) if each.level == level]
        choices.sort(key=lambda name: (*caster.spell_book, name).index(name))
        for index in range(free(play, caster, level) if choices else 0):
            slot = Prepared(choices[index % len(choices)])
            caster = play.put(caster.but(prepared=(*caster.prepared, slot)))
    return [slot.name for slot in caster.prepared[had:]]


def beyond_the_slots(game: Game, caster: Character) -> list[int]:
    """The places of those prepared spells for which there is no slot."""
    room, extra = Counter(dict(enumerate(per_level(game, caster), 1))), []
    for index, slot in enumerate(caster.prepared):
        room[level := spell(game, caster, slot.name).level] -= 1
        extra += [index] if room[level] < 0 else []
    return extra


def trim(play: Play, id: int) -> list[str]:
    """Returns what is lost."""
    caster = play.character(id)
    extra = beyond_the_slots(play, caster)
    play.put(caster.but(prepared=tuple(s for n, s in enumerate(caster.prepared) if n not in extra)))
    return [form(play, caster, caster.prepared[n]) for n in extra]


@action("prepare spell")
def prepare(play: Play, who: int, name: str, in_place_of: int | None = None) -> str:
    caster = play.character(who)
    each = spell(play, caster, name)
    prepared = [slot for index, slot in enumerate(caster.prepared) if index != in_place_of]
    if each not in known(play, caster):
        play.forbid("unknown spell", f"{caster.name} does not know {each.name}.", caster)
    elif free(play, caster.but(prepared=tuple(prepared)), each.level) <= 0:
        play.forbid("no slot", f"{caster.name} has no free slot of level {each.level}.", caster)
    spent = in_place_of is not None and caster.prepared[in_place_of].spent
    slot = holding(play, caster, name).but(spent=spent)
    prepared.insert(len(prepared) if in_place_of is None else in_place_of, slot)
    play.put(caster.but(prepared=tuple(prepared)))
    play.log("magic", f"{caster.name} prepares {name}.", who=[caster])
    return f"preparing {name}"


@action("unprepare spell")
def unprepare(play: Play, who: int, index: int) -> str:
    caster = play.character(who)
    play.put(caster.but(prepared=(*caster.prepared[:index], *caster.prepared[index + 1 :])))
    return f"emptying {caster.name}'s slot"


@action("mark spent")
def mark_spent(play: Play, who: int, index: int, spent: bool) -> str:
    caster = play.character(who)
    prepared = [s.but(spent=spent) if i == index else s for i, s in enumerate(caster.prepared)]
    play.put(caster.but(prepared=tuple(prepared)))
    news = f"{caster.name}'s {prepared[index].name} is {'spent' if spent else 'ready'}"
    play.log("ruling", f"{news}.", who=[caster], audience="referee")
    return f"marking {prepared[index].name}"


@action("write in book")
def write_in_book(play: Play, who: int, name: str, written: bool = True) -> str:
    caster = play.character(who)
    name = spell(play, caster, name).name
    others = tuple(each for each in caster.spell_book if each != name)
    play.put(caster.but(spell_book=(*others, name) if written else others))
    news = "gains" if written else "loses"
    play.log("magic", f"{caster.name}'s spell book {news} {name}.", who=[caster])
    return f"the change to {caster.name}'s spell book"
