"""Compares two rulesets: what changed, what it reaches, what it does, and where else it bites."""
