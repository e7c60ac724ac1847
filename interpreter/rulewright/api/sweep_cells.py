"""The cells of a sweep: each combination of the varied inputs, as a rule's arguments."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import partial
from itertools import compress, islice, product, repeat
from math import prod
from operator import itemgetter
from typing import Any

from rulewright.api.odds import Inputs
from rulewright.checker.coerce_inputs import first_step, match_name, shown
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import InputError, LimitError
from rulewright.diagnostics.watch import checkpoint
from rulewright.ir.rules import Rule
from rulewright.runtime.program import Program
from rulewright.runtime.results import read_only


def read_axes(vary: object) -> dict[str, list[Any]]:
    """Each varied name with its values, in a form that can be a key of the sweep."""
    if not isinstance(vary, Mapping) or not vary:
        hint = 'write `vary={"name": [1, 2, 3]}`'
        raise InputError("`vary` maps one or more inputs to their values", hint)
    axes = {}
    for name, values in vary.items():
        if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
            raise InputError(
                f"`{shown(name)}` is not varied over a list", "put its values in `[ ]`"
            )
        ordered = sorted(values, key=str) if isinstance(values, Set) else values
        found = [read_only(each) for each in islice(ordered, limits.SWEEP_CELLS + 1)]
        if not found or len(set(found)) < len(found):
            fault = "a value twice" if found else "no values"
            raise InputError(f"`{shown(name)}` is varied over {fault}", "list each value once")
        axes[name] = found
    require_few_cells(axes)
    return axes


def require_few_cells(axes: dict[str, list[Any]]) -> None:
    if prod(map(len, axes.values())) > limits.SWEEP_CELLS:
        message = f"a sweep can have at most {limits.SWEEP_CELLS:,} cells"
        raise LimitError(message, "vary fewer inputs, or take larger steps")


class SweepCells:
    """Each value of an input is fitted once, however many cells it is in.

    Values are known by their places in the axes, so that none of the caller's objects is kept.
    """

    def __init__(
        self, program: Program, rule: Rule, inputs: Inputs, axes: dict[str, list[Any]]
    ) -> None:
        self._places = [range(len(values)) for values in axes.values()]
        self._kept: list[tuple[int, ...]] | None = None
        fitter = program.fitter
        first = {name: values[0] for name, values in axes.items()}
        # A part that is set for every cell, such as `hero.Luck`, stays set while `hero` varies.
        written = inputs.items() if isinstance(inputs, Mapping) else ()
        first = {name: value for name, value in written if first_step(name)[1]} | first

        def fitted(changes: dict[str, Any]) -> tuple[Any, ...]:
            checkpoint()
            whole = fitter.overlaid(rule.name, {} if inputs is None else inputs, first | changes)
            return program.arguments(rule, whole)

        roots = [match_name(first_step(name)[0], rule.inputs) for name in axes]
        self._columns: list[Callable[[list[Any]], Iterable[Any]]] = []
        for place, (name, fixed) in enumerate(zip(rule.inputs, fitted({}), strict=True)):
            own = [n for n, root in enumerate(roots) if root == name]
            names = [list(axes)[n] for n in own]
            keys = product(*(self._places[n] for n in own)) if own else ()
            chosen = product(*(axes[each] for each in names))
            values = {
                key if own[1:] else key[0]: fitted(dict(zip(names, each, strict=True)))[place]
                for key, each in zip(keys, chosen, strict=False)
            }
            self._columns.append(
                partial(_column, values, own) if own else partial(_constant, fixed)
            )

    def keep(self, are_kept: Iterable[bool]) -> None:
        """Drops the other cells."""
        self._kept = list(compress(product(*self._places), are_kept))

    def __len__(self) -> int:
        return prod(map(len, self._places)) if self._kept is None else len(self._kept)

    def __getitem__(self, some: slice) -> Iterator[tuple[Any, ...]]:
        """The arguments of some of the cells."""
        every = product(*self._places) if self._kept is None else self._kept
        keys = list(islice(every, some.start, some.stop))
        if not self._columns:
            return repeat((), len(keys))
        return zip(*(column(keys) for column in self._columns), strict=True)


def _column(values: dict[Any, Any], places: list[int], keys: list[Any]) -> Iterable[Any]:
    return map(values.__getitem__, map(itemgetter(*places), keys))


def _constant(value: Any, keys: list[Any]) -> Iterable[Any]:
    return repeat(value, len(keys))
