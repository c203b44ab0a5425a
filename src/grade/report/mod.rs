//! One marksheet, in each of the formats that `check` prints.

mod gradescope;
mod junit;
pub(crate) mod marksheet;
mod phrases;
mod progress;
mod text;
mod wrapping;

pub(crate) use gradescope::GradescopeOptions;
use marksheet::Marksheet;
pub(crate) use wrapping::wrapped;

/// The values of `--format`.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    #[default]
    Text,
    /// For scripts
    Json,
    /// JUnit XML, for continuous integration
    Junit,
    /// Gradescope's results.json
    Gradescope,
}

/// A marksheet, with all else that is needed to print it in any format.
pub(crate) struct CheckReport<'check> {
    /// The suite's name, as it was typed.
    pub suite: &'check str,
    /// The suite's own heading, if it has one.
    pub title: Option<String>,
    pub sheet: &'check Marksheet,
    /// Whether the text and JUnit formats, which students may see, reveal hidden cases.
    pub show_hidden: bool,
    pub gradescope: GradescopeOptions,
    /// Whether the text format lists every case, even where it could show just the next step.
    pub verbose: bool,
}

impl CheckReport<'_> {
    /// The whole report. The text format has colour codes, for `anstream` to keep or strip.
    pub(crate) fn render(&self, format: Format) -> String {
        let shown = match self.show_hidden {
            true => self.sheet,
            false => &self.sheet.for_student(),
        };
        // The view of the next step never quotes a hidden case. To show one that failed, the text
        // format must list every case.
        let reveals_hidden_failure = self.show_hidden && shown.failures().any(|case| case.hidden);
        match format {
            Format::Text if self.verbose || reveals_hidden_failure || shown.steps.is_empty() => {
                text::render(shown)
            }
            Format::Text => progress::render(self.suite, self.title.as_deref(), shown),
            Format::Json => json(self.sheet),
            Format::Junit => junit::render(self.suite, shown),
            Format::Gradescope => json(&gradescope::render(self.sheet, self.gradescope)),
        }
    }
}

fn json(report: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(report).expect("every key is a string") + "\n"
}
