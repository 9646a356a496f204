"""The lookahead probe, its picture, and `find_lookahead`."""
