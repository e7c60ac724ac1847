"""Gathers a ruleset's files into one set of named definitions, with its variants applied."""
