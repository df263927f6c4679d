"""Play at random: a campaign with something of everything, and whatever a DM might do in it."""

from collections.abc import Callable
from random import Random

import msgspec

from rules.adventure import haul, homecoming, setting_out
from rules.alignment import favour, ledger
from rules.characters import admission, creation, draft_edits, entry, estates, gear, market, sheet
from rules.chronicle import sessions
from rules.combat import (
    attack,
    ending,
    flight,
    initiative,
    meeting,
    morale,
    muster,
    order,
    ranks,
    routines,
    sighting,
)
from rules.controller import Controller, OpenAction
from rules.creatures import (
    amendments,
    edits,
    harm,
    levels,
    lights,
    slots,
    status,
    timers,
    triggers,
)
from rules.dungeon import modules
from rules.engine import Action, Game
from rules.explore import marching, skills, treasure, turns, wandering
from rules.homebrew import newcomers, rule_packs
from rules.library import bestiary, magic_items, npcs, tables
from rules.magic import casting, swords, turning, using, working
from rules.model.campaign import Campaign
from rules.model.character import Terms
from rules.model.creature import Prepared, Wound
from rules.model.money import Purse
from rules.model.power import Effect
from rules.model.rule_pack import Pack
from rules.model.table import Row, Table
from rules.model.terms import ABILITIES, ALIGNMENTS
from rules.model.world import Bonus, Location, Person, Plan, Rumour
from rules.refusal import Refusal
from rules.town import carousing, debts, downtime, hiring, locations, promotion, retainers
from tests.brews import Brewer
from tests.chance import loose
from tests.delves import BARROW, SECRET, dungeon_moves
from tests.roads import year_moves
from tests.table import BOOK, TODAY, MemoryStore, Referee, ScriptedDice, dummy, item

SPELLS = ("Sleep", "Magic Missile", "Light", "Fire Ball", "Hold Person", "Hold Portal")
TABLE = Table("Luck", "1d2", (Row(1, 2, "1d6 coins", effects=(Effect("gain coin", "", "1d6"),)),))
HOME = Location(1, "Home", notes=SECRET, people=(Person(SECRET),), rumours=(Rumour(SECRET),) * 9)
PACK = item("rope"), magic_items.made(BOOK, "ring_of_invisibility")


def scene(seed: int, **house_rules: object) -> Referee:
    ref = loose(seed, **house_rules)
    kit = ["sword", "chain", "torch", "standard rations"]
    bruno = ref.add("Bruno", hp=5, max_hp=9, gear=kit, purse="300", xp=2_000)
    cures = (Prepared("Cure Light Wounds"), Prepared("Bless"))
    ada = ref.add("Ada", "cleric", 4, alignment="good", gear=["mace"], purse="2", prepared=cures)
    wand = magic_items.made(BOOK, "wand_of_cold").but(known_as="Stick")
    ref.add(
        "Lia",
        "elf",
        5,
        gear=[wand],
        prepared=tuple(map(Prepared, SPELLS)),
        spell_book=SPELLS,
        purse="40",
    )
    ref.add("Tam", "thief", gear=["thieves' tools"], wounds=(Wound(0, "Gut", 0, dies_at=30_000),))
    ref.retainer("Hob", bruno, terms=Terms(100), gear=["spear"], xp=5)
    ref.retainer("Nob", ada, "fighter", terms=Terms(500, "adventure", 50))
    for action in (
        creation.start(), creation.choose_class("fighter"), hiring.add_ready_made("porter"),
        debts.incur(ada, "5", "A bet"), ledger.note_deed(ada, SECRET), haul.add_item("potion"),
        haul.add_overcome("2 orcs"), lights.light(bruno, "torch"), tables.keep(TABLE),
        modules.add(BARROW), locations.keep(HOME),
    ):  # fmt: skip
        ref.do(action)
    return ref


def use(game: Game, chance: Random, user) -> Action:
    each = chance.choice(using.usable(game, user))
    targets = working.likely_targets(game, user, each.held.power)
    return using.use(user.id, each.mark, each.item, tuple(target.id for target in targets))


