"""A referee at the table, for tests of the rules: a real controller with scripted dice.

    ref = Referee(initiative="individual")
    bruno = ref.add("Bruno", hp=3, STR=13, gear=["sword", "chain"])
    (goblin,) = ref.monsters("goblin", 2)
    ref.do(next_turn(), "d6=4 d10=4")
    ref.do(attack(bruno, (goblin,)), "d20=14 d8=5")
    assert ref["Goblin"].dead

A script names each die and its faces, in the order that they are rolled. A roll that is not next
in the script fails the test, and so does a script that an action leaves unfinished.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping

from data.rulebook import BundledRulebook
from rules.combat import order
from rules.combat.initiative import next_turn
from rules.combat.muster import Arrival, add_arrivals
from rules.combat.settle import settle
from rules.controller import Controller, OpenAction
from rules.creatures import inventory
from rules.engine import Action, Game, Play, figures
from rules.model.campaign import Campaign
from rules.model.character import Character, Service, Terms
from rules.model.creature import Creature
from rules.model.item import Item
from rules.model.journal import Entry
from rules.model.money import Purse
from rules.model.monster import Attack, Monster
from rules.model.soul import Soul
from rules.model.terms import ABILITIES
from rules.question import Question

BOOK = BundledRulebook()
TODAY = "2001-02-03"
PARTY_FIRST, MONSTERS_FIRST = "d6=6,1", "d6=1,6"  # initiative by side


class ScriptedDice:
    """Fails with AssertionError, which no rule mistakes for a refusal."""

    def __init__(self) -> None:
        self.faces: deque[tuple[int, int]] = deque()

    def load(self, script: str) -> None:
        """Such as "d20=14 d6=3,3"."""
        for part in script.split():
            match = re.fullmatch(r"d(\d+)=(\d+(?:,\d+)*)", part)
            assert match, f"{part!r} is not like d6=3,4"
            for face in map(int, match[2].split(",")):
                assert 1 <= face <= int(match[1]), f"a d{match[1]} cannot show {face}"
                self.faces.append((int(match[1]), face))

    def __call__(self, sides: int) -> int:
        assert self.faces, f"a d{sides} was rolled, and the script has run out"
        assert self.faces[0][0] == sides, f"a d{sides} was rolled, but the script has {self}"
        return self.faces.popleft()[1]

    def __str__(self) -> str:
        return " ".join(f"d{sides}={face}" for sides, face in self.faces)

    def assert_used_up(self) -> None:
        assert not self.faces, f"never rolled: {self}"


class MemoryStore:
    def __init__(self) -> None:
        self.saves: list[tuple[Campaign, OpenAction | None]] = []
        self.fault: OSError | None = None

    def save(self, campaign: Campaign, open_action: OpenAction | None) -> None:
        if self.fault:
            raise self.fault
        self.saves.append((campaign, open_action))


class Referee:
    """Other keywords are house rules. `die` replaces the script, for play at random."""

    def __init__(
        self,
        campaign: Campaign | None = None,
        dice_mode: str | None = None,
        die: Callable[[int], int] | None = None,
        **house_rules: object,
    ) -> None:
        campaign = campaign or Campaign("Test")
        campaign = campaign.but(
            dice_mode=dice_mode or campaign.dice_mode,
            house_rules=campaign.house_rules.but(**house_rules),
        )
        self.dice, self.store = ScriptedDice(), MemoryStore()
        self.controller = Controller(campaign, BOOK, die or self.dice, self.store, lambda: TODAY)

    # Setting the scene, with no undo step

    def arrange(self, change: Callable[[Play], object]) -> object:
        assert self.controller.question is None, f"a question is open: {self.controller.question}"
        play = Play(self.controller.campaign, BOOK, self.controller._die, today=TODAY)
        result = change(play)
        settle(play)
        self.controller.campaign = play.result()
        return result

    def add(
        self,
        name: str,
        calling: str = "fighter",
        level: int = 1,
        hp: int = 8,
        max_hp: int | None = None,
        gear: Iterable[str | Item] = (),
        purse: str = "0",
        alignment: str | None = "neutral",
        **fields: object,
    ) -> int:
        """Returns the id. Scores are keywords (DEX=15), and 10 unless given; so is any field.

        `gear` is price-list keys or items. The first weapon, armour and shield are in use.
        """
        scores = tuple(fields.pop(ability, 10) for ability in ABILITIES)
        stock = BOOK.classes[calling]
        level = level if stock.xp else 0
        faith = alignment if stock.magic == "divine" else None
        defaults = {
            "scores": scores,
            "xp": stock.xp[level - 1] if level else 0,
            "hp_rolls": (min(4, stock.hit_die),) * max(1, min(level, figures.LAST_HIT_DIE)),
            "soul": Soul(alignment, alignment, faith=faith) if alignment else None,
        }

        def enrol(play: Play) -> int:
            character = Character(
                id=play.new_id(),
                name=name,
                calling=calling,
                level=level,
                hp=hp,
                purse=Purse.parse(purse),
                **{**defaults, **fields},
            )
            play.put(figures.with_max_hp(play, character, max_hp or max(1, hp)))
            for thing in gear:
                inventory.add(play, character.id, item(thing) if isinstance(thing, str) else thing)
            return character.id

        return self.arrange(enrol)

    def retainer(
        self,
        name: str,
        employer: int,
        calling: str = "normal man",
        morale: int = 7,
        terms: Terms | None = None,
        **fields: object,
    ) -> int:
        """As `add`, but with no alignment, and no scores unless some are given."""
        unrolled = {} if fields.keys() & set(ABILITIES) else {"scores": None}
        service = Service(employer, morale, terms or Terms())
        fields = {"hp": 4, "alignment": None, **unrolled, **fields}
        return self.add(name, calling, service=service, **fields)

    def edit(self, who: int | str, **fields: object) -> None:
        self.arrange(lambda play: play.put(self[who].but(**fields)))

    def change(self, **fields: object) -> None:
        """Set fields of the campaign."""
        self.arrange(lambda play: play.change(**fields))

    # Playing

    def monsters(self, kind: str | Monster, *hit_points: int, dice: str | None = None) -> list[int]:
        """Add one monster to the fight for each figure. `kind` is a key of the bestiary.

        Unless `dice` say otherwise, a dragon is awake and has no spells.
        """
        monster = self.game.bestiary[kind] if isinstance(kind, str) else kind
        chancy = [
            e for power in monster.traits if power.trigger == "arrival" for e in power.effects
        ]
        plain = " ".join("d100=100" for e in chancy * len(hit_points) if e.amount == "d100")
        arrival = Arrival(monster, str(len(hit_points)), hit_points)
        self.do(add_arrivals((arrival,)), plain if dice is None else dice)
        return [foe.id for foe in self.game.the_fight.foes[-len(hit_points) :]]

    def next_round(self, dice: str = PARTY_FIRST) -> None:
        """Pass over whoever has yet to act, and roll the next round's initiative."""
        while self.up:
            self.do(next_turn())
        self.do(next_turn(), dice)

    def do(self, action: Action, dice: str = "") -> None:
        self.dice.load(dice)
        self.controller.perform(action)
        self._check_the_script()

    def answer(
        self,
        button: str | None = None,
        dice: str = "",
        picks: str | Mapping[str, str] | None = None,
        typed: str | Mapping[str, str] | None = None,
    ) -> None:
        """Whatever is not given takes its default, and the script rolls what is not typed.

        `picks` and `typed` go by each field's label; a bare text is for the first field. An
        option is named by its text or any part that singles it out.
        """
        question = self.question
        chosen = list(question.defaults)
        for index, text in _by_field(picks, question.picks).items():
            chosen[index] = _position(text, question.picks[index].options)
        pressed = 0 if button is None else _position(button, question.buttons)
        self.dice.load(dice)
        self.controller.answer(_by_field(typed, question.throws), pressed, chosen)
        self._check_the_script()

    def _check_the_script(self) -> None:
        if not self.asking:
            self.dice.assert_used_up()

    # Looking

    @property
    def game(self) -> Game:
        """As the screen shows it, so provisional while a question is open."""
        return self.controller.game

    @property
    def campaign(self) -> Campaign:
        return self.game.campaign

    @property
    def up(self) -> list[str]:
        """The names of those who may act now."""
        return [self[place.id].name for place in order.acting(self.game)]

    @property
    def asking(self) -> bool:
        return self.controller.question is not None

    @property
    def question(self) -> Question:
        assert self.controller.question, f"no question is open, after:\n{self.journal}"
        return self.controller.question

    def __getitem__(self, who: int | str) -> Creature:
        if isinstance(who, int):
            return self.game.creature(who)
        foes = [foe for fight in self.campaign.fights for foe in fight.foes]
        found = [c for c in (*self.campaign.characters, *foes) if c.name == who]
        assert len(found) == 1, f"{len(found)} are called {who}"
        return found[0]

    @property
    def entries(self) -> list[Entry]:
        return [entry for session in self.campaign.sessions for entry in session.entries]

    @property
    def journal(self) -> str:
        """A line for each entry: its text, then its arithmetic in square brackets."""
        return "\n".join(f"{e.text} [{e.detail}]" if e.detail else e.text for e in self.entries)

    def entry(self, words: str) -> Entry:
        """The latest entry whose text has these words."""
        found = [entry for entry in self.entries if words in entry.text]
        assert found, f"{words!r} is not in the journal:\n{self.journal}"
        return found[-1]


def item(key: str, **fields: object) -> Item:
    """An entry of the price list, altered: `item("sword", plus=1)`."""
    return BOOK.equipment[key].but(**fields)


def dummy(name: str = "Dummy", hit_dice: str = "1", **fields: object) -> Monster:
    """A plain monster: AC 9, one cutting blow of d6, and no morale checks."""
    plain = {"routines": ((Attack("Blade", "1d6"),),), "morale": 12}
    return Monster(name, hit_dice, **{**plain, **fields})


def _position(text: str, options: tuple[str, ...]) -> int:
    found = [i for i, option in enumerate(options) if option == text]
    found = found or [i for i, option in enumerate(options) if text in option]
    assert len(found) == 1, f"{text!r} does not single out one of {options}"
    return found[0]


def _by_field(given: str | Mapping[str, str] | None, fields: tuple) -> dict[int, str]:
    if isinstance(given, str):
        assert fields, "the question has no such field"
        return {0: given}
    labels = tuple(field.label for field in fields)
    return {_position(label, labels): text for label, text in (given or {}).items()}
