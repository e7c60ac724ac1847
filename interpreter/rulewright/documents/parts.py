"""Chooses the table that `#part` names, among those of one file."""

import re
from collections.abc import Mapping, Sequence

from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.wording import closest, listed, loose
from rulewright.diagnostics.work import spend

_CAPTION = re.compile(r"\W*(?:table\b[\W\d]*|\d[\d.]*[.)]\s+)", re.I)


def choose_part(
    part: str, known: Mapping[str, Sequence[str]], file: str, what: str, place: Span
) -> str:
    """`known` maps each name to the headings above it, which do where they lead to only one."""
    found = list(known)
    if part and not (found := [name for name in known if name == part]):
        for form in (loose, _bare):
            found = found or [name for name in known if form(name) == form(part) != ""]
        found = found or [name for name, above in known.items() if _bare(part) in map(_bare, above)]
    if len(found) == 1:
        return found[0]
    if not known:
        raise Mistake(place, "not-a-table", f"`{file}` holds no {what}", "fill one in")
    names = found or list(known)
    if found:
        message = f"`{file}` has several {what}s{f' under `{part}`' * bool(part)}: {listed(names)}"
    else:
        message = f"`{file}` has no {what} `{part}`; it has {listed(names)}"
    hint = f"end the file's name with one, as in `#{closest(part, names) or names[0]}`"
    raise Mistake(place, "unknown-part", message, hint)


def _bare(heading: str) -> str:
    """As a link spells it, and without a start such as `Table 2:`."""
    spend(20)
    opening = _CAPTION.match(heading)
    rest = heading[opening.end() :] if opening else ""
    return re.sub(r"\W", "", loose(rest or heading))
