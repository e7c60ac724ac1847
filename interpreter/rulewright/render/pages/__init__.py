"""Self-contained HTML pages, the same drawn in a notebook, and the rulebook in Markdown."""
