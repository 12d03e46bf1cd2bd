"""Puts the server together from the operator's settings, and starts it."""
