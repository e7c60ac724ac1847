"""Checks a whole ruleset: merged definitions in, a Game and diagnostics out."""

from collections import defaultdict
from dataclasses import replace

from rulewright.checker import examples
from rulewright.checker.bars import check_bars
from rulewright.checker.chapters import check_chapters, contents_of
from rulewright.checker.check_rule import check_rule
from rulewright.checker.context import Context
from rulewright.checker.dependency_order import in_order, show_loop
from rulewright.checker.input_declarations import read_inputs
from rulewright.checker.parse_rule import parse_rule
from rulewright.checker.scales import BUILT_IN_TYPES, read_scale
from rulewright.checker.sheets import add_sheets, check_sheet
from rulewright.checker.tables import read_table
from rulewright.checker.template_cells import check_templates
from rulewright.checker.variant_order import warn_of_order
from rulewright.definitions.definition import Definition, Key, Merged
from rulewright.diagnostics.messages import Report
from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.watch import checkpoint
from rulewright.ir.parsed import ParsedRule
from rulewright.ir.rules import PASSES, Game
from rulewright.sources.load_meter import spend_on_loading
from rulewright.syntax import forms

_PART_WORK, _SHEET_WORK = 800, 300

Named = tuple[str, Span, str]
"""A name, its place, and what it names."""


def check_game(merged: Merged, report: Report) -> Game:
    context = Context(Game(merged), report)
    game = context.game
    top: dict[str, list[Definition]] = defaultdict(list)
    inside: dict[Key, list[Definition]] = defaultdict(list)
    for key, definition in merged.definitions.items():
        (top[key[0]] if len(key) == 2 or key[0] == "sheets" else inside[key[:2]]).append(definition)

    rungs = [rung for scale in top["scales"] for rung in read_scale(context, scale)]
    for table in top["tables"]:
        spend_on_loading(_PART_WORK, table.span)
        context.require_name(table.name, table.span)
        read_table(context, table, inside[table.key])
    game.constants.update(dict.fromkeys(each.name for each in top["constants"]))
    game.rules.update(dict.fromkeys(each.name for each in top["rules"]))
    read_inputs(context, inside)
    add_sheets(context, top["sheets"])
    _check_names(context, top, inside, rungs)

    for header in top["constants"] + top["rules"]:
        spend_on_loading(_PART_WORK, header.span)
        game.parsed[header.key] = parse_rule(context, header, inside[header.key] or [header])
    _check_in_order(context, game.parsed)
    check_templates(context)
    check_bars(context)
    check_chapters(context, top["chapters"])

    for inputs in game.inputs.values():
        for each in inputs.values():
            examples.check_default(context, each)
    for sheet in top["sheets"]:
        spend_on_loading(_SHEET_WORK, sheet.span)
        check_sheet(context, sheet)
    game.used = frozenset(context.used)
    for node in merged.examples():
        spend_on_loading(_PART_WORK, node.span)
        with context.going_on():
            game.examples += filter(None, [examples.check_example(context, node)])
    if not report.error_count:  # A formula that could not be read may be what uses it.
        _warn_of_unused(report, merged, game.used)
    return game


def _check_names(
    context: Context,
    top: dict[str, list[Definition]],
    inside: dict[Key, list[Definition]],
    rungs: list[tuple[str, Span]],
) -> None:
    callables = [(each.name, each.span, each.key[0][:-1]) for each in top["scales"] + top["rules"]]
    _claim(context, callables, {})
    for name, span, what in callables:
        if name in BUILT_IN_TYPES:
            message = f"`{name}` is a built-in type, so it cannot be the name of a {what}"
            context.report.error(span, "bad-name", message, "choose another name")
    shared = _claim(
        context,
        [(name, span, "rung") for name, span in rungs]
        + [(each.name, each.span, "constant") for each in top["constants"]],
        {},
    )
    for rule in top["rules"]:
        own = [each for each in inside[rule.key] if each.key[2] in ("inputs", "formulas")]
        taken = {each.name: shared[each.name] for each in own if each.name in shared}
        for each in inside[rule.key]:
            if each.key[2:] == ("repeat",):
                taken[PASSES] = (PASSES, each.span, "count of passes")
        lent = (each.definition for each in context.game.inputs[rule.name].values())
        own += [each for each in lent if each and each.name == PASSES and each not in own]
        _claim(context, [(each.name, each.span, each.key[2][:-1]) for each in own], taken)


