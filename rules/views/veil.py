"""The campaign with its secrets taken out, for a screen or a page that a player may see.

What is drawn from it cannot show what it lacks. It is only ever looked at: actions run on the
campaign itself. The journal is left whole, and each entry says who may read it.
"""

from rules.engine import conditions
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.fight import Fight, Foe, Group, Place
from rules.model.money import Purse
from rules.model.soul import Soul


def character(who: Character) -> Character:
    soul = who.soul and Soul(who.soul.professed, who.soul.professed, god=who.soul.god)
    return who.but(
        items=tuple(item.seen for item in who.items),
        notes="",
        soul=soul,
        fate=who.fate and who.fate.but(cause=""),  # it may name what nobody saw
        felled_by="",
        wounds=tuple(wound.but(cause="") for wound in who.wounds),
    )


def _foe(foe: Foe) -> Foe:
    plain = tuple(c for c in foe.conditions if conditions.audience(c.name, foe) == "public")
    return foe.but(conditions=plain, marked=False)


def _group(group: Group) -> Group:
    return group.but(monster=group.monster.but(powers="", note="", treasure="", harmed_only_by=()))


def _place(place: Place, unseen: set[int]) -> Place:
    if outset := place.outset:
        place = place.but(outset=outset.but(gear=tuple(item.seen for item in outset.gear)))
    return place.but(target=None, pinned=False) if place.target in unseen else place


def _fight(fight: Fight) -> Fight:
    foes = tuple(_foe(foe) for foe in fight.foes if foe.seen)
    unseen = {foe.id for foe in fight.foes if not foe.seen}
    return fight.but(
        name="",
        foes=foes,
        groups=tuple(_group(g) for g in fight.groups if any(foe.group == g.id for foe in foes)),
        places=tuple(_place(place, unseen) for place in fight.places if place.id not in unseen),
        ambush=fight.ambush if fight.round else None,
        morale_due="",
        reaction="",
    )


def fights(whole: Campaign) -> tuple[Fight, ...]:
    return tuple(_fight(fight) for fight in whole.fights if fight.begun and not fight.paused)


def campaign(whole: Campaign) -> Campaign:
    return whole.but(
        characters=tuple(map(character, whole.characters)),
        fights=fights(whole),
        monsters=(),
        adventure=whole.adventure.but(items=(), overcome=(), coins=Purse()),
        delve=whole.delve.but(encounter=None, table=""),
        house_rules=whole.house_rules.but(wander_every=0),
    )
