"""Tells how a result came about, by playing its rule again from the recorded dice."""
