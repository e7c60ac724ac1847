"""A comparison as one outline, which the terminal, Markdown and HTML each lay out, and as JSON."""
