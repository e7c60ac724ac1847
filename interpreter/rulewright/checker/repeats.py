"""Turns a rule's `repeat` into steps: whether to stop, the next inputs, and the most passes."""

from rulewright.checker.calls import admitted
from rulewright.checker.parse_rule import Parsed, ParsedEffect, ParsedRepeat
from rulewright.checker.steps import Steps, part_of
from rulewright.definitions.definition import Definition, part
from rulewright.diagnostics.errors import EvaluationError
from rulewright.diagnostics.spans import Excerpt
from rulewright.diagnostics.wording import listed, suggest
from rulewright.ir.rules import Part, Repeat, Role, uncertain_slots
from rulewright.ir.terms import Place, Term, apply, choose, literal
from rulewright.language.numbers import Number, show_number, whole
from rulewright.language.types import BOOLEAN, NUMBER
from rulewright.syntax.forms import Form


def add_repeat(steps: Steps, parsed: ParsedRepeat) -> Repeat:
    definition = parsed.definition
    if not parsed.until and not parsed.next:
        _warn_of_lost_parts(steps, definition)
    if parsed.until:
        condition = steps.scope(parsed.until).expect(parsed.until.tree, BOOLEAN)
        stop = steps.add(condition, part_of(Role.REPEAT, "until", definition, parsed.until))
    else:
        place = Place(Excerpt("repeat", definition.span), 0, 0)
        stop = steps.add(literal(False), Part(Role.REPEAT, "until", definition, place))
    following: dict[int, int] = {}
    numbers = {name: number for number, name in enumerate(steps.inputs)}
    for line in parsed.next:
        name, scope = line.target.detail, steps.scope(line.body)
        if name not in numbers:
            _report_not_an_input(steps, line)
        elif numbers[name] in following:
            scope.fail(line.target, "duplicate", f"`next` sets `{name}` twice", "remove one")
        else:
            _require_unmodified(steps, line)
            each = steps.inputs[name]
            # After the last pass nothing is rolled, and nothing can be out of range.
            term = choose(stop, literal(None, each.type), admitted(scope, line.body.tree, each))
            written = part_of(Role.REPEAT, name, definition, line.body)
            following[numbers[name]] = steps.add(term, written).detail
    at_most = parsed.at_most and _add_limit(steps, parsed, parsed.at_most).detail
    return Repeat(stop.detail, following, at_most, definition.span)


def _warn_of_lost_parts(steps: Steps, definition: Definition) -> None:
    older = definition.replaces
    if older and (lost := [key for key in ("until", "next") if part(older.node, key)]):
        message = f"this replaces the whole repeat, which loses its {listed(lost)}"
        related = (("the repeat that it replaces", older.span),)
        hint = "copy the parts that should stay"
        steps.context.report.warn(definition.span, "partial-repeat", message, hint, related)


def _report_not_an_input(steps: Steps, line: ParsedEffect) -> None:
    name, scope = line.target.detail, steps.scope(line.body)
    hint = suggest(name, steps.inputs)
    if name in steps.names:
        hint = f"`{name}` is a formula; to carry a value over, declare an input for it"
    message = f"`next` sets inputs, and `{steps.rule}` has no input `{name}`"
    scope.fail(line.target, "unknown-name", message, hint)
    scope.term(line.body.tree)


def _require_unmodified(steps: Steps, line: ParsedEffect) -> None:
    name = line.target.detail
    for effect in steps.standing[name].effects[:1]:
        steps.context.report.error(
            effect.part.place.span,
            "misplaced",
            f"`{name}` is set by `next`, so it takes no modifier",
            f"copy it into a formula, such as `{name}_now = {name}`, and change that",
            (("it is set here", steps.scope(line.body).place(line.target).span),),
        )


def _add_limit(steps: Steps, parsed: ParsedRepeat, text: Parsed) -> Term:
    scope = steps.scope(text)
    term = scope.expect(text.tree, NUMBER)
    hint = "`at_most` is worked out before the first pass, from inputs and constants"
    for node in steps.context.mentions(text.tree):
        if (
            node.form is Form.NAME
            and node.detail in steps.names
            and node.detail not in steps.inputs
        ):
            scope.fail(
                node, "misplaced", f"`at_most` cannot read the formula `{node.detail}`", hint
            )
    random = uncertain_slots(steps.steps)
    if term.rolls or (term.reads & random and not _reads_formula(steps, term)):
        scope.fail(text.tree, "misplaced", "`at_most` cannot depend on dice", hint)
    if isinstance(term.detail, int) and not term.operands and not term.reads and term.detail < 1:
        scope.fail(text.tree, "misplaced", "`at_most` must be at least 1", "raise it")
    checked = apply(_most_passes, NUMBER, term, place=scope.place(text.tree), fallible=True)
    return steps.add(checked, part_of(Role.REPEAT, "at_most", parsed.definition, text))


def _reads_formula(steps: Steps, term: Term) -> bool:
    return any(each.formula and each.value.detail in term.reads for each in steps.standing.values())


def _most_passes(number: Number) -> int:
    if whole("`at_most`", number) < 1:
        message = f"`at_most` must be at least 1, not {show_number(number)}"
        raise EvaluationError(message, "a rule always runs once: write `max(1, ...)`")
    return int(number)
