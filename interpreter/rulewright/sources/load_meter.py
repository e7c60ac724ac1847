"""The work that one load may take, which grows with the bytes of its files.

An alias, a shared file or a borrowed input adds work but no bytes, and so cannot run away.
"""

from pathlib import Path

from rulewright.diagnostics import limits
from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.work import Allowance, running_meter
from rulewright.sources.shipped import shipped_folder

_FOR_A_SHIPPED_BYTE = 50
"""About what it takes. More would let a small variant spend the rest."""
_LEFT_BY_A_LONG_LOAD = 6_000_000


class TooMuchToLoad(Exception):
    """Not one of our errors, so that nothing takes it for the fault of one cell or formula."""


class LoadMeter(Allowance):
    __slots__ = ("_bytes", "_earned", "_opened", "place")

    def __init__(self, place: Span) -> None:
        super().__init__(limits.LOAD_WORK, TooMuchToLoad)
        self.place = place
        """What it was last at work on."""
        self._earned = 0
        """The work that its files have added."""
        self._opened: set[Path] = set()
        self._bytes = 0

    @property
    def spare_work(self) -> int:
        """To add to the limit on showing: more for a large ruleset, less after a very long load."""
        return self._earned - max(0, _LEFT_BY_A_LONG_LOAD - self.work)

    def opened(self, path: Path, size: int) -> None:
        if path in self._opened:
            earned = 0
        elif path.is_relative_to(shipped_folder("rulesets").resolve()):
            earned = _FOR_A_SHIPPED_BYTE * size
        else:
            self._bytes += size
            beyond = min(size, self._bytes - limits.SMALL_RULESET_BYTES)
            earned = limits.LOAD_WORK_FOR_A_BYTE * max(0, beyond)
        self._opened.add(path)
        self._earned += earned
        self.spend(size - earned)


def note_opened(real_path: Path, size: int) -> None:
    if isinstance(meter := running_meter(), LoadMeter):
        meter.opened(real_path, size)


def spend_on_loading(work: int, place: Span | None = None) -> None:
    """Pays for a step of a load, and notes where it is. Outside a load it is free."""
    if isinstance(meter := running_meter(), LoadMeter):
        meter.place = place or meter.place
        meter.spend(work)
