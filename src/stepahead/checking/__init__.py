"""Checks: run an answer on simulated cases and say what it did."""
