//! Whether JSON has a recorded shape.
//!
//! | Shape | Fitted by |
//! |---|---|
//! | `"string"`, `"integer"`, `"number"`, `"boolean"` | any such value |
//! | `"digits"` | a count: a string of decimal digits |
//! | `"=word"` | the string `word` |
//! | `null`, `true`, `false` | itself |
//! | an object | one that has these keys, with values that fit. It may have more |
//! | an array | one in which each element fits one of these shapes, and each of these shapes occurs |

use serde_json::Value;

pub fn fits(value: &Value, shape: &Value) -> bool {
    match (value, shape) {
        (Value::Object(fields), Value::Object(shapes)) => {
            shapes.iter().all(|(key, shape)| fields.get(key).is_some_and(|field| fits(field, shape)))
        }
        (Value::Array(elements), Value::Array(shapes)) => {
            elements.iter().all(|element| shapes.iter().any(|shape| fits(element, shape)))
                && shapes.iter().all(|shape| elements.iter().any(|element| fits(element, shape)))
        }
        (_, Value::String(kind)) => is_of_kind(value, kind),
        _ => value == shape,
    }
}

fn is_of_kind(value: &Value, kind: &str) -> bool {
    let is_decimal = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    match kind {
        "string" => value.is_string(),
        "integer" => value.is_i64() || value.is_u64(),
        "number" => value.is_number(),
        "boolean" => value.is_boolean(),
        "digits" => value.as_str().is_some_and(is_decimal),
        _ => value == kind.strip_prefix('=').expect("a shape from the table above"),
    }
}

#[test]
fn keys_may_come_but_not_go_or_change() {
    use serde_json::json;

    let shape = json!({ "total": "digits", "at": [{ "x": "integer" }], "kind": "=open" });
    assert!(fits(&json!({ "total": "12", "at": [{ "x": -1, "y": 2 }], "kind": "open", "new": 0 }), &shape));
    for broken in [
        json!({ "at": [{ "x": 1 }], "kind": "open" }),
        json!({ "total": 12, "at": [{ "x": 1 }], "kind": "open" }),
        json!({ "total": "1e3", "at": [{ "x": 1 }], "kind": "open" }),
        json!({ "total": "12", "at": [], "kind": "open" }),
        json!({ "total": "12", "at": [{ "x": 1 }, { "x": 1.5 }], "kind": "open" }),
        json!({ "total": "12", "at": [{ "x": 1 }], "kind": "shut" }),
    ] {
        assert!(!fits(&broken, &shape), "{broken}");
    }
}
