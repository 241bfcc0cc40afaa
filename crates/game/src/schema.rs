//! The JSON Schema of a game file, made from the keys that the reader accepts.

use serde_json::{Map, Value, json};

use crate::keys::{FILE, Key, Kind};

/// The schema, for editors to complete and check game files with.
pub fn json() -> Value {
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Punchboard game file",
        "required": ["format", "game"],
        "definitions": {
            "expression": { "type": "string", "pattern": "\\{[{%]" },
            "by-language": {
                "type": "object",
                "minProperties": 1,
                "propertyNames": { "pattern": "^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$" },
            },
        },
    });
    for (name, value) in table(FILE, false).as_object().into_iter().flatten() {
        schema[name] = value.clone();
    }
    schema
}

fn table(keys: &[Key], is_open: bool) -> Value {
    let property = |key: &Key| {
        let mut schema = value(key.kind);
        schema["description"] = key.about.into();
        (key.name.to_owned(), schema)
    };
    let properties: Map<_, _> = keys.iter().map(property).collect();
    json!({ "type": "object", "properties": properties, "additionalProperties": is_open })
}

/// Tables are written out; anything else may also be an expression, or a table by language.
fn value(kind: Kind) -> Value {
    match kind {
        Kind::Table(_) | Kind::ById(_) => written(kind),
        _ => json!({ "anyOf": [
            written(kind),
            { "$ref": "#/definitions/expression" },
            { "$ref": "#/definitions/by-language" },
        ] }),
    }
}

fn written(kind: Kind) -> Value {
    let one_or_more = |kind| json!({ "anyOf": [written(kind), written_list(kind)] });
    match kind {
        Kind::Text => json!({ "type": ["string", "number"] }),
        Kind::Path => json!({ "type": "string" }),
        Kind::Colour => json!({ "type": "string", "examples": ["#2b3a67"] }),
        Kind::Length => json!({ "type": ["string", "number"], "examples": ["3mm"] }),
        Kind::Truth => json!({ "type": "boolean" }),
        Kind::Whole => json!({ "type": "integer", "minimum": 0 }),
        Kind::Texts => one_or_more(Kind::Text),
        Kind::Lengths => one_or_more(Kind::Length),
        Kind::Size => {
            json!({ "anyOf": [{ "enum": punchboard_base::sizes::names().collect::<Vec<_>>() }, one_or_more(Kind::Length)] })
        }
        Kind::OneOf(names) => json!({ "enum": names }),
        Kind::Choices => json!({ "type": ["array", "object"] }),
        Kind::Free => json!({ "type": "object" }),
        Kind::Table(keys) => table(keys, false),
        Kind::Open(keys) => table(keys, true),
        Kind::TruthOr(&kind) => json!({ "anyOf": [written(Kind::Truth), written(kind)] }),
        Kind::List(&kind) => written_list(kind),
        Kind::ById(&kind) => json!({ "type": "object", "additionalProperties": value(kind) }),
    }
}

fn written_list(kind: Kind) -> Value {
    json!({ "type": "array", "items": value(kind) })
}
