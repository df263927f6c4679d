"""A long session's entries are in pages, and read as their tuple would."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.model.journal import PAGE, Entry, Session
from tests.chance import quick


@quick(60)
@given(st.lists(st.sampled_from([0, 1, PAGE - 1, PAGE, 3 * PAGE + 7]), max_size=4), st.data())
def test_however_they_were_added(batches, data):
    session, plain = Session(1), ()
    for size in batches:
        new = tuple(Entry(len(plain) + n, "note", "") for n in range(size))
        session, plain = session.extended(new), plain + new
    entries, part = session.entries, data.draw(st.slices(len(plain) + 5))
    assert (entries, hash(entries), len(entries)) == (plain, hash(plain), len(plain))
    assert (entries[part], list(reversed(entries))) == (plain[part], list(reversed(plain)))
    assert session == Session(1, "", plain) != session.extended([Entry(0, "note", "")])
    with pytest.raises(IndexError):
        entries[len(plain)]