def _claim(context: Context, names: list[Named], taken: dict[str, Named]) -> dict[str, Named]:
    for named in names:
        name, span, _ = named
        context.require_name(name, span)
        if (first := taken.setdefault(name, named)) is not named:
            related = ((f"the {first[2]} is here", first[1]),)
            message = f"the name `{name}` is taken by the {first[2]}"
            context.report.error(span, "duplicate", message, "rename one of them", related)
    return taken


def _check_in_order(context: Context, parsed: dict[Key, ParsedRule]) -> None:
    """Rules and constants, each after those that it calls, holds or reads."""
    game = context.game
    needs = {key: _needs(context, key, rule) for key, rule in parsed.items()}
    order, loops = in_order(parsed, needs.__getitem__)
    for loop in loops:
        places = [
            (f"`{key[1]}` needs `{needed[1]}`", needs[key][needed])
            for key, needed in zip(loop, [*loop[1:], loop[0]], strict=True)
        ]
        hint = "no rule calls or holds itself; to do something again and again, use `repeat`"
        if loop[0][0] == "constants":
            hint = "give one of them a number; in a variant's `change`, write `inherited`"
        message = f"these go round in a loop: {show_loop([key[1] for key in loop])}"
        context.report.error(places[0][1], "cycle", message, hint, tuple(places[1:6]))
    for key in order:
        checkpoint()
        spend_on_loading(_PART_WORK, game.merged.definitions[key].span)
        own = replace(context, used=set())
        check_one(own, key)
        context.used |= own.used
        game.needs[key] = frozenset([*needs[key], *(each[:2] for each in own.used)])


def check_one(context: Context, key: Key) -> None:
    """A rule or a constant, once all that it needs is checked."""
    game, (section, name), parsed = context.game, key, context.game.parsed[key]
    if section == "rules":
        game.rules[name] = check_rule(context, parsed, game.inputs[name])
        warn_of_order(context, parsed, game.inputs[name])
        return
    constant = check_rule(context, parsed, {})
    del game.constants[name]
    game.constants[name] = constant  # In the order in which they can be worked out.
    for step in constant.steps:
        if step.term.rolls:
            dice = next(term for term in step.term.walk() if term.draws)
            place, hint = dice.place or step.part.place, "make it a formula of a rule"
            context.report.error(place.span, "misplaced", "a constant cannot roll dice", hint)


def _needs(context: Context, key: Key, rule: ParsedRule) -> dict[Key, Span]:
    game = context.game
    found: dict[Key, Span] = {}
    inputs = game.inputs[rule.name] if key[0] == "rules" else {}
    for each in inputs.values():
        if each.definition:
            found |= {("rules", nested): each.definition.span for nested in each.nested_rules}
    for text in rule.texts():
        for node in context.mentions(text.tree):
            is_call, name = isinstance(node, forms.Call), node.name
            is_own = not is_call and (name in rule.formulas or name in inputs)
            if name in (game.rules if is_call else game.constants) and not is_own:
                span = text.excerpt.locate(node.start, node.start + len(name))
                found.setdefault(("rules" if is_call else "constants", name), span)
    return found


def _warn_of_unused(report: Report, merged: Merged, used: frozenset[Key]) -> None:
    chapters = (each for key, each in merged.definitions.items() if key[0] == "chapters")
    in_the_book = {key for each in chapters for key, _ in contents_of(each)}
    for each in merged.definitions.values():
        section = each.key[-2]
        is_kind = each.key[:-1] in (("constants",), ("tables",)) or each.key[2:-1] == ("inputs",)
        # A variant that no longer needs an input does well to keep it, so that sheets still fit.
        is_kept = section == "inputs" and (each.replaces or each.layer is not merged.layers[-1])
        # A table with a die can be rolled on by itself, and a result goes by its `name`.
        is_kept = is_kept or (*each.key, "die") in merged.definitions
        is_kept = is_kept or each.key[2:] == ("inputs", "name") or bool(each.remarks.obsolete)
        # A table that a chapter lists is there to be read by people.
        is_kept = is_kept or (section == "tables" and each.key in in_the_book)
        if is_kind and each.key not in used and not is_kept:
            message = f"the {section[:-1]} `{each.name}` is never used"
            report.warn(each.span, "unused", message, "use it in a formula, or remove it")
