"""Checks calls: of a rule, of a scale, and of a built-in function."""

from functools import partial

from rulewright.checker.scope import Scope
from rulewright.diagnostics.wording import counted, listed, suggest
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Rule
from rulewright.ir.terms import BROKEN, Op, Term, apply, literal
from rulewright.language.builtins import FUNCTIONS, Function, only_named
from rulewright.language.types import NUMBER, Kind, Type, either, list_of
from rulewright.syntax.forms import Form, Syntax


def call(scope: Scope, node: Syntax) -> Term:
    game, name = scope.context.game, node.detail
    word = scope.place(node)._replace(end=node.start + len(name))
    if rule := game.rules.get(name):
        return _call_rule(scope, node, rule)
    if name in game.rules or (name in game.scales and not game.scales[name]):
        return _abandon(scope, node)
    if name not in game.scales and name not in FUNCTIONS:
        hint = suggest(name, [*game.rules, *game.scales, *FUNCTIONS], "define it under `rules`")
        hint = game.merged.removal_hint(("rules", name), ("scales", name)) or hint
        if name in game.tables:
            hint = f"a table takes square brackets: `{name}[key]`"
        elif name in scope.names:
            hint = f"to multiply, write `{name} * (...)`"
        scope.fail(word, "unknown-name", f"there is no rule, scale or function `{name}`", hint)
        return _abandon(scope, node)
    if named := [child for child in node.children if child.form is Form.NAMED]:
        message = f"`{name}` takes its arguments without names"
        scope.fail(named[0], "bad-call", message, "remove the name, or write `==` to compare")
        return _abandon(scope, node)
    if scale := game.scales.get(name):
        if len(node.children) != 1:
            message = f"the scale `{name}` takes one number"
            return scope.fail(node, "bad-call", message, f"write `{name}(x)`")
        number = scope.expect(node.children[0], NUMBER)
        return apply(scale.put, Type(Kind.NUMBER, scale), number, place=scope.place(node))
    return _call_function(scope, node, FUNCTIONS[name])


def _abandon(scope: Scope, node: Syntax) -> Term:
    """Still checks the arguments of a call that cannot be made."""
    for child in node.children:
        scope.term(child.children[0] if child.form is Form.NAMED else child)
    return BROKEN


def _call_function(scope: Scope, node: Syntax, function: Function) -> Term:
    takes, given = function.takes, len(node.children)
    if given < len(takes) - function.optional or (given > len(takes) and not function.repeats):
        message = f"`{function.name}` cannot take {counted(given, 'argument')}"
        scope.fail(node, "bad-call", message, f"write `{function.usage}`")
        return _abandon(scope, node)
    arguments = []
    for position, child in enumerate(node.children):
        wanted, term = takes[min(position, len(takes) - 1)], scope.term(child)
        if function.gathers and term.type.kind is Kind.LIST:
            if not term.type.item.is_a(wanted.kind):
                term = _wrong_items(scope, child, term.type, function)
        elif not term.type.is_a(wanted.kind):
            term = scope.mismatch(child, term.type, wanted)
        arguments.append(term)
    found = function.gives([argument.type for argument in arguments])
    if function.name == "faces":
        return _faces(scope, node, arguments[0])
    if function.name == "pick":
        return Term(Op.PICK, found, tuple(arguments), place=scope.place(node), fallible=True)
    if function.name == "sort":
        _require_keys(scope, node, arguments)
    if function.name == "only" and (search := _search(scope, node, arguments[0])):
        return search
    never_empty = function.gathers and any(each.type.kind is not Kind.LIST for each in arguments)
    fallible = function.can_fail and not never_empty
    return Term(Op.FUNCTION, found, tuple(arguments), function, scope.place(node), fallible)


def _search(scope: Scope, node: Syntax, items: Term) -> Term | None:
    """`only(x for x in list if x.name == wanted)`, which can say what it did not find."""
    if items.op is not Op.EACH or items.rolls or items.detail[1]:
        return None
    source, test, _ = items.operands
    if test.op is not Op.COMPARE or test.detail != ("==",):
        return None
    wanted, key = sorted(test.operands, key=lambda side: items.detail[0] in side.reads)
    if items.detail[0] in wanted.reads or key.type.kind is not Kind.TEXT or not source.place:
        return None
    keys = Term(Op.EACH, list_of(key.type), (source, literal(True), key), items.detail)
    find = partial(only_named, source.place.text)
    return apply(find, items.type.item, items, keys, wanted, place=scope.place(node), fallible=True)


