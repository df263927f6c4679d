"""The one error that is the DM's to read. Any other is a bug, and goes to the error log."""


class Refusal(ValueError):
    """What was asked cannot be done. The message says why."""
