"""Making characters, and keeping their sheets."""
