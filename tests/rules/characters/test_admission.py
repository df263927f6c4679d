import pytest

from rules.characters import admission
from rules.characters.admission import Entrant
from rules.engine import figures
from rules.model.character import Character
from rules.refusal import Refusal
from tests.chance import loose
from tests.table import Referee


def entrant(name, employer="", calling="fighter", **fields):
    character = Character(id=0, name=name, hp=4, calling=calling, hp_rolls=(4,), **fields)
    return Entrant(character, employer)


def test_retainers_find_their_employer_by_name_in_the_import_or_the_campaign():
    ref = Referee()
    ada = ref.add("Ada")
    come = entrant("Hob", "bruno"), entrant("Bruno"), entrant("Wat", "Ada"), entrant("Kit", "Nemo")
    ref.do(admission.admit(come))
    assert ref["Hob"].service.employer == ref["Bruno"].id
    assert ref["Wat"].service.employer == ada
    assert ref["Kit"].is_pc
    assert ref["Kit"].soul


def test_a_third_retainer_waits_outside():
    ref = Referee()
    ref.do(admission.admit((entrant("Ada"), *(entrant(name, "Ada") for name in "BCD"))))
    assert [ref[name].service.waits for name in "BCD"] == [False, False, True]


def test_a_cleric_is_given_a_faith():
    ref, cleric = loose(1), entrant("Odo", calling="cleric")
    ref.do(admission.admit((Entrant(admission.with_alignment(cleric.character, "evil")),)))
    assert ref["Odo"].soul.faith == "evil"
    assert ref["Odo"].soul.god


def test_corrections_leave_the_hit_points_as_written():
    game, first = Referee().game, entrant("Odo", calling="elf", spell_book=("Sleep",)).character
    after = admission.with_score(game, admission.with_class(game, first, "halfling", 12), "CON", 16)
    assert (after.level, after.xp, after.spell_book) == (8, 120_000, ())
    assert (after.hp, figures.max_hp(game, after)) == (4, 4)
    with pytest.raises(Refusal):
        admission.with_score(game, first, "STR", 19)
