"""The campaign with its secrets taken out, for a screen or a page that a player may see.

What is drawn from it cannot show what it lacks. It is only ever looked at: actions run on the
campaign itself. The journal is left whole, and each entry says who may read it.
"""

from rules.engine import conditions
from rules.model.campaign import Campaign
from rules.model.character import Character, Deposit
from rules.model.creature import Condition, Creature
from rules.model.fight import Fight, Foe, Group, Place
from rules.model.homebrew import Homebrew
from rules.model.money import Purse
from rules.model.road import Day, Journey, Leg, Route
from rules.model.soul import Soul


def _plain(who: Creature) -> tuple[Condition, ...]:
    """How long a potion lasts is a secret."""
    known = (held for held in who.conditions if conditions.audience(held, who) == "public")
    return tuple(held.but(ends=None) if "potion" in held.types else held for held in known)


def _deposit(whole: Deposit) -> Deposit:
    return whole.but(items=tuple(item.seen for item in whole.items))


def character(who: Character) -> Character:
    soul = who.soul and Soul(who.soul.professed, who.soul.professed, god=who.soul.god)
    return who.but(
        items=tuple(item.seen for item in who.items),
        conditions=_plain(who),
        traits=tuple(trait for trait in who.traits if not trait.secret),
        hurt_at=None,
        notes="",
        soul=soul,
        savings=tuple(map(_deposit, who.savings)),
        fate=who.fate.but(cause="") if who.fate and who.fate.unseen else who.fate,
        felled_by="",
        wounds=tuple(wound.but(cause="") for wound in who.wounds),
    )


def _foe(foe: Foe) -> Foe:
    fate = foe.fate and foe.fate.but(rises=None)
    return foe.but(
        conditions=_plain(foe),
        marked=False,
        items=(),
        prepared=(),
        used=(),
        hurt_at=None,
        fate=fate,
    )


def _group(group: Group) -> Group:
    bare = group.monster.but(powers="", note="", treasure="", harmed_only_by=(), traits=())
    return group.but(monster=bare.but(name=bare.everyday_name) if bare.calling else bare)


def _place(place: Place, foes: set[int], unseen: set[int]) -> Place:
    place = place.but(declared=None) if place.id in foes else place
    if outset := place.outset:
        plain = tuple(held for held in outset.conditions if not held.secret)
        gear = tuple(item.seen for item in outset.gear)
        place = place.but(outset=outset.but(gear=gear, conditions=plain))
    return place.but(target=None, pinned=False) if place.target in unseen else place


def _fight(fight: Fight) -> Fight:
    foes = tuple(_foe(foe) for foe in fight.foes if foe.seen)
    ids = {foe.id for foe in foes}
    unseen = {foe.id for foe in fight.foes if not foe.seen}
    return fight.but(
        name="",
        room=None,
        foes=foes,
        groups=tuple(_group(g) for g in fight.groups if any(foe.group == g.id for foe in foes)),
        places=tuple(
            _place(place, ids, unseen) for place in fight.places if place.id not in unseen
        ),
        ambush=fight.ambush if fight.round else None,
        morale_due="",
        reaction="",
        known={},
        reminders=(),
    )


def fights(whole: Campaign) -> tuple[Fight, ...]:
    return tuple(_fight(fight) for fight in whole.fights if fight.begun and not fight.paused)


def homebrew(whole: Homebrew) -> Homebrew:
    public = {key: rule for key, rule in whole.rules.items() if rule.public}
    return whole.but(rules=public, magic_items={})


def _journey(whole: Journey) -> Journey:
    """How far they have come would tell them if they were lost."""
    route = Route(0, None, None, (Leg("", 1),))
    today = whole.today and Day(whole.today.doing, 0)
    return whole.but(route=route, done=0, today=today, astray=False)


# By id, each character as last seen, and veiled: an action changes few of hundreds.
_veiled: dict[int, tuple[Character, Character]] = {}


def _remembered(who: Character) -> Character:
    if (known := _veiled.get(who.id)) is None or known[0] is not who:
        known = _veiled[who.id] = who, character(who)
    return known[1]


def campaign(whole: Campaign) -> Campaign:
    return whole.but(
        characters=tuple(map(_remembered, whole.characters)),
        fights=fights(whole),
        monsters=(),
        homebrew=homebrew(whole.homebrew),
        adventure=whole.adventure.but(items=(), overcome=(), coins=Purse()),
        delve=whole.delve.but(encounter=None, table="", terrain="", place=None, room=None),
        fund=_deposit(whole.fund),
        events=tuple(event for event in whole.events if not event.secret),
        routes=(),
        journey=whole.journey and _journey(whole.journey),
        dungeons=(),
        rooms=(),
        locations=tuple(each.but(notes="", people=(), rumours=()) for each in whole.locations),
        house_rules=whole.house_rules.but(wander_every=0),
    )
