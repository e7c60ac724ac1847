"""Turns results, odds and diagnostics into lines for a terminal, or into JSON."""
