"""Feeds damaged input to every reader. Each must take it, or refuse it with one clear error."""

import os

# NumPy's threads would count against the caps.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