def moves(ref: Referee, chance: Random) -> list[Callable[[], Action]]:
    """Each makes an action that is likely to fit, or raises IndexError if there is none."""
    game, campaign, any_of = ref.game, ref.campaign, chance.choice
    brewer = Brewer(game, chance)
    pcs = tuple(c.id for c in game.roster if c.is_pc)
    everyone = tuple(c.id for c in game.roster)
    foes = tuple(foe.id for foe in game.fight.foes if not foe.dead) if game.fight else ()
    shopping = [item for c in campaign.characters if c.draft for item in c.items]
    gone = [c.id for c in campaign.characters if c.fate]

    def one(wanted=lambda c: True):
        return any_of([c for c in game.roster if wanted(c)])

    def pc():
        return any_of(pcs)

    def hand():
        return one(lambda c: c.service).id

    def cleric():
        return one(lambda c: c.soul and c.soul.faith).id

    def part(field, of=lambda thing: thing.id):
        """Someone, and one of their things."""
        owner = one(lambda c: getattr(c, field))
        return owner.id, of(any_of(getattr(owner, field)))

    def spell():
        return part("prepared", lambda slot: slot.name)

    def deed():
        doer = one(lambda c: c.soul and c.soul.deeds)
        return doer.id, doer.soul.deeds[0].id

    def prospect():
        return any_of(hiring.prospects(game)).id

    def loot():
        return any_of(campaign.adventure.items).id

    def place():
        return any_of(campaign.locations).id

    def table():
        return any_of(game.table_keys)

    return [
        creation.start, creation.roll_occupation, creation.untrade, creation.draw_name,
        creation.best_kit, creation.finish, creation.abandon, creation.random_character,
        lambda: creation.set_rolled((13, 8, 13, 13, 8, 13)),
        lambda: creation.choose_class(any_of(list(game.book.classes))),
        lambda: creation.trade("WIS", "STR"),
        lambda: creation.align(any_of(ALIGNMENTS)),
        lambda: creation.choose_spell(0, "Sleep"),
        lambda: entry.enter(entry.Paper("Odo", "cleric", 2, (9,) * 6, gear=("sword",))),
        lambda: entry.enter(entry.Paper("Una", pack=PACK)),
        lambda: admission.admit((admission.Entrant(one(lambda c: c.is_pc)),)),
        lambda: newcomers.admit((admission.Entrant(one(lambda c: c.is_pc), new_class="Bard"),)),
        lambda: draft_edits.put_back(any_of(shopping).id if shopping else 0),
        lambda: draft_edits.set_gold(chance.randint(0, 200)),
        lambda: draft_edits.set_hit_die(chance.randint(1, 6)),
        lambda: gear.add(pc(), any_of(["3 torches", "sword +1", "plate"])),
        lambda: gear.add(pc(), any_of(list(game.book.magic_items.values())).title),
        lambda: gear.add(pc(), game.book.magic_items[brewer.key("magic_items")].title),
        lambda: gear.become(*part("items"), any_of(list(BOOK.magic_items))),
        lambda: gear.inscribe(*part("items"), "Web, Sleep"),
        lambda: swords.contest(*part("items")),
        lambda: use(game, chance, one(lambda c: using.usable(game, c))),
        lambda: gear.drop(*part("items")),
        lambda: gear.give(*part("items"), pc()),
        lambda: gear.edit(*part("items", lambda item: item.but(plus=1))),
        lambda: gear.use(*part("items"), True),
        lambda: gear.identify(*part("items"), any_of(["", "Old thing"])),
        lambda: estates.inherit(any_of(gone or pcs), pc()),
        lambda: estates.take_everything(any_of(gone or pcs), pc()),
        lambda: amendments.strike(game.session.id, chance.randrange(9), chance.random() < 0.7),
        lambda: amendments.reword(game.session.id, chance.randrange(9), "Not so."),
        lambda: estates.hold(any_of(gone or pcs)),
        lambda: estates.decline(any_of(gone or pcs)),
        lambda: levels.gain_level(pc()),
        lambda: levels.drain_level(pc()),
        lambda: sheet.set_text(pc(), "notes", SECRET),
        lambda: sheet.set_score(pc(), any_of(ABILITIES), chance.randint(3, 18)),
        lambda: sheet.set_xp(pc(), 5_000),
        lambda: sheet.set_class(one().id, any_of(list(game.book.classes)), 2),
        lambda: sheet.set_purse(pc(), Purse(pp=3, sp=7)),
        lambda: sheet.set_coins(pc(), "sp", any_of(["12", "+5", "-3"])),
        lambda: sheet.give_coin(pc(), pc(), "15 sp"),
        lambda: sheet.add_wound(pc(), "A limp", "DEX", 1, True),
        lambda: sheet.set_cause(any_of(gone or pcs), "A fall"),
        lambda: sheet.remove_wound(*part("wounds")),
        lambda: sheet.set_present(pc(), chance.random() < 0.7),
        lambda: sheet.erase(one().id),
        lambda: ledger.note_deed(pc(), SECRET),
        lambda: ledger.strike_deed(*deed()),
        lambda: ledger.judge(pc(), chance.randint(-3, 3), SECRET),
        lambda: ledger.correct(pc(), chance.randint(-5, 5), any_of(ALIGNMENTS)),
        lambda: ledger.reveal(pc()),
        lambda: ledger.keep_quiet(pc()),
        lambda: favour.check(cleric()),
        lambda: favour.convert(cleric(), "Old Night", any_of(ALIGNMENTS)),
        lambda: carousing.carouse(pc(), "20"),
        lambda: debts.pay(*part("debts"), pc()),
        lambda: debts.forgive(*part("debts")),
        lambda: debts.incur(pc(), "3", ""),
        lambda: downtime.spend_days(chance.randint(1, 9), pcs, {pc(): pc()}),
        lambda: downtime.spend_days(chance.randint(1, 9), pcs),
        lambda: downtime.flat_charge(pcs, "25"),
        lambda: downtime.flat_charge(pcs, "25", {pc(): pc()}),
        lambda: hiring.advertise(pc()),
        hiring.visit_haunt,
        lambda: hiring.add_ready_made(any_of(list(game.book.hirelings))),
        lambda: hiring.set_prospect(prospect(), True, Terms(10)),
        lambda: hiring.send_away((prospect(),)),
        lambda: hiring.offer(prospect(), pc(), Terms(200, share=25)),
        lambda: locations.keep(Location(0, "Port", "city", standing={pc(): 1})),
        lambda: locations.move_to(place()),
        lambda: locations.remove(place()),
        lambda: market.buy(one().id, brewer.key("equipment")),
        lambda: market.buy_several(one().id, ((brewer.key("equipment"), 2), ("rope", 1))),
        lambda: market.sell(*part("items")),
        lambda: promotion.take_over(hand()),
        lambda: promotion.decline(pc()),
        lambda: promotion.take_class(hand()),
        lambda: retainers.check_morale(hand(), any_of(["danger", "wounded"])),
        lambda: retainers.waive_morale(hand()),
        lambda: retainers.set_waits(hand(), chance.random() < 0.5),
        lambda: retainers.set_service(hand(), Terms(30), 9),
        lambda: retainers.pass_to(hand(), pc()),
        lambda: retainers.dismiss(hand()),
        lambda: setting_out.set_out(everyone, "5"),
        lambda: haul.add_coins("900 sp"),
        lambda: haul.set_coins("77"),
        lambda: haul.add_item("Ruby", "100"),
        lambda: haul.add_item(any_of([f"{SECRET} sword +7", f"Potion of {SECRET}", "shield +7"])),
        lambda: haul.name_item(loot(), "sword +1"),
        lambda: haul.remove_item(loot()),
        lambda: haul.split_item(loot(), 1),
        lambda: haul.sell_treasure(any_of([None, loot()])),
        lambda: haul.hand_over(loot(), pc()),
        lambda: haul.add_overcome("1d4 bears"),
        lambda: haul.remove_overcome(0),
        lambda: homecoming.set_plan(Plan(shares={pc(): 150}, bonuses={hand(): Bonus(10, 1)})),
        homecoming.end_adventure,
        lambda: lights.light(one().id, any_of(["torch", "lantern"])),
        lambda: lights.douse(any_of(campaign.delve.lights).id),
        lambda: lights.hand_over(any_of(campaign.delve.lights).id, pc()),
        marching.suggest, marching.disband,
        lambda: marching.move(pc(), chance.randint(0, 4)),
        lambda: marching.swap(pc(), pc()),
        lambda: skills.attempt(pcs, any_of(list(skills.COMMON))),
        lambda: skills.attempt((one(lambda c: c.calling == "thief").id,), "open locks"),
        lambda: skills.attempt((one(lambda c: c.calling == "thief").id,), "hide"),
        lambda: skills.attempt(pcs[:1], "track"),
        lambda: slots.prepare(spell()[0], game.book.spells_by_key[brewer.key("spells")].name),
        lambda: status.add_condition(pcs, game.book.conditions[brewer.key("conditions")].name, "2"),
        lambda: treasure.roll(any_of("BCLNUV")),
        lambda: turns.next_turns(4),
        turns.rest, turns.camp,
        lambda: turns.travel(4),
        wandering.check_now, wandering.meet_now, wandering.fight, wandering.let_pass,
        lambda: wandering.set_ground(chance.randint(1, 3), chance.random() < 0.5, ""),
        lambda: casting.cast(*spell(), foes or pcs),
        lambda: casting.declare(*spell()),
        lambda: slots.prepare(*spell()),
        lambda: slots.unprepare(spell()[0], 0),
        lambda: slots.mark_spent(spell()[0], 0, False),
        lambda: slots.write_in_book(spell()[0], "Web"),
        lambda: turning.turn(cleric()),
        sessions.next_session,
        lambda: sessions.set_date(game.session.id, "1981-01-31"),
        lambda: tables.keep(TABLE),
        lambda: tables.discard(any_of(campaign.tables).key),
        lambda: tables.stand_in(any_of(tables.ROLES), table()),
        lambda: tables.attach(any_of(["possessions", "zodiac", "mishaps"]), True),
        lambda: tables.roll(table(), 0, any_of([None, pc()])),
        lambda: rule_packs.adopt(Pack("Theirs", game.rules, (TABLE.but(key="own-2"),))),
        lambda: edits.set_hp(any_of(foes + pcs), chance.randint(0, 12)),
        lambda: edits.override(any_of(foes + pcs), "AC", 2),
        lambda: edits.rename(pc(), "Gil"),
        lambda: edits.rename_campaign("Deeps"),
        lambda: edits.set_dice_mode(campaign.dice_mode),
        lambda: edits.set_house_rule(any_of(["disfavour", "wander_chance", "upkeep"]), 3),
        lambda: edits.jot(any_of([SECRET, "2d6"])),
        *dungeon_moves(game, chance),
        *year_moves(game, chance),
        # Enough of a fight for the rest to happen in.
        lambda: muster.add_arrivals((muster.Arrival(BOOK.monsters["skeleton"], "2"),)),
        lambda: muster.add_monsters("2 camels", hidden=True),
        lambda: muster.add_arrivals((muster.Arrival(dummy(note=SECRET, powers=SECRET)),)),
        initiative.next_turn, initiative.next_turn, ending.end_fight, ending.end_fight,
        lambda: attack.attack(pc(), (any_of(foes),)),
        lambda: attack.attack(any_of(foes), (pc(),)),
        lambda: harm.damage((one().id,), "1d8"),
        lambda: status.set_fate((one().id,), "dead"),
    ]  # fmt: skip


