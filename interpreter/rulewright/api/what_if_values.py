"""Writes the value of a what-if as a variant would have it."""

import re
from collections.abc import Iterator, Mapping, Set
from typing import Any

from rulewright.api.what_if_paths import Target, find_target, type_of_target
from rulewright.checker.coerce_inputs import TRUTHS, exact_number, is_list, match_name, shown
from rulewright.checker.sheet_files import read_argument
from rulewright.definitions.definition import Key, Setting, scalars
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.spans import Excerpt
from rulewright.documents.nodes import Entries, Items, Node, Scalar
from rulewright.ir.rules import Game
from rulewright.language.numbers import bounded, show_number, simplest
from rulewright.language.scales import Rung
from rulewright.language.types import Kind, Type
from rulewright.syntax.dice_values import Dice, with_label
from rulewright.syntax.parser import comma_separated

SOURCE = "<what-if>"
_INHERITED = re.compile(r"""("[^"]*"|'[^']*')|\binherited\b""")


def settings_for(game: Game, path: object, value: Any) -> Iterator[tuple[Key, Setting]]:
    """One for a constant or a cell, and one for each cell of a mapping that is given for a row."""
    target = find_target(game, path)
    if isinstance(target.node, Entries) and target.key[0] == "tables":
        is_yaml = isinstance(value, str) and value.startswith("{")
        cells = read_argument(target.name, value) if is_yaml else value
        if not isinstance(cells, Mapping):
            column = next(iter(target.node.values), "COLUMN")
            hint = f"name the column too, as in `{target.name}.{column}`"
            raise InputError(f"`{target.name}` is a row of several cells", hint)
        for name, each in cells.items():
            yield from settings_for(game, f"{path}[{name}]", each)
        return
    like = type_of_target(game, target)
    if like.kind is Kind.TEXT and isinstance(value, str) and value[:1].isalpha():
        value = match_name(value, like.choices or ()) or value
    if target.key[0] == "tables":
        node = _cell(target, value)
    else:
        value = _with_inherited(game, target, value)
        node = _scalar(f"{target.name} = {_expression(target, value, like)}")
    yield target.key, Setting(target.name, _kept(value), node)


def _kept(value: Any) -> Any:
    """In a form that cannot change, and that has JSON."""
    if is_list(value):
        return tuple(map(_kept, sorted(value, key=str) if isinstance(value, Set) else value))
    if isinstance(value, str | bool | Dice | Rung):
        return value
    return simplest(exact_number(value) or 0)


def _with_inherited(game: Game, target: Target, value: Any) -> Any:
    """A what-if takes the place of an earlier one, which is what `inherited` must stand for."""
    if not (earlier := game.merged.settings.get(target.key)) or not isinstance(value, str):
        return value
    old = scalars(earlier.node)[0].text.partition("= ")[2]
    return _INHERITED.sub(lambda found: found[1] or f"({old})", value)


def _expression(target: Target, value: Any, like: Type) -> str:
    """A text is read as the constant's type suggests: as a choice, as dice or as a formula."""
    if isinstance(value, str) and like.kind is Kind.LIST:
        value = _pieces(value) if _is_listed(value) or "(" not in value else value
    if (items := _items(target, value)) is not None:
        return f"[{', '.join(_expression(target, each, like.item) for each in items)}]"
    text = _text(target, value)
    if like.kind is Kind.TEXT and isinstance(value, str | int) and not _is_quoted(text):
        return f"'{text}'" if '"' in text else f'"{text}"'
    if isinstance(value, Dice) or (like.kind is Kind.DICE and _is_dice(text)):
        return f"dice({Dice(text)})"
    if like.kind is Kind.BOOLEAN:
        return _text(target, TRUTHS.get(text.lower(), text))
    return match_name(text, like.scale.named if like.scale and text[:1].isalpha() else ()) or text


def _cell(target: Target, value: Any, is_item: bool = False) -> Node:
    was_a_list = isinstance(target.node, Items) and not is_item
    if isinstance(value, str) and (_is_listed(value) or was_a_list):
        value = _pieces(value)
    if (items := _items(target, value)) is not None:
        nodes = tuple(_cell(target, each, is_item=True) for each in items)
        return Items(nodes, _scalar(f"[{', '.join(each.span.text for each in nodes)}]").span)
    text = _text(target, value)
    return _scalar(text[1:-1], plain=False) if _is_quoted(text) else _scalar(text)


def _text(target: Target, value: Any) -> str:
    if isinstance(value, str) and value.strip():
        return value.strip()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Dice):
        return str(with_label(value))
    if isinstance(value, Rung) and value.name:
        return value.name
    if (number := exact_number(value)) is not None:
        return show_number(bounded(number))
    hint = "give a number, a text, dice, true or false, or a list"
    fault = "has no value" if value is None or isinstance(value, str) else ""
    raise InputError(f"`{target.name}` {fault or f'cannot be `{shown(value)}`'}", hint)


def _items(target: Target, value: Any) -> list[Any] | None:
    if not is_list(value):
        return None
    if value[limits.LIST_LENGTH :] if isinstance(value, range) else len(value) > limits.LIST_LENGTH:
        raise InputError(f"`{target.name}` has over {limits.LIST_LENGTH:,} items", "give fewer")
    return sorted(value, key=str) if isinstance(value, Set) else list(value)


def _is_listed(text: str) -> bool:
    return text.startswith("[") and text.endswith("]")


def _pieces(text: str) -> list[str]:
    text = text[1:-1] if _is_listed(text) else text
    return [piece for piece in comma_separated(text) if piece]


def _is_quoted(text: str) -> bool:
    return len(text) > 1 and text[0] in "\"'" and text.find(text[0], 1) == len(text) - 1


def _is_dice(text: str) -> bool:
    try:
        Dice(text)
    except InputError:
        return False
    return True


def _scalar(text: str, plain: bool = True) -> Scalar:
    return Scalar(Excerpt.standalone(text, SOURCE), plain)
