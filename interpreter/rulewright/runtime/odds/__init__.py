"""Runs a rule's steps over distributions in place of single values.

`lower` cuts terms until each draw is a step of its own, `tallies` spares listing every hand of
dice, `schedule` orders the steps so that independent parts stay apart, `plan` compiles them,
`solver` carries a plan out, and `limited_repeats` and `markov_chains` do so for a repeat.
"""
