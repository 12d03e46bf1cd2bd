"""The sizes that the builder and the drawing share, in board units."""

CELL_LENGTH = 30.0
LANE_WIDTH = 18.0
HALF_TRACK = 1.5 * LANE_WIDTH
PIT_WALL = 8.0
GRID_SLOTS = 10
