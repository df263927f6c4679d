"""Start-up: arguments, logging, the crash hook and the wiring."""

__version__ = "0.2.0"