def fight_moves(game: Game, chance: Random) -> list:
    """Those of the Combat tab, in the form of `moves`."""
    any_of, fight = chance.choice, game.fight

    def one():
        return any_of(fight.places if fight else game.party).id

    def foe():
        return any_of(fight.foes if fight else ()).id

    def kept():
        return any_of(game.campaign.fights).id

    def either():
        return chance.random() < 0.5

    def blow():
        who = any_of(order.acting(game)).id
        target = attack.likely_target(game, who)
        return attack.attack(who, (target.id,) if target else ())

    return [
        blow, blow, blow, blow, initiative.next_turn, initiative.next_turn, initiative.end_count,
        initiative.roll_surprise, morale.check, morale.waive, muster.pause, ranks.about_face,
        sighting.show_arrivals, meeting.meet, flight.flee,
        lambda: attack.attack(one(), (one(),), called=any_of(["17 1", "miss", "nat 20", "ac4"])),
        lambda: meeting.set_speaker(any_of(game.party).id),
        lambda: meeting.set_distance(any_of([None, 10, 90, 400])),
        lambda: muster.split(tuple(c.id for c in game.party if either())),
        lambda: attack.group_attack(foe()),
        lambda: attack.group_attack(foe(), band=(foe(), foe()), targets=(one(),)),
        lambda: attack.set_target((one(),), one()),
        lambda: attack.manoeuvre(one(), "A shove"),
        lambda: initiative.set_count(one(), chance.randint(1, 6)),
        lambda: initiative.switch_system(any_of(["side", "individual"])),
        lambda: initiative.set_surprised(any_of([None, "party", "monsters"])),
        lambda: muster.add_arrivals((muster.Arrival(any_of([*game.bestiary.values()]), "1d3"),)),
        lambda: muster.add_monsters(any_of(["level 5 magic-user", "Basic adventurers"])),
        lambda: use(game, chance, game.creature(one())),
        lambda: attack.attack(one(), (one(),), called="nat 1"),
        lambda: gear.add(foe(), "Potion of Speed"),
        lambda: npcs.set_spells(foe(), "Sleep, Web"),
        lambda: status.finish_off(foe()),
        triggers.clear_reminders, triggers.forget_answers,
        lambda: muster.resume(kept()),
        lambda: muster.discard(kept()),
        lambda: muster.remove((one(),)),
        lambda: muster.rejoin(any_of(fight.left if fight else ())),
        lambda: sighting.hide((foe(),), either()),
        lambda: muster.mark(foe(), either()),
        lambda: muster.change_side(foe(), "party"),
        lambda: muster.set_speed(foe(), 0),
        lambda: muster.set_evil(foe(), either()),
        lambda: ranks.set_rank(one(), chance.randint(1, 3)),
        lambda: ranks.line_up(chance.randint(1, 3)),
        lambda: ranks.set_formation(either()),
        lambda: ranks.set_outdoors(either()),
        lambda: routines.choose(one(), chance.randrange(2)),
        lambda: harm.damage((one(),), "2d6", half_on=any_of([None, "breath"])),
        lambda: harm.heal((one(),), "1d6+1"),
        lambda: harm.save((one(),), "poison", or_die=either()),
        lambda: status.add_condition((one(),), any_of(["stunned", "asleep"]), "2"),
        lambda: status.remove_condition(one(), "asleep"),
        lambda: status.treat(one()),
        lambda: status.cure_ailment(one()),
        lambda: status.rescue(one()),
        lambda: status.bring_back(one()),
        lambda: bestiary.keep((dummy("Grue"),)),
        lambda: bestiary.discard(any_of(game.campaign.monsters).key),
        lambda: timers.set_clock(chance.randint(1, 30), 12, 0),
    ]  # fmt: skip


