//! One marksheet, in each of the formats that `check` prints.

mod gradescope;
mod json;
mod junit;
pub(crate) mod marksheet;
mod text;

use marksheet::{CaseResult, Mark, Marksheet, Mistake, rounded};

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

pub(crate) struct Report<'check> {
    pub suite: &'check str,
    pub sheet: &'check Marksheet,
    /// Whether the text and JUnit formats, which students may see, reveal hidden cases.
    pub show_hidden: bool,
}

impl Report<'_> {
    /// The text format has colour codes, for `anstream` to keep or strip.
    pub(crate) fn render(&self, format: Format) -> String {
        match format {
            Format::Text => text::render(self),
            Format::Json => format!("{:#}\n", json::render(self)),
            Format::Junit => junit::render(self),
            Format::Gradescope => format!("{:#}\n", gradescope::render(self)),
        }
    }

    /// The cases as a student may see them.
    fn public_cases(&self) -> Vec<CaseResult> {
        let mut cases = self.sheet.cases.clone();
        let hidden = cases.iter_mut().filter(|case| self.conceals(case));
        for (index, case) in hidden.enumerate() {
            case.name = format!("Hidden case {}", index + 1);
            case.message.clear();
        }
        cases
    }

    fn conceals(&self, case: &CaseResult) -> bool {
        case.hidden && !self.show_hidden
    }

    /// A failed case's message, with the command that repeats it.
    fn explanation(&self, case: &CaseResult) -> String {
        match case.message.is_empty() {
            true => String::new(),
            false => format!("{}\nTo repeat: {}", case.message, case.repeat),
        }
    }

    /// The notes, the separate marks and the total, one to a line.
    fn summary(&self) -> Vec<String> {
        let marks = self
            .sheet
            .marks
            .iter()
            .map(|(name, mark)| mark_line(name, mark));
        let total = mark_line("Score", &self.sheet.total);
        self.sheet
            .notes
            .iter()
            .cloned()
            .chain(marks)
            .chain([total])
            .collect()
    }
}

fn mark_line(name: &str, mark: &Mark) -> String {
    let most = rounded(mark.max_score);
    let score = match mark.score {
        Some(score) => format!("{} / {most}", rounded(score)),
        None => format!("needs-review (no mark out of {most})"),
    };
    match &mark.reason {
        Some(reason) => format!("{name}: {score}: {reason}"),
        None => format!("{name}: {score}"),
    }
}

fn mistake_heading(mistake: &Mistake) -> String {
    format!("Mistake: {}", mistake.title)
}

/// A whole number of points is written without a fraction.
fn number(points: f64) -> serde_json::Value {
    let points = rounded(points);
    match points.fract() == 0.0 {
        true => (points as i64).into(),
        false => points.into(),
    }
}
