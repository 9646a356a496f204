"""Timings of every feature, through the interface that users call. See docs/figures.md."""
