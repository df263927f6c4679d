"""Finding dungeons, levels and rooms, and who is in them."""

from rules.engine import Game, Play
from rules.library import bestiary
from rules.model.dungeon import Dungeon, Dwellers, Level, Room
from rules.model.fight import Fight
from rules.model.monster import Monster
from rules.model.record import find, put
from rules.refusal import Refusal

UNNAMED = "a dungeon"  # until the DM lets the players have its name


def known(game: Game, id: int) -> Room:
    if (room := find(game.campaign.rooms, id)) is None:
        raise Refusal("That room is no longer in the key.")
    return room


def place(game: Game, level: int | None) -> tuple[Dungeon, Level] | None:
    pairs = ((dungeon, each) for dungeon in game.campaign.dungeons for each in dungeon.levels)
    return next((pair for pair in pairs if pair[1].id == level), None)


def level(game: Game, id: int) -> tuple[Dungeon, Level]:
    if (found := place(game, id)) is None:
        raise Refusal("That level is no longer in the campaign.")
    return found


def dungeon(game: Game, id: int) -> Dungeon:
    if (found := find(game.campaign.dungeons, id)) is None:
        raise Refusal("That dungeon is no longer in the campaign.")
    return found


def level_name(dungeon: Dungeon, level: Level) -> str:
    return f"{level.name} · {dungeon.name}" if len(dungeon.levels) > 1 else dungeon.name


def on(game: Game, level: int) -> list[Room]:
    return [room for room in game.campaign.rooms if room.level == level]


def near(game: Game, here: int) -> list[Room]:
    """All of a level's dungeon, with its own rooms first."""
    others = (each.id for each in level(game, here)[0].levels if each.id != here)
    return [room for id in (here, *others) for room in on(game, id)]


def keep(play: Play, room: Room) -> Room:
    play.change(rooms=put(play.campaign.rooms, room))
    return room


def monster(game: Game, dwellers: Dwellers) -> Monster | None:
    """Those who came with no figures have them once the bestiary has their name."""
    if known := dwellers.figures or game.kind(dwellers.kind):
        return known
    return next(iter(bestiary.exactly(game, dwellers.name)), None)


def fights(game: Game, room: int) -> list[Fight]:
    """Of those who have been met and are still there."""
    return [f for f in game.campaign.fights if f.room == room and not f.routed]


def routed(game: Game, room: int) -> list[Fight]:
    return [f for f in game.campaign.fights if f.room == room and f.routed]


def occupied(game: Game, room: Room) -> bool:
    return bool(room.contents.monsters or fights(game, room.id))


def note_if_cleared(play: Play, id: int | None) -> None:
    """Call when monsters have come or gone. A room that nobody has seen is just empty."""
    if room := find(play.campaign.rooms, id):
        empty = room.seen is not None and not occupied(play, room)
        keep(play, room.but(cleared=play.clock if empty else None))


def open_key(play: Play, level: Level) -> None:
    """Its depth and its table become the ground."""
    play.change_delve(
        place=level.id, room=None, told="", level=level.depth, table=level.table, outdoors=False
    )


def tell(play: Play, said: str, dungeon: Dungeon | None, name: str, detail: str = "") -> None:
    """A line of the story, with a place's name in the gap of `said`."""
    told = said.replace("{}", UNNAMED) if dungeon and not dungeon.known else ""
    id = dungeon.id if dungeon else None
    play.log("exploring", said.replace("{}", name), detail, told=told, tale="story", dungeon=id)
