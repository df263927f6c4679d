"""Pages that open over the tabs."""
