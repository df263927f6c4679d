"""Bringing a file of an earlier format up to the present one, a step at a time."""

import re
from collections.abc import Callable
from typing import Any

import msgspec

from data import first_format
from data.store import first_journal
from data.store.database import Tables, encode
from data.store.syntax import Unreadable
from rules import dice
from rules.model.dungeon import DEEPEST, PREPARED

# Format 1 named an action by its module and function. These needed more than the function's name.
_ACTIONS = {
    "admission.admit": "import characters", "bestiary.discard": "discard monster",
    "bestiary.keep": "keep monsters", "casting.cast": "cast spell",
    "casting.declare": "declare spell", "creation.abandon": "abandon draft",
    "creation.finish": "finish draft", "creation.start": "roll up", "debts.forgive": "forgive debt",
    "debts.incur": "incur debt", "debts.pay": "pay debt", "edits.jot": "dice line",
    "edits.override": "set figure", "entry.enter": "enter character",
    "favour.check": "check favour", "gear.add": "add item", "gear.drop": "drop item",
    "gear.edit": "edit item", "gear.give": "give item", "gear.use": "use item",
    "harm.save": "saving throw", "haul.add_item": "add find", "haul.hand_over": "hand over find",
    "haul.name_item": "name find", "haul.remove_item": "remove find",
    "haul.set_coins": "set haul coins", "haul.split_item": "split find",
    "ledger.correct": "set alignment", "ledger.reveal": "reveal alignment",
    "locations.keep": "keep location", "locations.remove": "remove location",
    "marching.disband": "clear march", "marching.move": "move in march",
    "marching.suggest": "form up", "marching.swap": "swap in march",
    "morale.check": "monster morale", "morale.waive": "waive monster morale",
    "muster.discard": "discard encounter", "muster.hide": "hide monsters",
    "muster.mark": "mark monster", "muster.pause": "pause fight",
    "muster.prepare": "prepare encounter", "muster.rejoin": "rejoin fight",
    "muster.remove": "leave fight", "muster.resume": "resume fight", "packs.adopt": "adopt pack",
    "promotion.decline": "decline retainer", "routines.choose": "choose weapon",
    "sheet.erase": "delete character", "skills.attempt": "try skill",
    "slots.prepare": "prepare spell", "slots.unprepare": "unprepare spell",
    "tables.attach": "attach table", "tables.discard": "discard table", "tables.keep": "keep table",
    "tables.roll": "roll on table", "treasure.roll": "roll treasure", "turning.turn": "turn undead",
    "wandering.check_now": "wandering check", "wandering.fight": "fight wanderer",
    "wandering.meet_now": "send wanderer",
}  # fmt: skip
# It filed an answer under the question's wording. Those of a fight are known by name from now on.
_QUESTIONS = {
    r".* attacks?\b.*": "to hit", r".* hits\b.*\. Roll the damage\.": "damage",
    r".*\b[Ss]aves against .*": "save", r".* Save against death\.": "death save",
    r".*'s critical wound\.": "wound", r".* is about to take \d.*": "splinter",
    r"Roll the damage\.|How much [A-Z]{3} does .*": "amount",
    r".* takes a class\.": "any class",  # asked no more: R11 now offers fewer
}  # fmt: skip


def _keep_the_order(tables: Tables) -> None:
    """Format 1 had only the order of its keys. Sorted as text, they are an editor's doing."""
    order = {}
    for name in ("characters", "locations", "fights", "monsters", "tables"):
        keys = list(tables.get(name, {}))
        if keys != sorted(keys) and keys != sorted(keys, key=int):
            order[name] = list(map(int, keys))
    tables["format"]["1"]["order"] = order


def _mark_poison(creature: dict[str, Any]) -> None:
    for wound in creature.get("wounds", ()):
        if wound["name"] == "Poison":
            wound["ailment"] = "poison"


def _name_the_action(waiting: dict[str, Any]) -> None:
    *_, module, function = f".{waiting['name']}".split(".")
    waiting["name"] = _ACTIONS.get(f"{module}.{function}", function.replace("_", " "))
    for answer in waiting.get("answers", ()):
        title, *parts = answer.pop("key").split(" | ")
        names = (name for wording, name in _QUESTIONS.items() if re.fullmatch(wording, title[:300]))
        answer.update(name=next(names, title), dice=[p for p in parts if dice.as_dice(p) == p])


