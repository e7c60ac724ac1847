"""Why a change may stop the sheets and programs that were written for the old side."""

from collections.abc import Hashable
from functools import cached_property

from rulewright.comparison.statements import Statements
from rulewright.definitions.definition import Key, text_part
from rulewright.diagnostics.wording import listed
from rulewright.ir.inputs import Input
from rulewright.language.numbers import Number, show_number
from rulewright.language.types import Kind, Type, fits


class Breaks:
    def __init__(self, old: Statements, new: Statements) -> None:
        self.old, self.new = old, new

    def why(self, key: Key) -> str:
        """Empty if it cannot."""
        old, new = self.old, self.new
        section, name = key[0] if len(key) == 2 or key[0] == "sheets" else key[2], key[-1]
        if key not in new.of and section in ("rules", "sheets"):
            return f"the {section[:-1]} `{name}` is gone"
        is_lent = section == "inputs" and name in new.game.inputs[key[1]]
        if key not in new.of and section in ("inputs", "formulas") and not is_lent:
            return self._loss(key)
        if section == "inputs":
            return self._stricter(key[1], name)
        if section == "inputs_from":
            names = old.game.inputs[key[1]] | new.game.inputs[key[1]]
            return "; ".join(filter(None, (self._stricter(key[1], each) for each in names)))
        if section == "scales" or (section == "rows" and key not in new.of):
            return self._lost_options.get(key[1], "")
        if section == "formulas" and key in old.of:
            was, now = (side.game.rule(key[1]).values[name].type for side in (old, new))
            return "" if _reads_alike(was, now) else f"`{name}` was {was}, and is now {now}"
        return ""

    def _stricter(self, rule: str, name: str) -> str:
        before, after = (side.game.inputs[rule].get(name) for side in (self.old, self.new))
        if not after:
            return f"the input `{name}` is gone"
        if after.default is None and (not before or before.default is not None):
            return f"`{name}` must now be given"
        return narrowing(before, after) if before else ""

    def _loss(self, key: Key) -> str:
        rule, name, is_input = key[1], key[3], key[2] == "inputs"
        if name in self.new.game.rule(rule).values:
            return (
                f"`{name}` is now worked out, and cannot be given as an input" if is_input else ""
            )
        heirs = self._newcomers.get((key[:3], self.old.of[key].meaning), [])
        fate = f"seems to be renamed `{heirs[0]}`" if len(heirs) == 1 else "is gone"
        return f"the {'input' if is_input else 'value'} `{name}` {fate}"

    @cached_property
    def _newcomers(self) -> dict[tuple[Key, Hashable], list[str]]:
        """The names that only the new side has, by where they stand and what they mean."""
        found: dict[tuple[Key, Hashable], list[str]] = {}
        for key, statement in self.new.of.items():
            if key not in self.old.of:
                found.setdefault((key[:3], statement.meaning), []).append(key[-1])
        return found

    @cached_property
    def _lost_options(self) -> dict[str, str]:
        """A lost row or rung narrows each input that offered it. This is by table or scale."""
        old, new, found = self.old, self.new, dict[str, str]()
        for rule, inputs in old.game.inputs.items():
            for name, before in inputs.items():
                was, now = (side.of.get(("rules", rule, "inputs", name)) for side in (old, new))
                if not was or not now or was.meaning != now.meaning:
                    continue
                scale, declared = before.single.type.scale, was.definition.node
                table = text_part(declared, "one_of") or text_part(declared, "any_of")
                source = scale.name if scale else table and table.text
                if source and (why := narrowing(before, new.game.inputs[rule][name])):
                    found.setdefault(source, f"in `{rule}`, {why}")
        return found


def _reads_alike(was: Type, now: Type) -> bool:
    if was.kind is now.kind is Kind.LIST:
        return _reads_alike(was.item, now.item)
    return Kind.ANY in (was.kind, now.kind) or (
        was.kind is now.kind and {*now.rules} <= {*was.rules}
    )


def narrowing(before: Input, after: Input) -> str:
    """How `after` refuses something that `before` took; empty if it does not."""
    if before.item and after.item:
        return narrowing(before.item, after.item)
    name, was, now = after.name, before.type, after.type
    if was.kind is not now.kind or not fits(was, now):
        return f"`{name}` took {was}, and now takes {now}"
    if before.options is not None:
        lost = [each for each in before.options if not after.admits(each)]
        return f"`{name}` no longer takes {listed(lost, 'or')}" if lost else ""
    scale = was.scale
    rungs = [each for each in scale.worths if before.admits(each)] if scale else []
    names = [each for each, worth in scale.named.items() if worth in rungs] if scale else []
    lost = [each for each in names if not now.scale or each not in now.scale.named]
    lost += [show_number(each) for each in rungs if not after.admits(each)]
    if lost:
        return f"`{name}` no longer takes {listed(lost, 'or')}"
    is_narrower = (
        after.options is not None
        or (
            after.low is not None
            and (low := _lowest(before)) != after.low
            and (low is None or low < after.low)
        )
        or (after.high is not None and (before.high is None or before.high > after.high))
        or (was.kind is Kind.NUMBER and after.whole and not before.whole and not scale)
        or (now.scale is not None and (not scale or (scale.endless and not now.scale.endless)))
    )
    return f"`{name}` now takes only {after.describe()}" if is_narrower else ""


def _lowest(each: Input) -> Number | None:
    scale = each.type.scale
    return scale.worths[0] if scale and each.low is None else each.low
