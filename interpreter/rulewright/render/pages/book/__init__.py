"""The rulebook: one model, drafted from a ruleset and laid out as HTML or as Markdown."""
