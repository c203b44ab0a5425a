//! Following a Pica Centro program's games, and judging each guess.

use super::facts::{GuessReply, PicaCentroFacts};
use super::model::FaultyPicaCentro;
use super::score::{self, CENTROS, PICAS};
use super::steps::*;
use crate::course::marking::{CLEAR, Check, Exchange, Fault, Findings, RulesJudge, words};
use crate::games::pica_centro::number_text;
use crate::games::pica_centro::rules::{self, DIGITS, MAX_GUESSES, Mark, Number, Outcome};
use crate::grade::report::marksheet::Verdict;

const SECRET_QUESTIONS: [&str; DIGITS] = [
    "the secret's first digit",
    "the secret's second digit",
    "the secret's third digit",
];
const GUESS_QUESTIONS: [&str; DIGITS] = [
    "a guess's first digit",
    "a guess's second digit",
    "a guess's third digit",
];

/// This many lines push the secret off the screen.
const SCREENFUL: usize = 20;

impl RulesJudge for PicaCentroFacts<'_> {
    fn judge(&self, faults: &[Fault], findings: &mut Findings) {
        for game in 0..self.runs.len() {
            self.follow(game, faults, findings);
        }
    }
}

/// One whole guess, and the program's reply to it.
struct Guess<'a> {
    secret: Number,
    digits: Number,
    exchange: &'a Exchange,
    reply: &'a GuessReply,
}

impl Guess<'_> {
    fn is_secret(&self) -> bool {
        self.digits == self.secret
    }

    /// How a message about it starts.
    fn setting(&self) -> String {
        let (secret, guess) = (number_text(self.secret), number_text(self.digits));
        format!("With the secret {secret} and the guess {guess}")
    }

    /// Whether the centros that the program shows would give the game another ending.
    fn is_miscounted(&self) -> bool {
        let shows_three = |kind: usize| self.reply.counts[kind].values == [DIGITS];
        match self.reply.counts[CENTROS].values[..] {
            [centros] if centros > DIGITS => true,
            [_] if self.is_secret() => !shows_three(PICAS) && !shows_three(CENTROS),
            [centros] => centros == DIGITS,
            _ => false,
        }
    }
}

