"""Every format that has been released still opens, and means what it meant."""

import json

import pytest
from msgspec import structs

from data.store import layout, migrations
from data.store.syntax import Unreadable
from rules.combat import muster
from rules.controller import Controller
from rules.creatures import status
from rules.dungeon import monsters
from rules.engine import Play
from rules.model.campaign import Campaign
from rules.model.character import Character
from tests.data.store.shelf import SAMPLE, edited, fill_the_disk, read
from tests.samples import make, shapes
from tests.table import BOOK, TODAY, MemoryStore, Referee, ScriptedDice

PRESENT = make.FOLDER / f"format-{migrations.current()}.campaign"
REMEDY = "The format has changed: see “Changing the format” in docs/formats.md."


@pytest.mark.parametrize("version", range(1, migrations.current() + 1))
def test_the_sample_of_each_format_opens(version):
    contents = layout.decode((make.FOLDER / f"format-{version}.campaign").read_bytes(), BOOK)
    assert contents.migrated == (version < migrations.current())
    assert contents.campaign.characters[0].name == "Æthel “the Bold” 🐉"


def test_the_present_sample_opens_whole_and_is_saved_as_it_was():
    contents = layout.decode(PRESENT.read_bytes(), BOOK)
    again = layout.encode(contents.campaign, contents.open_action, BOOK, contents.lineage)
    assert json.loads(again) == json.loads(PRESENT.read_bytes()), REMEDY
    assert all(json.loads(again).values()), "a table is empty"


@pytest.mark.parametrize("reworded", [False, True])
@pytest.mark.parametrize("version", range(1, migrations.current() + 1))
def test_its_open_question_is_asked_again(version, reworded, monkeypatch):
    def ask(play, question, ask=Play.ask):
        buttons = tuple(map(str.upper, question.buttons))
        return ask(play, question.but(title=f"Now: {question.title}", buttons=buttons))

    if reworded:
        monkeypatch.setattr(Play, "ask", ask)
    contents = layout.decode((make.FOLDER / f"format-{version}.campaign").read_bytes(), BOOK)
    controller = Controller(contents.campaign, BOOK, ScriptedDice(), MemoryStore(), lambda: TODAY)
    assert controller.resume(contents.open_action)
    assert "Wat" in controller.question.title


def test_it_holds_every_field():
    contents = layout.decode(PRESENT.read_bytes(), BOOK)
    fields = {kind: structs.fields(kind) for kind in shapes.kinds()}
    held = {
        f"{type(record).__name__}.{field.name}"
        for record in shapes.records((contents.campaign, contents.open_action))
        for field in fields[type(record)]
        if getattr(record, field.name) != shapes.default(field)
    }
    assert shapes.defaults().keys() - held == set(), REMEDY


def test_no_default_has_changed():
    """A field at its default is not written, so a new default would change old campaigns."""
    pinned = json.loads(PRESENT.with_suffix(".defaults.json").read_bytes())
    assert shapes.defaults() == pinned, REMEDY


def test_no_action_has_changed_its_name_or_arguments():
    assert shapes.actions() == json.loads(PRESENT.with_suffix(".actions.json").read_bytes()), REMEDY


class TestMigration:
    @pytest.fixture
    def old(self, shelf, monkeypatch):
        """A file of format 1, as if that had a "title", met by a release that is two ahead."""

        def rename(tables):
            tables["campaign"]["1"]["name"] = tables["campaign"]["1"].pop("title")

        def extend(tables):
            tables["campaign"]["1"]["name"] += " ½"

        monkeypatch.setattr(migrations, "STEPS", [rename, *migrations.STEPS, extend])
        data = SAMPLE.read_bytes().replace(b'"name":"Every field"', b'"title":"Every field"')
        shelf.path.write_bytes(data)
        return data

    def test_the_steps_run_in_order_after_a_backup(self, shelf, old):
        shelf.reopen()
        assert shelf.controller.campaign.name == "Every field ½"
        (backup,) = shelf.backups
        assert (backup.label.reason, backup.read()) == ("before upgrading", old)
        assert read(backup) == shelf.controller.campaign

    def test_the_file_keeps_its_format_until_the_first_action(self, shelf, old):
        shelf.reopen()
        assert shelf.path.read_bytes() == old
        shelf.note("first")
        saved = shelf.path.read_bytes()
        assert json.loads(saved)["format"]["1"]["version"] == migrations.current()
        assert saved.isascii()
        assert read(saved) == shelf.controller.campaign

    def test_only_the_steps_since_its_format_are_run(self, old):
        data = edited("format/1/version", migrations.current() - 1, PRESENT)
        assert read(data).name == "Every field ½"

    def test_a_file_that_trips_a_step_is_refused(self, old):
        with pytest.raises(Unreadable, match=r"from format 1.*title"):
            read(SAMPLE)

    def test_without_a_backup_it_is_not_opened(self, shelf, old, monkeypatch):
        fill_the_disk(monkeypatch, shelf.keeper.folder)
        with pytest.raises(Unreadable, match="backed up before it is upgraded: No space"):
            shelf.reopen()
        assert shelf.path.read_bytes() == old


