"""A ruleset with some constants or cells set, or with one more variant on it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from rulewright.api.analysis import program_from
from rulewright.api.what_if_paths import Target, type_of_target
from rulewright.api.what_if_values import SOURCE, settings_for
from rulewright.checker.check_game import check_game
from rulewright.checker.check_what_if import check_what_if
from rulewright.checker.coerce_inputs import shown
from rulewright.definitions.definition import Definition, Key, Layer, Merged, Remarks, Setting
from rulewright.definitions.layers import LayerReader, lineage_of
from rulewright.definitions.merge import merge, merge_what_if
from rulewright.definitions.paths import variants_beside
from rulewright.diagnostics.errors import InputError, RulesetError
from rulewright.diagnostics.messages import Diagnostic, Report
from rulewright.diagnostics.wording import listed, shortened
from rulewright.ir.rules import Game
from rulewright.language.plain_values import as_text
from rulewright.language.tables import Unreadable
from rulewright.runtime.program import Program
from rulewright.sources.files import real

_TRUE_TO_A_VALUE = ("bad-cell", "bad-constant", "bad-table", "cycle", "limit")
"""The errors whose hints suit a what-if too."""


def changed(program: Program, changes: object) -> Program:
    """Means what a variant would that has these under `change`."""
    if not isinstance(changes, Mapping):
        hint = 'write `{"constants.NAME": 5, "tables.NAME.ROW.COLUMN": 7}`'
        raise InputError("a what-if maps paths to their new values", hint)
    new: dict[Key, Setting] = {}
    for path, value in changes.items():
        for key, setting in settings_for(program.game, path, value):
            if new.setdefault(key, setting) is not setting:
                raise InputError(f"`{setting.name}` is set twice", "set it once")
    return _with_settings(program, new) if new else program


def _with_settings(program: Program, new: dict[Key, Setting]) -> Program:
    game, report = program.game, Report()
    layer = _layer(game.merged, game.merged.settings | new)
    merged = merge_what_if(game.merged, layer, report)
    if not report.error_count:
        game = check_what_if(game, merged, report)
        _report_unreadable_cells(game, report)
    target = f"{_target_in_files(program)}+{layer.name}"
    if not report.error_count and (found := program_from(game, target, report)):
        return found
    for key, setting in new.items() if len(new) > 1 else ():
        _with_settings(program, {key: setting})  # To name the one at fault, if one alone is.
    raise _refusal(program.game, new, report.diagnostics[0])


def _layer(merged: Merged, settings: dict[Key, Setting]) -> Layer:
    """Its name is what `load` takes after a `+`."""
    spelt = list(map(_spelt, settings.values()))
    title = ", ".join(map(shortened, spelt))
    layer = Layer(Path(SOURCE), "+".join(spelt), title, parents=_in_files(merged))
    layer.lineage, layer.settings = [*lineage_of(layer.parents), layer], settings
    for key, (_, _, node) in settings.items():
        layer.changes.append(Definition(key, node, node.span, Remarks(), layer))
    return layer


def _in_files(merged: Merged) -> list[Layer]:
    return [each for each in merged.tops if not each.settings]


def _target_in_files(program: Program) -> str:
    last = program.game.merged.layers[-1]
    return program.target.removesuffix(f"+{last.name}") if last.settings else program.target


def _spelt(setting: Setting) -> str:
    return f"{setting.name}={as_text(setting.value)}"


def _report_unreadable_cells(game: Game, report: Report) -> None:
    """In a file, such a cell fails only when it is read. Here it is set in order to be read."""
    owners = {key[1] for key in game.merged.settings}
    cells = (cell for table in game.cells if table.owner in owners for cell in table.cells.values())
    for cell in cells:
        if isinstance(cell, Unreadable) and cell.fault.span.source.name == SOURCE:
            report.error(*cell.fault)


def _refusal(game: Game, settings: dict[Key, Setting], error: Diagnostic) -> InputError:
    """The checker's hints are for one who writes formulas. Here it is the value that is amiss."""
    spelt = listed(shortened(_spelt(each), 100) for each in settings.values())
    place = f"\n  at {error.address}\n{error.excerpt}" * (error.file != SOURCE)
    hint, (key, *others) = error.hint, settings
    if not others and error.code not in _TRUE_TO_A_VALUE and not hint.startswith("did you mean"):
        hint = f"give {type_of_target(game, Target(key, None))}, as it has now"
    return InputError(f"cannot set {spelt}: {error.message}{place}", hint)


def with_variants(program: Program, names: Iterable[object]) -> dict[str, Program]:
    """The ruleset itself under its own name, and then with each variant alone."""
    base = "+".join(each.name for each in _in_files(program.game.merged))
    found = {base: program}
    for name in names:
        if not name or not isinstance(name, str | Path):
            raise InputError(f"`{shown(name)}` is not a variant", "give its name or its path")
        if name != base:
            found[str(name)] = _with_variant(program, str(name))
    return found


def _with_variant(program: Program, name: str) -> Program:
    """What is set stays set, on top of the variant."""
    below, report = _in_files(program.game.merged), Report()
    files, folder = below[0].asked_from
    reader = LayerReader(files, report)
    layers, found = reader.stack(name, folder, below=below), None
    if reader.complete:
        merged, is_settled = merge(list(dict.fromkeys(layers)), report)
        if is_settled and (game := check_game(merged, report)) and not report.error_count:
            found = program_from(game, f"{_target_in_files(program)}+{name}", report)
    if not found:
        raise RulesetError(report.diagnostics)
    return changed(found, settings_of(program.game))


def settings_of(game: Game) -> dict[str, object]:
    """What a what-if has set, by the long paths."""
    return {f"{key[0]}.{each.name}": each.value for key, each in game.merged.settings.items()}


def variant_names(game: Game) -> list[str]:
    """The variants that stand beside the game, and are not in it already."""
    base = game.merged.tops[0]
    files, folder = base.asked_from
    beside = (variants_beside([each.file], files) for each in reversed(base.lineage))
    applied = {real(each.file) for each in game.merged.layers}
    found = []
    for name, file in next(filter(None, beside), {}).items():
        # A folder that several games share holds the variants of each, and perhaps their parts.
        report = Report()
        LayerReader(files, report).stack(name, folder, below=[base])
        if real(file) not in applied and not _is_a_stranger(report):
            found.append(name)
    return found


def _is_a_stranger(report: Report) -> bool:
    return any(each.code == "not-a-variant" for each in report.diagnostics)
