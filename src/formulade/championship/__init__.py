"""A championship: its calendar, results, tables and results sheets."""
