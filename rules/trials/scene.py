"""What is to be tried: the party as it stands, and the monsters, cut loose from the campaign."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NoReturn

from rules import dice, words
from rules.combat import initiative, muster, order, sighting
from rules.combat.muster import MOST_IN_A_GROUP, Arrival
from rules.engine import Action, Game, Play, conditions, figures
from rules.explore import wandering
from rules.library import bestiary, rooms
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.fight import MELEE, Fight, Place, by_group
from rules.model.monster import Monster
from rules.model.record import Record
from rules.model.terms import Side
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.trials.plan import Plan, Surprise

Subject = tuple[Any, ...]  # a word for what is tried, and whatever says which
MOST_MONSTERS = 2 * MOST_IN_A_GROUP
_MOST_PARTIES = 5
_SURPRISED: dict[Side | None, Surprise] = {None: "nobody", "party": "monsters", "monsters": "party"}


class Band(Record, frozen=True):
    """Monsters of one kind, whose number the DM may change."""

    monster: Monster
    count: str  # a number or dice
    hit_points: tuple[int, ...] = ()
    there: tuple[int, ...] = ()  # those who are in the fight already, wounds and all

    @property
    def shown(self) -> str:
        name = self.monster.everyday_name.lower()
        if self.monster.members:
            return name if self.count == "1" else f"{self.count} × {name}"
        return f"{dice.short(self.count)} {name if self.count == '1' else words.plural(name)}"

    def numbering(self, text: str) -> "Band":
        """0 leaves them out."""
        thrown = dice.parse(text)
        if thrown.sides and self.there:
            raise Refusal("These have been counted already. Give a number, and not dice.")
        if self.monster.members and (thrown.sides or not 0 <= thrown.maximum <= _MOST_PARTIES):
            raise Refusal(f"That is a whole party. There can be from 0 to {_MOST_PARTIES} of them.")
        if thrown.maximum < 0 or thrown.maximum > MOST_IN_A_GROUP:
            raise Refusal(f"There can be from 0 to {MOST_IN_A_GROUP} of a kind.")
        return self.but(count=thrown.text if thrown.sides else str(thrown.maximum))


class Scene(Record, frozen=True):
    title: str
    campaign: Campaign  # with one fight, which has the party in it
    bands: tuple[Band, ...]
    surprised: Surprise = "rolled"
    missing: tuple[str, ...] = ()  # monsters that have no figures

    @property
    def fight(self) -> Fight:
        return self.campaign.fights[0]

    @property
    def party(self) -> list[Character]:
        there = {place.id for place in self.fight.places}
        return [c for c in self.campaign.characters if c.id in there and not c.fate]

    @property
    def foes(self) -> str:
        return words.listed(band.shown for band in self.bands if band.count != "0") or "no monsters"

    def suit(self, plan: Plan) -> Plan:
        """With what the scene itself says."""
        return plan.but(
            rested=False,
            surprised=self.surprised,
            ground="ranks" if self.fight.formation else "open",
        )

    def same_rules(self, other: "Scene") -> bool:
        own, theirs = self.campaign, other.campaign
        return (own.house_rules, own.homebrew) == (theirs.house_rules, theirs.homebrew)

    def like(self, other: "Scene") -> bool:
        """But for the time that has passed."""

        def gist(scene: Scene) -> object:
            fight, campaign = scene.fight.but(id=0), scene.campaign
            return scene.bands, scene.surprised, fight, campaign.characters, campaign.tables

        return self.same_rules(other) and gist(self) == gist(other)

    @property
    def most(self) -> int:
        return sum(dice.parse(band.count).maximum for band in self.bands)

    def against(self, bands: tuple[Band, ...]) -> "Scene":
        if (changed := self.but(bands=bands)).most > MOST_MONSTERS:
            raise Refusal(f"A trial takes at most {MOST_MONSTERS} monsters.")
        return changed

    def rested(self, book: Rulebook) -> "Scene":
        game, party = Game(self.campaign, book), {each.id for each in self.party}
        everyone = (_rested(game, c) if c.id in party else c for c in self.campaign.characters)
        return self.but(campaign=self.campaign.but(characters=tuple(everyone)))

    def opening(self, plan: Plan) -> Iterator[Action]:
        spare = tuple(
            id for band in self.bands if band.there for id in band.there[int(band.count) :]
        )
        if spare:
            yield muster.remove(spare)
        if arrivals := tuple(each for band in self.bands for each in _arrivals(band)):
            yield muster.add_arrivals(arrivals)
        if self.fight.system != (system := self.campaign.house_rules.initiative):
            yield initiative.switch_system(system)
        if self.fight.round:
            yield from [sighting.show_arrivals()] if arrivals else ()
        elif plan.surprised == "rolled":
            yield initiative.roll_surprise()
        elif plan.surprised != "nobody":
            yield initiative.set_surprised(plan.surprised)


def _as_met(monster: Monster, count: str, hit_points: tuple[int, ...] = ()) -> Band:
    """At the table an NPC party comes once, whatever its number."""
    return Band(monster, "1" if monster.members else count, hit_points)


def _arrivals(band: Band) -> list[Arrival]:
    if band.monster.members:
        return [Arrival(band.monster)] * dice.parse(band.count).maximum
    count = str(max(0, int(band.count) - len(band.there))) if band.there else band.count
    return [] if count == "0" else [Arrival(band.monster, count, band.hit_points)]


def _rested(game: Game, who: Character) -> Character:
    spells = tuple(slot.but(spent=False) for slot in who.prepared)
    tired = ("weary", "exhausted")
    lasting = tuple(held for held in who.conditions if held.ends is None and held.name not in tired)
    return who.but(hp=figures.max_hp(game, who), prepared=spells, conditions=lasting)


def _no_dice(sides: int) -> NoReturn:
    raise AssertionError("Setting a scene rolls no dice")


def _fresh(game: Game, waiting: Sequence[Fight] = ()) -> Fight:
    """A fight that has not begun, with any who wait in those."""
    halves = tuple(fight for fight in order.other_halves(game) if fight not in waiting)
    play = Play(game.campaign.but(fights=halves), game.book, _no_dice)
    foes = tuple(foe for each in waiting for foe in each.foes if not foe.fate)
    groups = tuple(group for each in waiting for group in each.groups)
    friends = {p.id for each in waiting for p in each.places if p.side == "party"}
    places = [Place(foe.id, "party" if foe.id in friends else "monsters") for foe in foes]
    fight = muster.new_fight(play)
    ranks = order.marching_ranks(play.fighting)
    places += [Place.of(c, ranks[c.id]) for c in play.fighting]
    return fight.but(groups=groups, foes=foes, places=tuple(places))


def _scene(game: Game, title: str, fight: Fight, bands: Iterable[Band] = ()) -> Scene:
    """Only what a fight can touch is kept, since each worker is sent a copy."""
    whole, there = game.campaign, {place.id: place for place in fight.places}
    listed = {c.id: n for n, c in enumerate(game.roster)}
    party = sorted(
        (c for c in whole.characters if c.id in there), key=lambda c: listed.get(c.id, 0)
    )
    if not any(map(conditions.able, party)):
        raise Refusal("Nobody in tonight's party can fight.")
    masters = {c.service.employer for c in party if c.service} - there.keys()
    absent = [c.but(present=False) for c in whole.characters if c.id in masters]
    system = fight.next_system or fight.system
    fight = fight.but(
        foes=tuple(foe.but(hidden=False, arriving=False) for foe in fight.foes),
        next_system=None,
        ambush=fight.ambush if fight.round else None,
        distance=MELEE,
        left=(),
        room=None,
        paused=False,
    )
    campaign = Campaign(
        whole.name,
        whole.next_id + 1,
        whole.clock,
        house_rules=whole.house_rules.but(initiative=system),
        delve=whole.delve.but(encounter=None, place=None, room=None, told=""),
        characters=tuple(c.but(account=(), notes="") for c in (*party, *absent)),
        fights=(fight,),
        monsters=whole.monsters,
        tables=whole.tables,
        homebrew=whole.homebrew,
    )
    hostile = (f for f in fight.foes if f.standing and there[f.id].side == "monsters")
    kinds = {group.id: group.monster for group in fight.groups}
    present = (
        Band(kinds[foes[0].group], str(len(foes)), there=tuple(foe.id for foe in foes))
        for foes in by_group(hostile)
    )
    return Scene(title, campaign, ()).against((*present, *bands))


def of_fight(game: Game) -> Scene:
    """With none under way, the monsters are the DM's to name."""
    if (fight := game.fight) is None:
        return _scene(game, "A fight of your choosing", _fresh(game))
    title = f"The fight, from round {fight.round}" if fight.round else "The fight to come"
    settled = fight.round or fight.ambush or fight.reaction
    return _scene(game, title, fight).but(
        surprised=_SURPRISED[fight.ambush] if settled else "rolled"
    )


