//! Pica Centro's hints, reviews, analysis and guesser. They work from a [`Notebook`], which has no secret.

mod book;
mod planner;
mod review;
mod secrets;
mod split;
mod why;

pub(super) use secrets::Clue;
pub(super) use why::why;

use super::number_text;
use super::rules::{MAX_GUESSES, Number, Scoring};
use planner::Plan;
use secrets::{CODES, Code, digits};

/// The planner's budget for a hint or a computer guess.
const HINT_NODES: usize = 4_000_000;

/// Its budget for `solve` and for a review.
const SOLVE_NODES: usize = 60_000_000;

const GUESSES_LISTED: usize = 5;
const SECRETS_PER_LINE: usize = 18;

/// What the guesser knows: the guesses so far, and the table that each got.
pub(super) struct Notebook {
    pub scoring: Scoring,
    pub clues: Vec<Clue>,
}

/// Every secret or guess, from 0 0 0 to 9 9 9.
pub(super) fn every_number() -> Vec<Number> {
    secrets::every_code().map(digits).collect()
}

impl Notebook {
    pub(super) fn new(scoring: Scoring) -> Self {
        let clues = Vec::new();
        Notebook { scoring, clues }
    }

    pub(super) fn best_guess(&self) -> Number {
        digits(self.best_plan(&self.fitting(), &[]).guess)
    }

    /// The guess to make, and why. `typed` is its first digits, if the player has begun.
    pub(super) fn hint(&self, typed: &[u8]) -> String {
        let fitting = self.fitting();
        let advice = self.advice(&fitting, self.best_plan(&fitting, typed));
        if typed.is_empty() || fitting.len() == 1 {
            advice
        } else {
            format!("{advice}\nOnly guesses that start as yours does were compared.")
        }
    }

    /// The secrets that remain, the best guesses, and the advice.
    pub(super) fn analysis(&self) -> String {
        let fitting = self.fitting();
        let plans = self.best_plans(&fitting);
        let mut table = String::from("guess  could be it  leaves at most  average guesses to go");
        for plan in &plans {
            let guess = number_text(digits(plan.guess));
            let could_be_it = fitting.contains(&plan.guess);
            let fits = if could_be_it { "yes" } else { "no" };
            let most_left = self.most_left(&fitting, plan.guess);
            let average = plan.total as f64 / fitting.len() as f64;
            table += &format!("\n{guess}  {fits:<11}  {most_left:<14}  {average:.3}");
        }
        let advice = self.advice(&fitting, plans[0]);
        format!("{}\n\n{table}\n\n{advice}", list(&fitting))
    }

    /// The guesses that `solve` lists, best first.
    fn best_plans(&self, fitting: &[Code]) -> Vec<Plan> {
        let mut plans = self.search(fitting, &[], GUESSES_LISTED, SOLVE_NODES);
        if let Some(from_book) = book::plan(&self.clues, self.scoring) {
            plans.retain(|plan| plan.guess != from_book.guess);
            plans.insert(0, from_book);
            plans.sort_by_key(|plan| plan.total);
            plans.truncate(GUESSES_LISTED);
        }
        plans
    }

    fn fitting(&self) -> Vec<Code> {
        secrets::fitting(&self.clues, self.scoring)
    }

    fn is_last_guess(&self) -> bool {
        self.clues.len() + 1 == MAX_GUESSES
    }

    fn best_plan(&self, fitting: &[Code], typed: &[u8]) -> Plan {
        book::plan(&self.clues, self.scoring)
            .filter(|plan| digits(plan.guess).starts_with(typed))
            .unwrap_or_else(|| self.search(fitting, typed, 1, HINT_NODES)[0])
    }

    fn search(&self, fitting: &[Code], typed: &[u8], count: usize, nodes: usize) -> Vec<Plan> {
        let can_type = |guess: &Code| digits(*guess).starts_with(typed);
        let mut allowed: Vec<Code> = secrets::every_code().filter(can_type).collect();
        // The last guess has no use for information: it has to be right.
        if self.is_last_guess() && fitting.iter().any(can_type) {
            allowed.retain(|guess| fitting.contains(guess));
        }
        planner::plans(fitting, &allowed, self.scoring, count, nodes)
    }

    fn most_left(&self, fitting: &[Code], guess: Code) -> usize {
        let groups = secrets::groups(fitting, guess, self.scoring);
        groups.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn advice(&self, fitting: &[Code], plan: Plan) -> String {
        let (count, guess) = (fitting.len(), number_text(digits(plan.guess)));
        if let [only] = *fitting {
            return format!("Only {} still fits.", number_text(digits(only)));
        }
        if self.is_last_guess() {
            let chance = usize::from(fitting.contains(&plan.guess));
            return format!(
                "{count} secrets still fit, and this is the last guess.\n\
                 {guess} has {chance} chance in {count}, and no guess has more."
            );
        }
        let most_left = self.most_left(fitting, plan.guess);
        let average = plan.total as f64 / count as f64;
        let standing = match plan.is_proven {
            true => "No guess does better",
            false => "It is the best that the coach found",
        };
        format!(
            "{count} secrets still fit; {guess} leaves at most {most_left}.\n\
             {standing}: expect about {average:.1} more guesses."
        )
    }
}

fn list(fitting: &[Code]) -> String {
    if fitting.len() == CODES {
        return "The secret could be anything from 000 to 999.".to_owned();
    }
    let mut text = String::from("The secret could be:");
    for line in fitting.chunks(SECRETS_PER_LINE) {
        text += "\n ";
        text.extend(line.iter().map(|secret| format!(" {secret:03}")));
    }
    text
}
