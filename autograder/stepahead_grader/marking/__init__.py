"""From a hand-in to its marks."""
