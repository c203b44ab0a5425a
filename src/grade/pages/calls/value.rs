//! A Python value, as `describe` in `parlour_calls.py` writes it, and when two count as the same.

use std::collections::VecDeque;

use serde::Deserialize;

/// Floats are the same if they agree to about eleven digits, so that the order of a sum is free.
const ROUNDING: f64 = 1e-11;

/// Numbers are kept as Python writes them, since a whole number may be of any size.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Value {
    None,
    Bool(bool),
    Int(String),
    Float(String),
    Complex(String),
    Str(String),
    Bytes(String),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Set(Vec<Value>),
    Dict(Vec<[Value; 2]>),
    /// Anything that no literal can stand for.
    Object,
}

impl Value {
    /// Whether `actual` will do where this is expected.
    pub(super) fn allows(&self, actual: &Value, tolerance: Option<f64>) -> bool {
        use Value::*;
        let allows = |wanted: &Value, got: &Value| wanted.allows(got, tolerance);
        let in_order = |wanted: &[Value], got: &[Value]| {
            wanted.len() == got.len() && wanted.iter().zip(got).all(|(a, b)| allows(a, b))
        };
        match (self, actual) {
            (Int(wanted), Int(got)) => wanted == got,
            (Int(wanted) | Float(wanted), Int(got) | Float(got)) => {
                are_close(wanted, got, tolerance)
            }
            (List(wanted), List(got)) | (Tuple(wanted), Tuple(got)) => in_order(wanted, got),
            (Set(wanted), Set(got)) => in_any_order(wanted, got, allows),
            (Dict(wanted), Dict(got)) => in_any_order(wanted, got, |a, b| in_order(a, b)),
            (Object, _) => false,
            _ => self == actual,
        }
    }

    /// Whether there is anything in it that only its `repr` can describe.
    pub(super) fn has_object(&self) -> bool {
        match self {
            Value::List(items) | Value::Tuple(items) | Value::Set(items) => {
                items.iter().any(Value::has_object)
            }
            Value::Dict(pairs) => pairs.iter().flatten().any(Value::has_object),
            _ => *self == Value::Object,
        }
    }

    /// What a student would call it, such as `a tuple`.
    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Value::None => "None",
            Value::Bool(_) => "a bool",
            Value::Int(_) | Value::Float(_) | Value::Complex(_) => "a number",
            Value::Str(_) => "a string",
            Value::Bytes(_) => "bytes",
            Value::List(_) => "a list",
            Value::Tuple(_) => "a tuple",
            Value::Set(_) => "a set",
            Value::Dict(_) => "a dict",
            Value::Object => "an object of another type",
        }
    }
}

/// Both sides arrive sorted, so an item's partner is nearly always the first that is left.
fn in_any_order<T>(wanted: &[T], got: &[T], allows: impl Fn(&T, &T) -> bool) -> bool {
    let mut left = VecDeque::from_iter(got);
    let mut take = |item| left.remove(left.iter().position(|other| allows(item, other))?);
    wanted.len() == got.len() && wanted.iter().all(|item| take(item).is_some())
}

fn are_close(wanted: &str, got: &str, tolerance: Option<f64>) -> bool {
    let (Ok(a), Ok(b)) = (wanted.parse::<f64>(), got.parse::<f64>()) else {
        return false;
    };
    // A sum that should be 0 has no size of its own to measure its rounding by.
    let size = if a == 0.0 { 1.0 } else { a.abs() };
    let is_whole = !wanted.contains(['.', 'e', 'n']);
    let allowance = match tolerance {
        Some(tolerance) => tolerance + size * ROUNDING,
        // A float that is too coarse to hold the whole number is not that number.
        None if is_whole => {
            return format!("{:.0}", b.round() + 0.0) == wanted && (a - b).abs() <= size * ROUNDING;
        }
        None => size * ROUNDING,
    };
    a == b || (a.is_finite() && (a - b).abs() <= allowance)
}
