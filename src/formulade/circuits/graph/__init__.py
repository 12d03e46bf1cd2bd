"""The one way from cells and arrows, however they were entered, to a whole board, and back."""
