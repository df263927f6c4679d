import pytest

from data.importers import encoding_remark
from data.importers.reading import files


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["HD ½", "Rat,7,½\nBat,6,½", "Hélène;Jörg", "1–3,a\n4–6,b", "2×claw, 90’", "1\u00a0200"]
)
def test_short_texts_read_the_same_in_each_encoding(text, encoding):
    assert files.decode(text.encode(encoding)) == text


def test_a_guess_at_the_encoding_is_shown_with_its_letters(saved):
    remark = encoding_remark(saved("a.csv", "Name,HP\nОльга,4\n", "cp1251"))
    assert "Windows-1252: “Îëüãà”" in remark
    assert not encoding_remark(saved("b.csv", "Name,HP\nОльга,4\n", "utf-8"))
    assert not encoding_remark(saved("c.csv", "Name,HP\nOlga,4\n", "cp1252"))
