"""Finding monsters by what the DM types, and keeping the DM's own."""

import re
from difflib import get_close_matches
from functools import lru_cache

from rules import dice, words
from rules.engine import Game, Play, action
from rules.library import links, npcs, tables
from rules.model.dungeon import Contents, Room
from rules.model.monster import Monster
from rules.model.record import without
from rules.refusal import Refusal

_COUNTS = {
    "a dozen": "12", "a pair of": "2", "an": "1", "a": "1", "the": "1",
    **{word: str(number) for number, word in enumerate(words.NUMBERS, 1)},
}  # fmt: skip
_DICE = r"\d*d\d+(?:\s*[+-]\s*\d+)?(?:\s*[x×]\s*\d+)?|\d+\s*[-–]\s*\d+|\d+"
_LEADING = re.compile(rf"({_DICE}|(?:{'|'.join(_COUNTS)})(?=\s))(?:\s*[x×](?=\s))?\s*(.*)", re.I)
_TRAILING = re.compile(rf"(.*?)\s+[x×]\s*({_DICE})", re.I)
_NO_COUNT = re.compile(r"\d+(?:(?:st|nd|rd|th)\b|-[a-z]{2})", re.I)
_ENDINGS = (
    ("ies", "y"), ("ves", "f"), ("men", "man"), ("pes", "ps"), ("ae", "a"), ("es", ""), ("i", "us"),
    ("is", "us"), ("s", ""),
)  # fmt: skip


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", name.casefold()))


@lru_cache(maxsize=4096)
def _stems(name: str) -> tuple[str, ...]:
    """Words with their plurals worn off. Both sides of a match are worn down alike."""
    stems = []
    for word in _words(name):
        ending, singular = next((e for e in _ENDINGS if word.endswith(e[0])), ("", ""))
        word = word.removesuffix(ending) + singular
        stems.append(re.sub(r"(?<=..)(ie|y|e|s+e?)$", "", word))
    return tuple(stems)


def _names(monster: Monster) -> tuple[str, ...]:
    return (monster.name, monster.everyday_name, *monster.aliases)


def _kinds(game: Game) -> list[Monster]:
    offered = game.book.offered("monsters", game.bestiary)
    return [*offered.values(), *(each for each in game.book.others.values() if each.members)]


def exactly(game: Game, name: str) -> list[Monster]:
    wanted, monsters = _stems(name), _kinds(game)
    if same := [m for m in monsters if m.name.casefold() == name.strip().casefold()]:
        return same

    def exact(other: str) -> bool:
        return sorted(_stems(other)) == sorted(wanted) or "".join(_stems(other)) == "".join(wanted)

    return [m for m in monsters if any(map(exact, _names(m)))] if wanted else []


def _has_each_word(name: str, typed: str) -> bool:
    """A word half typed can look like a plural ("gobli"), so it is also tried as it stands."""
    return all(
        any(each.startswith(word) for each in _words(name))
        or any(each.startswith(stem) for each in _stems(name))
        for word, stem in zip(_words(typed), _stems(typed), strict=True)
    )


def matches(game: Game, name: str) -> list[Monster]:
    """The monsters that a name means: exact ones if there are any, or else all that contain it."""
    if (exact := exactly(game, name)) or not _words(name):
        return exact
    if classed := npcs.named(game, name):
        return [classed]
    return [
        monster
        for monster in _kinds(game)
        if any(_has_each_word(other, name) for other in _names(monster))
    ]


def split_count(text: str) -> tuple[str, str]:
    """Such as "2d4 wolves", as its dice and its name."""
    text = words.tidy(text)
    if _NO_COUNT.match(text):  # "7th-level", "7-headed"
        return "1", text
    if match := _LEADING.fullmatch(text):
        return _COUNTS.get(match[1].lower(), match[1]), match[2]
    if match := _TRAILING.fullmatch(text):
        return match[2], match[1]
    return "1", text


