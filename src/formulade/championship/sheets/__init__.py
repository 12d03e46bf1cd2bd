"""Results sheets: a season read from a CSV file or a workbook, and written to one."""

from formulade.championship.sheets.reader import SheetOptions, SheetReading, read_sheet
from formulade.championship.sheets.writer import write_csv, write_xlsx

__all__ = ["SheetOptions", "SheetReading", "read_sheet", "write_csv", "write_xlsx"]
