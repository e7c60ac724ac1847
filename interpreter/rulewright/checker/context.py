"""What the parts of the checker share: the game so far, the report, and which names were used."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from rulewright.definitions.definition import Key
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Span
from rulewright.ir.rules import Game
from rulewright.syntax.forms import Form, Syntax
from rulewright.syntax.parser import name_fault


@dataclass
class Context:
    game: Game
    report: Report
    used: set[Key] = field(default_factory=set)
    lookup_types: dict[Any, Any] = field(default_factory=dict)

    @contextmanager
    def going_on(self) -> Iterator[None]:
        """Reports a Mistake and carries on after the block."""
        try:
            yield
        except Mistake as mistake:
            self.report.add(mistake.diagnostic)

    def require_name(self, name: str, span: Span) -> None:
        if fault := name_fault(name):
            joined = "_".join(name.replace("-", " ").split())
            hint = "choose another name" if name_fault(joined) else f"write `{joined}`"
            self.report.error(span, "bad-name", f"`{name}` cannot be a name: {fault}", hint)

    def removal_hint(self, rule: str, name: str) -> str:
        """Says which variant removed a value of `rule` or a constant; empty if none did."""
        own = (("rules", rule, section, name) for section in ("inputs", "formulas"))
        return self.game.merged.removal_hint(*own, ("constants", name))

    def mentions(self, tree: Syntax, bound: frozenset[str] = frozenset()) -> Iterator[Syntax]:
        """The nodes that name a value or a constant, and those that call something."""
        form, children = tree.form, tree.children
        if form is Form.CALL or (form is Form.NAME and tree.detail not in bound):
            yield tree
        if form is Form.INDEX and children[0].form is Form.NAME:
            children = children[1:] if children[0].detail in self.game.tables else children
        if form is Form.EACH:
            for clause in children[1:]:
                yield from self.mentions(clause.children[0], bound)
                bound |= {clause.detail}
                for condition in clause.children[1:]:
                    yield from self.mentions(condition, bound)
            children = children[:1]
        for child in children:
            yield from self.mentions(child, bound)
