"""Runs checked rules: compiles their steps, then evaluates, explains, or works out odds."""
