import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tinydb import TinyDB, where

from data.store import layout, syntax
from data.store.database import escaped
from data.store.syntax import Unreadable
from rules.model.campaign import Campaign
from rules.model.journal import Session
from tests.chance import quick
from tests.data.store.shelf import SAMPLE, edited, link, notes, read
from tests.table import BOOK

WHOLE = SAMPLE.read_bytes()
DEEP = b"[" * 200_000 + b"]" * 200_000
NOT_CAMPAIGNS = {
    "empty": (b"", "is empty"),
    "blank": (b" \r\n", "is empty"),
    "zeros": (b"\0" * 4096, "damaged or cut short"),
    "a few bytes": (WHOLE[:12], "damaged or cut short"),
    "half": (WHOLE[: len(WHOLE) // 2], "damaged or cut short"),
    "a lost comma": (WHOLE.replace(b'"Wat",', b'"Wat"'), r"damaged.*on line 13"),
    "Latin-1": (WHOLE.replace(b'"Wat",', b'"W\xe4t",'), "line 13 is not UTF-8"),
    "prose": (b"Notes on Referee Screen", "not a Referee Screen campaign"),
    "a picture": (b"\x89PNG\r\n\x1a\n\0\0", "not a Referee Screen campaign"),
    "other JSON": (b"[1, 2]", "not a Referee Screen campaign"),
    "other TinyDB": (b'{"_default": {"1": {"a": 1}}}', "not a Referee Screen campaign"),
    "too new": (edited("format/1/version", 99), r"newer Referee Screen \(format 99\)"),
    "nested": (b'{"a": {"1": ' + DEEP + b"}}", "nested far deeper"),
    "nested within": (WHOLE.replace(b'"2d6+15"', DEEP), "nested far deeper"),
    "a copied line": (WHOLE.replace(b'"4": {"id":4', b'"5": {"id":5'), "two things.*“5”"),
}


@pytest.mark.parametrize("kind", NOT_CAMPAIGNS)
def test_a_refusal_names_its_cause_and_writes_nothing(shelf, kind):
    data, cause = NOT_CAMPAIGNS[kind]
    shelf.path.write_bytes(data)
    with pytest.raises(Unreadable, match=cause):
        shelf.reopen()
    assert (shelf.path.read_bytes(), shelf.beside, shelf.backups) == (data, [], [])


def test_a_missing_file_is_not_made(shelf):
    shelf.path.unlink()
    with pytest.raises(Unreadable, match="no such file"):
        shelf.reopen()
    assert not shelf.path.exists()


def test_a_folder_and_a_loop_of_links_are_refused(shelf, tmp_path):
    with pytest.raises(Unreadable, match="a folder"):
        shelf.keeper.open(tmp_path)
    with pytest.raises(Unreadable):
        shelf.keeper.open(link(tmp_path / "loop", tmp_path / "loop"))


def test_a_file_over_200_mb_is_refused_unread(shelf, monkeypatch):
    os.truncate(shelf.path, 200 * 1024 * 1024 + 1)
    monkeypatch.setattr(type(shelf.path), "open", None)
    with pytest.raises(Unreadable, match="over 200 MB"):
        shelf.reopen()
    shelf.path.unlink()


@pytest.mark.parametrize(
    ("place", "value", "said"),
    [
        ("characters/2/hp", "five", r"table characters, document 2: Expected `int`.*\$\.hp"),
        ("characters/2/hpp", 5, "table characters, document 2:.*unknown field `hpp`"),
        ("characters/2/hp", ..., "table characters, document 2:.*missing.*`hp`"),
        ("characters/2/scores/0", 19, r"document 2:.*<= 18.*scores\[0\]"),
        ("characters/2/items/1/damage", "lots", r"document 2: “lots” is not dice.*items\[1\]"),
        ("characters/2/id", 8, "table characters, document 2: its id"),
        ("characters/2/calling", "bard", "document 2: there is no class called “bard”"),
        ("characters/2/level", 30, "document 2: the class has no level 30"),
        ("characters/2/spell_book/0", "Wish", "document 2: there is no spell called “Wish”"),
        ("characters/2/debts/0/creditor", 39, "document 2: the creditor, 39, is nobody"),
        ("characters/3/service/employer", 39, "document 3: the employer, 39, is nobody"),
        ("characters/5/prospect/location", 39, "document 5: the location, 39, is nowhere"),
        ("characters/2/items/0/id", 21, "the id 21 is used twice"),
        ("fights/10/foes/0/group", 39, "table fights, document 10:.*group, 39"),
        ("fights/10/places/0/id", 39, "table fights, document 10: the combatant 39 is nobody"),
        ("fights/10/places/0/target", 39, "document 10: the target of combatant 2, 39, is nobody"),
        ("characters/7/soul", ..., "document 7: someone who is being rolled up needs a soul"),
        ("characters/7/hp_rolls", [], "document 7: someone who is being rolled up.*hp_rolls"),
        ("locations/6/standing/2", 10**12, "table locations, document 6: a standing is out of"),
        ("campaign/1/delve/level", 10**12, "the dungeon level is out of range"),
        ("campaign/1/adventure/plan/bonuses/3/modifier", -(10**12), "modifier is out of range"),
        ("fights/13/paused", False, "two fights are under way"),
        ("sessions/1/entries/0/time", None, r"table sessions, document 1:.*entries\[0\]\.time"),
        ("sessions/1", ..., "table sessions, document 2: session 1 should come here"),
        ("tables/9/rows/0/effects/0/kind", "table", "table tables, document 9: there is no table"),
        ("campaign/1/location", 39, "table campaign, document 1: the location, 39"),
        ("campaign/1/next_id", 3, "next_id should be above"),
        ("campaign/1/adventure/members/0", 39, "document 1: the character 39 is nobody"),
        ("campaign/1/delve/table", "gone", "document 1: there is no table “gone”"),
        ("campaign/1/house_rules/initiative", "never", "house_rules.initiative"),
        ("campaign/1/fights", [], "document 1: fights is a table"),
        ("format/1/version", "1", "the version is not a number"),
        ("format", ..., "table format"),
        ("characters", ..., "table characters is missing"),
        ("sessions", {}, "table sessions is missing or empty"),
        ("charcters", {"1": {}}, "no table called “charcters”"),
    ],
)
def test_a_bad_edit_is_refused_with_its_place(place, value, said):
    with pytest.raises(Unreadable, match=said):
        read(edited(place, value))


@quick(150)
@given(st.integers(0, len(WHOLE)), st.integers(0, 40), st.binary(max_size=4))
def test_any_damage_gives_a_campaign_or_a_refusal(at, lost, put):
    try:
        campaign = read(WHOLE[:at] + put + WHOLE[at + lost :])
    except Unreadable:
        return
    assert read(layout.encode(campaign, None, BOOK)) == campaign


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_editor_may_lay_it_out_and_encode_it_in_its_own_way(shelf, encoding):
    text = json.dumps(json.loads(WHOLE), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    shelf.path.write_bytes(text.encode(encoding))
    shelf.reopen()
    assert shelf.controller.campaign == read(WHOLE)
    shelf.note("Déjà vu")
    assert shelf.path.read_bytes().isascii()
    assert read(shelf.path) == shelf.controller.campaign


def test_an_editor_may_sort_its_keys():
    campaign = Campaign("Long", sessions=tuple(map(Session, range(1, 13))))
    tables = json.loads(layout.encode(campaign, None, BOOK))
    assert read(json.dumps(tables, sort_keys=True).encode()) == campaign


@quick()
@given(st.text())
def test_escaping_changes_no_text(text):
    for sample in (text, text + "".join(map(chr, range(0x3B1, 0x3C9))) + "\\½"):
        data = escaped(json.dumps(sample, ensure_ascii=False).encode())
        assert (data.isascii(), json.loads(data)) == (True, sample)


def test_stock_tinydb_reads_it_in_any_encoding_and_its_edits_are_kept(shelf):
    shelf.path.write_bytes(WHOLE)
    shelf.reopen()
    shelf.note("½ × 🐉")
    with TinyDB(shelf.path, encoding="cp1252") as stock:
        assert stock.table("sessions").get(doc_id=2)["entries"][-1]["text"] == "½ × 🐉"
        stock.table("characters").update({"hp": 1, "player": "Renée"}, where("name") == "Wat")
        stock.table("characters").remove(where("name") == "Nob")
        stock.table("sessions").insert({"id": 3})
        stock.truncate()  # which leaves an empty table of TinyDB's own
    shelf.reopen()
    shelf.note("later")
    campaign = read(shelf.path)
    assert [(c.hp, c.player) for c in campaign.characters if c.name in "Wat Nob"] == [(1, "Renée")]
    assert (campaign.sessions[-1].id, notes(campaign)[-2:]) == (3, ["½ × 🐉", "later"])


def test_the_start_of_a_file_is_as_a_cut_one_is_known_by(shelf):
    assert shelf.path.read_bytes().startswith(syntax.START)


@quick(150)
@given(st.integers(0, len(WHOLE) - 1), st.sampled_from([b"", b"\n", b" ", b",", b"}", b"7"]))
def test_splitting_by_lines_opens_just_what_a_json_reader_would(at, instead):
    def opened(data):
        try:
            return layout.decode(data, BOOK).campaign
        except Unreadable:
            return None

    # Most bytes are within a document, so every other try goes to the end of a line.
    at = WHOLE.index(b"\n", at) - at % 3 if at % 2 else at
    data = WHOLE[:at] + instead + WHOLE[at + 1 :]
    assert opened(data) == opened(b"   " + data)  # indented, it is not split by lines
