"""Records: a race as a file, and its state as `replay` prints it."""