def reloaded(value, shape):
    return msgspec.json.decode(msgspec.json.encode(value), type=shape)


def assert_it_resumes(ref):
    """With no dice at all, since every roll so far must have been kept."""
    campaign, saved = ref.store.saves[-1]
    again = Controller(
        reloaded(campaign, Campaign), BOOK, ScriptedDice(), MemoryStore(), lambda: TODAY
    )
    assert again.resume(reloaded(saved, OpenAction)), saved.name
    assert (again.question, again.game.campaign) == (ref.question, ref.campaign)


def play(ref: Referee, chance: Random, action: Action, at_question=lambda: None) -> None:
    """Answer whatever is asked at random, mostly overruling. A refusal is no fault."""
    try:
        ref.controller.perform(action)
        while question := ref.controller.question:
            at_question()
            button = max(chance.randrange(len(question.buttons) or 1) for _ in range(3))
            picks = [chance.randrange(len(pick.options)) for pick in question.picks]
            offers = {n: each.offers for n, each in enumerate(question.throws) if each.real}
            typed = {
                n: chance.choice(o).text for n, o in offers.items() if o and chance.random() < 0.3
            }
            ref.controller.answer(typed, button, picks)
    except Refusal:
        pass


def wander(ref: Referee, chance: Random, steps: int, at_question=lambda: None):
    """Yields each action once it is done."""
    for _ in range(steps):
        try:
            action = chance.choice(moves(ref, chance))()
        except IndexError:
            continue
        play(ref, chance, action, at_question)
        yield action
