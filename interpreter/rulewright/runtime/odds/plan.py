"""Compiles nodes into a plan: code for what is certain, and a kernel for each operation."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.diagnostics.watch import paced
from rulewright.ir import terms as ir
from rulewright.ir.terms import choose, literal, value_of
from rulewright.language.types import ANY
from rulewright.runtime.compiler.code import Code, listing, slot_names
from rulewright.runtime.compiler.deferred_failures import write_deferring
from rulewright.runtime.compiler.writer import Linker, Mode, Writer
from rulewright.runtime.odds.inline import fields_of
from rulewright.runtime.odds.nodes import Node, downstream_of, is_a_hand, picker
from rulewright.runtime.odds.passes import Request, Wanted, arranged
from rulewright.runtime.odds.scan.formulas import Formulas
from rulewright.runtime.odds.schedule import Operation, schedule

State = tuple[Any, ...]

_SHORTEST_CHAIN = 12


@dataclass(eq=False)
class Draw:
    node: Node
    reads: tuple[int, ...]
    is_one_of_many: bool = False
    """It reads uncertain values, and so is weighed for each of them."""
    fields: tuple[str, ...] = ()
    """For a call, the values that are read from it."""
    wanted: Wanted = frozenset()
    plan: "Plan | None" = None
    """For a list whose items roll, that of one item. For a bundle, it is made when it is needed."""
    has_bare_items: bool = False
    """The plan gives an item, and not a piece of the list."""
    summarise: Callable[..., State] | None = None
    """`summarise(run, *summary_reads, items)` gives each part of a tally for some of its items."""
    summary_reads: tuple[int, ...] = ()
    request: Request | None = None
    """For a bundle, what to plan."""
    hands: tuple["Draw", ...] = ()
    """For a bundle that can be scanned, the draw of each hand."""
    formulas: Formulas | None = None


@dataclass(eq=False)
class Stage:
    operation: Operation
    draw: Draw | None
    """A draw that reads nothing uncertain."""
    weighed: list[Draw]
    """The draws whose distributions it looks up."""
    certain: tuple[int, ...]
    """The certain slots that its kernel reads."""
    work: int
    owners: dict[int, str]
    """The value that each slot serves, for a message."""
    kernel: Callable[..., dict[Any, int]] | None = None
    """`kernel(run, room, certain + weighed, *weights)`. None if the draw is already the answer."""
    take_certain: Callable[[State], State] = tuple
    take_drawn_by: Callable[[State], State] = tuple
    """Both take from what the prelude gives: its certain values, and those that its draw reads."""
    chain: tuple[Hashable, int] | None = None
    """For one of many like stages, as in a long sum: what they share, and how many follow it."""


@dataclass(eq=False)
class Plan:
    arguments: tuple[int, ...]
    state: tuple[int, ...]
    prelude: Callable[..., State]
    """`prelude(run, *arguments)` gives the certain values that the stages read."""
    needs_run: bool
    work: int
    stages: list[Stage]


def make_plan(linker: Linker, request: Request) -> Plan:
    return _Planner(linker, arranged(linker.game, request)).plan()


class _Planner:
    def __init__(self, linker: Linker, request: Request) -> None:
        self.linker, self.request, self.code = linker, request, Code()
        self.writer = Writer(linker, self.code, Mode.ROLL, lists_violations=False)
        self.writer.fallible = set(request.fallible)
        self.uncertain = downstream_of(request.nodes, request.state or (), or_dice=True)
        self.owners = dict(enumerate(request.input_names))
        self.owners.update((each, node.owner) for node in request.nodes for each in node.slots)
        self.summaries: list[tuple[Draw, str]] = []

    def plan(self) -> Plan:
        request, code = self.request, self.code
        random = [node for node in request.nodes if node.slots[0] in self.uncertain]
        certain = [node for node in request.nodes if node.slots[0] not in self.uncertain]
        operations = schedule(random, self.uncertain, request.state, request.outputs)
        stages = [self._stage(operation, f"kernel{n}") for n, operation in enumerate(operations)]
        _mark_chains(stages)
        drawn_by = {stage: stage.draw.reads if stage.draw else () for stage in stages}
        shared = sorted({each for stage in stages for each in (*stage.certain, *drawn_by[stage])})
        self.writer.spends = False
        if certain:
            code.add(0, f"def prelude({', '.join(['run', *slot_names(request.arguments)])}):")
            self._write_nodes(1, certain)
            code.add(1, *(f"present(v{n})" for n in request.checked if n in request.fallible))
            code.add(1, f"return {listing(slot_names(shared))}")
        built = code.build()
        for number, stage in enumerate(stages):
            stage.kernel = built.get(f"kernel{number}")
            stage.take_certain = picker(shared, stage.certain)
            stage.take_drawn_by = picker(shared, drawn_by[stage])
        for draw, name in self.summaries:
            draw.summarise = built[name]
        prelude = built["prelude"] if certain else _picking(picker(request.arguments, shared))
        state = request.state or ()
        return Plan(request.arguments, state, prelude, self.writer.spends, _work(certain), stages)

    def _write_nodes(self, depth: int, nodes: Iterable[Node]) -> None:
        for node in nodes:
            if node.weighs:
                key = listing(slot_names(sorted(node.reads)))
                self.code.add(depth, f"v{node.slot} = odds{node.slot}[{key}]")
            else:
                may_fail = node.slot in self.writer.fallible
                write_deferring(self.writer, depth, node.slot, node.term, node.owner, may_fail)

    def _stage(self, operation: Operation, name: str) -> Stage:
        drawn = operation.draw
        draw = self._draw(drawn) if drawn and not operation.main else None
        weighed = {n.slot: self._draw(n.weighs, True) for n in operation.nodes if n.weighs}
        reads = set(operation.made).union(*(node.reads for node in operation.nodes))
        certain, work = tuple(sorted(reads - self.uncertain)), _work(operation.nodes)
        stage = Stage(operation, draw, list(weighed.values()), certain, work, self.owners)
        if drawn and not operation.nodes and operation.made == drawn.slots:
            return stage
        loops = [listing(slot_names(operation.read))] if operation.main else []
        loops += [listing(slot_names(side.slots)) for side in operation.sides]
        if drawn:
            loops.append(listing(slot_names(drawn.gives)) if drawn.gives else f"v{drawn.slot}")
        code = self.code
        sources = "".join(f"d{n}, " for n in range(len(loops)))
        code.add(0, f"def {name}(run, room, certain, {sources}):")
        given = [*slot_names(certain), *(f"odds{each}" for each in weighed)]
        code.add(1, *[f"{listing(given)} = certain"] * bool(given), "out = {}")
        # Python allows only so many nested loops, so those past the third are made one.
        if len(loops) > 3:
            rest = ", ".join(f"d{n}" for n in range(2, len(loops)))
            code.add(1, f"d2 = {code.hold(_product)}({rest})")
            loops[2:] = [listing(loops[2:])]
        for depth, pattern in enumerate(loops):
            code.add(depth + 1, f"for {pattern}, w{depth} in d{depth}:")
            if depth == min(operation.by_rows, len(loops) - 1):
                code.add(depth + 2, "if len(out) > room: break")
        self._write_nodes(len(loops) + 1, operation.nodes)
        weight = " * ".join(f"w{depth}" for depth in range(operation.by_rows, len(loops))) or "1"
        key = listing(slot_names(operation.made))
        code.add(len(loops) + 1, f"key = {key}", f"out[key] = out.get(key, 0) + {weight}")
        code.add(1, "return out")
        return stage

    def _draw(self, node: Node, is_one_of_many: bool = False) -> Draw:
        request, term = self.request, node.term
        draw = Draw(node, tuple(sorted(node.reads)), is_one_of_many, wanted=request.wanted)
        if node.bundle:
            inner = Request(node.bundle, draw.reads, node.gives, request.wanted, request.slots)
            draw.request = inner._replace(fallible=request.fallible, is_a_bundle=True)
            draws = [each for each in node.bundle if each.term.rolls]
            if _can_be_scanned(draws, node.bundle):
                draw.formulas = Formulas(self.linker, request.slots, node)
                draw.hands = tuple(map(self._draw, draws))
        if isinstance(term, ir.Call):
            draw.fields = self._fields(node)
        if isinstance(term, ir.Each):
            self._plan_an_item(draw, term)
        if node.parts:
            self._write_summary(draw)
        return draw

    def _fields(self, call: Node) -> tuple[str, ...]:
        """Just the values read from this call, or, if it is passed around, from any such result."""
        request = self.request
        names = fields_of(call.slot, [node.weighs or node for node in request.nodes])
        if names is None or call.slot in request.outputs:
            names = {name for rule, name in request.wanted if rule == call.term.type.rule}
        return tuple(names)

    def _plan_an_item(self, draw: Draw, each: ir.Each) -> None:
        request, node, piece = self.request, draw.node, each.item
        if value_of(each.condition):
            draw.has_bare_items = not each.is_nested
        else:
            piece = piece if each.is_nested else ir.ListOf((piece,), type=each.type)
            piece = choose(each.condition, piece, literal((), ANY))
        arguments, item = (
            (*sorted(piece.reads - {each.variable}), each.variable),
            next(request.slots),
        )
        inner = Request(
            [Node(item, piece, node.owner)], arguments, (item,), request.wanted, request.slots
        )
        draw.plan = make_plan(self.linker, inner._replace(fallible=request.fallible))

    def _write_summary(self, draw: Draw) -> None:
        name, node, fallible = f"summary{len(self.summaries)}", draw.node, self.writer.fallible
        parts = [Node(next(self.request.slots), term, node.owner) for _, term in node.parts]
        reads = {each for part in parts for each in part.reads} - {node.slot}
        draw.summary_reads = tuple(sorted(reads))
        fallible.update(n.slot for n in parts if n.term.can_fail or not fallible.isdisjoint(reads))
        arguments = slot_names([*draw.summary_reads, node.slot])
        self.code.add(0, f"def {name}({', '.join(['run', *arguments])}):")
        self._write_nodes(1, parts)
        self.code.add(1, f"return {listing(slot_names(each.slot for each in parts))}")
        self.summaries.append((draw, name))


def _mark_chains(stages: list[Stage]) -> None:
    alike: dict[Hashable, list[Stage]] = {}
    for stage in stages:
        if stage.operation.sides:
            kind = *(type(node.term).__name__ for node in stage.operation.nodes), stage.work
            alike.setdefault(kind, []).append(stage)
    for shared, chain in alike.items():
        for done, stage in enumerate(chain if len(chain) >= _SHORTEST_CHAIN else (), 1):
            stage.chain = shared, len(chain) - done


def _can_be_scanned(draws: list[Node], bundle: Sequence[Node]) -> bool:
    made = {each for node in bundle for each in node.slots}
    return all(is_a_hand(n.term) and not n.parts and n.reads.isdisjoint(made) for n in draws)


def _picking(pick: Callable[[State], State]) -> Callable[..., State]:
    return lambda _, *arguments: pick(arguments)


def _work(nodes: Iterable[Node]) -> int:
    return 3 + sum(node.term.size for node in nodes) // 2


def _product(*distributions: Iterable[tuple[Any, int]]) -> Iterable[tuple[Any, int]]:
    joint: dict[Any, int] = {(): 1}
    for each in distributions:
        joint = {(*key, new): w * v for key, w in joint.items() for new, v in each}
    return paced(joint.items())
