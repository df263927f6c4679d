"""Imported characters: correcting them beforehand, and taking them into the campaign."""

from collections import Counter
from collections.abc import Iterable

from rules import limits, words
from rules.characters import entry, names, scores
from rules.creatures import levels, retinue, savings, slots
from rules.engine import Game, Play, action, figures
from rules.model.character import Character, Service
from rules.model.record import Record
from rules.model.soul import Soul
from rules.model.terms import ABILITIES, Ability, Alignment
from rules.progress import steps


class Entrant(Record, frozen=True):
    """The character's ids mean nothing here, so a retainer's employer is given by name."""

    character: Character
    employer: str = ""
    slots_stated: bool = False  # those that are empty stay so
    new_class: str = ""  # to be made for them, from a copy of the one that they have


def with_hit_points(game: Game, character: Character, now: int, most: int) -> Character:
    limits.hit_points(most, now)
    return entry.with_hit_points(game, character, most).but(hp=min(now, most))


def with_class(game: Game, character: Character, calling: str, level: int) -> Character:
    """The hit points stay. XP that does not suit the level becomes the least that does."""
    after = character.but(calling=calling, level=game.book.classes[calling].nearest(level))
    if game.calling(after).magic != game.calling(character).magic:
        after = after.but(spell_book=(), prepared=())
    least = levels.needed_for(game, after, after.level) or 0
    beyond = levels.needed_for(game, after, after.level + 1)
    if after.xp < least or (beyond and after.xp >= beyond and after.level < character.level):
        after = after.but(xp=least)
    return with_hit_points(game, after, character.hp, figures.max_hp(game, character))


def with_score(game: Game, character: Character, ability: Ability, score: int) -> Character:
    scores.check(score)
    new = (score if a == ability else figures.original_score(character, a) for a in ABILITIES)
    most = figures.max_hp(game, character)
    return figures.with_max_hp(game, character.but(scores=tuple(new)), most)


def with_ac(game: Game, character: Character, armour_class: int) -> Character:
    """It is kept as the DM's own figure only where armour and Dexterity give another."""
    plain = character.but(overrides={f: n for f, n in character.overrides.items() if f != "AC"})
    if figures.armour_class(game, plain) == armour_class:
        return plain
    return plain.but(overrides=plain.overrides | {"AC": armour_class})


def with_alignment(character: Character, alignment: Alignment) -> Character:
    god = character.soul.god if character.soul else ""
    return character.but(soul=Soul(alignment, alignment, god=god))


def employers(game: Game, entrants: Iterable[Entrant]) -> dict[str, Character]:
    """By folded name, and by a first name that nobody shares. Of namesakes, the living come
    first, and then those being imported.
    """
    own = [c for c in game.campaign.characters if c.is_pc]
    everyone = [*own, *(each.character for each in entrants if not each.employer)]
    named = {c.name.casefold(): c for c in sorted(everyone, key=lambda c: c.fate is None)}
    firsts = Counter(name.split()[0] for name in named)
    return {name.split()[0]: c for name, c in named.items() if firsts[name.split()[0]] == 1} | named


@action("import characters")
def admit(play: Play, entrants: tuple[Entrant, ...]) -> str:
    """A retainer whose employer is nobody comes in as a PC."""
    numbered = [each.but(character=_numbered(play, each.character)) for each in steps(entrants)]
    known = employers(play, numbered)
    for each in steps(numbered):
        new, service = each.character, None
        if employer := known.get(each.employer.casefold()):
            service = new.service or Service(0, figures.retainer_morale(employer))
            service = service.but(employer=employer.id)
        new = play.put(
            names.with_soul(play, retinue.placed(play, new.but(service=service, savings=())))
        )
        for saved in each.character.savings:
            savings.add(play, new.id, play.location.id, saved.coins, *saved.items)
        if not (new.prepared or each.slots_stated):
            slots.fill(play, new.id)
    came = words.counted(len(entrants), "character")
    play.log(
        "character", f"Imported: {came}.", words.some([e.character.name for e in entrants], 40)
    )
    return f"importing {came}"


def _numbered(play: Play, character: Character) -> Character:
    return character.but(
        id=play.new_id(),
        attended=(),
        items=tuple(item.but(id=play.new_id()) for item in character.items),
        debts=tuple(debt.but(id=play.new_id(), creditor=None) for debt in character.debts),
        wounds=tuple(wound.but(id=play.new_id()) for wound in character.wounds),
    )
