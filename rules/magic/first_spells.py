"""R3, R4 and R5: what is in a new caster's book."""

from rules import words
from rules.creatures import slots
from rules.engine import Game, Play
from rules.model.character import Character


def choices(game: Game, character: Character) -> list[tuple[str, list[str]]]:
    """For each spell of the first book: what kind it is, and what it can be."""
    calling = game.calling(character)
    match calling.first_spells:
        case None:
            return []
        case "three lists":
            return [
                (kind, list(dict.fromkeys(names))) for kind, names in calling.first_lists.items()
            ]
    return [("first spell", [spell.name for spell in slots.spell_list(game, character, 1)])]


def grant(play: Play, id: int, ask: bool = True) -> None:
    """Without `ask`, the dice also make the choices that are the player's."""
    caster = play.character(id)
    way, options = play.calling(caster).first_spells, choices(play, caster)

    def choose(kind: str, names: list[str], hint: str = "") -> str:
        title = f"{caster.name}'s {kind.removesuffix(' spell')} spell."
        return (
            names[play.pick("first spell", title, names, hint)]
            if ask
            else play.at_random("first spell", names, title)
        )

    book, lists = [], play.calling(caster).first_lists
    if way == "three lists":
        throws = [play.throw(kind.capitalize(), "d6", caster) for kind in lists]
        rolls = play.roll_all("first spells", f"{caster.name}'s first spells.", throws)
        for (kind, names), roll in zip(options, rolls, strict=True):
            play.keep(roll)
            if roll.total < 6:
                book.append(lists[kind][roll.total - 1])
            else:
                book.append(choose(kind, names, "The d6 shows 6, so the player picks."))
    elif way == "chosen":
        book.append(choose(*options[0]))
    elif way == "random":
        book.append(
            play.at_random("first spell", options[0][1], f"{caster.name}'s first spell.", caster)
        )
    play.put(caster.but(spell_book=tuple(book), prepared=()))
    slots.fill(play, id)
    if book and caster.on_roster:
        text = f"{caster.name}'s spell book: {words.listed(book)}."
        play.log("magic", text, play.rolled(), [caster])


def grant_at_random(play: Play, id: int) -> None:
    with play.behind_the_screen():
        grant(play, id, ask=False)
