"""What the players are shown, and what they never are."""

import re
from random import Random

import msgspec
import pytest
from hypothesis import given

from rules.combat import muster, sighting
from rules.creatures import edits, harm, lights, status
from rules.engine import Game
from rules.model.soul import Correction
from rules.views import players_view
from tests.chance import SEEDS, loose, quick
from tests.moves import SECRET, scene, wander
from tests.table import BOOK, Referee

# Camels are only ever added hidden.
TELLTALES = re.compile(
    rf"{SECRET}|camel|wandering|\bscore\b|judged|\bdeed|is (not )?heard|to fail|a point"
    r"|: hide|: listen|: search|surprised|treasure type|\bd\d|\bAC\b|THAC0|morale \d",
    re.IGNORECASE,
)


def test_a_fight_as_the_players_see_it():
    ref = Referee()
    bruno = ref.add("Bruno", hp=5, max_hp=8, gear=["torch"])
    ref.do(lights.light(bruno, "torch"))
    _, hurt, dead = ref.monsters("orc", 7, 7, 7)
    ref.next_round()
    ref.do(harm.damage((hurt,), "1"))
    ref.do(harm.damage((dead,), "9"))
    view = players_view.of(ref.game)
    assert (view.heading, view.turn) == ("Round 1", "To act: Bruno")
    assert [(seen.name, seen.state) for seen in view.party] == [("Bruno", "5/8")]
    states = [(seen.state, seen.health) for seen in view.monsters]
    assert states == [("unhurt", None), ("hurt", None), ("down", None)]
    assert view.lights == ("Bruno's torch: 6 turns",)
    assert "Orc 3 dies" in view.results[-1]


def test_the_fallen_stay_in_view_until_the_fight_ends():
    ref = Referee()
    bruno = ref.add("Bruno")
    ref.monsters("orc", 7)
    ref.do(status.set_fate((bruno,), "dead"))
    assert [seen.state for seen in players_view.of(ref.game).party] == ["dead"]


def test_hidden_monsters_do_not_announce_themselves():
    ref = loose()
    ref.add("Bruno")
    before = players_view.of(ref.game)
    ref.do(muster.add_monsters("2 orcs", hidden=True))
    assert players_view.of(ref.game) == before


def test_hiding_a_monster_hides_what_was_said_of_it():
    ref = Referee()
    (orc,) = ref.monsters("orc", 7)
    ref.do(harm.damage((orc,), "1"))
    ref.do(sighting.hide((orc,), True))
    assert "Orc" not in repr(players_view.of(ref.game))


@pytest.mark.parametrize("setting", ["disfavour", "wander_every", "wander_chance"])
def test_the_odds_of_secret_rolls_are_not_announced(setting):
    ref = Referee()
    ref.do(edits.set_house_rule(setting, 3))
    assert not players_view.of(ref.game).results


def with_other_secrets(campaign):
    """The same campaign as far as the players can tell."""

    def character(c):
        turned = {"corrections": (Correction(10**6, -5, "evil"),), "deeds": (), "faith": "good"}
        return c.but(soul=c.soul.but(**turned)) if c.soul else c

    def fight(f):
        foes = [x.but(hp=x.hp * 3, max_hp=x.max_hp * 3, overrides={"AC": -9}) for x in f.foes]
        return f.but(foes=tuple(x.but(name=SECRET) if x.hidden else x for x in foes))

    def entry(e):
        return e.but(detail=SECRET, rolls=(), text=e.text if e.audience == "public" else SECRET)

    return campaign.but(
        characters=tuple(map(character, campaign.characters)),
        fights=tuple(map(fight, campaign.fights)),
        sessions=tuple(s.but(entries=tuple(map(entry, s.entries))) for s in campaign.sessions),
        delve=campaign.delve.but(encounter=None, since_check=0),
    )


@quick(30)
@given(SEEDS)
def test_random_play_shows_no_secret(seed):
    ref = scene(seed, initiative="side" if seed % 2 else "individual")

    def look():
        view = players_view.of(ref.game)
        assert view == players_view.of(Game(with_other_secrets(ref.campaign), BOOK))
        said = msgspec.json.encode(view).decode()
        if any(entry.tale == "spoils" and "pearl" in entry.text for entry in ref.entries):
            said = said.replace(f"{SECRET} pearl", "")  # they have brought it home
        assert not TELLTALES.search(said)

    for _ in wander(ref, Random(seed), 60, look):
        look()


def test_a_horde_is_gathered_into_a_few_lines():
    ref = Referee()
    ref.add("Bruno")
    ref.monsters("kobold", *[3] * 40)
    ref.edit("Kobold 7", hp=1)
    ref.next_round()
    shown = [(seen.name, seen.state) for seen in players_view.of(ref.game).monsters]
    assert shown == [("Kobold ×40", "1 hurt")]
