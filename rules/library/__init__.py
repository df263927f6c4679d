"""The DM's tables, monsters and house-rule packs."""
