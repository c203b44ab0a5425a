//! A Python value, as `describe` in `parlour_calls.py` writes it, and when two count as the same.

use std::collections::VecDeque;

use serde::Deserialize;

/// Floats are the same if they agree to about eleven digits, so the order of adding does not matter.
const ROUNDING: f64 = 1e-11;

/// Numbers are kept as Python writes them, since a whole number may be of any size.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum PythonValue {
    None,
    Bool(bool),
    Int(String),
    Float(String),
    Complex(String),
    Str(String),
    Bytes(String),
    List(Vec<PythonValue>),
    Tuple(Vec<PythonValue>),
    Set(Vec<PythonValue>),
    Dict(Vec<[PythonValue; 2]>),
    /// Anything that no literal can stand for.
    Object,
}

impl PythonValue {
    /// Whether `actual` will do where this is expected. `2.0` will do for `2`, but `True` will not
    /// do for `1`, nor a tuple for a list.
    pub(super) fn allows(&self, actual: &PythonValue, tolerance: Option<f64>) -> bool {
        use PythonValue::*;
        let allows = |wanted: &PythonValue, got: &PythonValue| wanted.allows(got, tolerance);
        let in_order = |wanted: &[PythonValue], got: &[PythonValue]| {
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

    /// Whether this is, or contains, a value that cannot be written as a Python literal.
    pub(super) fn contains_non_literal(&self) -> bool {
        match self {
            PythonValue::List(items) | PythonValue::Tuple(items) | PythonValue::Set(items) => {
                items.iter().any(PythonValue::contains_non_literal)
            }
            PythonValue::Dict(pairs) => pairs
                .iter()
                .flatten()
                .any(PythonValue::contains_non_literal),
            _ => *self == PythonValue::Object,
        }
    }

    /// What a student would call it, such as `a tuple`.
    pub(super) fn type_name(&self) -> &'static str {
        match self {
            PythonValue::None => "None",
            PythonValue::Bool(_) => "a bool",
            PythonValue::Int(_) | PythonValue::Float(_) | PythonValue::Complex(_) => "a number",
            PythonValue::Str(_) => "a string",
            PythonValue::Bytes(_) => "bytes",
            PythonValue::List(_) => "a list",
            PythonValue::Tuple(_) => "a tuple",
            PythonValue::Set(_) => "a set",
            PythonValue::Dict(_) => "a dict",
            PythonValue::Object => "an object of another type",
        }
    }
}

/// Whether each wanted item has a partner of its own in `got`, with none left over.
///
/// Both sides arrive sorted, so an item's partner is nearly always the first unmatched one.
fn in_any_order<T>(wanted: &[T], got: &[T], allows: impl Fn(&T, &T) -> bool) -> bool {
    let mut unmatched = VecDeque::from_iter(got);
    let mut take = |item| unmatched.remove(unmatched.iter().position(|other| allows(item, other))?);
    wanted.len() == got.len() && wanted.iter().all(|item| take(item).is_some())
}

/// Whether two numbers, as Python writes them, differ by no more than rounding and the tolerance.
fn are_close(wanted: &str, got: &str, tolerance: Option<f64>) -> bool {
    let (Ok(expected), Ok(actual)) = (wanted.parse::<f64>(), got.parse::<f64>()) else {
        return false;
    };
    // A sum that should be 0 has no size of its own to measure its rounding by.
    let size = if expected == 0.0 { 1.0 } else { expected.abs() };
    let allowance = tolerance.unwrap_or(0.0) + size * ROUNDING;
    let is_near = (expected - actual).abs() <= allowance;
    // The `n` is that of `inf` and `nan`.
    let is_whole = !wanted.contains(['.', 'e', 'n']);
    if is_whole && tolerance.is_none() {
        // A float may be too coarse to hold a large whole number, so the digits must agree too.
        // Adding zero turns -0 into 0.
        return is_near && format!("{:.0}", actual.round() + 0.0) == wanted;
    }
    expected == actual || (expected.is_finite() && is_near)
}
