//! Following a Pica Centro program's games, and judging each guess.

use super::endings::{Endings, SENTENCE_ENDS};
use super::model::FaultyGame;
use super::score::{self, Count};
use super::steps::*;
use crate::course::marking::{CLEAR, Check, Exchange, Fault, Findings, Reading, Run, words};
use crate::games::Options;
use crate::games::pica_centro::rules::{self, DIGITS, MAX_GUESSES, Mark, Number, Scoring};
use crate::games::pica_centro::{number_text, original_table_text, scoring};
use crate::grade::report::marksheet::Verdict;

const QUESTIONS: [&str; 2 * DIGITS] = [
    "the secret's first digit",
    "the secret's second digit",
    "the secret's third digit",
    "a guess's first digit",
    "a guess's second digit",
    "a guess's third digit",
];

/// This many lines push the secret off the screen.
const SCREENFUL: usize = 20;

/// Whole sentences that can only mean defeat, and victory.
const RESULTS: [[&str; 3]; 2] = [
    ["defeat", "you lose", "you lost"],
    ["victory", "you win", "you won"],
];

pub(super) struct Games<'run> {
    runs: &'run [Run],
    scoring: Scoring,
    /// Whether a guess that repeats a digit is judged. The earlier handout left that open, so it is
    /// only if the instructor names a scoring, or the program was written from the original.
    allows_repeats: bool,
    /// For each run, its digits in threes: the secret, and then each guess.
    numbers: Vec<Vec<Number>>,
    /// For each run, what the reply to each guess says.
    replies: Vec<Vec<Reply>>,
    endings: Endings,
    /// Whether it has shown picas and centros rightly where they differ, so that we read it rightly.
    is_layout_proven: bool,
}

struct Reply {
    /// The picas and the centros.
    counts: [Count; 2],
    /// Whether it plainly says defeat, and victory.
    results: [bool; 2],
    /// Whether this reply has a score and the two before it have none.
    is_on_time: bool,
}

impl<'run> Games<'run> {
    pub(super) fn read(options: &Options, runs: &'run [Run]) -> Self {
        let numbers_of = |run: &Run| {
            let digits = run
                .answers()
                .map_while(|answer| rules::read_digit(answer).ok());
            Vec::from_iter(digits).as_chunks().0.to_vec()
        };
        let numbers: Vec<Vec<Number>> = runs.iter().map(numbers_of).collect();
        let (mut replies, mut proofs) = (Vec::new(), [false; 2]);
        for (run, numbers) in runs.iter().zip(&numbers) {
            let guesses = run.exchanges[1..].chunks(DIGITS).zip(numbers).skip(1);
            let own =
                Vec::from_iter(guesses.map(|(exchanges, &guess)| Reply::read(exchanges, guess)));
            let mut game = FaultyGame::new(scoring(options), &[]);
            for (reply, &guess) in own.iter().zip(numbers.iter().skip(1)) {
                let right = game.score(numbers[0], guess);
                let is_right = (0..2).all(|kind| reply.counts[kind].values == [right[kind]]);
                proofs[usize::from(right[1] > right[0])] |= is_right && right[0] != right[1];
            }
            replies.push(own);
        }
        Games {
            runs,
            scoring: scoring(options),
            allows_repeats: options.has("scoring") || has_original_table(runs),
            endings: Endings::learn(runs, &numbers),
            numbers,
            replies,
            is_layout_proven: proofs == [true; 2],
        }
    }

    /// Follows one game until it ends, or goes so wrong that we cannot.
    fn follow(&self, game: usize, faults: &[Fault], findings: &mut Findings) -> Option<()> {
        let (numbers, replies) = (&self.numbers[game], &self.replies[game]);
        let mut model = FaultyGame::new(self.scoring, faults);
        for at in 0..self.runs[game].exchanges.len() {
            let exchange = findings.go_to(game, at);
            if at > 0 && rules::read_digit(&exchange.answer).is_err() {
                findings.open_point();
                return None;
            }
            let (taken, first) = if at <= DIGITS {
                (TAKEN, 0)
            } else {
                (TAKES_GUESS, DIGITS)
            };
            if at == 0 || at % DIGITS != 0 {
                findings
                    .asks(taken, QUESTIONS[first + at % DIGITS])
                    .then_some(())?;
                continue;
            }
            let (secret, number @ [a, b, c]) = (numbers[0], numbers[at / DIGITS - 1]);
            if a == 0 || ((a == b || a == c || b == c) && (at == DIGITS || !self.allows_repeats)) {
                findings.open_point();
                return None;
            }
            if findings.asks_instead(QUESTIONS[DIGITS]) == Some(QUESTIONS[first + DIGITS - 1]) {
                findings.asks(taken, QUESTIONS[DIGITS]);
                return None;
            }
            let reply = replies.get((at / DIGITS).saturating_sub(2));
            let is_echoed = at == DIGITS && score::shows(&exchange.text, secret);
            for digit in 0..DIGITS {
                let had_effect = is_echoed || reply.is_some_and(|reply| reply.is_on_time);
                findings.answered(at - DIGITS + digit, QUESTIONS[first + digit], had_effect);
            }
            match at {
                DIGITS => judge_secret(exchange, secret, is_echoed, findings)?,
                _ => {
                    self.judge_guess((exchange, reply?), [secret, number], &mut model, findings)?
                }
            }
        }
        Some(())
    }

