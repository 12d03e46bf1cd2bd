"""The evaluator: each car's chances in any position. Begin at `evaluation.py`."""
