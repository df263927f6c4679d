"""Character sheets and the handout, on paper or as PDF."""
