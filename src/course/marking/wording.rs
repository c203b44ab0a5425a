//! The wording mark: the share of the dialogue's distinct lines that are right.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::likeness::{take_counterpart, typo};
use super::{CLEAR, Exchange, Finding, Judgement, Outcome, ReferenceGames, Run, words};
use crate::grade::compare::difference;
use crate::grade::compare::screen::{self, Line};
use crate::transcript::MatchMode;

/// Only the end of a longer reply is compared, since comparing takes quadratic time.
const MOST_LINES: usize = 100;

/// How a program's lines compare with the handout's.
pub(super) struct Wording<'a> {
    reference: &'a ReferenceGames,
    mode: MatchMode,
    right: BTreeSet<String>,
    /// For each kind of line, the first time it was wrong: ours, and theirs if there was one.
    wrong: BTreeMap<String, (Line, Option<Line>)>,
    /// Whatever else is not as the handout has it. All of it counts as one more wrong line.
    extras: Vec<String>,
    /// Whether the program waited for an answer with no prompt in sight.
    pub lacks_prompt: bool,
}

impl<'a> Wording<'a> {
    pub(super) fn of(
        reference: &'a ReferenceGames,
        runs: &[Run],
        judgement: &Judgement,
        mode: MatchMode,
    ) -> Self {
        let mut wording = Wording {
            reference,
            mode,
            right: BTreeSet::new(),
            wrong: BTreeMap::new(),
            extras: Vec::new(),
            lacks_prompt: false,
        };
        let mut compared = HashSet::new();
        for ((run, finding), scripted) in
            runs.iter().zip(&judgement.findings).zip(&reference.replies)
        {
            // Where the program may be out of step, we do not know which line it meant to print.
            if matches!(finding.outcome, Outcome::Unclear(_)) || judgement.is_no_attempt {
                continue;
            }
            let ours = our_replies(reference, run, finding, scripted);
            for (index, (ours, step)) in ours
                .iter()
                .zip(&run.steps)
                .take(finding.right_steps)
                .enumerate()
            {
                if compared.insert((
                    ours.clone(),
                    &step.text,
                    step.is_waiting(),
                    step.has_failed(),
                )) {
                    wording.compare(ours, step, finding.expected[index].question().is_none());
                }
            }
        }
        wording.gather_omissions();
        wording.look_for_the_rest(runs, !judgement.faults.is_empty());
        wording
    }

    pub(super) fn add_extra(&mut self, complaint: String) {
        if !self.extras.contains(&complaint) {
            self.extras.push(complaint);
        }
    }

    /// The share that is right, and one message for each thing that is charged.
    pub(super) fn verdict(&self) -> (f64, Vec<String>) {
        let mut typos = HashSet::new();
        let is_new = |(ours, theirs): &&(Line, Option<Line>)| {
            let typo = theirs.as_ref().and_then(|theirs| typo(ours, theirs));
            typo.is_none_or(|typo| typos.insert(typo))
        };
        let show = |(ours, theirs): &(Line, Option<Line>)| match (ours, theirs) {
            (Line::Text(text) | Line::Prompt(text), None) => {
                format!("This line is missing: {text}")
            }
            _ => difference::show(Some(ours), theirs.as_ref(), self.mode),
        };
        let wrong = self
            .reference
            .lines
            .iter()
            .filter_map(|(kind, _)| self.wrong.get(kind));
        let mut messages: Vec<String> = wrong.filter(is_new).map(show).collect();
        let mut lines = self.reference.lines.len();
        if !self.extras.is_empty() {
            lines += 1;
            messages.push(self.extras.join("\n"));
        }
        (1.0 - messages.len() as f64 / lines as f64, messages)
    }

    fn lines(&self, text: &str, is_over: bool) -> Vec<Line> {
        let text = text.replace(&format!("{CLEAR}\n"), screen::CLEAR);
        let mut lines = screen::lines(&text, self.mode, !is_over);
        let ReferenceGames {
            marker, options, ..
        } = self.reference;
        lines.retain(|line| !marker.is_optional(options, line.text(), is_over));
        lines.split_off(lines.len().saturating_sub(MOST_LINES))
    }

    fn kind(&self, line: &Line) -> String {
        match line {
            Line::Clear => CLEAR.to_owned(),
            line => self.reference.marker.kind_of_line(line.text().trim_end()),
        }
    }

