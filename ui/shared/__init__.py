"""What several tabs or pages draw with."""
