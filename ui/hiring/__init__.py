"""The Hiring tab."""
