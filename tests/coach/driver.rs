//! A console that lets a test play a game, and keeps what the game says.

#![allow(dead_code, reason = "the benchmark uses only some of this")]

use parlour::console::{Console, Question, Stop, View};
use parlour::games::{Game, Options};

#[derive(Debug, Default)]
pub(crate) struct Log {
    pub said: Vec<String>,
    pub explained: Vec<String>,
    pub answers: Vec<String>,
    /// The computer's moves.
    pub choices: Vec<String>,
    /// The last board shown beside the dialogue.
    pub view: Option<View>,
    pub finished: bool,
}

impl Log {
    pub(crate) fn last_words(&self) -> &str {
        self.said.last().unwrap()
    }
}

/// Plays until the game ends or `answer` returns `None`.
pub(crate) fn play(
    game: &dyn Game,
    options: &str,
    answer: impl FnMut(&Question, &Log) -> Option<String>,
) -> Log {
    play_choosing(game, options, answer, |_, think| think())
}

/// The same, with a say in the computer's moves: `choose` may skip its thinking.
pub(crate) fn play_choosing(
    game: &dyn Game,
    options: &str,
    answer: impl FnMut(&Question, &Log) -> Option<String>,
    choose: impl FnMut(&Log, &dyn Fn() -> usize) -> usize,
) -> Log {
    let words: Vec<&str> = options.split(' ').filter(|word| !word.is_empty()).collect();
    let mut driver = Driver {
        log: Log::default(),
        answer,
        choose,
    };
    match game.play(&Options::parse(game, &words).unwrap(), &mut driver) {
        Ok(()) => driver.log.finished = true,
        Err(stop) => assert!(matches!(stop, Stop::EndOfInput), "{stop}"),
    }
    driver.log
}

/// Gives these answers, and hands the next question to `on_waiting`. A `_` is an empty answer.
pub(crate) fn script(
    answers: &str,
    mut on_waiting: impl FnMut(&Question),
) -> impl FnMut(&Question, &Log) -> Option<String> {
    let mut answers = answers.split_whitespace();
    move |question, _| {
        let answer = answers.next().map(|answer| answer.replace('_', ""));
        if answer.is_none() {
            on_waiting(question);
        }
        answer
    }
}

/// What `read` makes of the question that these answers lead to.
pub(crate) fn at_question<T>(
    game: &dyn Game,
    options: &str,
    answers: &str,
    read: impl Fn(&Question) -> Option<T>,
) -> Option<T> {
    let mut found = None;
    play(
        game,
        options,
        script(answers, |question| found = read(question)),
    );
    found
}

pub(crate) fn hint_after(game: &dyn Game, options: &str, answers: &str) -> String {
    let hint = at_question(game, options, answers, |question| question.hint());
    hint.unwrap().text().to_owned()
}

/// The outcome of each move, as `solve` lists them.
pub(crate) fn outcomes_after(game: &dyn Game, answers: &str) -> Vec<String> {
    outcomes_from(game, "", answers)
}

pub(crate) fn outcomes_from(game: &dyn Game, options: &str, answers: &str) -> Vec<String> {
    let analysis = at_question(game, options, answers, |question| question.analysis()).unwrap();
    let moves =
        (analysis.lines()).filter(|line| line.starts_with("  hole") || line.starts_with("  row"));
    moves
        .map(|line| line.rsplit("  ").next().unwrap().trim().to_owned())
        .collect()
}

struct Driver<Answer, Choose> {
    log: Log,
    answer: Answer,
    choose: Choose,
}

impl<Answer, Choose> Console for Driver<Answer, Choose>
where
    Answer: FnMut(&Question, &Log) -> Option<String>,
    Choose: FnMut(&Log, &dyn Fn() -> usize) -> usize,
{
    fn say(&mut self, text: &str) -> Result<(), Stop> {
        self.log.said.push(text.to_owned());
        Ok(())
    }

    fn ask(&mut self, question: &Question) -> Result<String, Stop> {
        let answer = (self.answer)(question, &self.log).ok_or(Stop::EndOfInput)?;
        self.log.answers.push(answer.clone());
        Ok(answer.to_lowercase())
    }

    fn show(&mut self, view: &View) -> Result<(), Stop> {
        self.log.view = Some(view.clone());
        Ok(())
    }

    fn refuse(&mut self, reason: &str) -> Result<(), Stop> {
        panic!("the last of {:?} was refused: {reason}", self.log.answers);
    }

    fn explain(&mut self, reasons: &str) {
        self.log.explained.push(reasons.to_owned());
    }

    fn choose(&mut self, moves: &[String], think: &dyn Fn() -> usize) -> Result<usize, Stop> {
        let index = (self.choose)(&self.log, think);
        self.log.choices.push(moves[index].clone());
        Ok(index)
    }
}
