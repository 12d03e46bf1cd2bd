"""A circuit as a PDF to play on at the table, with a dashboard and a table of ordinary dice."""

from formulade.circuits.printing.pdf import board_pdf
from formulade.circuits.printing.tiling import Paper, Printout

__all__ = ["Paper", "Printout", "board_pdf"]
