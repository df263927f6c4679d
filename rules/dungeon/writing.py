"""Writing the key: dungeons, levels and rooms."""

from collections.abc import Container
from itertools import islice

from rules import dice, limits, words
from rules.characters import gear
from rules.combat import muster
from rules.combat.muster import Arrival
from rules.dungeon import numbers
from rules.engine import Play, action
from rules.library import bestiary, rooms
from rules.model.dungeon import (
    DEEPEST,
    LONGEST_NUMBER,
    MOST_ROOMS,
    PREPARED,
    Contents,
    Dungeon,
    Dwellers,
    Level,
    Room,
)
from rules.model.monster import Monster
from rules.model.record import put, without
from rules.refusal import Refusal

FULL = f"A level holds at most {MOST_ROOMS:,} rooms."


def dwellers(monster: Monster, count: str = "1", hit_points: tuple[int, ...] = ()) -> Dwellers:
    """One of the bestiary's is kept by its key, so that it follows the DM's changes."""
    own = None if monster.key else monster
    return Dwellers(monster.everyday_name, count, monster.key, own, hit_points)


def rolled_up(play: Play, monster: Monster, count: str) -> Dwellers:
    """With their number and hit points settled. A band's members are rolled when it is met."""
    hit_points = () if monster.members else muster.roll_up(play, Arrival(monster, count))[0]
    return dwellers(monster, str(len(hit_points) or 1), hit_points)


def checked(contents: Contents) -> Contents:
    for each in contents.monsters:
        count = dice.parse(each.count)
        if not 1 <= count.maximum <= muster.MOST_IN_A_GROUP:
            raise Refusal(f"A room has from 1 to {muster.MOST_IN_A_GROUP} monsters of a kind.")
        for hp in each.hit_points:
            limits.hit_points(hp)
    return contents.but(items=tuple(map(gear.checked, contents.items)))


def put_level(play: Play, dungeon: Dungeon, level: Level) -> None:
    levels = put(dungeon.levels, level)
    play.change(dungeons=put(play.campaign.dungeons, dungeon.but(levels=levels)))


def _new_dungeon(play: Play, name: str, depth: int = 1, table: str = "") -> Level:
    id, level = play.new_id(), Level(play.new_id(), f"Level {depth}", depth, table)
    play.change(dungeons=(*play.campaign.dungeons, Dungeon(id, words.name(name), (level,))))
    return level


@action("add dungeon")
def add_dungeon(play: Play, name: str) -> str:
    _new_dungeon(play, name)
    return f"adding {words.name(name)}"


@action("edit dungeon")
def edit_dungeon(play: Play, dungeon: int, name: str, notes: str) -> str:
    new = rooms.dungeon(play, dungeon).but(name=words.name(name), notes=notes)
    play.change(dungeons=put(play.campaign.dungeons, new))
    return f"the change to {new.name}"


@action("add level")
def add_level(play: Play, dungeon: int) -> str:
    whole = rooms.dungeon(play, dungeon)
    depth = min(DEEPEST, max(level.depth for level in whole.levels) + 1)
    put_level(play, whole, Level(play.new_id(), f"Level {depth}", depth))
    return f"adding a level to {whole.name}"


@action("edit level")
def edit_level(play: Play, level: Level) -> str:
    dungeon, old = rooms.level(play, level.id)
    if not 1 <= level.depth <= DEEPEST:
        raise Refusal(f"A dungeon level is from 1 to {DEEPEST}.")
    if level.table:
        play.table(level.table)
    put_level(play, dungeon, level.but(name=words.name(level.name)))
    if play.campaign.delve.place == level.id and (old.depth, old.table) != (
        level.depth,
        level.table,
    ):
        play.change_delve(level=level.depth, table=level.table)
    return f"the change to {level.name}"


