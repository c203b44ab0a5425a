//! Reading Python: its version, its imports, and whether it does anything when it is run.

use super::Language;
use super::source::{SourceFile, is_name_character};

/// A module that Python imports before the program, in place of any that the program has. What it
/// appends to the file named by `$PARLOUR_LOG` is kept with each turn.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct PythonModule {
    pub file: &'static str,
    pub source: &'static str,
}

impl PythonModule {
    /// The name by which it is imported.
    pub(super) fn name(&self) -> &'static str {
        self.file.trim_end_matches(".py")
    }
}

/// Python 3, unless there is a clear sign of Python 2.
pub(super) fn version(entry: &SourceFile, modules: &[&SourceFile]) -> Language {
    let shebang = entry.shebang().unwrap_or_default();
    let is_python2 = |source: &&SourceFile| has_print_statement(source) || needs_raw_input(source);
    let used = imports(entry);
    let mut imported = modules
        .iter()
        .copied()
        .filter(|module| used.contains(&module.stem()));
    if shebang.contains("python2")
        || (!shebang.contains("python3")
            && (is_python2(&entry) || imported.any(|module| is_python2(&module))))
    {
        Language::Python2
    } else {
        Language::Python3
    }
}

/// Whether it has Python 2's `print x`, without brackets.
fn has_print_statement(source: &SourceFile) -> bool {
    let statements = source.code.split(['\n', ';', ':']);
    let mut printed =
        statements.filter_map(|statement| statement.trim_start().strip_prefix("print"));
    printed.any(|rest| {
        let is_name_or_number =
            rest.starts_with([' ', '\t']) && rest.trim_start().starts_with(is_name_character);
        let first_word = rest.split_whitespace().next().unwrap_or_default();
        let is_operator = matches!(
            first_word,
            "if" | "else" | "for" | "in" | "is" | "and" | "or"
        );
        (is_name_or_number && !is_operator) || rest.trim_start().starts_with(['"', '>'])
    })
}

/// Whether it relies on Python 2's `raw_input`. Code that works in both versions names that too,
/// but defines it or guards it.
fn needs_raw_input(source: &SourceFile) -> bool {
    let tokens = source.tokens();
    let has = |pair: [&str; 2]| tokens.windows(2).any(|window| window == pair);
    has(["raw_input", "("])
        && !has(["raw_input", "="])
        && !has(["def", "raw_input"])
        && !tokens
            .iter()
            .any(|token| matches!(*token, "NameError" | "version_info"))
}

/// Every name in an import statement, which covers every module that it could mean.
pub(super) fn imports(source: &SourceFile) -> Vec<&str> {
    let mut names = Vec::new();
    for statement in source.code.split(['\n', ';', ':']).map(str::trim_start) {
        let words = statement
            .split(|character| !is_name_character(character))
            .filter(|word| !word.is_empty());
        let words: Vec<&str> = words.collect();
        match words[..] {
            // What is imported from a module is not a file, but from a package it may be.
            ["from", module, "import", ..] if !statement.contains('.') => {
                names.push(module);
            }
            ["import" | "from", ..] => names.extend(&words[1..]),
            _ => {}
        }
    }
    names
}

/// The entry point, then the modules that it imports, directly or not.
pub(super) fn used_by<'all>(
    entry: &'all SourceFile,
    sources: &[&'all SourceFile],
) -> Vec<&'all SourceFile> {
    let mut unused = sources.to_vec();
    unused.retain(|source| source.is(Language::Python3) && source.path != entry.path);
    let (mut used, mut read) = (vec![entry], 0);
    while let Some(names) = used.get(read).copied().map(imports) {
        used.extend(unused.extract_if(.., |source| names.contains(&source.stem())));
        read += 1;
    }
    used
}

/// The most dots with which any of its imports starts: 2 for `from ..board import Board`.
pub(super) fn relative_depth(source: &SourceFile) -> usize {
    let statements = source.code.split(['\n', ';', ':']);
    let modules = statements.filter_map(|statement| statement.trim_start().strip_prefix("from "));
    let dots = |module: &str| {
        module
            .trim_start()
            .chars()
            .take_while(|dot| *dot == '.')
            .count()
    };
    modules.map(dots).max().unwrap_or(0)
}

/// Whether a program's files open a window with the `graphics` class of a module called `name`.
///
/// Another library has the same name but no such class, and a student's own may draw in text.
pub(super) fn opens_window_with(name: &str, used: &[&SourceFile]) -> bool {
    let has = |source: &SourceFile, words: &[&str]| {
        source.tokens().windows(words.len()).any(|at| at == words)
    };
    match used.iter().skip(1).find(|source| source.stem() == name) {
        Some(module) => {
            has(module, &["class", name]) && module.code.to_lowercase().contains("tkinter")
        }
        None => {
            used.iter().any(|source| imports(source).contains(&name))
                && used.iter().any(|source| has(source, &[name, "("]))
        }
    }
}

/// Whether running it does more than define functions, classes and constants.
pub(super) fn does_something(source: &SourceFile) -> bool {
    let mut outermost = source
        .code
        .lines()
        .filter(|line| line.starts_with(is_name_character));
    outermost.any(|line| {
        let first_word = line.split(|character| !is_name_character(character)).next();
        let defines = matches!(
            first_word,
            Some("def" | "class" | "import" | "from" | "async")
        );
        let is_constant = line.contains('=') && !line.contains(['(', ':']);
        !defines && !is_constant
    })
}
