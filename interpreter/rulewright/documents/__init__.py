"""Reads files into trees that know where each value stands, and checks their shape."""
