"""Each definition of a game as what it means, how it reads, and what it says about itself."""

from collections.abc import Collection, Hashable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from rulewright.checker.bars import BAR_KEYS
from rulewright.checker.columns import FOR_THE_BOOK, only_names
from rulewright.checker.typed_inputs import typed, typed_inputs
from rulewright.comparison import shapes
from rulewright.definitions.definition import (
    Definition,
    Key,
    Remarks,
    entries,
    part,
    scalars,
    text_part,
)
from rulewright.diagnostics.watch import paced
from rulewright.diagnostics.wording import loose
from rulewright.documents.nodes import Entries, Items, Node, Scalar, as_text_data, printed
from rulewright.ir.inputs import Input
from rulewright.ir.parsed import Parsed, ParsedModifier, ParsedRule
from rulewright.ir.rules import Game
from rulewright.language.plain_values import as_text
from rulewright.language.tables import Table, read_key
from rulewright.language.types import show
from rulewright.syntax.dice_values import Dice

_WORK_OF_A_STATEMENT = 1000


class Statement(NamedTuple):
    definition: Definition
    meaning: Hashable
    text: str
    wording: dict[str, str]
    spelt_out: str
    """The text, with what `inherited` stands for put in."""

    @property
    def is_presentation(self) -> bool:
        """It is only for readers, as a bar or a chapter is."""
        key = self.definition.key
        return self.meaning is None and (len(key) > 2 or key[0] == "chapters")


def one_line(text: str) -> str:
    return " ".join(text.split())


def written(node: Node) -> str:
    if isinstance(node, Entries):
        return f"{{{', '.join(f'{key.text}: {written(value)}' for key, value in entries(node))}}}"
    return f"[{', '.join(map(written, node.items))}]" if isinstance(node, Items) else printed(node)


def only_cells(row: Statement, columns: Collection[str]) -> str:
    """A row or a sheet, with its other cells left out."""
    node, wanted = row.definition.node, set(map(loose, columns))
    own = [(key.text, cell) for key, cell in entries(node) if loose(key.text) in wanted]
    cells = "".join(f"{name}: {written(cell)}, " for name, cell in own)
    return one_line(f"{row.definition.name}: {{{cells}...}}")


def frozen(value: Any) -> Hashable:
    if isinstance(value, Mapping):
        return frozenset((key, frozen(each)) for key, each in value.items())
    return (
        tuple(map(frozen, value))
        if isinstance(value, list | tuple)
        else (isinstance(value, bool), value)
    )


