"""Whether a board is sound, and where it is not."""
