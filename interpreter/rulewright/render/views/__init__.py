"""Each kind of answer in all its forms: lines, JSON, a page, Markdown and a table."""
