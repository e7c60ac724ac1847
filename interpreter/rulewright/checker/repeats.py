"""Turns a rule's `repeat` into steps: whether to stop, the next inputs, and the most passes."""

from rulewright.checker.rule_calls import admitted
from rulewright.checker.steps import Steps
from rulewright.definitions.definition import Definition, part
from rulewright.diagnostics.errors import EvaluationError
from rulewright.diagnostics.spans import Excerpt, Place
from rulewright.diagnostics.wording import listed, suggest
from rulewright.ir import terms as ir
from rulewright.ir.parsed import Parsed, ParsedEffect, ParsedRepeat
from rulewright.ir.rules import Part, Repeat, Role, uncertain_slots
from rulewright.ir.terms import Slot, Term, choose, literal, value_of
from rulewright.language.numbers import Number, show_number, whole
from rulewright.language.types import BOOLEAN, NUMBER
from rulewright.syntax import forms


def add_repeat(steps: Steps, parsed: ParsedRepeat) -> Repeat:
    definition = parsed.definition
    if not parsed.until and not parsed.next:
        _warn_of_lost_parts(steps, definition)
    if parsed.until:
        condition = steps.scope(parsed.until).expect(parsed.until.tree, BOOLEAN)
        stop = steps.add(condition, Part(Role.REPEAT, "until", definition, parsed.until.place))
    else:
        place = Place(Excerpt("repeat", definition.span), 0, 0)
        stop = steps.add(literal(False), Part(Role.REPEAT, "until", definition, place))
    following: dict[int, int] = {}
    numbers = {name: number for number, name in enumerate(steps.inputs)}
    for line in parsed.next:
        name, scope = line.target.name, steps.scope(line.body)
        if name not in numbers:
            _report_not_an_input(steps, line)
        elif numbers[name] in following:
            scope.fail(line.target, "duplicate", f"`next` sets `{name}` twice", "remove one")
        else:
            steps.refer(scope.place(line.target), name, is_read=False)
            _require_unmodified(steps, line)
            each = steps.inputs[name]
            # After the last pass nothing is rolled, and nothing can be out of range.
            term = choose(stop, literal(None, each.type), admitted(scope, line.body.tree, each))
            written = Part(Role.REPEAT, name, definition, line.body.place)
            following[numbers[name]] = steps.add(term, written).number
    at_most = parsed.at_most and _add_limit(steps, parsed, parsed.at_most).number
    return Repeat(stop.number, following, at_most, definition.span)


def _warn_of_lost_parts(steps: Steps, definition: Definition) -> None:
    older = definition.replaces
    if older and (lost := [key for key in ("until", "next") if part(older.node, key)]):
        message = f"this replaces the whole repeat, which loses its {listed(lost)}"
        related = (("the repeat that it replaces", older.span),)
        hint = "copy the parts that should stay"
        steps.context.report.warn(definition.span, "partial-repeat", message, hint, related)


def _report_not_an_input(steps: Steps, line: ParsedEffect) -> None:
    name, scope = line.target.name, steps.scope(line.body)
    hint = suggest(name, steps.inputs)
    if name in steps.names:
        hint = f"`{name}` is a formula; to carry a value over, declare an input for it"
    message = f"`next` sets inputs, and `{steps.rule}` has no input `{name}`"
    scope.fail(line.target, "unknown-name", message, hint)
    scope.term(line.body.tree)


def _require_unmodified(steps: Steps, line: ParsedEffect) -> None:
    name = line.target.name
    for effect in steps.standing[name].effects[:1]:
        steps.context.report.error(
            effect.part.place.span,
            "misplaced",
            f"`{name}` is set by `next`, so it takes no modifier",
            f"copy it into a formula, such as `{name}_now = {name}`, and change that",
            (("it is set here", steps.scope(line.body).place(line.target).span),),
        )


def _add_limit(steps: Steps, parsed: ParsedRepeat, text: Parsed) -> Slot:
    scope = steps.scope(text)
    term = scope.expect(text.tree, NUMBER)
    hint = "`at_most` is worked out before the first pass, from inputs and constants"
    for node in steps.context.mentions(text.tree):
        is_formula = node.name in steps.names and node.name not in steps.inputs
        if isinstance(node, forms.Name) and is_formula:
            scope.fail(node, "misplaced", f"`at_most` cannot read the formula `{node.name}`", hint)
    random = uncertain_slots(steps.steps)
    if term.rolls or (term.reads & random and not _reads_formula(steps, term)):
        scope.fail(text.tree, "misplaced", "`at_most` cannot depend on dice", hint)
    if isinstance(known := value_of(term), int) and known < 1:
        scope.fail(text.tree, "misplaced", "`at_most` must be at least 1", "raise it")
    checked = ir.Apply(most_passes, (term,), type=NUMBER, place=text.place, fallible=True)
    return steps.add(checked, Part(Role.REPEAT, "at_most", parsed.definition, text.place))


def _reads_formula(steps: Steps, term: Term) -> bool:
    return any(each.formula and each.value.number in term.reads for each in steps.standing.values())


def most_passes(number: Number) -> int:
    if whole("`at_most`", number) < 1:
        message = f"`at_most` must be at least 1, not {show_number(number)}"
        raise EvaluationError(message, "a rule always runs once: write `max(1, ...)`")
    return int(number)
