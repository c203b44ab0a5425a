//! Every one-step change to the lines that a student writes, in Python or in Java.

use regex_lite::Regex;

pub(super) struct Mutant {
    pub function: String,
    /// The line's number, and what it has become.
    pub change: String,
    pub source: String,
}

const OPERATORS: &[(&str, &[&str])] = &[
    ("+", &["-"]),
    ("-", &["+"]),
    ("+=", &["-=", "="]),
    ("++", &["--"]),
    ("==", &["!=", ">=", "<="]),
    ("!=", &["=="]),
    ("<", &["<=", ">"]),
    ("<=", &["<", "=="]),
    (">", &[">=", "<"]),
    (">=", &[">", "=="]),
    ("and", &["or"]),
    ("&&", &["||"]),
    ("!", &[""]),
    ("not", &[""]),
    ("True", &["False"]),
    ("true", &["false"]),
    ("false", &["true"]),
    ("X", &["O"]),
    ("O", &["X"]),
    ("LEFT", &["RIGHT"]),
];

/// Names that are easily mixed up. One replaces the other where a function has both.
const PARTNERS: &[[&str; 2]] = &[
    ["x", "o"],
    ["player", "other"],
    ["owner", "sower"],
    ["hole", "player"],
    ["chip", "handful"],
    ["picas", "centros"],
    ["guess", "secret"],
    ["row", "after"],
];

/// Each line's variants. `names` are the words of its function.
fn variants(line: &str, names: &[&str], tokens: &Regex) -> Vec<String> {
    let mut variants = Vec::new();
    for token in tokens.find_iter(line) {
        let (before, word, after) = (&line[..token.start()], token.as_str(), &line[token.end()..]);
        let mut others = Vec::new();
        if let Ok(number) = word.parse::<i32>() {
            others.extend([number + 1, number - 1].map(|other| other.to_string()));
        }
        // Subtracting text would only pad the count with mutants that crash at once.
        let joins_text = word == "+" && (before.ends_with("\" ") || after.starts_with(" \""));
        let swaps = OPERATORS
            .iter()
            .filter(|(own, _)| *own == word && !joins_text);
        others.extend(swaps.flat_map(|(_, new)| *new).map(|new| new.to_string()));
        let pairs = PARTNERS.iter().filter(|pair| pair.contains(&word));
        let partners = pairs
            .flatten()
            .filter(|name| **name != word && names.contains(name));
        others.extend(partners.map(|name| name.to_string()));
        variants.extend(others.iter().map(|other| format!("{before}{other}{after}")));
    }
    let code = line.trim_start();
    let margin = &line[..line.len() - code.len()];
    let whole: &[&str] = match (code.starts_with("if "), code.chars().last()) {
        (true, Some(':')) => &["if True:", "if False:"],
        (true, _) => &["if (true) {", "if (false) {"],
        (_, Some(';')) => &[";"],
        (_, Some(':' | '{' | '}')) => &[],
        _ => &["pass"],
    };
    variants.extend(whole.iter().map(|code| format!("{margin}{code}")));
    variants
}

pub(super) fn mutants(starter: &str, finished: &str) -> Vec<Mutant> {
    let tokens = Regex::new(r#""(?:\\.|[^"\\])*"|\w+|[<>=!+-]=|&&|\+\+|\S"#).unwrap();
    let definition = Regex::new(r"^(?:def| +(?:public )?static \S+) (\w+)\(").unwrap();
    let lines = Vec::from_iter(finished.lines());
    let starts = (0..lines.len()).filter(|&index| definition.is_match(lines[index]));
    let starts = Vec::from_iter(starts.chain([lines.len()]));
    let mut mutants = Vec::new();
    for range in starts.windows(2) {
        let function = &definition.captures(lines[range[0]]).unwrap()[1];
        let is_written = |&index: &usize| !starter.lines().any(|line| line == lines[index]);
        let written = Vec::from_iter((range[0]..range[1]).filter(is_written));
        let words = written
            .iter()
            .flat_map(|&index| tokens.find_iter(lines[index]));
        let names = Vec::from_iter(words.map(|word| word.as_str()));
        for index in written {
            for variant in variants(lines[index], &names, &tokens) {
                let mut changed = lines.clone();
                changed[index] = &variant;
                mutants.push(Mutant {
                    function: function.to_owned(),
                    change: format!("{}: {}", index + 1, variant.trim()),
                    source: changed.join("\n") + "\n",
                });
            }
        }
    }
    mutants
}
