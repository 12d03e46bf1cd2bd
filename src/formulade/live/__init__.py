"""Races in play: their state, their clocks, and what each screen is told."""
