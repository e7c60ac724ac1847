"""A checked ruleset: typed terms, steps and rules, and the index of what each name refers to."""
