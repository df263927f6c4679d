"""The values that a campaign is made of. All are immutable, and all are saved."""
