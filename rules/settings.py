"""The house rules' settings as a list, for the page that sets them and the handout."""

from typing import get_args, get_type_hints

from msgspec import Meta, Struct

from rules.model.house_rules import HouseRules


class Setting(Struct, frozen=True):
    name: str
    rule: str  # such as "R19"
    title: str
    text: str
    default: bool | int | str
    choices: dict[str, str]  # for one of several: each value's label
    least: int = 0  # for a number
    most: int = 0

    @property
    def secret(self) -> bool:
        """The odds of a roll that the players never see."""
        return self.name in (
            "disfavour",
            "wander_every",
            "wander_chance",
            "road_checks",
            "camp_check",
        )

    def shown(self, value: object) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        return self.choices.get(str(value), str(value))


def _settings() -> dict[str, Setting]:
    settings, defaults = {}, HouseRules()
    for name, hint in get_type_hints(HouseRules, include_extras=True).items():
        notes = [note for note in get_args(hint) if isinstance(note, Meta)]
        if notes and (about := notes[-1]).extra:
            limits = int(notes[0].ge or 0), int(notes[0].le or 0)
            words = about.extra["rule"], about.title or "", about.description or ""
            default, choices = getattr(defaults, name), about.extra["choices"]
            settings[name] = Setting(name, *words, default, choices, *limits)
    return settings


SETTINGS = _settings()