def _empty(play: Play, ids: Container[int | None]) -> None:
    """Of those who have been met. A fight that has begun goes on, in no room."""
    fights = (f for f in play.campaign.fights if f.room not in ids or f.started)
    play.change(fights=tuple(f.but(room=None) if f.room in ids else f for f in fights))


def _remove(play: Play, ids: Container[int | None]) -> None:
    _empty(play, ids)
    play.change(rooms=tuple(room for room in play.campaign.rooms if room.id not in ids))
    if play.campaign.delve.room in ids:
        play.change_delve(room=None)


def _remove_levels(play: Play, dungeon: Dungeon, gone: Container[int | None]) -> None:
    _remove(play, {room.id for room in play.campaign.rooms if room.level in gone})
    left, dungeons = tuple(e for e in dungeon.levels if e.id not in gone), play.campaign.dungeons
    kept = put(dungeons, dungeon.but(levels=left)) if left else without(dungeons, dungeon.id)
    play.change(dungeons=kept)
    if play.campaign.delve.place in gone:
        play.change_delve(place=None)


@action("delete level")
def delete_level(play: Play, level: int) -> str:
    dungeon, old = rooms.level(play, level)
    _remove_levels(play, dungeon, {level})
    return f"deleting {rooms.level_name(dungeon, old)}"


@action("delete dungeon")
def delete_dungeon(play: Play, dungeon: int) -> str:
    whole = rooms.dungeon(play, dungeon)
    _remove_levels(play, whole, {level.id for level in whole.levels})
    return f"deleting {whole.name}"


def _blank(play: Play, level: int, count: int) -> list[Room]:
    """Numbered on from the last."""
    rooms.level(play, level)
    if not 1 <= count <= MOST_ROOMS - len(others := rooms.on(play, level)):
        raise Refusal(FULL)
    free = numbers.following(others, rooms.near(play, level))
    return [Room(play.new_id(), level, each) for each in islice(free, count)]


def new_room(play: Play, level: int, title: str, contents: Contents) -> Room:
    title = words.name(title) if title.strip() else ""
    return rooms.keep(play, _blank(play, level, 1)[0].but(title=title, written=checked(contents)))


@action("add rooms")
def add_rooms(play: Play, level: int, count: int = 1) -> str:
    new = _blank(play, level, count)
    play.change(rooms=(*play.campaign.rooms, *new))
    return f"adding {words.counted(count, 'room')}"


def _where_the_party_is(play: Play) -> int:
    """With no key open, there is one for odd encounters, which leaves the ground as it is."""
    delve = play.campaign.delve
    if delve.place is not None:
        return delve.place
    level = next((d.levels[0] for d in play.campaign.dungeons if d.name == PREPARED), None)
    level = level or _new_dungeon(play, PREPARED, min(delve.level, DEEPEST), delve.table)
    play.change_delve(place=level.id)
    return level.id


@action("prepare encounter")
def prepare(play: Play, text: str, name: str = "") -> str:
    """A room of monsters from the bestiary, with their number and hit points rolled."""
    met = [rolled_up(play, monster, count) for count, monster in bestiary.read(play, text)]
    came = words.listed(words.counted(int(each.count), each.name.lower()) for each in met)
    room = new_room(play, _where_the_party_is(play), name, Contents(tuple(met)))
    play.log("exploring", f"Prepared in {room.name}: {came}.", play.rolled(), audience="referee")
    return f"preparing {came}"


@action("prepare room")
def prepare_room(play: Play, title: str, contents: Contents, notes: str = "") -> str:
    room = new_room(play, _where_the_party_is(play), title, contents)
    rooms.keep(play, room.but(notes=notes))
    return f"preparing {room.title or room.name}"


@action("word room")
def word(play: Play, room: int, title: str, aloud: str, notes: str) -> str:
    title = words.name(title) if title.strip() else ""
    new = rooms.keep(play, rooms.known(play, room).but(title=title, aloud=aloud, notes=notes))
    return f"the change to {new.name}"


