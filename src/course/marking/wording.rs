//! The wording mark: the share of the dialogue's distinct lines that are right.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::evidence::Evidence;
use super::findings::Outcome;
use super::likeness::differences;
use super::message::headline;
use super::reference::Handout;
use super::{CLEAR, Dialect, Exchange, ReferenceGames};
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
    /// The lowest share that it can earn, and the highest.
    pub shares: [f64; 2],
    pub reason: String,
    pub message: String,
    /// Whether it was earned against an earlier edition of the handout.
    pub is_in_earlier_words: bool,
}

/// How a program's lines compare with the handout's.
struct Wording<'a> {
    reference: &'a ReferenceGames,
    handout: &'a Handout,
    mode: MatchMode,
    right: BTreeSet<String>,
    /// For each kind of line, the first time it was wrong: ours, and theirs if there was one.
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
    dialect: Option<&Dialect>,
    language: Language,
) -> WordingMark {
    let handouts = evidence.reference.handouts.iter();
    let mut marks =
        handouts.map(|handout| mark_against(handout, evidence, mode, dialect, language));
    let today = marks.next().expect("every game has a handout");
    let better = marks.find(|earlier| earlier.shares > today.shares);
    better.map_or(today, |earlier| WordingMark {
        is_in_earlier_words: true,
        ..earlier
    })
}

fn mark_against(
    handout: &Handout,
    evidence: &Evidence,
    mode: MatchMode,
    dialect: Option<&Dialect>,
    language: Language,
) -> WordingMark {
    // We do not know which line such a program meant to print.
    if let Some(reason) = evidence.first_out_of_step().map(headline) {
        let (verdict, shares, message) = (Verdict::NeedsReview, [0.0, 1.0], reason.clone());
        return WordingMark {
            verdict,
            shares,
            reason,
            message,
            is_in_earlier_words: false,
        };
    }
    let mut wording = Wording {
        reference: evidence.reference,
        handout,
        mode,
        right: BTreeSet::new(),
        wrong: BTreeMap::new(),
        extras: Vec::new(),
        lacks_prompt: false,
    };
    if !evidence.is_no_attempt {
        wording.compare_all(evidence);
    }
    if let Some(Dialect { habit, .. }) = dialect {
        wording.add_extra(format!("The program {habit}, which the handout does not."));
    }
    let (share, mut messages) = wording.charges();
    let reason = match messages.len() {
        1 => "1 difference from the handout".to_owned(),
        count => format!("{count} differences from the handout"),
    };
    let verdict = match messages.len() {
        0 => Verdict::Pass,
        _ if wording.lacks_prompt => {
            messages.insert(0, no_prompt(language));
            Verdict::NoPrompt
        }
        _ => Verdict::WrongOutput,
    };
    WordingMark {
        verdict,
        shares: [share; 2],
        reason,
        message: messages.join("\n\n"),
        is_in_earlier_words: false,
    }
}

