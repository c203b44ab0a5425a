//! What the errors that beginners meet most often usually mean.

/// Words that an error may have, and the sentence for it. The first row that fits wins.
const HINTS: &[(&[&str], &str)] = &[
    // Python
    (
        &["NoneType", "not None"],
        "`None` here usually means that a function ended without `return`.",
    ),
    (
        &["UnboundLocalError"],
        "The function uses this variable before it has given it a value.",
    ),
    (
        &["NameError"],
        "This name is misspelt, has no value yet, or belongs to another function.",
    ),
    (
        &["indices must be", "cannot be interpreted as an integer"],
        "A whole number is needed here: use `int(...)` for text, and `//` to divide.",
    ),
    (
        &[
            "concatenate str",
            "concatenate 'str'",
            "'str' and '",
            "' and 'str'",
            "multiply sequence",
        ],
        "Text and numbers do not mix: convert one with `int(...)` or `str(...)`.",
    ),
    (
        &["positional argument", "() takes "],
        "The call does not give as many values as the function's `def` asks for.",
    ),
    (
        &["object is not callable"],
        "Only a function can be followed by `(...)`; an item of a list needs `[...]`.",
    ),
    (
        &["object is not subscriptable", "object is not iterable"],
        "This value is used as if it were a list, but it is not one.",
    ),
    (
        &["does not support item assignment"],
        "This value cannot be changed with `[...] =`, as a list can.",
    ),
    (
        &["values to unpack"],
        "There must be one name on the left for each value on the right.",
    ),
    (
        &["KeyError"],
        "The dictionary has no such key: test for it with `in` first.",
    ),
    (
        &["AttributeError"],
        "The name after the dot is misspelt, or the value before it is of another type.",
    ),
    (
        &["IndentationError", "TabError"],
        "The lines of a block must all be indented alike, and further than its `:` line.",
    ),
    (
        &["SyntaxError"],
        "Look for a missing `:`, bracket or quote, on this line or the one before.",
    ),
    // Java
    (
        &["NullPointerException"],
        "Something here is `null`: it was never given a value with `new` or `=`.",
    ),
    (
        &["InputMismatchException"],
        "The `Scanner` was asked for a number, but the input had something else.",
    ),
    (
        &["Scanner closed"],
        "Keep the `Scanner` open until the program has read all of its input.",
    ),
    (
        &["ConcurrentModificationException"],
        "A list cannot gain or lose items while a for-each loop goes through it.",
    ),
    (
        &["IllegalFormatConversionException"],
        "In a format, `%d` is for whole numbers, `%f` for decimals and `%s` for text.",
    ),
    // Both
    (
        &["IndexError", "IndexOutOfBoundsException"],
        "Positions start at 0, so the last one is one less than the length.",
    ),
    (
        &[
            "invalid literal for",
            "could not convert string",
            "NumberFormatException",
        ],
        "This text is not a number of that kind, so check it before you convert it.",
    ),
    (
        &["ZeroDivisionError", "/ by zero"],
        "The number after `/` or `%` is 0 here, so test for that first.",
    ),
    (
        &["maximum recursion depth", "StackOverflowError"],
        "A function keeps calling itself, and never reaches a case that stops it.",
    ),
    (
        &["EOFError", "NoSuchElementException"],
        "The program tried to read more than there was to read.",
    ),
];

/// The hint for an error such as `KeyError: 'x'`, if there is one.
pub(super) fn for_error(error: &str) -> Option<&'static str> {
    let fits = |signs: &[&str]| signs.iter().any(|sign| error.contains(sign));
    HINTS
        .iter()
        .find(|(signs, _)| fits(signs))
        .map(|(_, hint)| *hint)
}

#[test]
fn every_hint_fits_on_one_row() {
    for (_, hint) in HINTS {
        assert!(hint.len() <= 80, "{hint}");
    }
}
