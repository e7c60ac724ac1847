"""What the parts of the checker share: the game so far, the report, and which names were used."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from rulewright.checker.text_pieces import parse_text
from rulewright.definitions.definition import Key
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Place, Span
from rulewright.documents.nodes import Scalar
from rulewright.ir.index import Reference, ReferenceIndex
from rulewright.ir.rules import Game
from rulewright.language.templates import Template
from rulewright.sources.load_meter import spend_on_loading
from rulewright.syntax.forms import Call, Each, Index, Literal, Name, Named, Syntax, TheRest
from rulewright.syntax.parser import name_fault


@dataclass
class Context:
    game: Game
    report: Report
    used: set[Key] = field(default_factory=set)
    templates_read: set[Template] = field(default_factory=set)
    lookup_types: dict[Any, Any] = field(default_factory=dict)

    @classmethod
    def after(cls, game: Game) -> "Context":
        """For a question about a checked game, which it leaves as it is."""
        return cls(replace(game, index=ReferenceIndex()), Report())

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

    def refer(self, rule: str, at: Place | Scalar, key: Key, is_read: bool = True) -> None:
        """Notes that a place, in the text of `rule`, names a definition."""
        spend_on_loading(40)
        place = at if isinstance(at, Place) else Place.whole(at.excerpt)
        self.game.index.add(rule, Reference(place, key, is_read))
        if is_read:
            self.used.add(key)

    def mentions(
        self, tree: Syntax, bound: frozenset[str] = frozenset(), defining: str = ""
    ) -> Iterator[Name | Call]:
        """The values, constants and calls that it names, known before anything has a type."""
        children: Sequence[Syntax] = tree.children
        if isinstance(tree, Call) or (isinstance(tree, Name) and tree.name not in bound):
            yield tree
        match tree:
            case Index(Name(table), key) if table in self.game.tables:
                children = (key,)
            case Call("roll" | "keys", [Name(table)]) if table == defining and self._is_table(tree):
                children = ()
            case Call("text", [Literal(str()) as quoted]):
                with suppress(Mistake):  # It is reported when the call is typed.
                    children = [each for each in parse_text(quoted) if not isinstance(each, str)]
            case Call():
                children = [*children, *self.passed_on(tree)]
            case Each(item, clauses):
                children = (item,)
                for clause in clauses:
                    yield from self.mentions(clause.items, bound, defining)
                    bound |= {clause.variable}
                    if clause.condition:
                        yield from self.mentions(clause.condition, bound, defining)
        for child in children:
            yield from self.mentions(child, bound, defining)

    def _is_table(self, call: Call) -> bool:
        is_hidden = call.name in self.game.rules or call.name in self.game.scales
        return not is_hidden and getattr(call.arguments[0], "name", "") in self.game.tables

    def passed_on(self, call: Call) -> list[Name]:
        """The inputs that a call leaves to its `...`, as if their names stood there."""
        rest = next((each for each in call.arguments if isinstance(each, TheRest)), None)
        if not rest:
            return []
        named = {each.name for each in call.arguments if isinstance(each, Named)}
        unnamed = sum(not isinstance(each, Named | TheRest) for each in call.arguments)
        inputs = list(self.game.inputs.get(call.name, ()))[unnamed:]
        spend_on_loading(60 * len(inputs))
        return [Name(name, start=rest.start, end=rest.end) for name in inputs if name not in named]
