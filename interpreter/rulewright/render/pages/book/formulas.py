"""A formula as a rulebook prints it: `Defense = 2 × Physical`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from itertools import pairwise
from string import Formatter
from typing import NamedTuple, assert_never

from rulewright.checker.text_pieces import parse_text
from rulewright.definitions.definition import Key
from rulewright.definitions.remarks import spoken
from rulewright.diagnostics.spans import Excerpt
from rulewright.ir.parsed import Parsed, ParsedFormula
from rulewright.language.builtins import FUNCTIONS
from rulewright.render.pages.book.dice_words import suffixes_in_words
from rulewright.render.pages.book.names import Names
from rulewright.render.pages.book.parts import Phrase, Text, joined, text_of
from rulewright.syntax import forms

_SIGNS = {"-": "−", "–": "−", "*": "×", "·": "×", "/": "÷", "//": "÷"}
_RELATIONS = {"==": "", "!=": "not ", "<": "less than ", ">": "more than "}
_RELATIONS |= {"<=": "at most ", ">=": "at least ", "≠": "not ", "≤": "at most ", "≥": "at least "}
_TURNED = {"less than ": "more than ", "at most ": "at least "}
_TURNED |= {turned: relation for relation, turned in _TURNED.items()}
_MOST_WRITTEN_OUT = 3
"""How many hidden values deep, so that a formula stays short enough to read."""


class Grip(IntEnum):
    """How tightly a wording holds together. It needs brackets where more is wanted."""

    CHOICE = auto()
    LOGIC = auto()
    CLAUSE = auto()
    WORDS = auto()
    SUM = auto()
    PRODUCT = auto()
    WHOLE = auto()


class Said(NamedTuple):
    text: Text
    grip: Grip = Grip.WHOLE

    def held(self, wanted: Grip) -> Text:
        """Words with a comma in them would seem to end at that comma."""
        is_loose = self.grip is Grip.WORDS and any(", " in each.text for each in self.text)
        grip = Grip.LOGIC if is_loose else self.grip
        return self.text if grip >= wanted else text_of("(", self.text, ")")


@dataclass(frozen=True)
class Wording:
    """Words one text of a `rule`, which is the name of a rule or of a constant."""

    names: Names
    rule: str
    excerpt: Excerpt
    older: Sequence[ParsedFormula] = ()
    """What `inherited` stands for."""
    figure: Callable[[forms.Expression], str] | None = None
    """What to say in brackets after a name, such as what it came to in an example."""
    variables: tuple[str, ...] = ()
    depth: int = 0

    def of(self, node: forms.Expression) -> Said:
        match node:
            case forms.Group(inner):
                return self.of(inner)
            case forms.Literal():
                return Said(text_of(self._literal(node)))
            case forms.Name() | forms.Field() if self.figure:
                name = replace(self, figure=None).of(node)
                figure = "" if "constants" in self._key(node)[:1] else self.figure(node)
                return Said(text_of(name.held(Grip.WHOLE), f" ({figure})")) if figure else name
            case forms.Name():
                return self._name(node)
            case forms.Inherited():
                return formula(self.names, self.rule, self.older, self.depth)
            case forms.Field():
                return self._field(node)
            case forms.Index(owner, key):
                return self._looked_up(owner, key)
            case forms.Signed(sign, operand):
                text = text_of(_SIGNS.get(sign, sign), self._held(operand, Grip.WHOLE))
                return Said(text, Grip.PRODUCT)
            case forms.Sum(terms):
                first = self._held(terms[0], Grip.SUM)
                return Said(text_of(first, " ", self.added(node)), Grip.SUM)
            case forms.Product():
                return self.multiplied(self.of(node.factors[0]), node)
            case forms.Power(base, exponent):
                pair = (self._held(each, Grip.WHOLE) for each in (base, exponent))
                return Said(joined(pair, " to the power of "), Grip.WORDS)
            case forms.Dice():
                return self._dice(node)
            case forms.Comparison():
                return self.compared(node)
            case forms.Member(item, items, negated):
                verb = " is not " if negated else " is "
                if isinstance(items, forms.ListOf):
                    among = self._listed(items.items, " or ")
                else:
                    among = text_of("among ", self._held(items))
                return Said(text_of(self._held(item), verb, among), Grip.CLAUSE)
            case forms.Not(operand):
                return Said(text_of("not ", self._held(operand, Grip.WHOLE)), Grip.LOGIC)
            case forms.Logic(operands, operator):
                parts = (self._held(each, Grip.CLAUSE) for each in operands)
                return Said(joined(parts, f" {operator} "), Grip.LOGIC)
            case forms.If(condition, then, otherwise):
                rest = self.of(otherwise)
                lead = "; " if isinstance(forms.bare(otherwise), forms.If) else "; otherwise "
                test = self._held(condition, Grip.LOGIC)
                # Without brackets, only the last term of a sum would seem to hang on the test.
                said = self.of(then)
                chosen = said.held(Grip.PRODUCT if said.grip is Grip.SUM else Grip.WORDS)
                return Said(text_of(chosen, " if ", test, lead, rest.text), Grip.CHOICE)
            case forms.ListOf(items):
                return Said(self._listed(items, " and ") or text_of("none"), Grip.WORDS)
            case forms.Range(first, last):
                ends = joined((self._held(each, Grip.SUM) for each in (first, last)), " to ")
                return Said(text_of("the numbers ", ends), Grip.WORDS)
            case forms.Each():
                return self._each(node)
            case forms.Call():
                return self._call(node)
        assert_never(node)

    def added(self, node: forms.Sum) -> Text:
        """All but its first term."""
        return joined(
            (
                text_of(
                    f"{_SIGNS.get(sign, sign)} ",
                    self._held(term, Grip.PRODUCT),
                    in_stages * (" stage" if self._source(term) == "1" else " stages"),
                )
                for term, (sign, in_stages) in zip(node.terms[1:], node.signs, strict=True)
            ),
            " ",
        )

    def multiplied(self, so_far: Said, node: forms.Product) -> Said:
        """`so_far` stands for its first factor."""
        for operator, factor in zip(node.operators, node.factors[1:], strict=True):
            sign, factor_text = (
                f" {_SIGNS.get(operator, operator)} ",
                self._held(factor, Grip.WHOLE),
            )
            so_far = Said(text_of(so_far.held(Grip.PRODUCT), sign, factor_text), Grip.PRODUCT)
            if operator == "//":
                so_far = Said(text_of(so_far.text, ", rounded down"), Grip.WORDS)
        return so_far

    def compared(self, node: forms.Comparison, verb: str = "is") -> Said:
        """The middle of a chain is said once, since it may be a roll."""
        said = [self._held(each) for each in node.operands]
        signs = [_RELATIONS[each] for each in node.operators]
        if len(signs) == 2:
            ends = text_of(
                f" {verb} {_TURNED.get(signs[0], signs[0])}", said[0], f" and {signs[1]}"
            )
            return Said(text_of(said[1], ends, said[2]), Grip.LOGIC)
        pairs = zip(pairwise(said), signs, strict=True)
        clauses = [
            joined(pair, f" {verb} {sign}".replace("be not", "not be")) for pair, sign in pairs
        ]
        return Said(joined(clauses, " and "), Grip.LOGIC if clauses[1:] else Grip.CLAUSE)

    def filled(self, quoted: forms.Literal) -> Text:
        """A text with `{expressions}`."""
        pieces = parse_text(quoted, self.excerpt)
        return text_of(
            *(e if isinstance(e, str) else text_of("[", self.of(e).text, "]") for e in pieces)
        )

    def _held(self, node: forms.Expression, wanted: Grip = Grip.WORDS) -> Text:
        return self.of(node).held(wanted)

    def _listed(self, nodes: Sequence[forms.Expression], last: str) -> Text:
        return joined((self._held(each, Grip.SUM) for each in nodes), last=last)

    def _source(self, node: forms.Syntax) -> str:
        return self.excerpt.text[node.start : node.end]

    def _literal(self, node: forms.Literal) -> str:
        if isinstance(node.value, bool):
            return "yes" if node.value else "no"
        return node.value or "blank" if isinstance(node.value, str) else self._source(node)

    def _key(self, node: forms.Syntax, name: str = "") -> Key:
        """The definition that a name, or the name after a dot, stands for. Empty if none."""
        start = node.end - len(node.name) if isinstance(node, forms.Field) else node.start
        found = self.names.game.index.in_text(self.rule, self.excerpt)
        keys = (each.key for each in found if each.place.start == start)
        return next((key for key in keys if not name or key[-1] == name), ())

    def _name(self, node: forms.Name) -> Said:
        game, key = self.names.game, self._key(node)
        if node.name in self.variables:
            return Said(text_of("it" if len(self.variables) == 1 else node.name))
        if not key or key[0] == "scales":
            return Said([Phrase(node.name, (key and self.names.anchor(key)) or "")])
        if key[0] == "tables":
            return Said(text_of("the ", self.names.link(key), " table"))
        chain = game.parsed[key[:2]].formulas.get(node.name, ())
        is_listed, body = self.names.anchor(key), chain[-1].body if chain else None
        if key[0] == "constants" and body and isinstance(body.tree, forms.Literal):
            figure = formula(self.names, node.name, chain).text
            return Said(text_of(self.names.link(key), " (", figure, ")") if is_listed else figure)
        if not is_listed and chain and self._can_write_out(key):
            return formula(self.names, key[1], chain, self.depth + 1)
        return Said([self.names.link(key)])

    def _can_write_out(self, key: Key) -> bool:
        """Dice that are written out twice would read as two rolls."""
        if self.names.remarks(key).reads or key[0] == "constants":
            return self.depth < _MOST_WRITTEN_OUT
        value = self.names.game.rule(key[1]).values[key[3]]
        is_plain = not value.effects and not any(step.term.rolls for step in value.parts)
        return is_plain and self.depth < _MOST_WRITTEN_OUT

    def _field(self, node: forms.Field) -> Said:
        key, owner = self._key(node), forms.bare(node.owner)
        if key[:1] == ("rules",):
            name = self.names.link(key)
        elif isinstance(owner, forms.Index) and (table := self._key(owner.owner)):
            column = self.names.definitions.get((*table[:2], "columns", node.name))
            name = Phrase(spoken(node.name, column.remarks.label if column else ""))
        else:
            name = Phrase(spoken(node.name))
        whose = self.of(owner)
        if whose.text == text_of("it"):
            return Said(text_of("its ", name))
        if isinstance(owner, forms.Name | forms.Field) and whose.grip is Grip.WHOLE:
            return Said(text_of(whose.text, "’s ", name))
        link = " for " if isinstance(owner, forms.Index) else " from "
        return Said(text_of("the ", name, link, self._of_a_row(owner, whose)), Grip.WORDS)

    def _of_a_row(self, owner: forms.Expression, whole: Said) -> Text:
        """A row is "the entry for ...", and a column of it "the Cost for ..."."""
        return whole.text[1:] if isinstance(owner, forms.Index) else whole.held(Grip.WORDS)

    def _looked_up(self, owner: forms.Expression, key: forms.Expression) -> Said:
        keys = [key]
        while isinstance(owner, forms.Index):
            keys, owner = [owner.key, *keys], owner.owner
        where = text_of(self._listed(keys, " and "), " in ", self._held(owner))
        return Said(text_of("the entry for ", where), Grip.WORDS)

    def _dice(self, node: forms.Dice) -> Said:
        count, sides, kept = (
            text_of(str(each.value))
            if isinstance(each, forms.Literal)
            else self._held(each, Grip.WHOLE)
            for each in map(forms.bare, (node.count, node.sides, node.kept))
        )
        die = text_of("dF") if node.style.fudge else text_of("d", sides)
        if not isinstance(forms.bare(node.sides), forms.Literal):
            dice = " die of " if count == text_of("1") else " dice of "
            said = Said(text_of(count, dice, sides, " sides"), Grip.WORDS)
        elif isinstance(forms.bare(node.count), forms.Literal):
            # A bare `d8` stays so, since it may be a step of a scale and no roll.
            said = Said(die if self._source(node)[0] in "dD" else text_of(count, die))
        else:
            said = Said(text_of("as many ", die, " as ", count), Grip.WORDS)
        more = suffixes_in_words(node.style, kept)
        return Said(joined([said.text, *more]), Grip.WORDS) if more else said

    def _inside(self, node: forms.Each) -> "Wording":
        """A lone variable is "it". Among several, each keeps its name."""
        own = tuple(each.variable for each in node.clauses)
        is_nested = any(isinstance(each, forms.Each) for c in node.children for each in c.walk())
        return replace(self, variables=self.variables + own + ("",) * is_nested)

    def among(self, clause: forms.Clause) -> Text:
        test = clause.condition and self.of(clause.condition).text
        return text_of(
            self._held(clause.items), text_of(" (only where ", test, ")") if test else ""
        )

    def _each(self, node: forms.Each) -> Said:
        inner, first = self._inside(node), node.clauses[0]
        item, is_lone = inner.of(node.item), len(inner.variables) == 1
        if item.text == text_of("it"):
            return Said(text_of("each of ", inner.among(first)), Grip.WORDS)
        clauses = (
            text_of("for each of " if is_lone else f"for each {e.variable} of ", inner.among(e))
            for e in node.clauses
        )
        return Said(joined([item.held(Grip.LOGIC), *clauses]), Grip.WORDS)

    def _call(self, node: forms.Call) -> Said:
        if not (key := self._key(node, node.name)):
            return self._held_to_a_limit(node) or self._built_in(node)
        own = [each for each in node.arguments if not isinstance(each, forms.TheRest)]
        said = [self._argument(each, Grip.SUM) for each in own]
        said += [text_of("all else as it is here")] * (0 < len(own) < len(node.arguments))
        every = joined(said, last=" and ")
        link = self.names.link(key)
        if key[0] == "scales":
            return Said(text_of("the step for ", every, " on the ", link, " scale"), Grip.WORDS)
        gives = self.names.game.rule(key[1]).returns
        lead = f"the {self.names.value_label(key[1], gives.name)} from " if gives else ""
        return Said(text_of(lead, link, " with " * bool(every), every), Grip.WORDS)

    def _built_in(self, node: forms.Call) -> Said:
        function, (first, *rest) = FUNCTIONS[node.name], node.arguments
        words = function.words.split("|")[-1 if rest else 0]
        if isinstance(first, forms.Literal) and function.special == "text":
            return Said(text_of("“", self.filled(first), "”"))
        if words == "{0}" and not isinstance(first, forms.Named | forms.TheRest):
            return self.of(first)
        said = [self._argument(each, Grip.SUM if rest else Grip.WORDS) for each in node.arguments]
        known = {"all": joined(said, last=" and "), "rest": joined(said[1:], last=" and ")}
        for place, each in enumerate(node.arguments):
            # Without brackets, "the square root of A + 1" would be read as a sum.
            is_open = isinstance(each, forms.Sum | forms.Product) and not words.startswith(
                f"{{{place}}},"
            )
            known[str(place)] = self._argument(each, Grip.WHOLE) if is_open else said[place]
        if (
            function.words_for_each
            and isinstance(first, forms.Each)
            and not rest
            and len((inner := self._inside(first)).variables) == 1
        ):
            words = function.words_for_each
            known = {
                "items": inner.among(first.clauses[0]),
                "item": inner.of(first.item).held(Grip.CLAUSE),
            }
        pieces = (text_of(a, known.get(name or "", "")) for a, name, *_ in Formatter().parse(words))
        return Said(text_of(*pieces), Grip.WORDS)

    def _held_to_a_limit(self, node: forms.Call) -> Said | None:
        """`max(0, a - b)` is "a − b, but at least 0"."""
        end = {"max": "least", "min": "most"}.get(node.name)
        for pair in (node.arguments, node.arguments[::-1]) if end else ():
            match pair:
                case (forms.Literal() as limit, forms.Sum() | forms.Product() as amount):
                    text = text_of(self._held(amount), f", but at {end} ", self.of(limit).text)
                    return Said(text, Grip.WORDS)
        return None

    def _argument(self, node: forms.Expression | forms.Named | forms.TheRest, grip: Grip) -> Text:
        assert not isinstance(node, forms.TheRest)
        if not isinstance(node, forms.Named):
            return self._held(node, grip)
        name = self.names.label(key) if (key := self._key(node)) else spoken(node.name)
        value = self._held(node.value, Grip.SUM)
        is_the_same = [each.text for each in value] == [name]
        return value if is_the_same else text_of(value, f" as {name}")


def expression(names: Names, rule: str, parsed: Parsed) -> Said:
    return Wording(names, rule, parsed.excerpt).of(parsed.tree)


def formula(names: Names, rule: str, chain: Sequence[ParsedFormula], depth: int = 0) -> Said:
    """The last of `chain`, with those that it inherits written out."""
    *older, (definition, body) = chain
    assert definition and body
    if reads := definition.remarks.reads:
        return Said(text_of(" ".join(reads)), Grip.CHOICE)
    return Wording(names, rule, body.excerpt, older, depth=depth).of(body.tree)
