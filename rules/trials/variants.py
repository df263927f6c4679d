"""A house rule set another way, for the same fight to be tried under both."""

from collections.abc import Mapping

from msgspec import Struct

from rules.model.campaign import Campaign
from rules.settings import SETTINGS

Value = bool | int | str
# The codes of the bundled rules that can tell on a fight.
_IN_A_FIGHT = (
    "A1", "A2", "A4", "Book", "R10", "R13", "R14", "R16", "R17", "R19", "R20", "P1", "P2", "P3",
)  # fmt: skip
_ON: dict[Value, str] = {True: "On", False: "Off"}
_STEPS = 10


class Variant(Struct, frozen=True):
    key: str  # a setting's name, a bundled rule's code, or the key of one of the DM's own
    title: str
    now: Value
    values: Mapping[Value, str]

    @property
    def others(self) -> dict[Value, str]:
        return {value: label for value, label in self.values.items() if value != self.now}

    @property
    def likeliest(self) -> Value:
        return next(iter(self.others))

    def applied(self, campaign: Campaign, value: Value) -> Campaign:
        own = campaign.homebrew
        if self.key in SETTINGS:
            return campaign.but(house_rules=campaign.house_rules.but(**{self.key: value}))
        if rule := own.rules.get(self.key):
            rule = rule.but(standing="in force" if value else "proposed")
            return campaign.but(homebrew=own.with_entry("rules", self.key, rule))
        return campaign.but(homebrew=own.switched("rules", self.key, bool(value)))


def offered(campaign: Campaign, switches: Mapping[str, str]) -> list[Variant]:
    """`switches` are the titles of the bundled rules that can be switched off, by their codes."""
    own = campaign.homebrew
    found = [
        Variant(key, rule.name, rule.standing == "in force", _ON)
        for key, rule in own.rules.items()
        if rule.powers
    ]
    for name, setting in SETTINGS.items():
        now = getattr(campaign.house_rules, name)
        if setting.rule in _IN_A_FIGHT:
            step = max(1, (setting.most - setting.least) // _STEPS)
            numbers = (
                sorted({now, *range(setting.least, setting.most + 1, step)}) if setting.most else ()
            )
            values = dict[Value, str]([*setting.choices.items(), *((n, str(n)) for n in numbers)])
            found.append(Variant(name, setting.title, now, values or _ON))
    for code, title in switches.items():
        if code in _IN_A_FIGHT:
            found.append(Variant(code, f"{title}, on or off", not own.is_off("rules", code), _ON))
    return found
