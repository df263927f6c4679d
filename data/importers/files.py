"""Opens what the DM chose, within limits that keep the window from hanging."""

import re
from pathlib import Path

MAX_BYTES = 10 * 1024 * 1024
MAX_ROWS = 10_000

TOO_BIG = "That is more than 10 MB, which is too much to import. Split it into smaller parts."
TOO_LONG = (
    f"That is more than {MAX_ROWS:,} rows, which is too many to import. "
    "Split it into smaller parts."
)

# Short files give a detector little to go on: offered every code page, it takes "è" for "č",
# and left to rank these, it takes "½" for "Â½". The first that fits is the one.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_bytes(path: Path | str) -> bytes:
    path = Path(path)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"“{path.name}” can't be opened: {error.strerror}.") from error
    if len(content) > MAX_BYTES:
        raise ValueError(TOO_BIG)
    if not content.strip():
        raise ValueError(f"“{path.name}” is empty.")
    return content


def decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # Dice and rules look like noise to its test for prose, so that test is relaxed.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=10)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        raise ValueError("That file is not text that can be read. Save it again as UTF-8.")
    return str(match)


def unfenced(text: str) -> str:
    """Without a byte-order mark, or the fences of a code block copied from a chat."""
    if len(text) > MAX_BYTES:
        raise ValueError(TOO_BIG)
    return re.sub(r"(?m)^```\w*(?=\r?$)", "", text.lstrip("\ufeff"))


def lines_of(text: str) -> list[str]:
    lines = unfenced(text).splitlines()
    # A title and a header are not rows; each reader counts its own rows exactly.
    if sum(map(bool, lines)) > MAX_ROWS + 100 or len(lines) > 20 * MAX_ROWS:
        raise ValueError(TOO_LONG)
    return lines
