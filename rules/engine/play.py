"""One run of an action: the campaign as it changes, the dice, the DM and the journal."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from rules import dice
from rules.dice import Roll
from rules.engine import figures
from rules.engine.game import Game
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Fight, Foe, Group, Outset
from rules.model.homebrew import Homebrew
from rules.model.item import Item
from rules.model.journal import Audience, Entry, Kind, Tale
from rules.model.record import find, put
from rules.model.terms import Side
from rules.question import Answer, Cancelled, Listener, Mismatch, Pick, Question, Throw, Waiting
from rules.refusal import Refusal
from rules.rulebook import Rulebook

Die = Callable[[int], int]  # given a number of sides, a face
Roller = Creature | Side | None  # whose dice they are; None for the DM's

C = TypeVar("C", bound=Creature)
T = TypeVar("T")
# What a Game has looked up is stale once any of these has changed.
_TO_HAND = frozenset(("characters", "fights", "homebrew", "house_rules", "dice_mode"))
_OF_A_TURN = frozenset(("acted", "target"))


def throw_faces(notation: str, die: Die) -> tuple[int, ...]:
    return (*map(die, dice.parse(notation).sides),)


class Play(Game):
    worded = True  # off where nobody will read the journal. No rule may turn on it

    def __init__(
        self,
        campaign: Campaign,
        book: Rulebook,
        die: Die,
        answers: Sequence[Answer] = (),
        today: str = "",
        app_rolls_from: int | None = None,
    ) -> None:
        super().__init__(campaign, book)
        self._die, self._today, self._app_rolls_from = die, today, app_rolls_from
        self.stirred = True  # more than whose turn it is has changed, since it was last settled
        self._begin(answers)

    def _begin(self, answers: Sequence[Answer] = ()) -> None:
        """All that lasts for just one action."""
        self.answers = list(answers)
        self.taken: dict[int, int] = defaultdict(int)  # damage so far, by id
        self.summoned: list[tuple[int, str, int]] = []  # by whom, the monster's key, how many
        self.chosen: dict[str, int] = {}  # what the DM has said once, for all of a kind
        self.last_given: int | None = None  # the latest of the answers that are the DM's
        self.nesting = 0  # of powers that are setting each other off
        self._asked = 0
        self._quiet = False
        self._entries: list[Entry] = []
        self._rolls: list[Roll] = []

    # Changing the campaign

    def change(self, **fields: Any) -> None:
        self.stirred = True
        if _TO_HAND.isdisjoint(fields):
            self.campaign = self.campaign.but(**fields)
            self.clock = self.campaign.clock
        else:
            self.stand_at(self.campaign.but(**fields))

    def rewrite(self, homebrew: Homebrew) -> None:
        self.change(homebrew=homebrew)

    def new_id(self) -> int:
        self.change(next_id=self.campaign.next_id + 1)
        return self.campaign.next_id - 1

    def put(self, creature: C) -> C:
        self.stirred = True
        self._keep_outset(creature)
        if isinstance(creature, Foe):
            fight = self._fight_of(creature.group)
            keep = self._go_on if fight is self.fight else self._put_by
            keep(fight.but(foes=put(fight.foes, creature)))
        else:
            assert isinstance(creature, Character)
            # Constitution and levels can be lost, and the maximum with them.
            most = figures.max_hp(self, creature)
            creature = creature.but(hp=most) if creature.hp > most else creature
            self.campaign = self.campaign.but(characters=put(self.campaign.characters, creature))
        if self._creatures:
            self._creatures[creature.id] = creature
        return creature

    def _keep_outset(self, changed: Creature, struck_away: Sequence[Item] = ()) -> None:
        fight = self.fight
        if fight is None or fight.system != "individual" or not (old := self.find(changed.id)):
            return
        kept = self.outset(old.id)
        first = kept is None and self._state(changed) != self._state(old)
        if (struck_away or first) and fight.tied:
            kept = kept or self._state(old)
            gear = (*kept.gear, *(item for item in struck_away if not find(kept.gear, item.id)))
            self.change_place(old.id, outset=kept.but(gear=gear))

    def _state(self, of: Creature) -> Outset:
        level = of.level if isinstance(of, Character) else 0
        return Outset(self.clock, of.hp, of.conditions, of.wounds, of.fate, level)

    def strike_away(self, owner: Creature, items: Sequence[Item]) -> None:
        """Call before they are lost to a blow. They still serve for the rest of a shared count."""
        self._keep_outset(owner, items)

    def correct_outset(self, id: int, **fields: Any) -> None:
        """The DM's correction, or someone's own choice, holds from the start of the count."""
        if outset := self.outset(id):
            self.change_place(id, outset=outset.but(**fields))

    def put_item(self, owner: int, item: Item) -> None:
        creature = self.creature(owner)
        self.put(creature.but(items=put(creature.items, item)))

    def remember(self, key: str, number: int) -> None:
        """For the rest of the fight, if there is one."""
        if self.fight and self.fight.known.get(key) != number:
            self.change_fight(known={**self.fight.known, key: number})

    def put_fight(self, fight: Fight) -> Fight:
        old, self.stirred = self.fight, True
        goes_on = old and old.id == fight.id and not fight.paused
        if old and goes_on and old.foes is fight.foes and old.groups is fight.groups:
            self._go_on(fight)
            if old.places is not fight.places:
                self._take_up(fight)
        else:
            self.change(fights=put(self.campaign.fights, fight))
        return fight

    def _put_by(self, fight: Fight) -> None:
        self.campaign = self.campaign.but(fights=put(self.campaign.fights, fight))

    def _fight_of(self, group: int) -> Fight:
        if self.fight and find(self.fight.groups, group):
            return self.fight
        return next(f for f in self.campaign.fights if find(f.groups, group))

    def put_group(self, group: Group) -> None:
        fight = self._fight_of(group.id)
        self.put_fight(fight.but(groups=put(fight.groups, group)))

    def change_fight(self, **fields: Any) -> Fight:
        return self.put_fight(self.the_fight.but(**fields))

    def change_place(self, id: int, **fields: Any) -> None:
        """Does nothing for someone who is not in a fight."""
        self._change_places((id,), fields)

    def change_places(self, ids: Iterable[int], **fields: Any) -> None:
        self._change_places([*ids], fields)

    def _change_places(self, ids: Sequence[int], fields: dict[str, Any]) -> None:
        places, changed = self.places, False
        for id in ids:
            if (place := places.get(id)) and (new := place.but(**fields)) != place:
                places[id], changed = new, True
                self.stirred = self.stirred or bool(place.outset)
        if changed and self.fight:
            self.stirred = self.stirred or not _OF_A_TURN.issuperset(fields)
            self._go_on(self.fight.but(places=tuple(places.values())))

    def _go_on(self, fight: Fight) -> None:
        """With the one under way. The caller answers for what is kept to hand."""
        fights = self.campaign.fights
        self.fight = fight
        self.campaign = self.campaign.but(fights=put(fights, fight) if fights[1:] else (fight,))

    def change_delve(self, **fields: Any) -> None:
        self.change(delve=self.campaign.delve.but(**fields))

    def change_adventure(self, **fields: Any) -> None:
        self.change(adventure=self.campaign.adventure.but(**fields))

    # The journal

    def log(
        self,
        kind: Kind,
        text: str,
        detail: str = "",
        who: Iterable[Creature] = (),
        audience: Audience = "public",
        rolls: Iterable[Roll] = (),
        told: str = "",
        tale: Tale | None = None,
        dungeon: int | None = None,
    ) -> None:
        """Add an entry. It keeps `rolls`, and any single rolls made since the last one."""
        if not self.worded:
            return
        who = list(who)
        if audience == "public" and any(isinstance(c, Foe) and c.hidden for c in who):
            audience = "referee"
        ids = tuple(dict.fromkeys(creature.id for creature in who))
        told, rolls = "" if told == text else told, (*rolls, *self._rolls)
        self._entries.append(
            Entry(
                self.clock,
                kind,
                text,
                detail,
                ids,
                audience,
                rolls,
                told,
                tale=tale,
                dungeon=dungeon,
            )
        )
        self._rolls = []

    @property
    def new_entries(self) -> Sequence[Entry]:
        return self._entries

    def fold(self, start: int, text: str, told: str, who: Iterable[Creature]) -> None:
        """Put a summary before the blows and saves since `start`. Graver news stays in view."""
        self.log("combat", text, who=who, told=told)
        summary = self._entries.pop().but(fold="summary")
        self._entries[start:] = (
            summary,
            *(
                entry.but(fold="part")
                if entry.kind == "combat" and summary.audience in ("public", entry.audience)
                else entry
                for entry in self._entries[start:]
            ),
        )

    def result(self) -> Campaign:
        """The campaign so far, with the new entries in the present session."""
        if self._entries:
            session = self.session.extended(self._entries)
            began = self._entries[0].time if session.began is None else session.began
            session = session.but(date=session.date or self._today, began=began)
            self.change(sessions=(*self.campaign.sessions[:-1], session))
            self._entries = []
        return self.campaign

    # Dice and questions. The first argument of each is the question's name

    def ask(self, question: Question) -> Answer:
        if self._asked == len(self.answers):
            if question.needs_the_dm:
                raise Waiting(question)
            faces = tuple(throw_faces(throw.dice, self._die) for throw in question.throws)
            self.answers.append(Answer(question.name, question.dice, faces))
        answer = self.answers[self._asked]
        if not answer.fits(question):
            raise Mismatch(question, answer)
        if question.needs_the_dm:
            self.last_given = self._asked
        self._asked += 1
        return answer

    def throw(
        self, label: str, notation: str, by: Roller = None, listener: Listener | None = None
    ) -> Throw:
        thrown = dice.parse(notation)
        if self.campaign.dice_mode == "app":
            return Throw(label, thrown.text, False, False, listener)
        handed_over = self._app_rolls_from is not None and self._asked >= self._app_rolls_from
        real = self.rolls_real_dice(isinstance(by, Character) or by == "party")
        real = real and not self._quiet and not handed_over and bool(thrown.sides)
        modified = thrown.takes_sum and not isinstance(thrown.root, dice.Pool)
        return Throw(label, thrown.text, real, self.calls_totals(by) and modified, listener)

    def hear(
        self, name: str, title: str, throws: Sequence[Throw], hint: str = ""
    ) -> list[Roll | str]:
        """Independent rolls, asked for together. What is typed for a listener comes as it is."""
        if not throws:
            return []
        answer = self.ask(Question(name, title, hint, tuple(throws)))
        return [
            answer.calls.get(index) or dice.fallen(throw.dice, faces)
            for index, (throw, faces) in enumerate(zip(throws, answer.faces, strict=True))
        ]

    def roll_all(
        self, name: str, title: str, throws: Sequence[Throw], hint: str = ""
    ) -> list[Roll]:
        """For throws with no listener."""
        return cast("list[Roll]", self.hear(name, title, throws, hint))

    def roll(self, name: str, notation: str, title: str, by: Roller = None, hint: str = "") -> Roll:
        (roll,) = self.roll_all(name, title, [self.throw("", notation, by)], hint)
        self.keep(roll)
        return roll

    def keep(self, roll: Roll) -> None:
        """File a roll with the next entry."""
        if roll.natural:
            self._rolls.append(roll)

    def forget_rolls(self) -> None:
        """For rolls that only pick a name or a trinket, and are not worth keeping."""
        self._rolls = []

    def rolled(self) -> str:
        """The rolls that the next entry will keep, as its arithmetic."""
        return " · ".join(map(str, self._rolls)) if self.worded else ""

    @contextmanager
    def behind_the_screen(self) -> Iterator[None]:
        """Rolls made within are the app's, whoever rolls the others."""
        was, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = was

    def roll_secretly(self, name: str, notation: str, title: str) -> Roll:
        with self.behind_the_screen():
            return self.roll(name, notation, title)

    def at_random(self, name: str, things: Sequence[T], title: str, by: Roller = None) -> T:
        if not things:
            raise Refusal(f"{title} The rulebook has none to pick from.")
        if len(things) == 1:
            return things[0]
        # A d66 would be read as tens and units.
        if len(things) == 66:
            return things[(self.roll(name, "d132", title, by).total - 1) // 2]
        return things[self.roll(name, f"d{len(things)}", title, by).total - 1]

    def choose(self, name: str, title: str, *buttons: str, hint: str = "") -> int:
        return self.ask(Question(name, title, hint, buttons=buttons)).button

    def pick(self, name: str, title: str, options: Sequence[str], hint: str = "") -> int:
        if len(options) == 1:
            return 0
        return self.ask(Question(name, title, hint, picks=(Pick("", tuple(options)),))).picks[0]

    def forbid(self, name: str, reason: str, *who: Creature) -> None:
        """The rules say no. Returns only if the DM overrules them."""
        if self.choose(name, reason, "Don't", "Allow anyway") == 0:
            raise Cancelled
        self.log("ruling", f"Allowed anyway: {reason}", who=who, audience="referee")
