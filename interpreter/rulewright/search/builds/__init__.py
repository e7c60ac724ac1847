"""Finds the legal inputs with the highest or the lowest score. `hunt.py` chooses the way."""
