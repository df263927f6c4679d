"""What a key is called on this computer."""

import sys

ON_A_MAC = sys.platform == "darwin"
# A Mac keeps the function keys for itself, and a laptop may want Fn held with them.
SPARE = {
    "F1": "Ctrl+/", "Shift+F1": "Ctrl+Shift+M", "F8": "Ctrl+Shift+D", "F9": "Ctrl+Shift+H",
    "F10": "Ctrl+Shift+P", "F11": "Ctrl+Shift+F",
}  # fmt: skip
_MAC_SIGNS = {"Alt+": "⌥", "Shift+": "⇧", "Ctrl+": "⌘"}


def both(key: str) -> list[str]:
    """With its spare, if it has one. The first is the one to show."""
    if key not in SPARE:
        return [key] if key else []
    return [SPARE[key], key] if ON_A_MAC else [key, SPARE[key]]


def native(key: str) -> str:
    """Not Qt's own names, which have none for a click, and a sign for Esc that is on no key."""
    if not ON_A_MAC:
        return key
    signs = "".join(sign for held, sign in _MAC_SIGNS.items() if held in key)
    for held in _MAC_SIGNS:
        key = key.replace(held, "")
    return signs + {"Enter": "Return", "Left": "←"}.get(key, key)


def name(key: str) -> str:
    """The one to show on a button or in a sentence."""
    return native(both(key)[0]) if key else ""


def secrets() -> str:
    return name("F9")
