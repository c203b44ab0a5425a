//! The wording mark: the share of the dialogue's distinct lines that are right.
//!
//! Lines are told apart by their templates, so a prompt counts once however often it is printed.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::evidence::Evidence;
use super::message::headline;
use super::reference::{Handout, HandoutLine};
use super::sheet::{Assessment, Earned};
use super::typos::slips;
use super::{AnswerStyle, CLEAR, Exchange, ReferenceGames};
use crate::grade::compare::difference;
use crate::grade::compare::pairing::{ALIKE, likeness, take_counterparts};
use crate::grade::compare::screen::{self, Line};
use crate::grade::explain::no_prompt;
use crate::grade::report::marksheet::Verdict;
use crate::grade::submission::Language;
use crate::transcript::MatchMode;

/// Only the end of a longer reply is compared, since comparing takes quadratic time.
const MOST_LINES: usize = 100;

pub(super) struct WordingMark {
    pub verdict: Verdict,
    pub assessment: Assessment,
    /// Whether it was earned against an earlier edition of the handout.
    pub is_in_earlier_words: bool,
}

/// How a program's lines compare with the handout's.
struct WordingTally<'a> {
    reference: &'a ReferenceGames,
    handout: &'a Handout,
    mode: MatchMode,
    /// The templates of the lines that have been printed rightly.
    right: BTreeSet<String>,
    /// For each template that has been wrong, our line and the program's in its place, if it had
    /// one.
    wrong: BTreeMap<String, (Line, Option<Line>)>,
    /// Whatever else is not as the handout has it. All of it counts as one more wrong line.
    extras: Vec<String>,
    /// Whether the program waited for an answer with no prompt in sight.
    lacks_prompt: bool,
}

/// Marks the wording against each edition of the handout, and keeps the best mark.
pub(super) fn mark(
    evidence: &Evidence,
    mode: MatchMode,
    style: Option<&AnswerStyle>,
    language: Language,
) -> WordingMark {
    let handouts = evidence.reference.handouts.iter();
    let mut marks = handouts.map(|handout| mark_against(handout, evidence, mode, style, language));
    let today = marks.next().expect("every game has a handout");
    let better = marks.find(|earlier| earlier.assessment.earned > today.assessment.earned);
    better.map_or(today, |earlier| WordingMark {
        is_in_earlier_words: true,
        ..earlier
    })
}

fn mark_against(
    handout: &Handout,
    evidence: &Evidence,
    mode: MatchMode,
    style: Option<&AnswerStyle>,
    language: Language,
) -> WordingMark {
    // We do not know which lines a program that is out of step meant to print.
    if let Some(reason) = evidence.first_out_of_step().map(headline) {
        return WordingMark {
            verdict: Verdict::NeedsReview,
            assessment: Assessment {
                earned: Earned::UNKNOWN,
                message: reason.clone(),
                reason: Some(reason),
            },
            is_in_earlier_words: false,
        };
    }
    let mut tally = WordingTally {
        reference: evidence.reference,
        handout,
        mode,
        right: BTreeSet::new(),
        wrong: BTreeMap::new(),
        extras: Vec::new(),
        lacks_prompt: false,
    };
    if !evidence.is_no_attempt {
        tally.compare_all(evidence);
    }
    if let Some(AnswerStyle { description, .. }) = style {
        tally.add_extra(format!(
            "The program {description}, which the handout does not."
        ));
    }
    let (share, mut messages) = tally.charges();
    let reason = match messages.len() {
        1 => "1 difference from the handout".to_owned(),
        count => format!("{count} differences from the handout"),
    };
    let verdict = match messages.len() {
        0 => Verdict::Pass,
        _ if tally.lacks_prompt => {
            messages.insert(0, no_prompt(language));
            Verdict::NoPrompt
        }
        _ => Verdict::WrongOutput,
    };
    WordingMark {
        verdict,
        assessment: Assessment {
            earned: Earned::exactly(share),
            reason: Some(reason),
            message: messages.join("\n\n"),
        },
        is_in_earlier_words: false,
    }
}

