"""Makes a quick jsonschema validator from `schemas/source`, of which editors get a copy.

Each `$ref` is followed once, here, and not at each value. A schema then holds the name of its
definition under `$name`, and under `$passes` the Python types that it accepts on sight.
"""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from rulewright.diagnostics.work import spend
from rulewright.sources.shipped import shipped_folder

Schema = dict[str, Any]

_VISIT_WORK = 400
_SCALARS = {"string": (str,), "number": (int, float), "boolean": (bool,)}
# A schema with no other keywords asks nothing of a scalar but its type.
_BLIND_TO_SCALARS = frozenset(
    {"type", "properties", "additionalProperties", "required", "items", "minItems"}
    | {"$name", "$passes", "title", "description", "examples", "hint"}
)


def validator_for(kind: str) -> Any:
    return _validators()[f"{kind}.schema.json"]


@cache
def _validators() -> dict[str, Any]:
    # Imported late: they are slow to import, and rolling dice has no use for them.
    from jsonschema import Draft7Validator, validators
    from referencing import Registry
    from referencing.jsonschema import DRAFT7

    paths = shipped_folder("schemas").glob("source/[a-z]*.schema.json")
    files = {path.name: json.loads(path.read_bytes()) for path in paths}
    registry = Registry[Any]().with_contents(files.items())
    parts = [(schema, registry.resolver(file)) for file, schema in files.items()]
    for schema, resolver in parts:
        parts += [(part, resolver) for part in DRAFT7.subresources_of(schema) if part]
    for schema, resolver in parts:
        _inline(schema, resolver)
        schema["$passes"] = _passes(schema)
    quick = {"properties": _properties, "additionalProperties": _others, "items": _items}
    extend: Any = validators.extend
    validator = extend(Draft7Validator, quick)
    return {file: validator(schema) for file, schema in files.items()}


def _inline(schema: Schema, resolver: Any) -> None:
    """Replaces a `$ref` by the keywords that it stands for."""
    # `allOf` is used only to wrap a `$ref`, since draft 7 ignores what stands beside one.
    (link,) = schema.pop("allOf", [schema])
    if reference := link.pop("$ref", None):
        base = resolver.lookup(reference)
        _inline(base.contents, base.resolver)
        merged = base.contents | schema | {"$name": reference.rpartition("/")[2]}
        schema.clear()  # Errors come in the order of the keywords, the base's first.
        schema.update(merged)


def _passes(schema: Schema) -> frozenset[type]:
    others = schema.keys() - _BLIND_TO_SCALARS
    if others and (others != {"if", "then"} or schema["if"].get("type") != "object"):
        return frozenset()
    types = schema.get("type", list(_SCALARS))
    names = [types] if isinstance(types, str) else types
    return frozenset(python for name in names for python in _SCALARS.get(name, ()))


# jsonschema builds a validator for each value that it visits. These three keywords do what its
# own do, but do not visit a scalar that plainly fits, and give each unknown key its own error.


def _properties(validator: Any, known: Schema, instance: object, _: Schema) -> Iterator[Any]:
    if isinstance(instance, dict):
        for key, value in instance.items():
            if key in known and type(value) not in known[key]["$passes"]:
                yield from _visit(validator, value, known[key], key)


def _others(validator: Any, other: Any, instance: object, schema: Schema) -> Iterator[Any]:
    if isinstance(instance, dict):
        known = schema.get("properties", ())
        for key, value in instance.items():
            if key in known:
                continue
            if other is False:
                from jsonschema import ValidationError

                yield ValidationError("unknown key", path=[key])
            elif type(value) not in other["$passes"]:
                yield from _visit(validator, value, other, key)


def _items(validator: Any, item: Schema, instance: object, _: Schema) -> Iterator[Any]:
    if isinstance(instance, list):
        for index, value in enumerate(instance):
            if type(value) not in item["$passes"]:
                yield from _visit(validator, value, item, index)


def _visit(validator: Any, value: object, schema: Schema, step: str | int) -> Any:
    spend(_VISIT_WORK)
    return validator.descend(value, schema, path=step)
