"""Chains the stages into the functions and classes that `rulewright` exports."""
