"""The month's page, and setting the calendar."""