def _give_powers(part: object) -> None:
    """To each monster and item, wherever it is: in a fight, a pack or an action that waits."""
    for each in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
        _give_powers(each)
    if isinstance(part, dict):
        for field in ("monsters", "monster"):
            for monster in _records(part.get(field)):
                if "routines" in monster or isinstance(monster.get("hit_dice"), str):
                    first_format.monster(monster)
        for item in (*_records(part.get("items")), *_records(part.get("item"))):
            first_format.item(item)


def _records(held: object) -> list[dict[str, Any]]:
    """One, a list of them, or a table of them by id."""
    if isinstance(held, dict):
        held = [held] if "name" in held else list(held.values())
    return [each for each in held if isinstance(each, dict)] if isinstance(held, list) else []


def _key_the_encounters(tables: Tables) -> None:
    """Each prepared encounter becomes a room. Its monsters wait there just as they were."""
    tables["dungeons"], tables["rooms"] = {}, {}
    fights = [f for f in tables.get("fights", {}).values() if f.get("paused") and f.get("foes")]
    if not (prepared := [fight for fight in fights if not fight.get("round")]):
        return
    head = tables["campaign"]["1"]
    dungeon, level, first = (head["next_id"] + n for n in range(3))
    head["next_id"], delve = first + len(prepared), head.setdefault("delve", {})
    depth, delve["place"] = min(delve.get("level", 1), DEEPEST), level
    ground = {
        "id": level,
        "name": f"Level {depth}",
        "depth": depth,
        "table": delve.get("table", ""),
    }
    tables["dungeons"][str(dungeon)] = {"id": dungeon, "name": PREPARED, "levels": [ground]}
    for id, fight in enumerate(prepared, first):
        fight["room"] = id
        written = [each for group in fight["groups"] if (each := _dwellers(group, fight["foes"]))]
        tables["rooms"][str(id)] = {
            "id": id, "level": level, "number": str(id - first + 1),
            "title": fight.get("name", ""), "written": {"monsters": written}, "now": {},
        }  # fmt: skip


def _dwellers(group: dict[str, Any], foes: list[dict[str, Any]]) -> dict[str, Any] | None:
    monster, hp = group["monster"], [foe["max_hp"] for foe in foes if foe["group"] == group["id"]]
    own = {"name": monster["name"], "count": str(len(hp)), "figures": monster, "hit_points": hp}
    return own if hp else None


def _to_format_2(tables: Tables) -> None:
    _keep_the_order(tables)
    _give_powers(tables)
    tables |= {"homebrew": {"1": {}}, "events": {}, "routes": {}, "reports": {}}
    first_journal.mark(tables)
    for waiting in tables.get("open_action", {}).values():
        _name_the_action(waiting)
    for fight in tables.get("fights", {}).values():
        for place in fight.get("places", ()):
            if "opening_hp" in place:
                place["most_hp"] = place.pop("opening_hp")
        if fight.get("paused") and not fight.get("round"):  # a prepared encounter
            for foe in fight.get("foes", ()):
                foe["arriving"] = not foe.get("hidden")
        for foe in fight.get("foes", ()):
            _mark_poison(foe)
    _key_the_encounters(tables)
    for character in tables.get("characters", {}).values():
        _mark_poison(character)
        # A Normal Man who turned cleric was given no god, and so could never be out of favour.
        soul = character.get("soul")
        if character.get("calling") == "cleric" and soul and not soul.get("faith"):
            soul["faith"], soul["god"] = soul["professed"], soul.get("god") or "A nameless god"


# The first takes format 1 to 2, and so on. Each changes the plain JSON in place.
STEPS: list[Callable[[Tables], None]] = [_to_format_2]


def current() -> int:
    return len(STEPS) + 1


def upgrade(data: bytes, version: int) -> bytes:
    try:
        tables = msgspec.json.decode(data, type=Tables)
        for step in STEPS[version - 1 :]:
            step(tables)
    # A step meets the file before any check of its types.
    except (LookupError, TypeError, ValueError, AttributeError, msgspec.DecodeError) as error:
        cause = f"It is damaged, and cannot be brought up from format {version}: {error!r}."
        raise Unreadable(cause) from error
    tables["format"]["1"]["version"] = current()
    return encode(tables)
