"""Finds all that can be known before inputs arrive, and lowers each rule to typed steps."""
