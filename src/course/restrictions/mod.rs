//! An assignment's rules about the code. `read.py` judges them from a Python program's syntax tree.

use std::path::PathBuf;

use crate::grade::Suite;
use crate::grade::report::marksheet::{Marksheet, Restriction};
use crate::grade::run::Played;
use crate::grade::submission::{Language, PrepareError, Program, RunOptions};

const READER: &str = include_str!("read.py");

/// A rule that `read.py` knows by this id.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct CodeRule {
    id: &'static str,
    title: &'static str,
}

impl CodeRule {
    pub(super) const LISTS: Self = Self::new("lists", "holes in lists");
    pub(super) const NO_EXIT: Self = Self::new("no-exit", "no call to exit");
    pub(super) const PYTHON_2: Self = Self::new("python-2", "Python 2");
    pub(super) const MAIN: Self = Self::new("main", "one call to main()");

    const fn new(id: &'static str, title: &'static str) -> Self {
        CodeRule { id, title }
    }

    /// Finds this rule's result in the output of `read.py`, on its line `LABEL MET LINE FILE`. If
    /// there is no such line, it is not known whether the rule was kept.
    fn result(self, reading: &str, label: &str) -> Restriction {
        let found = (reading.lines()).find_map(|line| line.strip_prefix(label)?.strip_prefix('\t'));
        let mut fields = found.unwrap_or_default().splitn(3, '\t');
        let met = fields.next().and_then(|met| met.parse().ok());
        let line = fields.next().and_then(|line| line.parse().ok());
        Restriction {
            id: self.id.to_owned(),
            title: self.title.to_owned(),
            met,
            line,
            file: line.and(fields.next()).map(str::to_owned),
        }
    }
}

/// A suite whose marksheets also say whether a Python program keeps these rules.
pub(crate) struct Restricted<S> {
    pub suite: S,
    pub rules: &'static [CodeRule],
}

impl<S: Suite> Restricted<S> {
    /// Whether a program, which was run as the language `own`, keeps each rule. Only Python is
    /// read.
    fn restrictions(&self, program: &Program, own: Language) -> Vec<Restriction> {
        if !own.is_python() || self.rules.is_empty() {
            return Vec::new();
        }
        let rules: Vec<&str> = self.rules.iter().map(|rule| rule.id).collect();
        let arguments = [rules.join(","), self.supplied_files().join(",")];
        let read = |version| (program.inspect(version, READER, &arguments)).unwrap_or_default();

        // Code that is written for both versions runs as 3, but only 2 can say that it is 2.
        let is_for_both = own == Language::Python3
            && self.rules.contains(&CodeRule::PYTHON_2)
            && (program.entry_text()).is_some_and(|text| text.contains("raw_input"));
        let first = read(if is_for_both { Language::Python2 } else { own });
        let syntax = |reading: &str| CodeRule::PYTHON_2.result(reading, "syntax");
        let first_syntax = syntax(&first);
        if !is_for_both || first_syntax.met == Some(true) {
            return self.results(&first);
        }
        // Python 2 did not accept it, so Python 3 must read it for the other rules.
        let second = read(own);
        let mut results = self.results(&second);
        // A slip that neither version accepts says nothing about which was meant.
        if first_syntax.met == Some(false) && syntax(&second).met == Some(true) {
            for result in results
                .iter_mut()
                .filter(|result| result.id == first_syntax.id)
            {
                result.clone_from(&first_syntax);
            }
        }
        results
    }

    /// Each rule's result, from the output of `read.py`.
    fn results(&self, reading: &str) -> Vec<Restriction> {
        (self.rules.iter().map(|rule| rule.result(reading, rule.id))).collect()
    }
}

impl<S: Suite> Suite for Restricted<S> {
    fn outline(&self) -> Marksheet {
        self.suite.outline()
    }

    fn examine(&self, program: &Program, jobs: usize) -> Result<Marksheet, PrepareError> {
        let mut sheet = self.suite.examine(program, jobs)?;
        sheet.restrictions = self.restrictions(program, sheet.run_as.unwrap_or(program.language()));
        Ok(sheet)
    }

    fn replay(&self, case: &str, program: &Program) -> Result<Option<Played>, PrepareError> {
        self.suite.replay(case, program)
    }

    fn private_files(&self) -> &[PathBuf] {
        self.suite.private_files()
    }

    fn equip(&self, running: &mut RunOptions) {
        self.suite.equip(running);
    }

    fn supplied_files(&self) -> Vec<&'static str> {
        self.suite.supplied_files()
    }
}
