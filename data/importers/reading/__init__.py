"""Files, spreadsheets and pasted text, whatever they hold."""
