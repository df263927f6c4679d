"""When the players get to see monsters, and what they are then called."""

import re
from itertools import count

from rules import words
from rules.engine import Play, action
from rules.model.fight import Fight, Foe
from rules.refusal import Refusal


def begin(play: Play) -> None:
    """The heading waits until there is something to see, or it would betray an ambush."""
    if not play.the_fight.begun:
        play.log("heading", "A fight begins")


def unveil(play: Play) -> None:
    """All who have arrived and are not hidden come into view."""
    fight = play.the_fight
    begin(play)
    if any(foe.arriving for foe in fight.foes):
        play.change_fight(foes=tuple(foe.but(arriving=False) for foe in fight.foes))


def follow(play: Play) -> None:
    """A monster that the players are told of has been seen, and so have those who came with it."""
    if not play.new_entries:
        return
    arriving = {foe.id for foe in play.the_fight.foes if foe.arriving}
    if any(e.audience == "public" and arriving.intersection(e.who) for e in play.new_entries):
        unveil(play)


def number(play: Play, fight: Fight) -> None:
    """Those in view take the lowest numbers, so that "Wight 3" does not tell of two more.

    One whom the players have heard named keeps that name.
    """
    entries = (*play.session.entries, *play.new_entries)
    heard = {id for entry in entries if entry.audience == "public" for id in entry.who}
    for kind in dict.fromkeys(group.monster.everyday_name for group in fight.groups):
        numbers = numbered(fight, kind)
        alike = [foe for foe in fight.foes if foe.id in numbers]
        fixed = {numbers[foe.id] for foe in alike if foe.id in heard}
        spare = (number for number in count(1) if number not in fixed)
        alone = sum(not foe.hidden for foe in alike) == 1
        for hidden in (False, True):
            these = [foe for foe in alike if foe.id not in heard and foe.hidden == hidden]
            wanted = [next(spare) for _ in these]
            free = iter(n for n in wanted if n not in {numbers[foe.id] for foe in these})
            for foe in these:
                new = numbers[foe.id] if numbers[foe.id] in wanted else next(free)
                bare = new == 1 and (len(alike) == 1 or (alone and not hidden))
                _rename(play, foe, kind if bare else f"{kind} {new}")


def numbered(fight: Fight, kind: str) -> dict[int, int]:
    """By id, the number of each monster that is called by its kind. "Wight" is the first."""
    pattern = re.compile(rf"{re.escape(kind)}(?: (\d{{1,9}}))?")
    return {f.id: int(match[1] or 1) for f in fight.foes if (match := pattern.fullmatch(f.name))}


def _rename(play: Play, foe: Foe, name: str) -> None:
    if name != foe.name:
        play.put(foe.but(name=name))
        play.log("combat", f"{foe.name} is now called {name}.", who=[foe], audience="referee")


@action("hide monsters")
def hide(play: Play, who: tuple[int, ...], hidden: bool) -> str:
    foes = [play.foe(id) for id in who]
    if not hidden:
        begin(play)
    for foe in foes:
        play.put(foe.but(hidden=hidden, arriving=False))
    number(play, play.the_fight)
    return f"{'hiding' if hidden else 'showing'} {words.counted(len(foes), 'monster')}"


@action("show arrivals")
def show_arrivals(play: Play) -> str:
    if not any(foe.arriving for foe in play.the_fight.foes):
        raise Refusal("The players have seen all that are not hidden.")
    unveil(play)
    return "showing the monsters"
