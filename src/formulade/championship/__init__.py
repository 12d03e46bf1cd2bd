"""A championship: its calendar, results, tables, careers and results sheets."""
