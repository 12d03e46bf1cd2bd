"""Results sheets: a season as CSV or xlsx, one row for each driver in each race."""

from formulade.championship.sheets.reader import read_sheet
from formulade.championship.sheets.writer import write_csv, write_xlsx

__all__ = ["read_sheet", "write_csv", "write_xlsx"]
