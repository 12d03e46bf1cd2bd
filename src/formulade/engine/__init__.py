"""The rules. Nothing here reads a file, looks at a clock or rolls a die."""
