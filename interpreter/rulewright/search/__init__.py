"""Spaces of inputs to list, sample and shrink."""
