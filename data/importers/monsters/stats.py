"""What a text says of a monster, and the bestiary entry that follows from it."""

import re
from typing import Literal

from msgspec import Struct

from data.importers.monsters.attacks import Routine, attack
from rules import hit_dice, words
from rules.hit_dice import HitDice
from rules.model.monster import Monster, Speed

Outlook = Literal["Lawful", "Neutral", "Chaotic", "Any"]

UNNAMED = "Monster"
_ENDS_IN_IE = ("zombie", "pixie", "nixie", "brownie", "genie", "faerie", "kelpie", "valkyrie")


class StatLine(Struct, kw_only=True):
    """A field is None where the text does not state it."""

    name: str | None = None
    count: int | None = None
    number: str | None = None  # dice, where the count is to be rolled
    armour_class: int | None = None
    hit_dice: str | None = None  # without its stars
    hit_points: list[int] | None = None
    morale: int | None = None
    speeds: tuple[Speed, ...] = ()
    routines: tuple[Routine, ...] | None = None  # empty where it is said to have no attack
    stars: int = 0
    hit_point_dice: str | None = None  # where they are not a d8 for each hit die
    save_as: str | None = None
    alignment: Outlook | None = None
    thac0: int | None = None
    xp: int | None = None
    appearing: str | None = None
    in_lair: str | None = None
    treasure: str | None = None
    powers: list[str] = []
    notes: list[str] = []
    doubts: list[str] = []  # met in reading; `remarks` adds what `monster` fills in

    @property
    def movement(self) -> int | None:
        return self.speeds[0].feet if self.speeds else None

    @property
    def damage(self) -> list[str] | None:
        first = self.routines[0] if self.routines else ()
        return [blow.damage for blow in first if blow.damage for _ in range(blow.count)] or None

    @property
    def remarks(self) -> list[str]:
        """All that was assumed, derived or not understood."""
        return self.doubts + self._completed()[1]

    def monster(self) -> Monster:
        return self._completed()[0]

    def _completed(self) -> tuple[Monster, list[str]]:
        remarks: list[str] = []
        dice = self._hit_dice(remarks)
        save_as = f"F{min(dice.dice, 99)}" if dice.dice and dice.plus + dice.dice > 0 else "NM"
        monster = Monster(
            self._name(remarks),
            str(dice),
            routines=self._routines(remarks),
            save_as=self.save_as or save_as,
            hit_points=self.hit_point_dice,
            thac0=None if self.thac0 == dice.thac0 else self.thac0,
            xp=None if self.xp == dice.xp else self.xp,
            tags=("undead",)
            if any(re.match(r"(?i)undead\b", each) for each in self.powers)
            else (),
            appearing=self.appearing or self.number or "",
            in_lair=self.in_lair or "",
            treasure=self.treasure or "",
            powers=" ".join(words.sentence(power) for power in self.powers),
            note=" ".join(words.sentence(note) for note in self.notes),
        )
        assumed = []
        for field, stated, default in (
            ("armour_class", self.armour_class, f"AC {monster.armour_class}"),
            ("speeds", self.speeds or None, f"movement {monster.speeds[0].feet}'"),
            ("morale", self.morale, f"morale {monster.morale}"),
            ("alignment", self.alignment, f"alignment {monster.alignment}"),
        ):
            if stated is None:
                assumed.append(default)
            else:
                monster = monster.but(**{field: stated})
        figures = (
            (self.hit_points or self.hit_point_dice, f"hit points {dice.hit_points}"),
            (self.thac0, f"THAC0 {dice.thac0}"),
            (self.save_as, f"saves as {save_as}"),
            (self.xp, f"{dice.xp:,} XP"),
        )
        if assumed:
            remarks.append(f"Not stated, so assumed: {words.listed(assumed)}.")
        if derived := [figure for stated, figure in figures if stated is None]:
            remarks.append(f"Derived from hit dice: {words.listed(derived)}.")
        return monster, remarks

    def _name(self, remarks: list[str]) -> str:
        if not self.name:
            remarks.append(f"No name is given, so it is called “{UNNAMED}”.")
            return UNNAMED
        name = _singular(self.name) if self.number or (self.count or 1) > 1 else self.name
        return (name[0].upper() + name[1:])[: words.MAX_NAME]

    def _hit_dice(self, remarks: list[str]) -> HitDice:
        if self.hit_dice:
            return hit_dice.parse(self.hit_dice + "*" * self.stars)
        if not self.hit_points:
            remarks.append("No hit dice are given, so 1 is assumed.")
            return HitDice(1)
        guess = max(1, min(999, round(sum(self.hit_points) / len(self.hit_points) / 4.5)))
        remarks.append(f"No hit dice are given; {guess} would suit its hit points.")
        return HitDice(guess)

    def _routines(self, remarks: list[str]) -> tuple[Routine, ...]:
        if self.routines is None:
            remarks.append("No attack is given, so one for 1d6 is assumed.")
            return ((attack("", "1d6"),),)
        routines, said = [], []
        # "1d4 or by weapon" adds nothing to the dice before it.
        vague = {r for r in self.routines[1:] if len(r) == 1 and r[0].weapon and not r[0].damage}
        for routine in (r for r in self.routines if r not in vague or r[0].name != "Weapon"):
            blows = []
            for blow in routine:
                if not blow.damage and (blow.weapon or blow.name == "Attack"):
                    said.append(f"No damage is given for “{blow.name}”, so 1d6 is assumed.")
                    blow = blow.but(damage="1d6")
                elif not blow.damage:
                    said.append(f"No damage is given for “{blow.name}”: it is yours to run.")
                blows.append(blow)
            routines.append(tuple(blows))
        remarks += dict.fromkeys(said)
        return tuple(routines)


def _singular(name: str) -> str:
    """One of them, since a fight numbers each: "Rats, Giant" becomes "Rat, Giant"."""
    head, comma, rest = name.partition(",")
    if head.lower().endswith(("ss", "us", "ops")):
        return name
    guesses = [head[:-3] + "y", head[:-3] + "f", head[:-2] + "an", head[:-1], head[:-2]]
    if head.lower()[:-1].endswith(_ENDS_IN_IE):
        guesses = [head[:-1]]
    elif re.search("(ch|sh|ss|x|us)es$", head):
        guesses = [head[:-2]]
    return next((g for g in guesses if g and words.plural(g) == head), head) + comma + rest