class TestFormatOne:
    def test_everything_in_the_sample_is_still_there(self):
        def held(old, new, place):
            if isinstance(old, dict):
                for key, value in old.items():
                    if key == "bane":
                        assert value in new["types"], place
                    elif key in ("undead", "person"):
                        assert key in new["tags"], place
                    else:
                        held(value, new[{"opening_hp": "most_hp"}.get(key, key)], f"{place}/{key}")
            elif isinstance(old, list):
                for pair in zip(old, new, strict=True):
                    held(*pair, place)
            else:
                assert old == new, place

        contents, old = layout.decode(SAMPLE.read_bytes(), BOOK), json.loads(SAMPLE.read_bytes())
        del old["format"], old["open_action"]  # which is asked again, above
        held(old, json.loads(layout.encode(contents.campaign, contents.open_action, BOOK)), "")

    def test_each_of_its_actions_is_still_known(self):
        known, found = shapes.actions(), set()
        for old, arguments in json.loads(SAMPLE.with_suffix(".actions.json").read_bytes()).items():
            name = layout.decode(edited("open_action/1/name", old), BOOK).open_action.name
            assert set(arguments) <= set(known[name]), old
            assert name not in found, old
            found.add(name)

    @pytest.mark.parametrize(("asked", "fits"), [("is in gaol", True), ("has only 0 gp", False)])
    def test_an_overruling_is_never_taken_for_another(self, asked, fits):
        ref = Referee()
        ref.do(status.add_condition((ada := ref.add("Ada"),), "in gaol"))
        waiting = {
            "name": "rules.town.carousing.carouse", "arguments": {"who": ada, "amount": "5"},
            "today": TODAY,
            "answers": [{"key": f"Ada {asked}. | Don't | Allow anyway", "button": 1}],
        }  # fmt: skip
        saved = layout.decode(edited("open_action/1", waiting), BOOK).open_action
        assert ref.controller.resume(saved) == ref.asking == fits

    def test_a_cleric_who_was_left_without_a_god_is_given_one(self):
        odo = read(edited("characters/4/soul/faith", ...)).characters[2]
        assert (odo.name, odo.soul.faith) == ("Odo", "good")

    @pytest.mark.parametrize(
        ("name", "wards"), [("Amulet of Zog", True), ("Ring", True), ("Longsword", False)]
    )
    def test_jewellery_that_improved_ac_still_does(self, name, wards):
        worn = {"name": name, "id": 24, "plus": 2, "in_use": True}
        assert read(edited("characters/2/items/5", worn)).characters[0].items[5].protects == wards

    def test_its_own_order_of_characters_is_kept(self):
        tables = json.loads(SAMPLE.read_bytes())
        tables["characters"] = dict(reversed(tables["characters"].items()))
        assert [c.id for c in read(json.dumps(tables).encode()).characters] == [7, 5, 4, 3, 2]


@pytest.mark.parametrize(
    ("version", "ids"), [(1, (8, 9, 10, 11)), (2, (8, 9, 10)), (2, (10, 8, 9))]
)
def test_a_file_saved_again_with_sorted_keys_keeps_the_partys_order(version, ids):
    party = tuple(Character(id=id, name=f"No. {id}", hp=1, calling="fighter") for id in ids)
    tables = json.loads(layout.encode(Campaign("Test", 20, characters=party), None, BOOK))
    if version == 1:
        tables["format"]["1"] = {"application": "Referee Screen", "version": 1}
    assert read(json.dumps(tables, sort_keys=True).encode()).characters == party


def test_a_prepared_encounter_of_format_1_becomes_a_room_with_its_hit_points():
    foes = [
        {"id": id, "name": f"Orc {id - 35}", "hp": hp, "max_hp": hp, "group": 35}
        for id, hp in ((36, 7), (37, 2))
    ]
    prepared = {
        "id": 13, "system": "side", "name": "Guard room", "paused": True, "foes": foes,
        "groups": [{"id": 35, "monster": {"name": "Orc", "hit_dice": "1", "key": "orc"}}],
        "places": [{"id": foe["id"], "side": "monsters"} for foe in foes],
    }  # fmt: skip
    ref = Referee(read(edited("fights/13", prepared)))
    (room,), (dungeon,) = ref.campaign.rooms, ref.campaign.dungeons
    assert (room.name, room.written.monsters[0].hit_points) == ("1 Guard room", (7, 2))
    assert ref.campaign.delve.place == room.level == dungeon.levels[0].id
    ref.do(muster.pause())
    ref.do(monsters.meet(room.id, at_once=True))
    assert [foe.hp for foe in ref.game.fight.foes] == [7, 2]
