"""Pictures of a board, and where its cells lie in them. Any valid board document will do."""

from formulade.circuits.drawing.board import draw_board
from formulade.circuits.drawing.bridge import under_bridges
from formulade.circuits.drawing.corner_lengths import corner_ways
from formulade.circuits.drawing.placing import outlines, poses
from formulade.circuits.drawing.thumbnail import draw_thumbnail

__all__ = ["corner_ways", "draw_board", "draw_thumbnail", "outlines", "poses", "under_bridges"]
