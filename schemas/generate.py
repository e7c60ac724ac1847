"""Writes the schemas for editors from those in `source`. Run it after any change there.

Each stands alone, and is spelt as yaml-language-server and strict ajv need it.
"""

import json
from functools import reduce
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

FOLDER = Path(__file__).parent
SOURCES = {path.name: json.loads(path.read_bytes()) for path in FOLDER.glob("source/[a-z]*.json")}
DEFINITIONS = {
    name: definition
    for source in SOURCES.values()
    for name, definition in source.get("definitions", {}).items()
}
KEYWORDS_OF = {
    "object": ("properties", "additionalProperties", "required", "if", "then", "else"),
    "array": ("items", "minItems"),
}


def generated(name: str) -> str:
    wanted: list[str] = []
    schema = {"$comment": f"Generated from source/{name}.", **converted(SOURCES[name], wanted)}
    # `wanted` grows as it is read.
    schema["definitions"] = {each: converted(DEFINITIONS[each], wanted) for each in wanted}
    return json.dumps(schema, indent=1) + "\n"


def converted(source: Schema, wanted: list[str]) -> Schema:
    """Adds the names of the definitions that it refers to, to `wanted`."""
    if "$ref" in source:
        name = name_in(source)
        wanted += [] if name in wanted else [name]
        return {"$ref": f"#/definitions/{name}"}
    schema = {k: v for k, v in unwrapped(source).items() if k not in ("hint", "definitions")}
    for key, value in schema.items():
        if key == "properties":
            schema[key] = {name: converted(each, wanted) for name, each in value.items()}
        elif key in ("anyOf", "oneOf"):
            schema[key] = [converted(each, wanted) for each in value]
        elif key in ("additionalProperties", "items", "if", "then", "else") and value:
            schema[key] = converted(value, wanted)
    if "anyOf" in schema:
        # Hover joins the titles and descriptions of an `anyOf` with "||".
        first, *others = schema.pop("anyOf")
        schema |= reduce(lambda rest, option: {"if": option, "else": rest}, others, first)
    if "required" in schema:
        # Strict ajv wants a required key declared in the same schema.
        schema.setdefault("properties", dict.fromkeys(schema["required"], True))
    return with_single_types(schema) if isinstance(schema.get("type"), list) else schema


def name_in(reference: Schema) -> str:
    return str(reference["$ref"].rpartition("/")[2])


def unwrapped(source: Schema) -> Schema:
    """Hover shows the description inside an `allOf`, and not the one beside it."""
    own = {key: value for key, value in source.items() if key != "allOf"}
    return unwrapped(DEFINITIONS[name_in(source["allOf"][0])]) | own if "allOf" in source else own


def with_single_types(schema: Schema) -> Schema:
    """Strict ajv takes no list of types.

    What only one type needs goes under `if`: within `oneOf`, a misspelt key is a "wrong type".
    """
    types = schema.pop("type")
    schema["oneOf"] = [{"type": each} for each in types]
    for each, keywords in KEYWORDS_OF.items():
        if own := {key: schema.pop(key) for key in keywords if key in schema}:
            case = {"if": {"type": each}, "then": {"type": each, **own}}
            schema.setdefault("allOf", []).append(case)
    return schema


if __name__ == "__main__":
    for name in SOURCES:
        (FOLDER / name).write_text(generated(name), encoding="utf-8", newline="\n")
