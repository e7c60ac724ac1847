"""The variants of a stack, and the rulesets that can be made from only some of them."""

from collections.abc import Iterable
from pathlib import Path

from rulewright.checker.check_game import check_game
from rulewright.definitions.definition import Layer
from rulewright.definitions.merge import merge
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.messages import Mistake, Report, TooManyErrors
from rulewright.diagnostics.watch import checkpoint
from rulewright.runtime.program import Program
from rulewright.sources.files import real

Some = frozenset[Layer]


class Stack:
    """`variants` are the layers of the new side that the old lacks, less those that only extend."""

    def __init__(self, old: Program, new: Program) -> None:
        self.whole, self._layers = new, new.game.merged.layers
        theirs, ours = ({_identity(e) for e in side.game.merged.layers} for side in (old, new))
        # In another folder, or at another revision, a layer can only be known by its name.
        moved = {name for file, name in theirs - ours}
        self._base = [
            each
            for each in self._layers
            if not each.parents or _identity(each) in theirs or each.name in moved
        ]
        added = [each for each in self._layers if each not in self._base]
        self.variants = [each for each in added if each.removals or each.changes or each.additions]
        if not self.variants:
            hint = (
                f"stack some on it, as in `{old.target}+one+two`, or give a file that extends them"
            )
            raise InputError(f"`{new.target}` adds no variant to `{old.target}`", hint)
        self.is_on_old = theirs == set(map(_identity, self._base))
        """If not, the variants stand on the new side's own base, which is not the old side."""
        below = {parent for each in self._base for parent in each.parents}
        own = "+".join(each.name for each in self._base if each not in below)
        self.base_name = old.target if self.is_on_old else own
        # It has no examples, which hold only for the layers that they were written for.
        self._lid = Layer(Path(), "", parents=self._base)
        self._built: dict[Some, Program | tuple[str, str]] = {frozenset(self.variants): new}
        self._built |= {frozenset(): old} if self.is_on_old else {}

    def name_of(self, variant: Layer) -> str:
        """Two variants of one name go by their paths."""
        is_shared = sum(each.name == variant.name for each in self.variants) > 1
        return str(variant.file) if is_shared else variant.name

    def names(self, some: Iterable[Layer]) -> tuple[str, ...]:
        return tuple(map(self.name_of, sorted(some, key=self.variants.index)))

    def program(self, some: Some) -> Program | None:
        """The base with those variants; None if they do not make a ruleset."""
        if some not in self._built:
            self._built[some] = self._build(some)
        return found if isinstance(found := self._built[some], Program) else None

    def fault(self, some: Some) -> tuple[str, str]:
        """The code and the message of the first error, if they do not."""
        self.program(some)
        return found if isinstance(found := self._built[some], tuple) else ("", "")

    def _build(self, some: Some) -> Program | tuple[str, str]:
        checkpoint()
        name, report = "+".join([self.base_name, *self.names(some)]), Report(gives_up=True)
        layers = [each for each in self._layers if each in some or each in self._base]
        try:
            merged, is_settled = merge([Layer(Path(), name, lineage=[*layers, self._lid])], report)
            game = check_game(merged, report) if is_settled and not report.error_count else None
        except Mistake as mistake:
            report.add(mistake.diagnostic)
        except TooManyErrors:
            pass
        for error in report.diagnostics:
            if error.severity == "error":
                return error.code, error.message
        assert game
        program = Program(game, name)
        errors = program.work_out_constants()
        return ("bad-constant", errors[0].message) if errors else program

    def needed_by(self, variant: Layer) -> Some:
        """As few of the others as make a ruleset with it."""
        for start in ((), variant.lineage, self.variants):
            kept = frozenset(each for each in self.variants if each is variant or each in start)
            if self.program(kept):
                break
        while spare := next(
            (e for e in self.variants[::-1] if e in kept - {variant} and self.program(kept - {e})),
            None,
        ):
            kept -= {spare}
        return kept - {variant}

    def kept_without(self, variant: Layer) -> Some:
        """As many of the others as make a ruleset without it."""
        others = frozenset(self.variants) - {variant}
        kept = others if self.program(others) else frozenset()
        while more := next(
            (e for e in self.variants if e in others - kept and self.program(kept | {e})), None
        ):
            kept |= {more}
        return kept

    def overriding(self, variant: Layer) -> list[Layer]:
        """The later variants that change or remove all that it changes or adds, if any do."""
        keys = (
            each.key
            for each in (*variant.changes, *variant.additions)
            if each.key[2:] or each.key[0] not in ("rules", "tables")
        )
        last = {self.whole.game.merged.last_touched.get(key) for key in keys}
        return [each for each in self.variants if each in last and variant not in last]


def _identity(layer: Layer) -> tuple[Path, str]:
    return real(layer.file), layer.name
