"""Makes a quick jsonschema validator from the schemas that editors read too.

Each `$ref` is resolved once, here, so nothing is ever fetched. A resolved schema holds the name of
its definition under `$name`, and under `$passes` the Python types that it accepts on sight.
"""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from rulewright.sources.shipped import shipped_folder

Schema = dict[str, Any]

_SCALARS = {"string": (str,), "number": (int, float), "boolean": (bool,)}
# A schema with no other keywords asks nothing of a scalar but its type.
_BLIND_TO_SCALARS = frozenset(
    {"type", "properties", "additionalProperties", "required", "items", "minItems"}
    | {"$name", "title", "description", "examples", "errorMessage"}
)
# Another definition under new hover text.
_REDESCRIBED = {"allOf", "description", "examples"}
_IF_MAPPING = {"type": "object"}


@cache
def validator_for(kind: str) -> Any:
    # Imported late: it is slow to import, and rolling dice has no use for it.
    from jsonschema import Draft7Validator, validators
    from referencing import Registry

    quick = {"properties": _properties, "additionalProperties": _others, "items": _items}
    extend: Any = validators.extend
    schema = _Resolver().follow(f"{kind}.schema.json#", "")
    return extend(Draft7Validator, quick)(schema, registry=Registry())


@cache
def _read(file: str) -> Any:
    return json.loads((shipped_folder("schemas") / file).read_text(encoding="utf-8"))


class _Resolver:
    def __init__(self) -> None:
        self._done: dict[tuple[str, str], Schema] = {}

    def follow(self, reference: str, file: str) -> Schema:
        other, _, pointer = reference.partition("#")
        file = other or file
        if (file, pointer) not in self._done:
            target, name = _read(file), "file"
            for name in pointer.split("/")[1:]:
                target = target[name]
            if target.keys() == _REDESCRIBED:
                return self._resolve(target, file)
            # Entered before it is filled, as a definition may refer to itself.
            resolved = self._done[file, pointer] = {"$name": name}
            resolved.update(self._resolve(target, file) | resolved)
        return self._done[file, pointer]

    def _resolve(self, schema: Schema, file: str) -> Schema:
        if "$ref" in schema:
            return self.follow(schema["$ref"], file)
        if schema.keys() == _REDESCRIBED:
            return self._resolve(schema["allOf"][0], file)
        resolved: Schema = {}
        for keyword, value in schema.items():
            if keyword == "allOf":
                # Used only to wrap a `$ref`, since draft 7 ignores what stands beside one.
                (base,) = value
                resolved = self._resolve(base, file) | resolved
            elif keyword == "properties":
                resolved[keyword] = {key: self._resolve(sub, file) for key, sub in value.items()}
            elif keyword in ("items", "additionalProperties", "then", "else") and value:
                resolved[keyword] = self._resolve(value, file)
            elif keyword not in ("$schema", "definitions"):
                resolved[keyword] = value
        resolved.pop("$passes", None)
        resolved["$passes"] = _passes(resolved)
        return resolved


def _passes(schema: Schema) -> frozenset[type]:
    others = schema.keys() - _BLIND_TO_SCALARS
    if others and (others != {"if", "then"} or schema["if"] != _IF_MAPPING):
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
                yield from validator.descend(value, known[key], path=key)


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
                yield from validator.descend(value, other, path=key)


def _items(validator: Any, item: Schema, instance: object, _: Schema) -> Iterator[Any]:
    if isinstance(instance, list):
        for index, value in enumerate(instance):
            if type(value) not in item["$passes"]:
                yield from validator.descend(value, item, path=index)