impl Wording<'_> {
    /// Compares each reply with ours. Where a wrong rule has changed what ours would be, its lines
    /// are compared with the most alike of the whole dialogue.
    fn compare_all(&mut self, evidence: &Evidence) {
        let handout = self.handout;
        let (mut compared, mut unplaced) = (HashSet::new(), BTreeSet::new());
        for (game, run) in evidence.runs.iter().enumerate() {
            let choices = evidence.choices(game);
            let answers = || Vec::from_iter(run.answers().map(str::to_owned));
            let against_ai = (!choices.is_empty()).then(|| handout.our_run(&answers(), &choices));
            let ours = &against_ai.as_ref().unwrap_or(&handout.runs[game]).exchanges;
            let troubles = evidence
                .troubles(game)
                .filter(|seen| seen.outcome != Outcome::Unread);
            let wrong: BTreeSet<usize> = troubles.map(|seen| seen.at).collect();
            let shared = evidence.shared_with_ours(game);
            for (at, theirs) in run.exchanges.iter().enumerate() {
                let is_placed = !wrong.contains(&at) && at < shared;
                match ours
                    .get(at)
                    .filter(|ours| is_placed && ours.is_waiting() <= theirs.is_waiting())
                {
                    Some(ours)
                        if compared.insert((
                            ours.text.clone(),
                            &theirs.text,
                            theirs.has_failed(),
                        )) =>
                    {
                        self.compare(ours, theirs)
                    }
                    None if !theirs.has_failed() => _ = unplaced.insert(&theirs.text),
                    _ => {}
                }
            }
        }
        self.gather_omissions();
        for text in unplaced {
            self.lines(text, true)
                .into_iter()
                .for_each(|line| self.place(line));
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
        let kinds = self.handout.lines.iter().map(|(kind, _)| kind);
        let (mut messages, mut shown) = (Vec::new(), HashSet::new());
        for (ours, theirs) in kinds.clone().filter_map(|kind| self.wrong.get(kind)) {
            let show = |theirs: Option<&Line>| difference::show(Some(ours), theirs, self.mode);
            match theirs {
                None if *ours == Line::Clear => messages.push(show(None)),
                None => messages.push(format!("This line is missing: {}", ours.text())),
                Some(theirs) => {
                    let mut new = differences(ours, theirs);
                    let is_real =
                        |line: &Line| line.normalised(self.mode) != ours.normalised(self.mode);
                    new.retain(|(key, line)| is_real(line) && shown.insert(key.clone()));
                    messages.extend(new.iter().map(|(_, line)| show(Some(line))));
                }
            }
        }
        let is_reached =
            |kind: &&String| self.right.contains(*kind) || self.wrong.contains_key(*kind);
        let (all, reached) = (kinds.len(), kinds.filter(is_reached).count());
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
                let kinds: Vec<String> = own.iter().map(|line| self.kind(line)).collect();
                self.right.extend(kinds);
                continue;
            }
            for (line, counterpart) in own.iter().zip(take_counterparts(own, &mut others)) {
                self.charge(line, counterpart);
            }
            spare.extend(others);
        }
        // `scanf` and `Scanner.next` wait through an empty answer, with their prompt still showing.
        let was_skipped =
            theirs.is_empty() && exchange.typed.iter().any(|(line, _)| line.is_empty());
        self.lacks_prompt |=
            !is_over && !was_skipped && theirs.len() < ours.len() && ours.starts_with(&theirs);
        let says_no_more = |&(_, at): &(String, usize)| exchange.text[at..].trim().is_empty();
        let took_enter = exchange.unscripted > 0 && exchange.typed.last().is_some_and(says_no_more);
        let paused = is_over && (took_enter || exchange.is_waiting());
        let is_free = exchange.took_open_point || exchange.has_failed();
        let extra = difference::first_extra(&spare, self.mode, paused);
        if let Some(extra) = extra.filter(|_| !is_free && self.extras.is_empty()) {
            self.add_extra(difference::show(None, Some(extra), self.mode));
        }
    }

    /// Takes a line whose place is unknown as the one that it is most like, if that is unsettled.
    fn place(&mut self, theirs: Line) {
        let lines = self
            .handout
            .lines
            .iter()
            .map(|(kind, text)| (kind, Line::Text(text.clone())));
        let rank = |(kind, ours): &(&String, Line)| {
            (**kind == self.kind(&theirs), likeness(ours, &theirs))
        };
        let ranked = lines.map(|line| (rank(&line), line));
        let Some(((is_same, likeness), (kind, ours))) = ranked.max_by(|one, other| {
            one.0
                .partial_cmp(&other.0)
                .unwrap_or(std::cmp::Ordering::Equal)
        }) else {
            return;
        };
        let masked = |kind: &String| Line::Text(kind.clone()).normalised(self.mode);
        if is_same || masked(kind) == masked(&self.kind(&theirs)) {
            self.right.insert(kind.clone());
        } else if likeness >= ALIKE && !self.right.contains(kind) {
            self.charge(&ours, Some(theirs));
        }
    }

    fn charge(&mut self, ours: &Line, theirs: Option<Line>) {
        let kind = self.kind(ours);
        if self.handout.has_kind(&kind) {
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
}
