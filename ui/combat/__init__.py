"""The Combat tab."""
