"""What leaves a campaign as a file."""

from data.exporters.roster import roster_csv
from data.exporters.rule_pack import pack_toml

__all__ = ["pack_toml", "roster_csv"]
