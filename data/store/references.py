"""What the types cannot check: that everything a campaign refers to is there."""

from collections import Counter
from collections.abc import Iterator

from rules.engine import Game
from rules.homebrew import soundness
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.fight import Fight
from rules.model.homebrew import Homebrew
from rules.model.record import find
from rules.rulebook import Rulebook

MOST = 1_000_000  # of a level or a modifier; far larger ones overflow a box on the screen


def faults(campaign: Campaign, book: Rulebook) -> Iterator[str]:
    """Each names its place."""
    game = Game(campaign, book)
    yield from _homebrew(game)
    book, people = game.book, {character.id for character in campaign.characters}
    everyone = campaign.everyone
    held = [c for room in campaign.rooms for c in (room.written, room.now) if c and c.items]
    items = (
        *campaign.adventure.items,
        *campaign.fund.items,
        *(i for c in campaign.characters for deposit in c.savings for i in deposit.items),
        *(i for c in held for i in c.items),
        *(item for each in everyone for item in each.items),
    )
    named = {slot.name for each in everyone for slot in each.prepared}
    named.update(name for item in items for name in item.spells)
    casters = named or any(character.spell_book for character in campaign.characters)
    spells = {spell.name for spell in book.spells} if casters else set()
    for character in campaign.characters:
        for fault in _character(game, character, people, spells):
            yield f"table characters, document {character.id}: {fault}"
    for name in named - spells - {spell.reverse for spell in (book.spells if casters else ())}:
        yield f"a monster or an item has a spell, “{name}”, that there is not"
    for fight in campaign.fights:
        for fault in _fight(fight, people):
            yield f"table fights, document {fight.id}: {fault}"
    for location in campaign.locations:
        if any(abs(modifier) > MOST for modifier in location.standing.values()):
            yield f"table locations, document {location.id}: a standing is out of range"
    yield from _keys(game)
    for fault in _head(game, people):
        yield f"table campaign, document 1: {fault}"
    for number, session in enumerate(campaign.sessions, campaign.first_session):
        if session.id != number:
            yield f"table sessions, document {session.id}: session {number} should come here"
    for table in campaign.tables:
        for row in table.rows:
            for effect in row.effects:
                if effect.kind == "table" and effect.what not in game.table_keys:
                    yield f"table tables, document {table.id}: there is no table “{effect.what}”"


def _keys(game: Game) -> Iterator[str]:
    campaign = game.campaign
    levels = {level.id for dungeon in campaign.dungeons for level in dungeon.levels}
    for dungeon in campaign.dungeons:
        for key in (level.table for level in dungeon.levels):
            if key and key not in game.table_keys:
                yield f"table dungeons, document {dungeon.id}: there is no table “{key}”"
    for room in campaign.rooms:
        if room.level not in levels:
            yield f"table rooms, document {room.id}: the level, {room.level}, is nowhere"
    rooms = {None, *(room.id for room in campaign.rooms)}
    for fight in campaign.fights:
        if fight.room not in rooms:
            yield f"table fights, document {fight.id}: the room, {fight.room}, is nowhere"
    if campaign.delve.room not in rooms or campaign.delve.place not in {None, *levels}:
        yield "table campaign, document 1: the party's level or room is nowhere"


def _homebrew(game: Game) -> Iterator[str]:
    if game.campaign.homebrew != Homebrew() and (fault := soundness.fault(game)):
        yield f"table homebrew, document 1: {fault}"


def _character(game: Game, who: Character, people: set[int], spells: set[str]) -> Iterator[str]:
    if who.calling not in game.book.classes:
        yield f"there is no class called “{who.calling}”"
    elif who.level not in game.calling(who).levels:
        yield f"the class has no level {who.level}"
    if who.service and who.service.employer not in people - {who.id}:
        yield f"the employer, {who.service.employer}, is nobody"
    for debt in who.debts:
        if debt.creditor is not None and debt.creditor not in people:
            yield f"the creditor, {debt.creditor}, is nobody"
    for name in (*who.spell_book, *(slot.name for slot in who.prepared)):
        if name not in spells:
            yield f"there is no spell called “{name}”"
    if who.draft and not (who.soul and (who.hp_rolls or not who.draft.class_chosen)):
        yield "someone who is being rolled up needs a soul and, with a class, hp_rolls"
    if who.prospect and not find(game.campaign.locations, who.prospect.location):
        yield f"the location, {who.prospect.location}, is nowhere"
    for deposit in who.savings:
        if not find(game.campaign.locations, deposit.place):
            yield f"the location, {deposit.place}, is nowhere"
    if who.prospect and who.prospect.kind not in game.book.hirelings:
        yield f"there is no kind of hireling called “{who.prospect.kind}”"


def _fight(fight: Fight, people: set[int]) -> Iterator[str]:
    groups, foes = {group.id for group in fight.groups}, {foe.id for foe in fight.foes}
    for foe in fight.foes:
        if foe.group not in groups:
            yield f"{foe.name}'s group, {foe.group}, is not in the fight"
    for place in fight.places:
        if place.id not in foes and place.id not in people:
            yield f"the combatant {place.id} is nobody"
        if place.target is not None and place.target not in foes and place.target not in people:
            yield f"the target of combatant {place.id}, {place.target}, is nobody"


def _head(game: Game, people: set[int]) -> Iterator[str]:
    campaign, rules = game.campaign, game.rules
    for place in (campaign.location, campaign.fund.place):
        if place is not None and not find(campaign.locations, place):
            yield f"the location, {place}, is nowhere"
    for id in (*campaign.adventure.members, *(light.bearer for light in campaign.delve.lights)):
        if id not in people:
            yield f"the character {id} is nobody"
    wild = (key for each in campaign.homebrew.terrains.values() for key in (each.table, each.game))
    for key in (*rules.stand_ins.values(), *rules.creation_tables, campaign.delve.table, *wild):
        if key and key not in game.table_keys:
            yield f"there is no table “{key}”"
    if campaign.delve.level > MOST:
        yield "the dungeon level is out of range"
    if any(abs(bonus.modifier) > MOST for bonus in campaign.adventure.plan.bonuses.values()):
        yield "a bonus's modifier is out of range"
    if sum(not fight.paused for fight in campaign.fights) > 1:
        yield "two fights are under way at once"
    fights = campaign.fights
    things = (
        *campaign.characters, *campaign.locations, *campaign.monsters, *campaign.tables, *fights,
        *campaign.dungeons, *(level for each in campaign.dungeons for level in each.levels),
        *campaign.rooms, *campaign.events, *campaign.routes,
        *(foe for fight in fights for foe in fight.foes),
        *(group for fight in fights for group in fight.groups),
        *(item for character in campaign.characters for item in character.items),
    )  # fmt: skip
    ids = Counter(thing.id for thing in things)  # type: ignore[attr-defined]
    if max(ids) >= campaign.next_id:
        yield f"next_id should be above {max(ids)}, the highest id in use"
    for id, count in ids.items():
        if count > 1:
            yield f"the id {id} is used twice"
