"""Between adventures: hiring, upkeep, the market and the tavern."""