    fn judge_guess(
        &self,
        (exchange, reply): (&Exchange, &Reply),
        [secret, guess]: [Number; 2],
        model: &mut FaultyGame,
        findings: &mut Findings,
    ) -> Option<()> {
        let right = model.score(secret, guess);
        let checks = situations(rules::marks(secret, guess, self.scoring));
        let has_score = reply.counts.iter().any(Count::is_read);
        let setting = || {
            format!(
                "With the secret {} and the guess {}",
                number_text(secret),
                number_text(guess)
            )
        };
        if exchange.has_failed() && !has_score && reply.results == [false; 2] {
            findings.wrong(checks[1], String::new);
            return None;
        }
        for (kind, name) in ["picas", "centros"].into_iter().enumerate() {
            let (count, check, right) = (&reply.counts[kind], checks[kind], right[kind]);
            let text = |shown: &str| {
                format!(
                    "{}, the {name} should be {right}, but it shows {shown}.",
                    setting()
                )
            };
            match count.values[..] {
                _ if count.values.contains(&right) => findings.right(check),
                [shown] if count.is_sure || self.is_layout_proven => {
                    findings.wrong(check, || text(&shown.to_string()))
                }
                [_, ..] => findings.doubt(check, || words::unreadable(&count.line)),
                // A program may leave out a count of 0, and the score of a winning guess.
                [] if guess == secret || (right == 0 && has_score) => {}
                [] if count.is_sure || (has_score && self.never_names(kind)) => {
                    findings.wrong(check, || text("none"))
                }
                [] if !count.line.is_empty() => {
                    findings.unread(check, || words::unreadable(&count.line))
                }
                [] => findings.missing(check, || text("none")),
            }
        }

        let ending = model.ending(secret, guess);
        let is_over = !QUESTIONS[DIGITS..]
            .iter()
            .any(|question| findings.is_asking(question));
        let has_stopped = !exchange.is_waiting();
        // The ending is judged by the program's own centros too, so a miscount is charged once.
        let shows_three = |kind: usize| reply.counts[kind].values == [DIGITS];
        let is_miscounted = match reply.counts[1].values[..] {
            [centros] if centros > DIGITS => true,
            [_] if guess == secret => !shows_three(0) && !shows_three(1),
            [centros] => centros == DIGITS,
            _ => false,
        };
        let is_denied = ending.is_some_and(|is_victory| reply.results[usize::from(!is_victory)]);
        if is_miscounted && (has_stopped != ending.is_some() || is_denied) {
            return (!has_stopped).then_some(());
        }
        let Some(is_victory) = ending else {
            return findings.asks(GOES_ON, QUESTIONS[DIGITS]).then_some(());
        };
        let (check, result) = match model.guesses {
            _ if guess != secret => (DEFEAT, "defeat"),
            MAX_GUESSES => (LAST_VICTORY, "victory"),
            _ => (VICTORY, "victory"),
        };

        let should = || format!("{}, the game should end in {result}", setting());
        if !is_over {
            findings.test_as(Verdict::ExtraInput, check, false, || {
                format!("{}, but it goes on.", should())
            });
        } else if is_denied || (exchange.has_failed() && reply.results == [false; 2]) {
            findings.wrong(check, || format!("{}, but it says the opposite.", should()));
        } else if !self.endings.announces(&exchange.text, is_victory) {
            findings.wrong(check, || format!("{}, but no message says so.", should()));
        } else if model.guesses > 1 {
            // To stop after one guess is what a program with no loop does.
            findings.right(check);
        }
        None
    }

    fn never_names(&self, kind: usize) -> bool {
        self.replies
            .iter()
            .flatten()
            .all(|reply| reply.counts[kind].line.is_empty())
    }
}

impl Reading for Games<'_> {
    fn judge(&self, faults: &[Fault], findings: &mut Findings) {
        for game in 0..self.runs.len() {
            self.follow(game, faults, findings);
        }
    }
}

impl Reply {
    /// From the replies to a guess's three digits.
    fn read(exchanges: &[Exchange], guess: Number) -> Self {
        let text = &exchanges[DIGITS - 1].text;
        let has_score = |counts: &[Count; 2]| counts.iter().any(Count::is_read);
        let counts = score::read(text, guess);
        let mut earlier = exchanges[..DIGITS - 1].iter();
        let sentences = Vec::from_iter(text.split(SENTENCE_ENDS).map(words::gist));
        let says = |result: &str| sentences.iter().any(|said| words::is_roughly(said, result));
        Reply {
            is_on_time: has_score(&counts)
                && !earlier.any(|early| has_score(&score::read(&early.text, guess))),
            results: RESULTS.map(|results| results.into_iter().any(says)),
            counts,
        }
    }
}

/// Whether the program prints the original's table heading, down to its spaces.
fn has_original_table(runs: &[Run]) -> bool {
    let table = original_table_text([0; DIGITS], 0, 0);
    let heading = table.lines().nth(1).expect("the table has a heading");
    let mut exchanges = runs.iter().flat_map(|run| &run.exchanges);
    exchanges.any(|exchange| exchange.text.contains(heading))
}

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
    findings.asks(TAKES_GUESS, QUESTIONS[DIGITS]).then_some(())
}

/// The checks that a guess with these marks makes of the picas, and of the centros.
fn situations(marks: [Mark; DIGITS]) -> [Check; 2] {
    let places = |wanted| (0..DIGITS).filter(move |&place| marks[place] == wanted);
    let check = |wanted, none, single: [Check; DIGITS], several| match places(wanted).count() {
        0 => none,
        1 => single[places(wanted).sum::<usize>()],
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
