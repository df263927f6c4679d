"""The Downtime tab, with setting out and coming home."""
