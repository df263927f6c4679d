"""Opens what the DM chose, within limits that keep the window from hanging."""

import re
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from rules.refusal import Refusal

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MAX_BYTES = 10 * 1024 * 1024
MAX_ROWS = 10_000

TOO_BIG = "That is more than 10 MB, which is too much to import. Split it into smaller parts."
TOO_LONG = (
    f"That is more than {MAX_ROWS:,} rows, which is too many to import. "
    "Split it into smaller parts."
)

# Short files give a detector little to go on: offered every code page, it takes "è" for "č".
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_NOT_TEXT = "That file is not text that can be read. Save it again as UTF-8."
ZIP = b"PK\x03\x04"


def read_bytes(path: Path | str) -> bytes:
    path = Path(path)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"“{path.name}” can't be opened: {error.strerror}.") from error
    if len(content) > MAX_BYTES:
        raise Refusal(TOO_BIG)
    if not content.strip():
        raise Refusal(f"“{path.name}” is empty.")
    return content


def _decoded(content: bytes) -> "CharsetMatch | None":
    from charset_normalizer import from_bytes  # noqa: PLC0415

    # Dice look like noise to its test for prose, which would prefer "Â½" to "½". Sampling one
    # byte turns that test off, and leaves only the question of which encodings fit.
    return from_bytes(content, steps=1, chunk_size=1, threshold=10, cp_isolation=_ENCODINGS).best()


def decode(content: bytes) -> str:
    if (match := _decoded(content)) is None or "\0" in str(match):
        raise Refusal(_NOT_TEXT)
    return str(match)


def encoding_remark(path: Path | str) -> str:
    """For the preview. Nothing in a file says that it is Windows-1252, so the DM must judge."""
    content = read_bytes(path)
    match = None if content.startswith(ZIP) else _decoded(content)
    if match is None or match.encoding != "cp1252" or content.isascii():
        return ""
    found = islice(re.finditer(r"\w{0,20}[^\0-\x7f][^\s,;\"|]{0,20}", str(match)), 200)
    samples = ", ".join(f"“{word}”" for word in [*dict.fromkeys(m[0] for m in found)][:5])
    return (
        f"This file is not UTF-8, so it is read as Windows-1252: {samples}. "
        "If those letters are wrong, save it again as UTF-8."
    )


def unfenced(text: str) -> str:
    """Without a byte-order mark, or the fences of a code block copied from a chat."""
    if len(text) > MAX_BYTES:
        raise Refusal(TOO_BIG)
    return re.sub(r"(?m)^```\w*(?=\r?$)", "", text.lstrip("\ufeff"))


def lines_of(text: str) -> list[str]:
    lines = unfenced(text).splitlines()
    # A title and a header are not rows; each reader counts its own rows exactly.
    if sum(map(bool, lines)) > MAX_ROWS + 100 or len(lines) > 20 * MAX_ROWS:
        raise Refusal(TOO_LONG)
    return lines
