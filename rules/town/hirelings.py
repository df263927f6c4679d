"""Our generator of those who answer an advertisement (R8)."""

from rules.characters import entry, names
from rules.creatures import levels, slots
from rules.engine import Play, figures
from rules.magic import first_spells
from rules.model.character import Character, Hireling, Prospect, Terms
from rules.model.terms import ALIGNMENTS
from rules.rulebook import NORMAL_MAN

_KINDS: tuple[Hireling, ...] = (
    *("torchbearer",) * 3, *("porter",) * 3, *("man-at-arms",) * 4, *("adventurer",) * 2,
)  # fmt: skip
_SHARES: dict[Hireling, tuple[int, ...]] = {
    "torchbearer": (0, 0, 5), "porter": (0, 0, 5), "man-at-arms": (0, 10, 20), "adventurer": (50,),
}  # fmt: skip
_GREED = (80, 100, 100, 100, 120, 150)  # per cent of the going rate


def generate(play: Play, location: int, kind: Hireling | None = None) -> Character:
    """The app rolls all of it, whoever rolls the other dice."""
    place = next(each for each in play.campaign.locations if each.id == location)
    with play.behind_the_screen():
        kind = kind or play.at_random("kind", _KINDS, "What kind of hireling?")
        classed = kind == "adventurer"
        callings = [
            key for key, each in play.book.classes.items() for _ in range(each.among_hirelings)
        ]
        calling = play.at_random("class", callings, "What class?") if classed else NORMAL_MAN
        wage = place.rate(kind) * play.at_random("greed", _GREED, "How greedy?") // 100
        asks = Terms(wage, "day", play.at_random("share", _SHARES[kind], "What share?"))
        name = names.name(play, calling)
        if " " not in name and play.at_random("byname", (True, False), "A byname?"):
            name = f"{name} {names.draw(play, 'bynames')}"[:80]
        new = Character(
            id=play.new_id(),
            name=name,
            hp=1,
            calling=calling,
            level=int(classed),
            quirk=names.draw(play, "quirks"),
            prospect=Prospect(location, kind, asks),
        )
        new = new.but(hp_rolls=levels.roll_hit_dice(play, new)[0])
        if play.calling(new).magic == "divine":
            alignment = play.at_random("faith", (*ALIGNMENTS[:2], *ALIGNMENTS), "What faith?")
            new = new.but(soul=names.new_soul(play, calling, alignment))
        play.put(new.but(hp=figures.max_hp(play, new)))
        kits = play.calling(new).hired_with if classed else play.book.outfits.hirelings[kind]
        for key in play.at_random("gear", kits, "What gear?"):
            entry.issue(play, new.id, key)
        first_spells.grant_at_random(play, new.id)
        slots.fill(play, new.id)
    play.forget_rolls()
    return play.character(new.id)
