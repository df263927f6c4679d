"""Every format that has been released still opens, and means what it meant."""

import json

import pytest
from msgspec import structs

from data.store import layout, migrations
from data.store.syntax import Unreadable
from rules.controller import Controller
from tests.data.store.shelf import SAMPLE, edited, fill_the_disk, read
from tests.samples import make, shapes
from tests.table import BOOK, TODAY, MemoryStore, ScriptedDice

PRESENT = make.FOLDER / f"format-{migrations.current()}.campaign"
REMEDY = "The format has changed: see “Changing the format” in docs/files.md."


@pytest.mark.parametrize("version", range(1, migrations.current() + 1))
def test_the_sample_of_each_format_opens(version):
    contents = layout.decode((make.FOLDER / f"format-{version}.campaign").read_bytes(), BOOK)
    assert contents.migrated == (version < migrations.current())
    assert contents.campaign.characters[0].name == "Æthel “the Bold” 🐉"


def test_the_present_sample_opens_whole_and_is_saved_as_it_was():
    contents = layout.decode(PRESENT.read_bytes(), BOOK)
    again = layout.encode(contents.campaign, contents.open_action, BOOK)
    assert json.loads(again) == json.loads(PRESENT.read_bytes()), REMEDY
    assert all(json.loads(again).values()), "a table is empty"


def test_its_open_question_resumes():
    contents = layout.decode(PRESENT.read_bytes(), BOOK)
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
