"""The `rulewright` command: arguments in, output and an exit status out."""
