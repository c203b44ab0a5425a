//! A console that plays any game, knowing only the answers that each question offers.

use parlour::console::{Console, Question, Stop};
use parlour::games::{Dice, Game, Options};

/// Every way to start a game: as it comes, and with each option alone.
pub(crate) fn option_sets(game: &dyn Game) -> Vec<Vec<String>> {
    let mut sets = vec![vec![]];
    for setting in game.settings().iter().map(ToString::to_string) {
        match setting.split_once(' ') {
            None => sets.push(vec![setting]),
            Some((name, "POSITION")) => {
                let position = match game.name() {
                    "mancala" => "4 0 2 1 3 / 0 5 1 2 2 / 0 0 / 2",
                    _ => "2 5 / 1 7 / 3 4 / O",
                };
                sets.push(vec![name.to_owned(), position.to_owned()]);
            }
            Some((name, values)) => {
                sets.extend(
                    values
                        .split('|')
                        .map(|value| vec![name.to_owned(), value.to_owned()]),
                );
            }
        }
    }
    sets
}

#[derive(Debug, PartialEq)]
pub(crate) struct Playthrough {
    pub answers: Vec<String>,
    pub said: Vec<String>,
    pub refusals: usize,
    pub finished: bool,
}

/// Plays at most `most` answers. With `stumble`, each follows an answer that no game accepts.
pub(crate) fn play(
    game: &dyn Game,
    options: &[String],
    seed: u64,
    most: usize,
    stumble: bool,
) -> Playthrough {
    let mut player = RandomPlayer {
        dice: Dice::new(seed, 0),
        most,
        stumble,
        has_stumbled: false,
        log: Playthrough {
            answers: vec![],
            said: vec![],
            refusals: 0,
            finished: false,
        },
    };
    let ending = game.play(&Options::parse(game, options).unwrap(), &mut player);
    assert!(
        matches!(ending, Ok(()) | Err(Stop::EndOfInput)),
        "{ending:?}"
    );
    Playthrough {
        finished: ending.is_ok(),
        ..player.log
    }
}

struct RandomPlayer {
    dice: Dice,
    most: usize,
    stumble: bool,
    has_stumbled: bool,
    log: Playthrough,
}

impl Console for RandomPlayer {
    fn say(&mut self, text: &str) -> Result<(), Stop> {
        if !self.has_stumbled {
            self.log.said.push(text.to_owned());
        }
        Ok(())
    }

    fn ask(&mut self, question: &Question) -> Result<String, Stop> {
        if self.log.answers.len() == self.most {
            return Err(Stop::EndOfInput);
        }
        // Few choices keep boards small, so that games end.
        let offered = &question.answers()[..question.answers().len().min(5)];
        self.has_stumbled = self.stumble && !self.has_stumbled && !offered.is_empty();
        if self.has_stumbled {
            return Ok("\u{FFFD}".to_owned());
        }
        let answer = offered
            .get(self.dice.below(offered.len()))
            .cloned()
            .unwrap_or_default();
        self.log.answers.push(answer.clone());
        Ok(answer.to_lowercase())
    }

    fn refuse(&mut self, reason: &str) -> Result<(), Stop> {
        assert!(self.has_stumbled, "an offered answer was refused: {reason}");
        self.log.refusals += 1;
        Ok(())
    }
}