def of_room(game: Game, id: int) -> Scene:
    room, waiting = rooms.known(game, id), rooms.fights(game, id)
    found = [(each, rooms.monster(game, each)) for each in room.contents.monsters]
    bands = [_as_met(monster, each.count, each.hit_points) for each, monster in found if monster]
    missing = tuple(each.name for each, monster in found if monster is None)
    if not (found or waiting):
        raise Refusal("There are no monsters in this room.")
    if not (bands or waiting):
        raise Refusal(
            f"The bestiary has no “{missing[0]}”. Edit the room, and give it a stat line."
        )
    fight = game.fight if game.fight and game.fight in waiting else _fresh(game, waiting)
    return _scene(game, words.sentence(room.name)[:-1], fight, bands).but(missing=missing)


def of_encounter(game: Game) -> Scene:
    met = game.campaign.delve.encounter
    if met is None or (monster := wandering.kind_met(game, met)) is None:
        raise Refusal("No wandering monster from the bestiary has been met.")
    ambush = initiative.ambusher(met.party_surprised, met.monsters_surprised)
    scene = _scene(game, "The wanderers", _fresh(game), [_as_met(monster, str(met.count))])
    return scene.but(surprised=_SURPRISED[ambush])


def of_monster(game: Game, monster: Monster, count: str) -> Scene:
    return _scene(game, "From the bestiary", _fresh(game), [Band(monster, "1").numbering(count)])


_SUBJECTS: dict[str, Callable[..., Scene]] = {
    "fight": of_fight, "room": of_room, "encounter": of_encounter, "monster": of_monster,
}  # fmt: skip


def of(game: Game, subject: Subject) -> Scene:
    kind, *which = subject
    return _SUBJECTS[kind](game, *which)


def named(game: Game, text: str) -> Iterator[Band]:
    """Such as "2d4 wolves and an ogre"."""
    for count, name, found in bestiary.wanted(game, text):
        if len(found) > 1:
            raise Refusal(f"Which “{name}”? There are {words.some([m.name for m in found])}.")
        yield Band(found[0], "1").numbering(count)
