//! A submission's files, read just well enough to tell what they are.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Language;
use super::bare_code::bare_code;
use crate::files;
use crate::grade::run::disk;
use crate::grade::run::{MIB, open_plain_file};

/// How much of a file is read. No one types more than this, so the rest is data.
const MOST_READ: u64 = MIB;

/// The names that `make` looks for, in its order.
pub(super) const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];

/// What part a file can play in a program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SourceKind {
    /// Python is `Python3` until its version has been decided.
    Code(Language),
    /// A `Cargo.toml`.
    Manifest,
    /// A shell script, or any other file with a `#!` line that is not Python's.
    Script,
    Executable,
}

/// One file that could be part of a program.
#[derive(Debug)]
pub(super) struct SourceFile {
    /// Within the submission.
    pub path: PathBuf,
    pub kind: SourceKind,
    pub text: String,
    /// The text without its comments, and with nothing between its quotes.
    pub code: String,
}

/// The files that could be part of a program, in order of name. Any that a compiler or a shell
/// could not read as it was saved is first rewritten as UTF-8.
pub(super) fn read_all(root: &Path) -> io::Result<Vec<SourceFile>> {
    // A build could have swapped the folder for a link to somewhere else.
    let entries = WalkDir::new(root)
        .follow_root_links(false)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    let mut sources = Vec::new();
    for entry in entries.filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && name != "node_modules"
    }) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(root).map_err(io::Error::other)?;
            sources.extend(SourceFile::read(root, path)?);
        }
    }
    Ok(sources)
}

impl SourceFile {
    /// `None` if the file is no part of a program.
    fn read(root: &Path, path: &Path) -> io::Result<Option<Self>> {
        let file = root.join(path);
        let mut bytes = Vec::new();
        open_plain_file(&file)?
            .take(MOST_READ)
            .read_to_end(&mut bytes)?;
        let kind = classify(path, &bytes);
        if (bytes.len() as u64) < MOST_READ && must_be_resaved(path, kind, &bytes) {
            let text = files::decode(&bytes);
            if text.as_bytes() != bytes {
                disk::replace(&file, text.as_bytes(), kind == Some(SourceKind::Script))?;
            }
        }
        let Some(kind) = kind else {
            return Ok(None);
        };
        let text = match kind {
            SourceKind::Executable => String::new(),
            _ => files::decode(&bytes),
        };
        let code = match kind {
            SourceKind::Code(language) => bare_code(&text, language),
            _ => String::new(),
        };
        let path = path.to_owned();
        Ok(Some(SourceFile {
            path,
            kind,
            text,
            code,
        }))
    }

    pub(super) fn is(&self, language: Language) -> bool {
        self.kind == SourceKind::Code(language)
    }

    pub(super) fn name(&self) -> &str {
        self.path
            .file_name()
            .and_then(|name| name.to_str())
            .unwrap_or_default()
    }

    pub(super) fn stem(&self) -> &str {
        self.path
            .file_stem()
            .and_then(|stem| stem.to_str())
            .unwrap_or_default()
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// What follows `#!` on its first line.
    pub(super) fn shebang(&self) -> Option<&str> {
        self.text.lines().next()?.strip_prefix("#!")
    }

    /// The words and punctuation of the code.
    pub(super) fn tokens(&self) -> Vec<&str> {
        let mut tokens = Vec::new();
        let mut rest = self.code.trim_start();
        while let Some(first) = rest.chars().next() {
            let word = rest
                .find(|character| !is_name_character(character))
                .unwrap_or(rest.len());
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            tokens.push(token);
            rest = after.trim_start();
        }
        tokens
    }
}

/// Whether a character can be part of a name in code.
pub(super) fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

/// Whether the tools here need this file as plain UTF-8, which a Windows editor may not have used.
fn must_be_resaved(path: &Path, kind: Option<SourceKind>, bytes: &[u8]) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_header = ["h", "hh", "hpp", "hxx", "tpp"]
        .iter()
        .any(|known| ending == *known);
    let is_utf16 = bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF");
    // One stray byte in a comment must not change the accents of a file that is otherwise UTF-8.
    let is_ansi = !bytes.is_ascii() && bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii());
    let names_its_encoding = || {
        let mut first_lines = bytes.split(|byte| *byte == b'\n').take(2);
        first_lines.any(|line| {
            line.windows(7)
                .any(|word| word == b"coding:" || word == b"coding=")
        })
    };
    match kind {
        // javac refuses a byte-order mark, and a shell chokes on CRLF.
        Some(SourceKind::Script | SourceKind::Code(Language::Java)) => true,
        Some(SourceKind::Code(Language::Python3)) => is_utf16 || (is_ansi && !names_its_encoding()),
        Some(SourceKind::Code(_) | SourceKind::Manifest) => is_utf16 || is_ansi,
        Some(SourceKind::Executable) => false,
        None if is_header => is_utf16 || is_ansi,
        None => MAKEFILES.iter().any(|name| path.ends_with(name)),
    }
}

/// What a file is, going by its name, or else by how it starts.
fn classify(path: &Path, bytes: &[u8]) -> Option<SourceKind> {
    const EXECUTABLES: [&[u8]; 2] = [b"\x7FELF", b"\xCF\xFA\xED\xFE"];
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let first_line = bytes
        .split(|byte| *byte == b'\n')
        .next()
        .unwrap_or_default();
    let shebang = first_line.strip_prefix(b"#!").map(String::from_utf8_lossy);
    Some(match extension.to_lowercase().as_str() {
        _ if path.ends_with("Cargo.toml") => SourceKind::Manifest,
        "py" | "pyw" => SourceKind::Code(Language::Python3),
        "java" => SourceKind::Code(Language::Java),
        "c" if extension == "c" => SourceKind::Code(Language::C),
        "c" | "cc" | "cpp" | "cxx" | "c++" => SourceKind::Code(Language::Cpp),
        "rs" => SourceKind::Code(Language::Rust),
        "js" | "mjs" | "cjs" => SourceKind::Code(Language::JavaScript),
        "sh" => SourceKind::Script,
        "o" | "so" | "dylib" => return None,
        _ => match shebang {
            Some(line) if line.contains("python") => SourceKind::Code(Language::Python3),
            Some(_) => SourceKind::Script,
            None if EXECUTABLES.iter().any(|magic| bytes.starts_with(magic)) => {
                SourceKind::Executable
            }
            None => return None,
        },
    })
}