class Statements:
    def __init__(self, game: Game) -> None:
        self.game, self.rules = game, game.parsed
        self._modifiers = {
            each.definition.key: each for rule in self.rules.values() for each in rule.modifiers
        }
        self._constraints = {
            each.definition.key: each for rule in self.rules.values() for each in rule.constraints
        }
        definitions = paced(game.merged.definitions.items(), _WORK_OF_A_STATEMENT)
        self.of = {key: self._statement(each) for key, each in definitions}
        self.declarations: dict[str, dict[Key, Hashable]] = {}
        """For each table, how its columns are read."""
        for key, each in self.of.items():
            if key[0] == "tables" and key[2:3] in (("columns",), ("holds",)) and each.meaning:
                self.declarations.setdefault(key[1], {})[key] = each.meaning

    def modifiers(self, rule: str) -> dict[str, ParsedModifier]:
        return {each.definition.name: each for each in self.rules["rules", rule].modifiers}

    def _statement(self, definition: Definition) -> Statement:
        key = definition.key
        wording = dict(_wording(definition.own_remarks))
        if key[2:3] == ("constraints",) and (message := text_part(definition.node, "message")):
            wording["message"] = one_line(message.text)
        meaning, text = self._meaning(definition)
        if key[0] == "rules" and key[2:3] == ("bars",):
            wording |= {"bar": one_line(text), "label": ""}
        if key[0] == "rules" and key[2:] == ("show",):
            wording["show"] = ", ".join(self.game.rule(key[1]).show)
        if key[:3:2] == ("tables", "key_label"):
            wording["key_label"] = written(definition.node)
        for name in {"chapters": ["contents"], "rules": ["tell"]}.get(key[0], ()):
            if said := part(definition.node, name):
                wording[name] = written(said)
        is_formula = key[0] == "constants" or key[2:3] == ("formulas",)
        whole = shapes.spelt_out(self.rules[key[:2]].formulas[key[-1]]) if is_formula else text
        return Statement(definition, meaning, one_line(text), wording, one_line(whole))

    def _meaning(self, definition: Definition) -> tuple[Hashable, str]:
        key, game, name = definition.key, self.game, definition.name
        if key[0] == "scales" and (scale := game.scales[name]):
            named = {worth: f"{label} = " for label, worth in scale.named.items()}
            rungs = [f"{named.get(worth, '')}{worth}" for worth in scale.worths]
            rungs = list(scale.named) if scale.is_of_dice else rungs
            text = f"{name}: [{', '.join(rungs + ['...'] * scale.endless)}]"
            return text, text
        if key[0] == "sheets":
            inputs = typed_inputs(game, key[1], game.sheets[key[1]][name])
            pairs = (
                f"{own.text}: {written(value)}"
                for own, value in entries(definition.node)
                if own.text in game.sheets[key[1]][name]
            )
            return frozen(inputs), f"{name}: {{{', '.join(pairs)}}}"
        if key[0] == "tables" and len(key) > 2 and (table := game.tables[key[1]]):
            text = f"{name}: {written(definition.node)}"
            if key[2] == "rows":
                return self.cell(table, read_key(name)), text
            return _table_setting(definition), text
        if key[0] == "constants" or key[2:3] == ("formulas",):
            chain = self.rules[key[:2]].formulas[name]
            assert chain[-1].body
            return shapes.formula_shape(chain), chain[-1].body.excerpt.text
        if len(key) == 2:
            return None, definition.remarks.about
        return self._inside_a_rule(definition, self.rules[key[:2]])

    def cell(self, table: Table, key: Any) -> Hashable:
        """A rung goes by its name, so that a change of its worth is the scale's alone."""
        value, found = table.cells[key], self.game.cells[table][key].type
        if isinstance(value, Table):
            return frozenset((str(each), self.cell(value, each)) for each in value.cells)
        return found.kind, value if isinstance(value, Dice) else show(value, found)

    def _inside_a_rule(self, definition: Definition, rule: ParsedRule) -> tuple[Hashable, str]:
        section, name = definition.key[2], definition.name
        if section == "bars":  # Presentation only, so it has wording and no meaning.
            bar = [(key, part(definition.node, key)) for key in BAR_KEYS]
            return None, ", ".join(f"{key}: {written(node)}" for key, node in bar if node)
        if section in ("show", "returns", "inputs_from"):
            names = frozenset(each.text.strip() for each in scalars(definition.node))
            return None if section == "show" else names, f"{section}: {written(definition.node)}"
        if section == "inputs":
            return self._input(definition, self.game.inputs[rule.name][name])
        if section == "modifiers":
            modifier = self._modifiers[definition.key]
            effects = "; ".join(each.body.excerpt.text for each in modifier.effects)
            when = f", when {_text(modifier.when)}" if modifier.when else ""
            stacking = f", in the group {modifier.group}" if modifier.group else ""
            return (shapes.modifier_shape(modifier), stacking), f"{name}: {effects}{when}{stacking}"
        if section == "constraints":
            condition = self._constraints[definition.key].condition
            return shapes.text_shape(condition), f"{name}: {_text(condition)}"
        assert rule.repeat
        _, until, lines, at_most = rule.repeat
        following = frozenset((each.target.name, shapes.text_shape(each.body)) for each in lines)
        pieces = {
            "until": _text(until),
            "next": "; ".join(_text(each.body) for each in lines),
            "at most": _text(at_most),
        }
        text = ", ".join(f"{label} {said}" for label, said in pieces.items() if said)
        return (shapes.text_shape(until), following, shapes.text_shape(at_most)), text

    def _input(self, definition: Definition, each: Input) -> tuple[Hashable, str]:
        default = None if each.default is None else typed(self.game, each, each.default)
        text = f"{each.name}: {each.describe().replace('`', '')}"
        if given := part(definition.node, "default"):
            text += f", default {written(given)}"
        return (_declaration(each, definition.node), frozen(default)), text


@lru_cache(maxsize=16)
def _wording(remarks: Remarks) -> dict[str, str]:
    """The rows of a long table all say the same: nothing."""
    return {
        name: one_line(", ".join(said) if isinstance(said, tuple) else as_text(said or ""))
        for name, said in remarks._asdict().items()
    }


def _table_setting(definition: Definition) -> Hashable:
    """`number` is short for `{type: number}`, and `D6` is `1d6`."""
    said = as_text_data(definition.node)
    if definition.key[2] == "key_label" or only_names(definition.node):
        return None
    if isinstance(said, dict):
        said = {key: each for key, each in said.items() if key not in FOR_THE_BOOK}
    if definition.key[2] == "die":
        return "".join(str(said).lower().split()).replace("%", "100").removeprefix("1d").lstrip("d")
    return frozen({"type": said} if isinstance(said, str) else said)


def _text(parsed: Parsed | None) -> str:
    return parsed.excerpt.text if parsed else ""


def _declaration(each: Input, node: Node) -> Hashable:
    """A table is named and not listed, so that a new row is one change, not two."""
    offered = part(node, "one_of") or part(node, "any_of")
    if isinstance(offered, Scalar):
        return each.is_set, offered.text, *(written(end) for end in _ends(node))
    if each.item:
        return each.is_set, _declaration(each.item, part(node, "list_of") or node)
    scale = each.type.scale
    options = each.options and frozenset(each.options)
    return (
        each.type.kind,
        scale and scale.name,
        frozenset(each.type.rules),
        each.whole,
        each.low,
        each.high,
        options,
    )


def _ends(node: Node) -> list[Node]:
    return [end for key in ("min", "max") if (end := part(node, key))]
