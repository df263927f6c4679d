"""Foundry VTT's JSON documents, whose fields have moved and changed type between versions."""

import html
import re

from msgspec import DecodeError, json

from data.importers.reading import files, text
from rules import words
from rules.dice import as_dice
from rules.refusal import Refusal

_LINK = re.compile(r"@\w{1,20}\[[^\[\]]{0,300}\](?:\{([^{}]{0,200})\})?")
_ROLL = re.compile(r"\[\[(?:/\w{1,12} )?([^\[\]#]{1,100})(?:#[^\[\]]{0,100})?\]\](?:\{[^{}]*\})?")
_BREAK = re.compile(r"</?(?:p|br|li|div|tr|td|h\d)\b[^<>]*>", re.I)


class Document:
    """Part of a document. A field that is missing or of the wrong type reads as empty."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "Document":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Document(value)

    @property
    def system(self) -> "Document":
        return self["system"] if self["system"].value else self["data"]

    @property
    def parts(self) -> list["Document"]:
        parts = self.value if isinstance(self.value, list) else []
        if len(parts) > files.MAX_ROWS:
            raise Refusal(files.TOO_LONG)
        return [Document(part) for part in parts]

    @property
    def text(self) -> str:
        known = isinstance(self.value, str | int | float) and not isinstance(self.value, bool)
        return text.squeezed(str(self.value)) if known else ""

    @property
    def number(self) -> int | None:
        return text.whole(self.text)

    @property
    def flag(self) -> bool:
        return self.value is True or self.text.lower() in ("true", "1")

    @property
    def prose(self) -> str:
        """Without HTML, and with links and inline rolls as they would be read aloud."""
        plain = re.sub(r"</?[a-zA-Z][^<>]*>", "", _BREAK.sub(" ", self.text))
        plain = _LINK.sub(lambda link: link[1] or "", plain)
        plain = _ROLL.sub(lambda roll: as_dice(roll[1]) or roll[1], plain)
        return text.squeezed(html.unescape(plain))


def is_json(source: str) -> bool:
    return bool(re.search(r'(?m)^\W?\s*(?:\[\s*)?\{\s*"', source[:2_000].strip()[:500]))


def documents(source: str) -> list[Document] | None:
    """One document, a list, or one to a line as in a compendium. None if it is not JSON."""
    if not is_json(source):
        return None
    source = files.unfenced(source).strip()
    try:
        if re.match(r"\{[^\n]*\}\s*\n\{", source):
            value = json.Decoder().decode_lines(source)
        else:
            value = json.decode(source)
    except (DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal(
            "That looks like a Foundry export, but is cut short or damaged. Export it again."
        ) from error
    return Document(value if isinstance(value, list) else [value]).parts


def actors(found: list[Document], kind: str) -> tuple[list[Document], list[str]]:
    """Those of one kind, and a remark on the rest."""
    chosen = [each for each in found if each["type"].text == kind and each.system["hp"].value]
    if not chosen:
        raise wrong_kind(found, f"a Basic/Expert {kind}")
    others = [text.quoted(each["name"].text) for each in found if each["type"].text != kind]
    return chosen, [f"Not {kind}s, so left out: {words.some(others)}."] if others else []


def armour_class(system: Document) -> tuple[int | None, str]:
    """Foundry keeps it both ways, and a table that counts upward may fill in only that one."""
    down, up = system["ac.value"].number, system["aac.value"].number
    if up is None or up <= 10 or down not in (None, 0, 9) or down == 19 - up:
        return down, ""
    return 19 - up, f"Only the ascending AC {up} is filled in, so it is AC {19 - up}."


def armour_bonus(system: Document) -> int:
    return system["ac.mod"].number or system["aac.mod"].number or 0


def wrong_kind(found: list[Document], wanted: str) -> Refusal:
    first = found[0]
    kind = "table" if first["results"].parts else first["type"].text
    if kind == "table" or (kind in ("character", "monster") and first.system["hp"].value):
        return Refusal(f"That is a Foundry {kind}, not {wanted}. Import it as a {kind}.")
    return Refusal(f"That is not Foundry's export of {wanted}.")