def _wrong_items(scope: Scope, node: Syntax, found: Type, function: Function) -> Term:
    wanted = function.takes[0]
    hint = "choose what to take from each item: `[x.value for x in list]`"
    if wanted.kind is Kind.BOOLEAN:
        hint = "give conditions, as in `x > 0 for x in list`; `length(list)` counts the items"
    elif found.item.kind is Kind.BOOLEAN:
        hint = "use `count` for how many conditions hold"
    message = f"{scope.quoted(node)} is {found}, but for `{function.name}` each must be {wanted}"
    return scope.fail(node, "type", message, hint)


def _require_keys(scope: Scope, node: Syntax, arguments: list[Term]) -> None:
    pairs = list(zip(node.children, arguments, strict=True))
    for child, keys in pairs[1:] or pairs:
        if not keys.type.item.is_a(Kind.NUMBER, Kind.TEXT, Kind.BOOLEAN):
            message = f"{scope.quoted(child)} is {keys.type}, which has no order"
            scope.fail(child, "type", message, "give keys: `sort(items, [i.size for i in items])`")


def _faces(scope: Scope, node: Syntax, dice: Term) -> Term:
    argument = node.children[0].bare
    if dice.type.kind is Kind.ANY:
        return BROKEN
    if argument.form is not Form.DICE:
        hint = "write the dice themselves, as in `pool = faces(4d6)`; `sum(pool)` is their total"
        return scope.fail(argument, "bad-call", "`faces` takes dice and nothing else", hint)
    if argument.detail.explodes and not argument.detail.keep and _has_single_mark(scope, argument):
        message = "a single `!` with `faces` can be read in two ways"
        hint = "write `!!` to add each extra roll to its own die"
        return scope.fail(argument, "ambiguous", message, hint)
    detail = (argument.detail, True)
    return Term(Op.DICE, list_of(NUMBER), dice.operands, detail, scope.place(node), dice.fallible)


def _has_single_mark(scope: Scope, dice: Syntax) -> bool:
    return not scope.place(dice).text.endswith("!!")


def _call_rule(scope: Scope, node: Syntax, rule: Rule) -> Term:
    given: dict[str, Term] = {}
    understood = True
    for child in node.children:
        if child.form is not Form.NAMED:
            example = f"`{rule.name}({next(iter(rule.inputs), 'input')}=...)`"
            scope.fail(child, "bad-call", "a rule takes its inputs by name", f"write {example}")
            scope.term(child)
            understood = False
            continue
        word = scope.place(child)._replace(end=child.start + len(child.detail))
        if child.detail in given:
            scope.fail(word, "bad-call", f"`{child.detail}` is given twice", "remove one")
        elif child.detail in rule.inputs:
            given[child.detail] = admitted(scope, child.children[0], rule.inputs[child.detail])
        else:
            message = f"`{rule.name}` has no input `{child.detail}`"
            hint = suggest(child.detail, rule.inputs)
            if child.detail in rule.values:
                hint = f"`{child.detail}` is worked out by the rule; make it an input to set it"
            scope.fail(word, "bad-call", message, hint)
            scope.term(child.children[0])
            understood = False
    left_out = [each for name, each in rule.inputs.items() if name not in given]
    missing = [each.name for each in left_out if each.default is None]
    if missing and understood:
        message = f"this call of `{rule.name}` leaves out {listed(missing)}"
        scope.fail(
            node, "bad-call", message, f"add `{missing[0]}=...`, or give the input a default"
        )
    given |= {each.name: Term(Op.PRESET, each.type, (), (each, each.default)) for each in left_out}
    arguments = tuple(given[name] for name in rule.inputs)
    found = Type(Kind.RESULT, rule=rule.name)
    return Term(Op.CALL, found, arguments, (rule.name, ()), scope.place(node), True, rule.rolls)


def admitted(scope: Scope, node: Syntax, target: Input) -> Term:
    """An expression that becomes an input: checked for type now, and for range when it runs."""
    term, wanted = scope.term(node), target.type
    if wanted.kind is Kind.RESULT and term.op is Op.LITERAL and isinstance(term.detail, str):
        sheets = scope.context.game.sheets.get(wanted.rule, {})
        if term.detail not in sheets:
            message = f"`{wanted.rule}` has no sheet `{term.detail}`"
            return scope.fail(node, "unknown-name", message, suggest(term.detail, sheets))
        return Term(Op.PRESET, wanted, (), (target, term.detail))
    if not either(term.type, wanted):
        return scope.mismatch(node, term.type, wanted)
    single = target.item or target
    scope.require_choices(term, single.type.choices, f"`{target.name}`")
    if single.type.kind in (Kind.RESULT, Kind.BOOLEAN):
        return term
    return apply(target.admit, wanted, term, place=scope.place(node), fallible=True)
