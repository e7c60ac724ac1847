"""Reads a page as a browser would, near enough for quick tests."""

from html.parser import HTMLParser


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self._words = html, [], []
        self._in_style = False
        self.feed(html)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self._in_style = tag == "style"

    def handle_endtag(self, tag):
        self._in_style = False
        self._words.append(" " if tag in ("td", "th", "dt", "dd", "p", "div") else "")

    def handle_data(self, data):
        self._words.append("" if self._in_style else data)

    def values(self, attribute):
        return [found[attribute] for _, found in self.tags if attribute in found]
