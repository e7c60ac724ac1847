"""A named definition, a layer of them (one ruleset or variant), and the merged whole."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from rulewright.definitions.paths import Folder
from rulewright.diagnostics.spans import Span
from rulewright.documents.nodes import Entries, Items, Node, Scalar
from rulewright.language.tables import Band, read_key

Key: TypeAlias = tuple[str, ...]
"""Where a definition belongs, such as ("rules", "fighter", "formulas", "Guard")."""


def dotted(key: Key) -> str:
    if key[:3:2] == ("tables", "rows") and isinstance(read_key(key[3]), Band):
        return f"{'.'.join(key[:3])}[{key[3]}]"
    return ".".join(key)


def holds_others(key: Key) -> bool:
    return len(key) == 2 and key[0] in ("rules", "tables")


def scalars(node: Node | None) -> list[Scalar]:
    """The texts of a key that takes one text or a list of them."""
    items = node.items if isinstance(node, Items) else [node]
    return [item for item in items if isinstance(item, Scalar)]


def part(node: Node | None, key: str) -> Node | None:
    return node.values.get(key) if isinstance(node, Entries) else None


def with_part(node: Node | None, path: Key, new: Node) -> Node:
    """A copy with one part replaced, since an alias may share the original."""
    if not path:
        return new
    assert isinstance(node, Entries)
    inner = with_part(node.values[path[0]], path[1:], new)
    return Entries({**node.values, path[0]: inner}, node.keys, node.span)


def text_part(node: Node | None, key: str) -> Scalar | None:
    found = part(node, key)
    return found if isinstance(found, Scalar) else None


def entries(node: Node | None) -> list[tuple[Scalar, Node]]:
    if not isinstance(node, Entries):
        return []
    return [(node.keys[name], value) for name, value in node.values.items()]


def items(node: Node | None) -> tuple[Node, ...]:
    return node.items if isinstance(node, Items) else ()


class Remarks(NamedTuple):
    """What any definition may say about itself."""

    about: str = ""
    source: tuple[str, ...] = ()
    topic: str = ""
    ruling: str = ""
    unit: str = ""
    label: str = ""
    section: str = ""
    hidden: bool | None = None
    """None if nothing is said, so that a variant's `false` can undo a `true`."""
    assumed: bool | None = None
    obsolete: bool | None = None
    reads: tuple[str, ...] = ()

    @classmethod
    def read(cls, node: Node) -> "Remarks":
        said: dict[str, Any] = {}
        for key in cls._field_defaults.keys() & node.values if isinstance(node, Entries) else ():
            texts = tuple(each.text.strip() for each in scalars(part(node, key)))
            blank, one = cls._field_defaults[key], " ".join(texts)
            if texts:
                said[key] = (
                    one.lower() == "true" if blank is None else texts if blank == () else one
                )
        if "obsolete" in said:
            said.setdefault("hidden", said["obsolete"])
        return cls(**said)

    def over(self, older: "Remarks") -> "Remarks":
        pairs = zip(self, older, strict=True)
        return Remarks._make(new if new or new is False else old for new, old in pairs)


@dataclass(frozen=True, eq=False)
class Definition:
    key: Key
    node: Node
    span: Span
    """The place of its name."""
    remarks: Remarks
    layer: "Layer"
    replaces: "Definition | None" = None
    before_inheriting: Remarks | None = None

    @property
    def own_remarks(self) -> Remarks:
        """Without those that it takes from its rule."""
        return self.before_inheriting or self.remarks

    @property
    def name(self) -> str:
        return self.key[-1]

    def body(self, long_form_key: str) -> Node:
        """The definition itself, whether it is written in the short form or the long."""
        return part(self.node, long_form_key) or self.node

    @property
    def origin(self) -> str:
        """Which variant added or changed it; empty if none did."""
        if not self.layer.parents:
            return ""
        if self.layer.settings:
            return "set by a what-if"
        return f"{'changed' if self.replaces else 'added'} by {self.layer.name}"


class Setting(NamedTuple):
    """A constant or a cell that a what-if sets."""

    name: str
    """Its short path: `TOLL`, or `beasts.Ogre.Hits`."""
    value: Any
    """As the caller gave it."""
    node: Node
    """As a variant would write it."""


@dataclass(eq=False)
class Layer:
    """One ruleset or variant with its included files. A plain ruleset only adds."""

    file: Path
    name: str
    title: str = ""
    about: str = ""
    credit: tuple[str, ...] = ()
    parents: list["Layer"] = field(default_factory=list)
    lineage: list["Layer"] = field(default_factory=list)
    """Every ancestor once, in the order in which they apply, and then this layer."""
    removals: list[Scalar] = field(default_factory=list)
    changes: list[Definition] = field(default_factory=list)
    additions: list[Definition] = field(default_factory=list)
    examples: list[Node] = field(default_factory=list)
    parts: list[Path] = field(default_factory=list)
    """The files that it includes, or takes rows from."""
    spare_work: int = 0
    """What the load adds to the limit on showing. Only the lowest layer has it."""
    asked_from: Folder = field(default_factory=Folder)
    """Where its name was looked up, and where those of further variants are."""
    settings: dict[Key, "Setting"] = field(default_factory=dict)
    """Only a what-if has these. It is a variant that is in no file, and always the last layer."""


@dataclass(frozen=True)
class Merged:
    tops: list[Layer]
    """The layers that were asked for: one, or each part of `base+one+two`."""
    layers: list[Layer]
    definitions: dict[Key, Definition]
    last_touched: dict[Key, Layer] = field(default_factory=dict)
    """The layer that last added, changed or removed each definition."""

    @property
    def name(self) -> str:
        return "+".join(layer.name for layer in self.tops)

    @property
    def title(self) -> str:
        return " + ".join(layer.title or layer.name for layer in self.tops)

    @property
    def spare_work(self) -> int:
        return self.layers[0].spare_work if self.layers else 0

    @property
    def settings(self) -> dict[Key, Setting]:
        """What a what-if has set; empty if it is none."""
        return self.layers[-1].settings if self.layers else {}

    def removal_hint(self, *keys: Key) -> str:
        """For a name that is missing because a variant removed one of `keys`; else empty."""
        for key in keys:
            if key not in self.definitions and (layer := self.last_touched.get(key)):
                return f"it was removed by `{layer.name}`: change or remove what uses it as well"
        return ""

    def examples(self) -> list[Node]:
        """Examples are not inherited: they hold only for the last layer of a stack."""
        last = self.layers[-1] if self.layers else None
        return last.examples if last and len(last.lineage) == len(self.layers) else []
