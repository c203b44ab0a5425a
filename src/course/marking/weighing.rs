//! Second thoughts about what a game's judge found: nothing counts against a program unless it is
//! sure, and nothing counts for it that may be luck.
//!
//! A judge looks at one reply at a time. Here each observation is weighed against the whole run:
//! whether the program crashed there, and whether it had taken our answers as we meant them.

use std::collections::BTreeSet;

use super::findings::{CheckOutcome, Observation};
use super::prompts::KnownPrompts;
use super::{Exchange, ReferenceGames, Run, words};
use crate::grade::compare::quoting::quote;
use crate::grade::report::marksheet::Verdict;

/// What one program's observations are weighed against.
pub(super) struct Weigher<'a> {
    pub reference: &'a ReferenceGames,
    pub runs: &'a [Run],
    pub prompts: &'a KnownPrompts,
    pub is_no_attempt: bool,
}

impl Weigher<'_> {
    /// The observations with their final outcomes, none of which is `Missing` or `Suspect`.
    pub(super) fn weigh(&self, mut all: Vec<Observation>) -> Vec<Observation> {
        let right = all.iter().filter(|seen| seen.is_right());
        let checks_that_held: BTreeSet<&str> = right.map(|seen| seen.check.title).collect();
        for seen in &mut all {
            let holds_elsewhere = checks_that_held.contains(seen.check.title);
            if let Some(weighed) = self.reconsider(seen, holds_elsewhere) {
                (seen.outcome, seen.text) = weighed;
            }
        }
        self.discount_luck(&mut all);
        // The follow-up games that were added for this program can settle a check, but raise no doubt.
        let usual_games = self.reference.scripts.len();
        all.retain(|seen| seen.game < usual_games || seen.is_wrong() || seen.is_right());
        all
    }

    /// Once a game is out of step, what looks right in the rest of it is luck, and counts as unread.
    fn discount_luck(&self, all: &mut [Observation]) {
        let mut out_of_step: Option<Observation> = None;
        for seen in all.iter_mut().filter(|seen| !self.is_about_display(seen)) {
            match out_of_step.as_ref().filter(|first| first.game == seen.game) {
                Some(first) if seen.is_right() => {
                    (seen.outcome, seen.text) = (CheckOutcome::Unread, first.text.clone())
                }
                None if seen.outcome == CheckOutcome::OutOfStep => out_of_step = Some(seen.clone()),
                _ => {}
            }
        }
    }

    /// The observation's final outcome and text, or `None` if it stands as it is.
    fn reconsider(
        &self,
        seen: &Observation,
        holds_elsewhere: bool,
    ) -> Option<(CheckOutcome, String)> {
        let run = &self.runs[seen.game];
        let exchange = &run.exchanges[seen.at];
        let failure = run.failure.as_ref().filter(|_| exchange.has_failed());
        let wrong = |text: &str| (CheckOutcome::Wrong(Verdict::WrongOutput), text.to_owned());
        // A crash or a limit at this exchange is a better story than whatever the judge saw.
        let crash =
            failure.map(|(verdict, message)| (CheckOutcome::Wrong(*verdict), message.clone()));

        // A failure that needs review is the machine's, which lacks something that the program uses.
        if let Some((Verdict::NeedsReview, lack)) = failure
            && !seen.is_right()
        {
            let lack = lack
                .lines()
                .next()
                .unwrap_or_default()
                .trim_end_matches('.');
            return Some((
                CheckOutcome::OutOfStep,
                format!("it could not run here. {lack}"),
            ));
        }
        if self.is_no_attempt {
            return crash.or(Some(wrong(
                "The program prints nothing that belongs to the game.",
            )));
        }
        match seen.outcome {
            CheckOutcome::Right => return self.ignored_prompt_before(seen).map(out_of_step_at),
            CheckOutcome::Unread | CheckOutcome::Doubted | CheckOutcome::OutOfStep => return None,
            CheckOutcome::Missing if failure.is_none() => {
                if let Some(line) = self.likeliest_unread_line(exchange) {
                    return Some((CheckOutcome::Unread, words::unreadable_line(line)));
                }
            }
            CheckOutcome::Missing | CheckOutcome::Suspect(_) | CheckOutcome::Wrong(_) => {}
        }
        // It looks wrong, which is the program's fault only if we understood all its questions.
        if let Some(unknown) = self.unknown_prompt_up_to(seen) {
            return Some(out_of_step_at(unknown));
        }
        match seen.outcome {
            CheckOutcome::Suspect(why) if !holds_elsewhere => {
                Some((CheckOutcome::OutOfStep, why.to_owned()))
            }
            // It was ended by us, and not by itself. If it has just spoken, though, it may have
            // declared a winner too soon, which is the better story.
            CheckOutcome::Wrong(Verdict::EndedEarly)
                if exchange.kept_redrawing()
                    && (seen.at == 0 || exchange.text_since_typing().trim().is_empty()) =>
            {
                let text = "The program draws the same picture again and again.";
                Some((CheckOutcome::Wrong(Verdict::Timeout), text.to_owned()))
            }
            CheckOutcome::Wrong(_) => crash,
            _ => crash.or(Some(wrong(&seen.text))),
        }
    }

    /// An earlier prompt, such as a menu's, whose answers the program may never have taken.
    fn ignored_prompt_before(&self, seen: &Observation) -> Option<&Exchange> {
        let mut answered = self.runs[seen.game].exchanges[..seen.at.max(1)].iter();
        let ignored = answered.find(|asked| self.prompts.ignores_answers_to(&asked.prompt_key));
        ignored.filter(|_| !self.is_about_display(seen))
    }

    /// The game's first prompt, up to this observation, of which we do not know what it asks.
    fn unknown_prompt_up_to(&self, seen: &Observation) -> Option<&Exchange> {
        let mut so_far = self.runs[seen.game].exchanges[..=seen.at].iter();
        let unknown =
            so_far.find(|asked| asked.is_waiting() && !self.prompts.knows(&asked.prompt_key));
        unknown.filter(|_| !self.is_about_display(seen))
    }

    /// Of a reply's lines that are not the handout's, the one with the most digits and symbols. It
    /// is the likeliest to be a board or a score in a layout that we could not read.
    fn likeliest_unread_line<'e>(&self, exchange: &'e Exchange) -> Option<&'e str> {
        let symbols = |line: &str| {
            line.matches(|c: char| !c.is_alphabetic() && c != ' ')
                .count()
        };
        let unknown = exchange
            .text
            .lines()
            .filter(|line| !self.reference.has_line(line));
        unknown.max_by_key(|line| (line.contains(char::is_alphanumeric), symbols(line)))
    }

    fn is_about_display(&self, seen: &Observation) -> bool {
        self.reference.marker.is_display_check(seen.check)
    }
}

fn out_of_step_at(asking: &Exchange) -> (CheckOutcome, String) {
    let prompt = quote(asking.prompt());
    let why =
        format!("it asks \"{prompt}\", which is not in the handout, so it may be out of step");
    (CheckOutcome::OutOfStep, why)
}
