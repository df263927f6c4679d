"""Setting out, and dividing what is brought home."""
