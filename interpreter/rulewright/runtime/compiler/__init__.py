"""Compiles steps to Python functions. Rolls, explanations and odds all get their code here."""
