"""Turns the text of a formula, an effect or dice into a syntax tree."""
