//! Marking a program against pages of transcripts.

use std::path::{Path, PathBuf};

use super::judge::{judge, play_dialogue};
use super::reading::read_selected;
use crate::grade::report::marksheet::{CaseResult, Mark, Marksheet, Verdict, rounded};
use crate::grade::run::GUESSED_NOTE;
use crate::grade::submission::{Launch, PrepareError, Program};
use crate::grade::{Selection, Suite, parallel};
use crate::transcript::Case;

/// A Markdown file, or a folder of them.
pub(crate) struct PageSuite {
    cases: Vec<Case>,
    files: Vec<PathBuf>,
    selection: Selection,
}

impl PageSuite {
    /// The error is a usage message.
    pub(crate) fn open(path: &Path, selection: &Selection) -> Result<Self, String> {
        let pages = read_selected(path, selection)?;
        // A page may be a link to somewhere outside the suite's folder.
        let files = pages.iter().map(|page| page.file.clone());
        Ok(PageSuite {
            files: files.chain([path.to_owned()]).collect(),
            cases: pages.into_iter().flat_map(|page| page.cases).collect(),
            selection: selection.clone(),
        })
    }

    /// Also says whether any wait was guessed.
    fn run_case(&self, program: &Program, case: &Case) -> Result<(CaseResult, bool), PrepareError> {
        let played = play_dialogue(program.start(&Launch::of(case))?, &case.dialogue);
        let mode = self.selection.mode_for(case);
        let (verdict, message) = judge(&case.dialogue, &played, mode, program.language());
        Ok((case_result(case, verdict, message), played.guessed))
    }
}

impl Suite for PageSuite {
    fn outline(&self) -> Marksheet {
        let unrun = |case| case_result(case, Verdict::NeedsReview, String::new());
        tally(self.cases.iter().map(unrun).collect())
    }

    fn examine(&self, program: &Program, jobs: usize) -> Result<Marksheet, PrepareError> {
        // A program can keep a note that outlives its run, so nothing shown follows a hidden case.
        let is_hidden = |case: &Case| case.settings.hidden;
        let results = parallel::map_holding_back(&self.cases, jobs, is_hidden, |case| {
            self.run_case(program, case)
        });
        let results: Vec<_> = results.into_iter().collect::<Result<_, _>>()?;
        let guessed = results.iter().any(|(_, guessed)| *guessed);
        let mut sheet = tally(results.into_iter().map(|(result, _)| result).collect());
        sheet.notes.extend(guessed.then(|| GUESSED_NOTE.to_owned()));
        Ok(sheet)
    }

    fn private_files(&self) -> &[PathBuf] {
        &self.files
    }
}

fn case_result(case: &Case, verdict: Verdict, message: String) -> CaseResult {
    let points = case.settings.points.unwrap_or(1.0);
    CaseResult {
        name: case.name.clone(),
        verdict,
        message,
        score: match verdict {
            Verdict::Pass => Some(points),
            Verdict::NeedsReview => None,
            _ => Some(0.0),
        },
        max_score: points,
        hidden: case.settings.hidden,
        repeat: String::new(),
    }
}

fn tally(cases: Vec<CaseResult>) -> Marksheet {
    let sum = |points: fn(&CaseResult) -> f64| rounded(cases.iter().map(points).sum());
    let least = sum(|case| case.score.unwrap_or(0.0));
    let most = sum(|case| case.score.unwrap_or(case.max_score));
    // A student may see the reason, so a hidden case does not give it.
    let unjudged = cases.iter().filter(|case| case.score.is_none());
    let reason = unjudged
        .min_by_key(|case| case.hidden)
        .map(|case| match case.hidden {
            true => "A hidden case needs review.",
            false => case.message.lines().next().unwrap_or_default(),
        });
    let total = Mark {
        score: reason.is_none().then_some(least),
        max_score: sum(|case| case.max_score),
        score_range: reason.is_some().then_some([least, most]),
        reason: reason.map(str::to_owned),
    };
    Marksheet {
        total,
        cases,
        ..Marksheet::default()
    }
}
