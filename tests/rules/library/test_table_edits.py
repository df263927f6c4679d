import pytest

from rules.library import table_edits, tables
from rules.model.table import Row, Table
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "span"), [("4", (4, 4)), ("5–7", (5, 7)), ("96-00", (96, 100)), ("−3–−1", (-3, -1))]
)
def test_a_range_as_it_is_typed(text, span):
    assert table_edits.read_span(text) == span


@pytest.mark.parametrize("text", ["", "7-5", "d6"])
def test_what_is_no_range_is_refused(text):
    with pytest.raises(Refusal):
        table_edits.read_span(text)


def test_a_die_grows_through_66_faces_without_becoming_tens_and_units():
    table = table_edits.renumbered(Table("T", "d6", (Row(1, 1, "x"),) * 65))
    for _ in range(2):
        table = table_edits.extended(table)
        faults = tables.faults(table.dice, table.rows)
        assert [fault.split()[0] for fault in faults] == ["Nothing"]
