"""Warns of a roll that can leave its table, or that takes no heed of the table's numbers."""

from rulewright.checker.key_offers import covers, likely_die
from rulewright.checker.scope import Scope
from rulewright.checker.table_draws import first_uncovered, totals_of
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.spans import Place
from rulewright.diagnostics.work import spend
from rulewright.ir.parsed import Parsed, ParsedRule
from rulewright.language.printed_keys import top_of
from rulewright.language.tables import Table
from rulewright.syntax import forms
from rulewright.syntax.dice_values import Dice, handfuls_of

_MOST_NAMES = 10


def warn_if_drawn_evenly(scope: Scope, tables: tuple[Table, ...], at: Place) -> None:
    for table in (each for each in tables if not each.die and not each.running_weights):
        spend(5 * len(table.covered))
        likely = likely_die(table.covered)
        if len({band.high - band.low for band in table.covered}) > 1 or likely[:1].isdigit():
            message = f"`{table.name}` has no `die`, so each row is as likely as any other"
            hint = f"add `die: {likely or '2d6'}` to the table, or whichever dice it is rolled with"
            if table.name != table.owner:
                hint = f"in place of `roll`, look it up by its dice: `{at.text}[{likely or '2d6'}]`"
            scope.context.report.warn(at.span, "no-die", message, hint)
            return


def warn_if_it_can_miss(scope: Scope, table: Table, key: forms.Expression, at: Place) -> None:
    rule, names = scope.context.game.parsed.get(("rules", scope.rule)), list[str]()
    try:
        dice = Dice(_spelt_out(scope, rule, Parsed(scope.excerpt, key), names))
    except InputError:
        return
    totals = totals_of(dice) if handfuls_of(dice) and not dice.label else None
    if not totals or not (gap := first_uncovered(totals, table.covered)):
        return
    if rule and _may_be_guarded(rule, names):
        return
    hint = f"add a row for {gap}, or hold the roll in with `min` and `max`"
    written = str(dice).removeprefix("1") if str(dice).startswith("1d") else str(dice)
    if table.die:
        hint = f"write `roll({table.name})` for the table's own die, or add a row for {gap}"
    elif top_of(written) and covers(written, table.covered):
        hint = f"if the row of zeros is for {gap}, add `die: {written}` to the table"
    elif table.column is None and (likely := likely_die(table.covered)):
        hint += f"; or add `die: {likely}` to the table, and write `roll({table.name})`"
    message = f"`{at.text}` can be {gap}, for which `{table.name}` has no row"
    scope.context.report.warn(at.span, "off-table", message, hint)


def _spelt_out(scope: Scope, rule: ParsedRule | None, parsed: Parsed, names: list[str]) -> str:
    """Its text, with each name's formula put in. It is no dice if a name has none for certain."""
    text, parsed_all = parsed.excerpt.text, scope.context.game.parsed
    pieces, end = [], parsed.tree.start
    for node in parsed.tree.walk():
        if not isinstance(node, forms.Name):
            continue
        owner = parsed_all.get(("constants", node.name), rule)
        chain = owner.formulas.get(node.name) if owner else None
        effects = [each for m in (rule.modifiers if rule else ()) for each in m.effects]
        spend(3 * len(effects))
        is_modified = any(each.target.name == node.name for each in effects)
        if node.name in (*names, *scope.variables) or len(names) > _MOST_NAMES or is_modified:
            return "?"
        names.append(node.name)
        body = chain[-1].body if chain else None
        pieces += [
            text[end : node.start],
            f"({_spelt_out(scope, rule, body, names) if body else '?'})",
        ]
        end = node.end
    return "".join(pieces) + text[end : parsed.tree.end]


def _may_be_guarded(rule: ParsedRule, names: list[str]) -> bool:
    """The rule compares one of the names, and has a branch that could keep it from the table."""
    nodes = [node for text in rule.texts() for node in text.tree.walk()] if names else []
    tests = (node for node in nodes if isinstance(node, forms.Comparison | forms.Member))
    compared = {
        each.name for test in tests for each in test.children if isinstance(each, forms.Name)
    }
    branches = bool(rule.modifiers) or any(isinstance(n, forms.If | forms.Logic) for n in nodes)
    return branches and not compared.isdisjoint(names)
