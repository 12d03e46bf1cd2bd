"""The sizes that the builder and the drawing share, in board units."""

CELL_LENGTH = 30.0
LANE_WIDTH = 18.0
HALF_TRACK = 1.5 * LANE_WIDTH
PIT_WALL = 8.0
GRID_SLOTS = 10

GEAR_COLOURS = ("#ffd21f", "#f08a24", "#d8352c", "#2f9e52", "#8a4fc0", "#2f6fc0")
"""Those of the dice, from 1st to 6th."""