def which(play: Play, name: str, found: list[Monster]) -> Monster:
    options = [m.name if m.members else f"{m.name}, {m.hit_dice} HD" for m in found]
    return found[play.pick("which monster", f"Which “{name}”?", options)]


def unknown(game: Game, name: str) -> Refusal:
    """For a name that matches no monster."""
    off = (game.bestiary.get(key) for key in game.campaign.homebrew.off.get("monsters", ()))
    for each in filter(None, off):
        if _stems(name) in map(_stems, _names(each)):
            return Refusal(f"{each.everyday_name} is switched off on the Rulebook tab.")
    known = {m.everyday_name.lower(): m.everyday_name for m in game.bestiary.values()}
    near = [known[close] for close in get_close_matches(name.lower(), known, 3, 0.7)]
    hint = f"Did you mean {' or '.join(near)}?" if near else "Try “4 goblins”."
    return Refusal(f"The bestiary has no “{name}”. {hint}")


def wanted(game: Game, text: str) -> list[tuple[str, str, list[Monster]]]:
    """Of "4 goblins and an ogre": each count and name, and the monsters that it may mean."""
    if len(text) > dice.MAX_LENGTH:
        raise Refusal(f"Name the monsters in at most {dice.MAX_LENGTH} characters.")
    whole = exactly(game, split_count(text)[1])
    parts = [text] if whole else re.split(r"\s*(?:[,;&]|\band\b|\s\+\s)\s*", text)
    found = []
    for count, name in (split_count(part) for part in parts if part.strip()):
        if not name:
            raise Refusal(f"Say {count} of what, such as “{count} goblins”.")
        if not (meant := matches(game, name)):
            raise unknown(game, name)
        found.append((count, name, meant))
    if not found:
        raise Refusal("Name some monsters, such as “4 goblins”.")
    return found


def read(play: Play, text: str) -> list[tuple[str, Monster]]:
    """It asks where a name could mean several."""
    return [(count, which(play, name, meant)) for count, name, meant in wanted(play, text)]


@action("keep monsters")
def keep(play: Play, monsters: tuple[Monster, ...]) -> str:
    """Add or change entries. One with no key is new."""
    kept = {monster.key: monster for monster in play.campaign.monsters}
    for monster in monsters:
        id = kept[monster.key].id if monster.key in kept else play.new_id()
        key = monster.key or f"own-{id}"
        kept[key] = monster.but(name=words.name(monster.name), id=id, key=key)
    play.change(monsters=tuple(kept.values()))
    what = words.name(monsters[0].name) if len(monsters) == 1 else f"{len(monsters):,} monsters"
    tables.note_edit(play, f"Bestiary: {what} {'is' if len(monsters) == 1 else 'are'} saved.")
    return f"saving {what}"


def _with_figures(room: Room, gone: Monster) -> Room:
    """A room keeps its own copy of a monster that leaves the bestiary."""

    def kept(contents: Contents) -> Contents:
        own = {"kind": "", "figures": gone.but(key="", id=0)}
        each = (m.but(**own) if m.kind == gone.key else m for m in contents.monsters)
        return contents.but(monsters=tuple(each))

    return room.but(written=kept(room.written), now=room.now and kept(room.now))


@action("discard monster")
def discard(play: Play, key: str) -> str:
    """Delete the DM's own entry, or put a bundled one back as it was."""
    own = next((m for m in play.campaign.monsters if m.key == key), None)
    if own is None:
        raise Refusal("That entry is as the book has it.")
    met = play.campaign.delve.encounter
    if met and met.monster == key and key not in play.book.monsters:
        raise Refusal(f"{own.name} has just wandered in. Fight it or let it pass first.")
    was = play.campaign
    play.change(monsters=without(was.monsters, own.id))
    if key not in play.book.monsters:
        play.change(rooms=tuple(_with_figures(room, own) for room in was.rooms))
        play.rewrite(play.campaign.homebrew.switched("monsters", key, True))
        links.confirm(play, was, links.let_go(play, "monsters", key, own.name), "Delete it")
    return f"{'resetting' if key in play.book.monsters else 'deleting'} {own.name}"
