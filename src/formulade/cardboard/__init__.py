"""The companion: the bookkeeping of a race that is played on a real board, by the engine's own rules."""
