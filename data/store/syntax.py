"""From a file to its documents, still encoded. Each refusal names its cause."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import msgspec

from data.store.database import escaped

APPLICATION = "Referee Screen"
FOREIGN = f"It is not a {APPLICATION} campaign."
LARGEST = 200 * 1024 * 1024
START = b'{\n"format": {\n"1": {"application":"Referee Screen"'

Split = Mapping[str, Mapping[str, msgspec.Raw]]


class Unreadable(ValueError):
    """A file that is no sound campaign. The message names the cause, and is for the DM."""


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST:
            raise Unreadable("It is over 200 MB, the most that a campaign can be.")
        if not path.is_file():
            kind = "a folder, " if path.is_dir() else ""
            raise Unreadable(f"It is {kind}not a campaign file.")
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        raise Unreadable("There is no such file. It may have been moved or deleted.") from None
    except OSError as error:
        raise Unreadable(f"It cannot be read: {error.strerror}.") from None


def plain(data: bytes) -> bytes:
    """As ASCII, from whichever kind of Unicode an editor saved it in."""
    if data.isascii():
        return data
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return escaped(data.decode("utf-16" if utf16 else "utf-8-sig").encode())
    except UnicodeDecodeError as error:
        raise _broken(data, f"line {_line(data, error.start)} is not UTF-8 text") from None


def split(data: bytes) -> Split:
    if not data or data.isspace():
        raise Unreadable("The file is empty.")
    try:
        return msgspec.json.decode(data, type=dict[str, dict[str, msgspec.Raw]])
    except msgspec.DecodeError as error:
        said = re.sub(
            r"\(byte (\d+)\)", lambda at: f"on line {_line(data, int(at[1]))}", str(error)
        )
        raise _broken(data, said) from None


def refuse_repeats(data: bytes) -> None:
    """A JSON reader keeps only the last of two like keys, and the first would vanish unseen."""

    def look(pairs: list[tuple[str, object]]) -> None:
        if len(dict(pairs)) < len(pairs):
            ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise Unreadable(f"It is damaged: two things in one place are called “{key[:40]}”.")

    json.loads(data, object_pairs_hook=look, parse_int=str)


def _line(data: bytes, at: int) -> int:
    return data.count(b"\n", 0, at) + 1


def _broken(data: bytes, what: str) -> Unreadable:
    # A power cut can leave a file's first bytes alone, or zeros.
    if f'"{APPLICATION}"'.encode() in data or START.startswith(data[:64].rstrip(b"\0")):
        return Unreadable(f"It is damaged or cut short: {what}.")
    return Unreadable(FOREIGN)