@action("fill room")
def fill(play: Play, room: int, contents: Contents, as_written: bool = False) -> str:
    """Until play has changed it, a room stands as it is written."""
    old, contents = rooms.known(play, room), checked(contents)
    new = old.but(written=contents) if as_written or old.now is None else old.but(now=contents)
    refill(play, new)
    return f"the change to {old.name}"


def refill(play: Play, room: Room) -> None:
    """Keep it, without the marks that are no longer true."""
    cleared = None if rooms.occupied(play, room) else room.cleared
    rooms.keep(
        play, room.but(cleared=cleared, looted=None if room.contents.has_treasure else room.looted)
    )


@action("renumber room")
def renumber(play: Play, room: int, number: str) -> str:
    old, number = rooms.known(play, room), words.tidy(number).strip(".#")
    if not 1 <= len(number) <= LONGEST_NUMBER:
        raise Refusal(f"A room's number has from 1 to {LONGEST_NUMBER} characters, such as 7a.")
    if (other := numbers.find(rooms.on(play, old.level), number)) and other.id != room:
        raise Refusal(f"This level already has a room {other.number}.")
    changed = {}
    for each in rooms.near(play, old.level):
        notes = numbers.renumbered(each.notes, old.number, number)
        if notes != each.notes and numbers.find(rooms.near(play, each.level), old.number) == old:
            changed[each.id] = each.but(notes=notes)
    where = words.some([each.number for each in changed.values()])
    title = f"The notes of {where} refer to {old.number}."
    if changed and play.choose("links", title, f"Change them to {number}", "Leave them") == 0:
        play.change(rooms=tuple(changed.get(each.id, each) for each in play.campaign.rooms))
    rooms.keep(play, rooms.known(play, room).but(number=number))
    return f"renumbering {old.name}"


def _reorder(play: Play, level: int, ordered: list[Room]) -> None:
    each = iter(ordered)
    play.change(rooms=tuple(next(each) if r.level == level else r for r in play.campaign.rooms))


@action("shift room")
def shift(play: Play, room: int, step: int) -> str:
    """Up or down its level's list."""
    moved = rooms.known(play, room)
    ordered = rooms.on(play, moved.level)
    ordered.insert(max(0, (at := ordered.index(moved)) + step), ordered.pop(at))
    _reorder(play, moved.level, ordered)
    return f"moving {moved.name}"


@action("sort rooms")
def sort(play: Play, level: int) -> str:
    _reorder(play, level, sorted(rooms.on(play, level), key=lambda r: numbers.order(r.number)))
    return "sorting the rooms"


@action("move room")
def move(play: Play, room: int, level: int) -> str:
    """It keeps its number, unless that is taken there."""
    old, others = rooms.known(play, room), without(rooms.on(play, level), room)
    rooms.level(play, level)
    if len(others) >= MOST_ROOMS:
        raise Refusal(FULL)
    number = next(numbers.following(others)) if numbers.find(others, old.number) else old.number
    play.change(rooms=(*without(play.campaign.rooms, room), old.but(level=level, number=number)))
    if play.campaign.delve.room == room:
        play.change_delve(room=None)
    return f"moving {old.name}"


@action("delete room")
def delete(play: Play, room: int) -> str:
    name = rooms.known(play, room).name
    _remove(play, {room})
    return f"deleting {name}"


@action("reset rooms")
def reset(play: Play, ids: tuple[int, ...]) -> str:
    """As they were written, and as if nobody had been there."""
    wanted = set(ids)
    _empty(play, wanted)
    play.change(rooms=tuple(r.as_written if r.id in wanted else r for r in play.campaign.rooms))
    return f"resetting {words.counted(len(wanted), 'room')}"


@action("name dungeon")
def make_known(play: Play, dungeon: int, known: bool) -> str:
    """Whether the players may be told its name."""
    new = rooms.dungeon(play, dungeon).but(known=known)
    play.change(dungeons=put(play.campaign.dungeons, new))
    return f"the change to {new.name}"
