"""Reads a monster from Foundry's Basic/Expert system."""

import re

from data.importers.monsters.attacks import Routine, attack, one_at_a_time
from data.importers.monsters.finishing import finish
from data.importers.monsters.stat_values import read_value
from data.importers.monsters.stats import StatLine
from data.importers.reading import foundry, text
from data.importers.reading.foundry import Document
from data.importers.reading.remarks import Remarks
from rules.dice import as_dice
from rules.model.monster import Attack
from rules.model.terms import Peril
from rules.rulebook import Rulebook

_FIELDS = {
    "hd": "hp.hd",
    "thac0": "thac0.value",
    "morale": "details.morale",
    "alignment": "details.alignment",
    "xp": "details.xp",
}
_PERILS: dict[str, Peril] = {
    "death": "poison", "wand": "wands", "paralysis": "paralysis", "breath": "breath",
    "spell": "spells",
}  # fmt: skip


def read_monster(actor: Document, book: Rulebook) -> StatLine:
    system, line = actor.system, StatLine(name=actor["name"].text or None)
    for kind, path in _FIELDS.items():
        value = system[path].text
        # A morale of 0 is a field that nobody filled in.
        if value and (kind, value) != ("morale", "0"):
            read_value(line, kind, value)
    line.armour_class = _armour_class(system, line.doubts)
    base = system["movement.base"].number
    written = system["details.movement"].text or system["movement.value"].text
    if re.match(r"\d", written) or base is not None:
        speed = written if re.match(r"\d", written) else f"{base}' {written}"
        read_value(line, "move", speed)
    line.stars = line.stars or max(0, min(6, system["details.specialAbilities"].number or 0))
    line.appearing = as_dice(system["details.appearing.d"].text)
    line.in_lair = as_dice(system["details.appearing.w"].text)
    _read_treasure(line, system["details.treasure"])
    _read_saves(line, system["saves"], book)
    line.notes += filter(None, [system["details.biography"].prose])
    weapons = []
    for item in actor["items"].parts:
        if item["type"].text == "weapon":
            weapons.append(item)
        elif name := item["name"].text:
            about = item.system["description"].prose if item["type"].text == "ability" else ""
            line.powers.append(f"{name}: {about}" if about else name)
    line.routines = _routines(weapons, line.doubts) or None
    return finish(line, {}, book)


def _armour_class(system: Document, doubts: Remarks) -> int | None:
    own, reason = foundry.armour_class(system)
    if reason:
        doubts.guess("armour_class", reason)
    return own if own is None else own - foundry.armour_bonus(system)


def _read_treasure(line: StatLine, treasure: Document) -> None:
    named = treasure["type"].text or treasure["table"].prose
    line.treasure = re.sub(r"^(?:treasure )?type ", "", named, flags=re.I) or None
    if not named and treasure["table"].text:
        line.doubts.append("Its treasure is a link within Foundry, so is left out.")


def _read_saves(line: StatLine, saves: Document, book: Rulebook) -> None:
    """Foundry keeps the five numbers; the app keeps the class and level that give them."""
    numbers = tuple(saves[f"{name}.value"].number for name in _PERILS)
    for key in ("fighter", "normal man", "cleric", "dwarf", "elf", "magic-user", "thief"):
        for band in book.classes[key].bands:
            if band.saves == numbers:
                line.save_as = "NM" if key == "normal man" else f"{key[0].upper()}{band.level}"
                return
    if any(numbers):
        shown = " ".join(str(number or "–") for number in numbers)
        line.doubts.guess("save_as", f"The saves {shown} are those of no class, so are not used.")


def _routines(weapons: list[Document], doubts: Remarks) -> tuple[Routine, ...]:
    """Attacks of one colour are made together. Those of none are alternatives."""
    routines: dict[str, list[Attack]] = {}
    for number, weapon in enumerate(weapons):
        pattern = weapon.system["pattern"].text
        key = str(number) if pattern in ("", "transparent") else pattern
        routines.setdefault(key, []).append(_attack(weapon, doubts))
    return one_at_a_time(map(tuple, routines.values()), doubts)


def _attack(weapon: Document, doubts: Remarks) -> Attack:
    system, name = weapon.system, weapon["name"].text
    written = system["damage"].text
    damage = "" if written == "0" else as_dice(written) or ""
    if not damage and written != "0" and not text.is_blank(written):
        doubts.guess("routines", f"The damage {text.quoted(written)} is not understood.")
    blow = attack(name, damage, system["counter.max"].number or 1, system["description"].prose)
    if blow.save == "breath" and not damage:
        reason = f"{text.quoted(name)} is taken to do damage equal to its hit points."
        doubts.guess("routines", reason)
        blow = blow.but(damage="hp")
    elif (peril := _PERILS.get(system["save"].text)) and not blow.save:
        doubts.guess("routines", f"{text.quoted(name)} calls for a save against {peril}.")
        blow = blow.but(note=f"Save against {peril}. {blow.note}".strip())
    if bonus := system["bonus"].number:
        reason = f"The bonus of {bonus:+} on {text.quoted(name)} is only kept as a note."
        doubts.guess("routines", reason)
        blow = blow.but(note=f"{bonus:+} to hit. {blow.note}".strip())
    return blow.but(missile=blow.missile or (system["missile"].flag and not system["melee"].flag))
