"""The Alignment tab."""
