"""What formulas are made of: syntax trees, types, numbers, scales, tables and functions."""
