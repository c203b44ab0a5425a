//! The languages that a program can be in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Python3,
    Python2,
    Java,
    C,
    Cpp,
    /// One file, or a Cargo project.
    Rust,
    JavaScript,
    /// An executable, a script, or a command that says nothing of its language.
    Other,
}

impl Language {
    pub(crate) fn is_python(self) -> bool {
        matches!(self, Language::Python2 | Language::Python3)
    }
}
