"""R8: prospects and offers."""

import pytest
from hypothesis import given

from rules.creatures import inventory
from rules.model.character import Terms
from rules.model.world import Location
from rules.refusal import Refusal
from rules.town import downtime, hiring, locations
from tests.chance import SEEDS, loose, quick


def advertised(kind="porter", **fields):
    ref = loose()
    bruno = ref.add("Bruno", purse="10", **fields)
    ref.do(hiring.add_ready_made(kind))
    return ref, bruno, hiring.prospects(ref.game)[0]


def test_advertising_costs_a_gold_piece_and_brings_d4():
    ref = loose()
    bruno = ref.add("Bruno", purse="10")
    ref.do(hiring.advertise(bruno), "d4=3")
    assert (len(hiring.prospects(ref.game)), ref[bruno].purse.gp) == (3, 9)
    ref.do(hiring.advertise(bruno, "5", extra=2), "d4=1")
    assert (len(hiring.prospects(ref.game)), ref[bruno].purse.gp) == (6, 4)
    assert ref.game.roster == [ref[bruno]]


@pytest.mark.parametrize("fee", ["5 sp", "11"])
def test_too_small_a_fee_or_purse_needs_the_dms_word(fee):
    ref = loose()
    ref.do(hiring.advertise(ref.add("Bruno", purse="10"), fee))
    ref.answer("Don't")
    assert not hiring.prospects(ref.game)


def test_a_haunt_is_free_where_there_is_one():
    ref = loose()
    ref.do(hiring.visit_haunt())
    ref.answer("Don't")
    ref.do(locations.keep(ref.game.location.but(haunt=True)))
    ref.do(hiring.visit_haunt(), "d4=2")
    assert len(hiring.prospects(ref.game)) == 2


def test_each_location_has_its_own_prices_and_its_own_waiting_hirelings():
    ref, _, porter = advertised()
    ref.do(locations.keep(Location(0, "Port", rates={"porter": 10_000})))
    port = ref.campaign.locations[-1].id
    ref.do(locations.move_to(port))
    ref.do(hiring.add_ready_made("porter"))
    (dear,) = hiring.prospects(ref.game)
    assert dear.prospect.asks.wage > 50 * porter.prospect.asks.wage
    ref.do(locations.remove(port))
    assert [c.id for c in ref.campaign.characters if c.prospect] == [porter.id]
    for refused in (locations.remove(1), locations.keep(Location(1, "Free", upkeep=-1))):
        with pytest.raises(Refusal):
            ref.do(refused)


def test_only_the_ready_made_wait_overnight():
    ref, bruno, porter = advertised()
    ref.do(hiring.advertise(bruno))
    ref.do(downtime.spend_days(1, ()))
    assert hiring.prospects(ref.game) == [porter]


@pytest.mark.parametrize(
    ("faces", "morale", "standing"),
    [
        ("1,1", None, -1),
        ("1,2", None, 0),
        ("2,3", None, 0),
        ("3,3,4,4,1,4", None, 0),
        ("3,4,4,5", 7, 0),
        ("5,6", 7, 0),
        ("6,6", 8, 0),
    ],
)
def test_the_answer_to_an_offer(faces, morale, standing):
    ref, bruno, porter = advertised()
    ref.do(hiring.offer(porter.id, bruno, porter.prospect.asks), f"d6={faces}")
    service = ref[porter.id].service
    assert (service.morale if service else None) == morale
    assert ref.game.location.standing.get(bruno, 0) == standing
    assert (ref[porter.id] in ref.game.party) is bool(morale)


def test_charisma_and_a_good_offer_add_to_the_roll():
    ref, bruno, porter = advertised(CHA=18)
    terms = porter.prospect.asks.but(wage=porter.prospect.asks.wage * 2)
    ref.do(hiring.offer(porter.id, bruno, terms), "d6=3,3")
    assert (ref[porter.id].service.morale, ref[porter.id].service.terms) == (10, terms)


def test_a_bad_name_tells_and_a_refusal_stands():
    ref, bruno, porter = advertised()
    offer = hiring.offer(porter.id, bruno, porter.prospect.asks)
    ref.do(offer, "d6=1,1")
    ref.do(offer)
    ref.answer("Allow anyway", "d6=4,5,3,3")
    assert ref[porter.id].service is None


@pytest.mark.parametrize(
    ("offer", "modifier"),
    [(Terms(100), 0), (Terms(700, "adventure"), 0), (Terms(99), -1), (Terms(0), -2),
     (Terms(100, share=25), 1), (Terms(9_000, share=100), 2)],
)  # fmt: skip
def test_an_offer_is_worth_at_most_two_either_way(offer, modifier):
    assert hiring.generosity(Terms(100), offer) == modifier


def test_the_chance_of_a_yes():
    # Of the 36 throws: 10 against 10, 15 against 6, and 3 against 21.
    assert [hiring.chance(modifier) for modifier in (0, 1, -2)] == [50, 71, 12]


def test_the_charisma_limit_holds():
    ref, bruno, porter = advertised(CHA=3)
    ref.retainer("Hob", bruno)
    ref.do(hiring.offer(porter.id, bruno, Terms()))
    assert "1 retainer" in ref.question.title


def test_nobody_serves_someone_of_lower_level():
    ref, bruno, veteran = advertised("adventurer")
    ref.edit(veteran.id, level=2)
    ref.do(hiring.offer(veteran.id, bruno, Terms()))
    assert "higher level" in ref.question.title


def test_a_third_is_hired_to_wait_outside():
    ref, bruno, porter = advertised()
    ref.retainer("Hob", bruno)
    ref.retainer("Nob", bruno)
    ref.do(hiring.offer(porter.id, bruno, porter.prospect.asks), "d6=5,5")
    assert ref[porter.id].service.waits


@quick(8)
@given(SEEDS)
def test_fifty_in_a_row_do_not_repeat(seed):
    ref, seen = loose(seed), []
    bruno = ref.add("Bruno", purse="100")
    while len(seen) < 50:
        ref.do(hiring.advertise(bruno, extra=3))
        seen += hiring.prospects(ref.game)
        ref.do(hiring.send_away(tuple(c.id for c in seen)))
    seen = seen[:50]
    assert len({c.name.split()[0] for c in seen}) == len({c.quirk for c in seen}) == 50
    assert sum(c.calling == "normal man" for c in seen) > 25
    for hireling in seen:
        assert (hireling.scores, hireling.hp > 0, bool(hireling.items)) == (None, True, True)
        assert hireling.hp <= 4 or hireling.level
        assert bool(hireling.soul and hireling.soul.god) is (hireling.calling == "cleric")
        assert not any(inventory.objection(ref.game, hireling, item) for item in hireling.items)
