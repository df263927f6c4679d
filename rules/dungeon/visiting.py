"""The party in the key: going from room to room, and what it carries off."""

from rules import clock, words
from rules.adventure import haul
from rules.engine import Play, action
from rules.library import hoards, rooms
from rules.model.dungeon import PREPARED, Mark, Room
from rules.model.money import Purse
from rules.refusal import Refusal


@action("go to level")
def go_to_level(play: Play, level: int | None) -> str:
    """With None, the key is put away."""
    if level is None:
        play.change_delve(place=None, room=None, told="", table="")
        return "putting the key away"
    dungeon, new = rooms.level(play, level)
    if play.campaign.journey:
        raise Refusal("The party is on a journey. Finish it or break it off first.")
    if play.campaign.delve.place != level:
        rooms.open_key(play, new)
    return f"going to {rooms.level_name(dungeon, new)}"


def _go_in(play: Play, id: int) -> None:
    dungeon, level = rooms.level(play, id)
    play.change_adventure(in_town=False)
    if dungeon.name != PREPARED:
        deep = f"level {level.depth} of " if level != dungeon.levels[0] else ""
        rooms.tell(play, f"The party explores {deep}{{}}.", dungeon, dungeon.name)


def arrive(play: Play, id: int) -> Room:
    room = rooms.known(play, id)
    if play.campaign.delve.room != id:
        go_to_level(room.level).run(play)
        if play.campaign.delve.room is None:
            _go_in(play, room.level)
        play.change_delve(room=id, told="")
        text = f"The party enters room {room.number}{room.title and ', '}{room.title}"
        play.log("exploring", words.sentence(text), audience="referee")
    return rooms.keep(play, _counted(play, room).but(seen=play.clock))


def _counted(play: Play, room: Room) -> Room:
    """With any coins that were written as dice rolled."""
    there = room.contents
    for coin, notation in there.coin_dice.items():
        number = play.roll_secretly("coins", notation, f"How many {coin}?").total
        there = there.but(coins=there.coins + Purse(**{coin: max(0, number)}), coin_dice={})
    play.forget_rolls()
    return room if there is room.contents else room.but(now=there)


@action("enter room")
def enter(play: Play, room: int) -> str:
    return f"entering {arrive(play, room).name}"


@action("read aloud")
def read_aloud(play: Play, room: int | None) -> str:
    """In the player window, until the party moves on. With None it is taken down."""
    text = "" if room is None else rooms.known(play, room).aloud.strip()
    if room is not None and not text:
        raise Refusal("This room has no text to read aloud.")
    play.change_delve(told=text)
    return "showing the players the text" if text else "taking the text down"


@action("mark room")
def mark(play: Play, room: int, mark: Mark, day: int | None) -> str:
    """The DM's correction. With no day, it has not happened."""
    old = rooms.known(play, room)
    if day is not None and not 1 <= day <= clock.day(play.clock):
        first, today = play.calendar.name(1), play.calendar.on(play.clock)
        raise Refusal(f"Give a day of the campaign. It began on {first}, and today is {today}.")
    rooms.keep(play, old.but(**{mark: None if day is None else (day - 1) * clock.DAY}))
    news = f"not {mark}" if day is None else f"{mark} on {play.calendar.name(day)}"
    play.log("ruling", words.sentence(f"{old.name} is marked as {news}"), audience="referee")
    return f"marking {old.name}"


def _take(play: Play, room: Room, coins: Purse, counts: dict[int, int]) -> str:
    """`counts` are by each item's place in the list."""
    there, left, taken = room.contents, [], []
    for index, item in enumerate(there.items):
        if count := min(counts.get(index, 0), item.quantity):
            haul.stow(play, hoards.finished(play, item.but(quantity=count)))
            taken.append(haul.shown(play.campaign.adventure.items[-1]))
        left += [item.but(quantity=item.quantity - count)] if count < item.quantity else []
    if not (coins.worth or taken):
        raise Refusal("There is nothing of that to take.")
    play.change_adventure(coins=play.campaign.adventure.coins + coins)
    now = there.but(coins=there.coins.without(coins), items=tuple(left))
    rooms.keep(play, room.but(now=now, looted=None if now.has_treasure else play.clock))
    if coins.worth:
        play.log("adventure", f"Found: {coins}.", tale="story")
    if taken:
        play.log("adventure", f"Taken from {room.name}: {'; '.join(taken)}.", audience="referee")
    return f"taking treasure from {room.name}"


@action("take treasure")
def take_all(play: Play, room: int) -> str:
    there = (here := arrive(play, room)).contents
    return _take(play, here, there.coins, dict(enumerate(i.quantity for i in there.items)))


@action("take coins")
def take_coins(play: Play, room: int, text: str = "") -> str:
    """All of them, unless some are named."""
    here = arrive(play, room)
    coins = Purse.parse(text) if text.strip() else here.contents.coins
    if not here.contents.coins.holds(coins):
        raise Refusal(f"The room has only {here.contents.coins}.")
    return _take(play, here, coins, {})


@action("take item")
def take_item(play: Play, room: int, index: int, count: int) -> str:
    return _take(play, arrive(play, room), Purse(), {index: max(0, count)})
