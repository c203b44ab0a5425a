//! Taking the comments and strings out of source code, so that a search finds only real code.

use super::Language;

/// The text without its comments, and with every string emptied. In Python, `print("hi") # greet`
/// becomes `print("") `.
pub(super) fn bare_code(text: &str, language: Language) -> String {
    // Each way to open a comment or a string, and what closes it.
    let pairs: &[(&str, &str)] = match language {
        Language::Python3 => &[
            ("#", "\n"),
            ("\"\"\"", "\"\"\""),
            ("'''", "'''"),
            ("\"", "\""),
            ("'", "'"),
        ],
        Language::Rust => &[("//", "\n"), ("/*", "*/"), ("'\"", "'"), ("\"", "\"")],
        _ => &[
            ("//", "\n"),
            ("/*", "*/"),
            ("\"", "\""),
            ("'", "'"),
            ("`", "`"),
        ],
    };
    let mut code = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let Some((open, close)) = pairs.iter().find(|(open, _)| rest.starts_with(open)) else {
            code.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let is_string = !matches!(first, '#' | '/');
        rest = skip_past(&rest[open.len()..], close, is_string);
        code += match *close {
            "\n" => "\n",
            "*/" => " ",
            _ => "\"\"",
        };
    }
    code
}

/// What follows the `close` that ends a comment or a string. In a string, a backslash escapes it.
fn skip_past<'text>(text: &'text str, close: &str, is_string: bool) -> &'text str {
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        if let Some(rest) = text[at..].strip_prefix(close) {
            return rest;
        } else if character == '\\' && is_string {
            characters.next();
        } else if character == '\n' && matches!(close, "\"" | "'") {
            // A quote that is never closed must not hide the rest of the file.
            return &text[at..];
        }
    }
    ""
}