    fn compare(&mut self, ours: &str, step: &Exchange, is_over: bool) {
        if step.has_failed() {
            let complaint = "The program crashes or hangs once it has announced the result.";
            self.add_extra(complaint.to_owned());
        }
        let (ours, theirs) = (self.lines(ours, is_over), self.lines(&step.text, is_over));
        let mut spare = Vec::new();
        let [left, right] = [&ours, &theirs]
            .map(|lines| Vec::from_iter(lines.iter().map(|line| line.normalised(self.mode))));
        for change in capture_diff_slices(Algorithm::Myers, &left, &right) {
            let (tag, old, new) = change.as_tag_tuple();
            if tag == DiffTag::Equal {
                let kinds: Vec<String> = ours[old].iter().map(|line| self.kind(line)).collect();
                self.right.extend(kinds);
                continue;
            }
            let mut others = theirs[new].to_vec();
            for (above, line) in ours[old].iter().enumerate().rev() {
                self.charge(line, take_counterpart(line, above, &mut others));
            }
            spare.extend(others);
        }
        // `scanf` and `Scanner.next` wait through an empty answer, with their prompt still showing.
        let was_skipped = theirs.is_empty() && step.typed.iter().any(|(line, _)| line.is_empty());
        self.lacks_prompt |=
            !is_over && !was_skipped && theirs.len() < ours.len() && ours.starts_with(&theirs);
        let paused = is_over && (step.unscripted > 0 || step.is_waiting());
        let is_free = step.took_open_point || step.has_failed();
        let extra = difference::first_extra(&spare, self.mode, paused);
        if let Some(extra) = extra.filter(|_| !is_free && self.extras.is_empty()) {
            self.add_extra(difference::show(None, Some(extra), self.mode));
        }
    }

    fn charge(&mut self, ours: &Line, theirs: Option<Line>) {
        let kind = self.kind(ours);
        if self.reference.has_kind(&kind) {
            let known = self.wrong.entry(kind).or_insert((ours.clone(), None));
            if known.1.is_none() && theirs.is_some() {
                *known = (ours.clone(), theirs);
            }
        } else {
            self.add_extra(difference::show(Some(ours), theirs.as_ref(), self.mode));
        }
    }

    /// A line that is right whenever it is printed, and is sometimes left out, is not a wrong line.
    fn gather_omissions(&mut self) {
        let is_omission = |kind: &String, (_, theirs): &mut (Line, Option<Line>)| {
            theirs.is_none() && self.right.contains(kind)
        };
        let omitted = self.wrong.extract_if(.., is_omission);
        let complaint = |(_, (ours, _)): (_, (Line, _))| {
            format!("This line is sometimes left out: {}", ours.text())
        };
        self.extras.extend(omitted.map(complaint));
    }

    /// A line that was never reached in step is right if it was printed anywhere.
    fn look_for_the_rest(&mut self, runs: &[Run], has_named_mistake: bool) {
        let all = &self.reference.lines;
        let is_settled = |kind: &String| self.right.contains(kind) || self.wrong.contains_key(kind);
        let rest: Vec<_> = all.iter().filter(|(kind, _)| !is_settled(kind)).collect();
        let printed = if rest.is_empty() {
            BTreeMap::new()
        } else {
            self.printed(runs)
        };
        let mut unseen = Vec::new();
        for (kind, example) in rest {
            let ours = Line::Text(example.clone());
            let normalised = |text: &String| Line::Text(text.clone()).normalised(self.mode);
            let is_same = |theirs: &String| normalised(theirs) == normalised(kind);
            let is_near = |theirs: &String| {
                words::is_roughly(theirs, kind) && !self.reference.has_kind(theirs)
            };
            match printed.iter().find(|(theirs, _)| is_near(theirs)) {
                _ if printed.keys().any(is_same) => {}
                Some((_, theirs)) => {
                    _ = self
                        .wrong
                        .insert(kind.clone(), (ours, Some(theirs.clone())))
                }
                None => unseen.push((kind.clone(), (ours, None))),
            }
        }
        // If a wrong rule is all that keeps a program from a few lines, it has been charged for.
        if !has_named_mistake && unseen.len() * 2 >= all.len() {
            self.wrong.extend(unseen);
        }
    }

    /// One line of each kind that the program printed.
    fn printed(&self, runs: &[Run]) -> BTreeMap<String, Line> {
        let steps = runs.iter().flat_map(|run| &run.steps);
        let texts: BTreeSet<&str> = steps.map(|step| step.text.as_str()).collect();
        let lines = texts
            .iter()
            .flat_map(|text| screen::lines(&text.replace(CLEAR, screen::CLEAR), self.mode, false));
        lines.map(|line| (self.kind(&line), line)).collect()
    }
}

/// Against an AI, what we would have printed depends on the moves that it chose.
fn our_replies<'a>(
    reference: &ReferenceGames,
    run: &Run,
    finding: &Finding,
    scripted: &'a [String],
) -> Cow<'a, [String]> {
    let choices: Vec<String> = finding.choices().cloned().collect();
    if choices.is_empty() {
        return Cow::Borrowed(scripted);
    }
    let answers: Vec<String> = run.answers().map(str::to_owned).collect();
    Cow::Owned(reference.our_replies(&answers, &choices))
}
