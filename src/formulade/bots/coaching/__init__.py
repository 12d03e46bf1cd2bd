"""Advice during a race, and the review after it."""
