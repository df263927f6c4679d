"""Makes a whole character from what is written, and says what had to be filled in."""

import re
from typing import cast

from data.importers.reading import text
from data.importers.roster import belongings
from data.importers.roster.belongings import PriceList
from data.importers.roster.roster_fields import (
    SPENT,
    ImportedCharacter,
    Written,
    read_calling,
    read_level,
    read_purse,
    read_savings,
    read_soul,
)
from data.importers.roster.service import read_service
from rules import words
from rules.engine import Game, figures
from rules.engine.book import CampaignBook
from rules.limits import MOST_HP
from rules.model.campaign import Campaign
from rules.model.character import Character, Scores
from rules.model.creature import Fate, FateKind, Prepared
from rules.model.homebrew import Homebrew
from rules.model.terms import ABILITIES
from rules.rulebook import Rulebook

_FATES: tuple[FateKind, ...] = ("dead", "captured", "retired", "dismissed", "fled")


class CharacterReader:
    def __init__(self, book: Rulebook) -> None:
        self.book, self.prices = book, PriceList(book)
        own = book.own if isinstance(book, CampaignBook) else Homebrew()
        self._game = Game(Campaign("", homebrew=own), book)  # no setting bears on hit points or AC
        self._spells = {
            re.sub(r"\W", "", name.lower()): (spell.name, name != spell.name)
            for spell in book.spells
            for name in filter(None, (spell.reverse, spell.name))
        }

    def read(self, written: Written) -> ImportedCharacter:
        calling = read_calling(written, self.book)
        level, xp = read_level(written, self.book, calling)
        details, service = written.details, read_service(written)
        character = Character(
            id=0,
            name=_name(written),
            hp=1,
            calling=calling,
            level=level,
            xp=xp,
            scores=_scores(written),
            player=text.squeezed(written.fields.get("player", "")),
            items=belongings.read_items(written, self.prices),
            purse=read_purse(written),
            savings=read_savings(written),
            languages=tuple(belongings.listed(written.fields.get("languages", ""))),
            occupation=written.fields.get("occupation", ""),
            quirk=written.fields.get("quirk", ""),
            soul=None
            if "employer" in written.fields and not written.get("alignment")
            else read_soul(written),
            service=service,
            wounds=tuple(wound.but(id=0) for wound in details.wounds),
            debts=tuple(debt.but(id=0, creditor=None) for debt in details.debts),
            overrides=details.overrides,
            traits=details.traits,
        )
        for step in (_with_status, self._with_hit_points, self._with_ac, self._with_spells):
            character = step(written, character)
        notes = "\n".join(filter(None, [written.fields.get("notes", ""), *written.notes]))
        for value in written.fields.values():
            written.remarks.use(value, written.unread)
        return ImportedCharacter(
            character=character.but(notes=notes),
            employer=text.squeezed(written.fields.get("employer", "")) if service else "",
            remarks=written.remarks,
            slots_stated="prepared" in written.fields,
            new_class=written.new_class,
        )

    def _with_hit_points(self, written: Written, character: Character) -> Character:
        if written.get("hp").lower() in ("full", "max", "all"):
            del written.fields["hp"]
            written.remarks.use("full")
        written.split("hp", "max hp")
        most = written.number("max hp", "Maximum hp", 1, MOST_HP)
        now = written.number("hp", "Hit points", -999, MOST_HP)
        most = most or (now if now and now > 0 else None)
        sides = self._game.calling(character).hit_die
        count = max(1, min(character.level, figures.LAST_HIT_DIE))
        character = character.but(hp_rolls=_spread((count * (sides + 1) + 1) // 2, count))
        if most is None:
            most = figures.max_hp(self._game, character)
            reason = f"No hit points are given, so an average {most} is assumed."
            written.remarks.guess("max hp", reason)
        else:
            total = sum(character.hp_rolls) + most - figures.max_hp(self._game, character)
            total = max(count, min(count * sides, total))
            character = character.but(hp_rolls=_spread(total, count))
        rolls = written.details.hp_rolls
        if rolls is not None and len(rolls) <= count:
            character = character.but(hp_rolls=rolls)
        if now is not None and now > most:
            written.remarks.guess("hp", f"{now} hp is over the maximum, so is taken as {most}.")
        character = figures.with_max_hp(self._game, character, most)
        return character.but(hp=most if now is None else min(now, most))

    def _with_ac(self, written: Written, character: Character) -> Character:
        if both := re.fullmatch(r"(-?\d\d?) ?/ ?(-?\d\d?)", text.plain(written.get("ac"))):
            down, up = sorted(map(int, both.groups()))
            written.remarks.use(both[0])
            written.fields["ac"] = str(down) if down + up in (19, 20) else both[0]
        derived = figures.armour_class(self._game, character)
        stated = written.number("ac", "AC", -99, 99)
        stated = derived - written.ac_bonus if written.ac_bonus else stated
        if stated is None:
            written.remarks.guessed.setdefault("ac", "")  # derived, which needs no remark
        if stated is None or stated == derived:
            return character
        if stated > 12 or (stated > 9 and 19 - stated == derived):
            written.remarks.guess("ac", f"AC {stated} is taken to be ascending: AC {19 - stated}.")
            stated = 19 - stated
        if stated == derived:
            return character
        reason = f"Armour and Dexterity give AC {derived}, so {stated} is kept as your own figure."
        written.remarks.guess("ac", reason)
        return character.but(overrides=character.overrides | {"AC": stated})

    def _with_spells(self, written: Written, character: Character) -> Character:
        magic = self._game.calling(character).magic
        found: dict[str, list[Prepared]] = {"spell book": [], "prepared": []}
        unknown = []
        for field, spells in found.items():
            for name in belongings.listed(written.fields.get(field, "")):
                bare, *times = re.split(r" ?\(?[x×] ?([1-9])\)?$", name.removesuffix(SPENT))
                if spell := self._spells.get(re.sub(r"\W", "", bare.lower())):
                    slot = Prepared(spell[0], name.endswith(SPENT), spell[1] and magic == "arcane")
                    spells += [slot] * (int(times[0]) if times else 1)
                elif not text.is_blank(name):
                    unknown.append(name)
        if unknown:
            written.not_understood("spell book", "Spells", ", ".join(dict.fromkeys(unknown)))
            written.unread += unknown
        book, prepared = [slot.name for slot in found["spell book"]], tuple(found["prepared"])
        if [slot.name for slot in written.details.prepared] == [slot.name for slot in prepared]:
            prepared = written.details.prepared
        if "details" not in written.fields:
            # A cleric has no book, and a magic-user's holds at least what is prepared.
            book = [] if magic == "divine" else book + [slot.name for slot in prepared]
            if magic == "divine" and "prepared" not in written.fields:
                prepared = tuple(found["spell book"])
        return character.but(spell_book=tuple(dict.fromkeys(book)), prepared=prepared)


def _spread(total: int, count: int) -> tuple[int, ...]:
    """The dice that were rolled are not known, so their total is shared evenly."""
    return tuple((total + n) // count for n in range(count))


def _name(written: Written) -> str:
    name = text.squeezed(written.fields.get("name", ""))
    if not name:
        written.remarks.guess("name", "No name is given.")
    elif "details" not in written.fields:
        written.remarks.doubt_name(name)
    if len(name) > words.MAX_NAME:
        written.remarks.guess("name", f"The name is cut to {words.MAX_NAME} characters.")
    return name[: words.MAX_NAME].strip() or "Nameless"


def _scores(written: Written) -> Scores | None:
    scores = [written.number(ability.lower(), ability, 3, 18) for ability in ABILITIES]
    missing = [ability for ability, score in zip(ABILITIES, scores, strict=True) if score is None]
    # A retainer's scores are not rolled until they matter.
    if len(missing) == len(scores) and (
        "employer" in written.fields or "details" in written.fields
    ):
        return None
    for ability in missing:
        reason = f"Not given, so taken as {figures.UNROLLED}: {', '.join(missing)}."
        written.remarks.guess(ability.lower(), reason)
    return cast(Scores, tuple(score or figures.UNROLLED for score in scores))


def _with_status(written: Written, character: Character) -> Character:
    status, fate = written.get("status").lower(), written.details.fate
    if fate and fate.kind == status:
        return character.but(fate=fate)
    if kind := next((kind for kind in _FATES if kind == status), None):
        return character.but(fate=Fate(kind, 0))
    if status not in ("", "alive", "active", "present", "absent"):
        written.not_understood("status", "Status", written.get("status"))
    if character.dies_at is not None:
        written.remarks.append("A wound was about to kill this character; its clock is stopped.")
        character = character.but(wounds=tuple(w.but(dies_at=None) for w in character.wounds))
    return character.but(present=status != "absent")