/// A method returns `None` when its game has ended, or can be followed no further.
impl PicaCentroFacts<'_> {
    /// Judges one game. Exchanges 1 to 3 are the secret's digits, and each later three are a guess.
    fn follow(&self, game: usize, faults: &[Fault], findings: &mut Findings) -> Option<()> {
        let (numbers, replies) = (&self.numbers[game], &self.replies[game]);
        let mut model = FaultyPicaCentro::new(self.scoring, faults);
        for at in 0..self.runs[game].exchanges.len() {
            let exchange = findings.go_to(game, at);
            if at > 0 && rules::read_digit(&exchange.answer).is_err() {
                findings.meets_open_point();
                return None;
            }
            let in_secret = at <= DIGITS;
            let (taken, questions) = match in_secret {
                true => (TAKEN, SECRET_QUESTIONS),
                false => (TAKES_GUESS, GUESS_QUESTIONS),
            };
            let completes_number = at > 0 && at % DIGITS == 0;
            if !completes_number {
                findings.asks(taken, questions[at % DIGITS]).then_some(())?;
                continue;
            }

            let (secret, digits @ [a, b, c]) = (numbers[0], numbers[at / DIGITS - 1]);
            let repeats = a == b || a == c || b == c;
            if a == 0 || (repeats && (in_secret || !self.allows_repeats)) {
                findings.meets_open_point();
                return None;
            }
            // The program has refused the third digit, and asks for it again.
            if findings.asks_instead(GUESS_QUESTIONS[0]) == Some(questions[DIGITS - 1]) {
                findings.asks(taken, GUESS_QUESTIONS[0]);
                return None;
            }
            let reply = replies.get((at / DIGITS).saturating_sub(2));
            let is_echoed = in_secret && score::shows(&exchange.text, secret);
            let had_effect = is_echoed || reply.is_some_and(|reply| reply.is_on_time);
            for (digit, question) in questions.into_iter().enumerate() {
                findings.answered(at - DIGITS + digit, question, had_effect);
            }
            if in_secret {
                judge_secret(exchange, secret, is_echoed, findings)?;
            } else {
                let guess = Guess {
                    secret,
                    digits,
                    exchange,
                    reply: reply?,
                };
                self.judge_score(&guess, model.score(secret, digits), findings)?;
                self.judge_ending(&guess, &mut model, findings)?;
            }
        }
        Some(())
    }

    /// Compares the picas and centros that are shown with the `right` ones.
    fn judge_score(&self, guess: &Guess, right: [usize; 2], findings: &mut Findings) -> Option<()> {
        let checks = scoring_checks(rules::marks(guess.secret, guess.digits, self.scoring));
        let has_score = guess.reply.has_score();
        if guess.exchange.has_failed() && !has_score && !guess.reply.says_a_result() {
            // The crash supplies the message, once this is weighed.
            findings.wrong(checks[CENTROS], String::new);
            return None;
        }
        for (kind, name) in [(PICAS, "picas"), (CENTROS, "centros")] {
            let (count, check, right) = (&guess.reply.counts[kind], checks[kind], right[kind]);
            let text = |shown: &str| {
                format!(
                    "{}, the {name} should be {right}, but it shows {shown}.",
                    guess.setting()
                )
            };
            match count.values[..] {
                _ if count.values.contains(&right) => findings.right(check),
                [shown] if count.is_sure || self.is_layout_proven => {
                    findings.wrong(check, || text(&shown.to_string()))
                }
                [_, ..] => findings.doubt(check, || words::unreadable_line(&count.line)),
                // A program may leave out a count of 0, and the score of a winning guess.
                [] if guess.is_secret() || (right == 0 && has_score) => {}
                [] if count.is_sure || (has_score && self.never_names(kind)) => {
                    findings.wrong(check, || text("none"))
                }
                [] if !count.line.is_empty() => {
                    findings.unread(check, || words::unreadable_line(&count.line))
                }
                [] => findings.missing(check, || text("none")),
            }
        }
        Some(())
    }

    /// Judges whether the game goes on after a guess, or ends with the right message.
    fn judge_ending(
        &self,
        guess: &Guess,
        model: &mut FaultyPicaCentro,
        findings: &mut Findings,
    ) -> Option<()> {
        let (exchange, reply) = (guess.exchange, guess.reply);
        let ending = model.ending(guess.secret, guess.digits);
        let has_stopped = !exchange.is_waiting();
        let says_opposite = match ending {
            Outcome::Victory => reply.says_defeat,
            Outcome::Defeat => reply.says_victory,
            Outcome::KeepGuessing => false,
        };
        let should_stop = ending != Outcome::KeepGuessing;
        // A wrong ending that follows from the program's own miscount has been charged already.
        if guess.is_miscounted() && (has_stopped != should_stop || says_opposite) {
            return (!has_stopped).then_some(());
        }
        if !should_stop {
            return findings.asks(GOES_ON, GUESS_QUESTIONS[0]).then_some(());
        }
        let (check, result) = match model.guesses {
            _ if !guess.is_secret() => (DEFEAT, "defeat"),
            MAX_GUESSES => (LAST_VICTORY, "victory"),
            _ => (VICTORY, "victory"),
        };

        let should = || format!("{}, the game should end in {result}", guess.setting());
        if GUESS_QUESTIONS
            .iter()
            .any(|question| findings.is_asking(question))
        {
            findings.test_as(Verdict::ExtraInput, check, false, || {
                format!("{}, but it goes on.", should())
            });
        } else if says_opposite || (exchange.has_failed() && !reply.says_a_result()) {
            findings.wrong(check, || format!("{}, but it says the opposite.", should()));
        } else if !self
            .endings
            .announces(&exchange.text, ending == Outcome::Victory)
        {
            findings.wrong(check, || format!("{}, but no message says so.", should()));
        } else if model.guesses > 1 {
            // To stop after one guess proves nothing, since a program with no loop does that.
            findings.right(check);
        }
        None
    }
}

/// Judges the reply to the secret's last digit: it shows the secret, hides it, and asks for a guess.
fn judge_secret(
    exchange: &Exchange,
    secret: Number,
    is_echoed: bool,
    findings: &mut Findings,
) -> Option<()> {
    let lines: Vec<&str> = exchange.text.lines().collect();
    let shown = lines.iter().rposition(|line| score::shows(line, secret));
    let after = &lines[shown.unwrap_or(0)..];
    match is_echoed {
        true => findings.right(SHOWN),
        false => findings.missing(SHOWN, || {
            format!(
                "The program should show the secret, {}.",
                number_text(secret)
            )
        }),
    }
    let is_hidden = after.contains(&CLEAR) || after.len() > SCREENFUL;
    findings.test(HIDDEN, is_hidden, || {
        "The screen should be cleared before the first guess.".to_owned()
    });
    findings.asks(TAKES_GUESS, GUESS_QUESTIONS[0]).then_some(())
}

/// The checks that a guess with these marks makes of the picas, and of the centros.
fn scoring_checks(marks: [Mark; DIGITS]) -> [Check; 2] {
    let check = |wanted, none, single: [Check; DIGITS], several| match Vec::from_iter(
        (0..DIGITS).filter(|&place| marks[place] == wanted),
    )[..]
    {
        [] => none,
        [place] => single[place],
        _ => several,
    };
    let no_pica = if marks.contains(&Mark::Centro) {
        ONLY_CENTROS
    } else {
        NO_PICA
    };
    [
        check(Mark::Pica, no_pica, SINGLE_PICA, SEVERAL_PICAS),
        check(Mark::Centro, NO_CENTRO, ONE_CENTRO, SEVERAL_CENTROS),
    ]
}
