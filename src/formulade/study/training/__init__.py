"""Trains the evaluator from self-play. Begin at `course.py`."""