impl WordingTally<'_> {
    /// Compares each reply with ours. Where a wrong rule has changed what ours would be, its lines
    /// are compared with the most alike of the whole dialogue.
    fn compare_all(&mut self, evidence: &Evidence) {
        let handout = self.handout;
        // Most pairs of replies come up many times, and need comparing only once.
        let mut compared = HashSet::new();
        let mut unpaired = BTreeSet::new();
        for (game, run) in evidence.runs.iter().enumerate() {
            // Against an AI, our own game must be played again with the moves that it chose.
            let ai_moves = &evidence.notes[game].ai_moves;
            let answers = || Vec::from_iter(run.answers().map(str::to_owned));
            let against_ai = (!ai_moves.is_empty()).then(|| handout.our_run(&answers(), ai_moves));
            let our_run = against_ai.as_ref().unwrap_or(&handout.runs[game]);
            let suspect: BTreeSet<usize> = evidence.suspect_exchanges(game).collect();
            let shared = evidence.exchanges_shared_with_ours(game);
            for (at, theirs) in run.exchanges.iter().enumerate() {
                let counterpart = our_run.exchanges.get(at).filter(|ours| {
                    let ends_early = ours.is_waiting() && !theirs.is_waiting();
                    at < shared && !suspect.contains(&at) && !ends_early
                });
                if let Some(ours) = counterpart {
                    if compared.insert((ours.text.clone(), &theirs.text, theirs.has_failed())) {
                        self.compare(ours, theirs);
                    }
                } else if !theirs.has_failed() {
                    unpaired.insert(&theirs.text);
                }
            }
        }
        self.count_omissions_as_extras();
        for text in unpaired {
            for line in self.lines(text, true) {
                self.compare_with_most_alike(line);
            }
        }
    }

    fn add_extra(&mut self, complaint: String) {
        if !self.extras.contains(&complaint) {
            self.extras.push(complaint);
        }
    }

    /// The share that is right, and one message for each thing that is charged.
    ///
    /// A line that was never reached is left out, but at least half of the lines always count.
    fn charges(&self) -> (f64, Vec<String>) {
        let templates = self.handout.lines.iter().map(|line| &line.template);
        let (mut messages, mut charged) = (Vec::new(), HashSet::new());
        for (ours, theirs) in templates
            .clone()
            .filter_map(|template| self.wrong.get(template))
        {
            let show = |theirs: Option<&Line>| difference::show(Some(ours), theirs, self.mode);
            match theirs {
                None if *ours == Line::Clear => messages.push(show(None)),
                None => messages.push(format!("This line is missing: {}", ours.text())),
                Some(theirs) => {
                    for slip in slips(ours, theirs) {
                        let matters = slip.line.normalised(self.mode) != ours.normalised(self.mode);
                        if matters && charged.insert(slip.key) {
                            messages.push(show(Some(&slip.line)));
                        }
                    }
                }
            }
        }
        let is_reached = |template: &&String| {
            self.right.contains(*template) || self.wrong.contains_key(*template)
        };
        let (all, reached) = (templates.len(), templates.filter(is_reached).count());
        let right = reached - messages.len().min(self.wrong.len());
        let counted = reached.max(all.div_ceil(2)) + usize::from(!self.extras.is_empty());
        messages.extend((!self.extras.is_empty()).then(|| self.extras.join("\n")));
        if reached * 2 < all {
            messages.push(format!(
                "The program prints only {reached} of the dialogue's {all} lines."
            ));
        }
        (right as f64 / counted as f64, messages)
    }

    /// The lines of a reply that are to be compared. `is_over` says that it ends the game, so that
    /// its last line is no prompt.
    fn lines(&self, text: &str, is_over: bool) -> Vec<Line> {
        let text = text.replace(&format!("{CLEAR}\n"), screen::CLEAR);
        let mut lines = screen::lines(&text, self.mode, !is_over);
        let ReferenceGames {
            marker, options, ..
        } = self.reference;
        lines.retain(|line| !marker.is_optional(options, line.text(), is_over));
        lines.split_off(lines.len().saturating_sub(MOST_LINES))
    }

    fn template(&self, line: &Line) -> String {
        match line {
            Line::Clear => CLEAR.to_owned(),
            line => (self.reference.marker.line_template)(line.text().trim_end()),
        }
    }

    /// Compares the program's reply with ours to the same answer, line by line.
    fn compare(&mut self, ours: &Exchange, exchange: &Exchange) {
        if exchange.has_failed() {
            let complaint = "The program crashes or hangs once it has announced the result.";
            self.add_extra(complaint.to_owned());
        }
        let is_over = !ours.is_waiting();
        let (ours, theirs) = (
            self.lines(&ours.text, is_over),
            self.lines(&exchange.text, is_over),
        );
        let mut spare = Vec::new();
        let [left, right] = [&ours, &theirs]
            .map(|lines| Vec::from_iter(lines.iter().map(|line| line.normalised(self.mode))));
        for change in capture_diff_slices(Algorithm::Myers, &left, &right) {
            let (tag, old, new) = change.as_tag_tuple();
            let (own, mut others) = (&ours[old], theirs[new].to_vec());
            if tag == DiffTag::Equal {
                let templates: Vec<String> = own.iter().map(|line| self.template(line)).collect();
                self.right.extend(templates);
                continue;
            }
            for (line, counterpart) in own.iter().zip(take_counterparts(own, &mut others)) {
                self.charge(line, counterpart);
            }
            spare.extend(others);
        }
        // `scanf` and `Scanner.next` wait through an empty answer, with their prompt still showing.
        let was_skipped =
            theirs.is_empty() && exchange.typed.iter().any(|typed| typed.line.is_empty());
        // The reply stops short of ours, as it does when a prompt is not flushed.
        self.lacks_prompt |=
            !is_over && !was_skipped && theirs.len() < ours.len() && ours.starts_with(&theirs);
        // A program may pause once the game is over, with "Press Enter to exit".
        let took_enter = exchange.unscripted > 0 && exchange.text_since_typing().trim().is_empty();
        let paused = is_over && (took_enter || exchange.is_waiting());
        let is_free = exchange.took_open_point || exchange.has_failed();
        let extra = difference::first_extra(&spare, self.mode, paused);
        if let Some(extra) = extra.filter(|_| !is_free && self.extras.is_empty()) {
            self.add_extra(difference::show(None, Some(extra), self.mode));
        }
    }

    /// Counts a line that has no counterpart in our own game, by the handout's line that is most like
    /// it. It can make that line wrong only if the line has never been seen right.
    fn compare_with_most_alike(&mut self, theirs: Line) {
        let their_template = self.template(&theirs);
        let as_line = |line: &HandoutLine| Line::Text(line.example.clone());
        let same = self
            .handout
            .lines
            .iter()
            .find(|line| line.template == their_template);
        let most_alike = || {
            let lines = self.handout.lines.iter();
            let scored = lines.map(|line| (likeness(&as_line(line), &theirs), line));
            scored
                .max_by(|one, other| one.0.total_cmp(&other.0))
                .map(|(_, line)| line)
        };
        let Some(closest) = same.or_else(most_alike) else {
            return;
        };
        let (template, ours) = (&closest.template, as_line(closest));
        let normal = |template: &String| Line::Text(template.clone()).normalised(self.mode);
        if normal(template) == normal(&their_template) {
            self.right.insert(template.clone());
        } else if likeness(&ours, &theirs) >= ALIKE && !self.right.contains(template) {
            self.charge(&ours, Some(theirs));
        }
    }

    /// Notes that one of our lines is wrong or missing. The first wrong form of it is the one to
    /// show.
    fn charge(&mut self, ours: &Line, theirs: Option<Line>) {
        let template = self.template(ours);
        if self.handout.has_template(&template) {
            let known = self.wrong.entry(template).or_insert((ours.clone(), None));
            if known.1.is_none() && theirs.is_some() {
                *known = (ours.clone(), theirs);
            }
        } else {
            self.add_extra(difference::show(Some(ours), theirs.as_ref(), self.mode));
        }
    }

    /// A line that is right whenever it is printed, and is sometimes left out, is not a wrong line.
    fn count_omissions_as_extras(&mut self) {
        let is_omission = |template: &String, (_, theirs): &mut (Line, Option<Line>)| {
            theirs.is_none() && self.right.contains(template)
        };
        let omitted = self.wrong.extract_if(.., is_omission);
        let complaint = |(_, (ours, _)): (_, (Line, _))| {
            format!("This line is sometimes left out: {}", ours.text())
        };
        self.extras.extend(omitted.map(complaint));
    }
}
