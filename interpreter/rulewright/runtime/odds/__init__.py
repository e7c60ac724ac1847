"""Runs a rule's steps over distributions in place of single values.

`lowering` cuts terms until each draw is a step of its own, `tallies` spares listing every hand of
dice, `planning` orders the steps so that independent parts stay apart, `solver` carries a plan
out, and `passes` and `chains` do so for a repeat.
"""
