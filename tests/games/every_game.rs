//! One suite for every registered game, in every mode.

use std::process::Command;

use parlour::games::{ALL, Game};
use pretty_assertions::assert_eq;

use crate::support::random_player::{option_sets, play};
use crate::support::{PARLOUR, assert_has, parlour, run};

fn modes() -> Vec<(&'static dyn Game, Vec<String>)> {
    let with_options = |&game: &&'static dyn Game| {
        option_sets(game)
            .into_iter()
            .map(move |options| (game, options))
    };
    let modes: Vec<_> = ALL.iter().flat_map(with_options).collect();
    assert!(modes.len() > 3);
    modes
}

#[test]
fn a_game_is_listed_and_described() {
    let list = parlour(["list"]).stdout;
    assert_eq!(list.lines().count(), ALL.len());
    for (game, line) in ALL.iter().zip(list.lines()) {
        assert_eq!(line.split(' ').next(), Some(game.name()));
        assert_has(line, game.summary());
        assert!(game.rules().lines().count() > 2);
    }
}

#[test]
fn a_game_can_be_finished() {
    for &game in ALL {
        let finishes = |seed| play(game, &[], seed, 2000, false).finished;
        assert!((0..50).any(finishes), "{}", game.name());
    }
}

#[test]
fn a_game_repeats_exactly_and_refused_answers_change_nothing() {
    for (game, options) in modes() {
        for seed in 0..3 {
            let clean = play(game, &options, seed, 16, false);
            assert_eq!(play(game, &options, seed, 16, false), clean);
            let stumbling = play(game, &options, seed, 16, true);
            assert!(stumbling.refusals > 0);
            assert_eq!(
                (stumbling.said, stumbling.answers),
                (clean.said, clean.answers)
            );
        }
    }
}

#[test]
fn the_pipe_and_the_transcript_agree_wherever_the_input_ends() {
    for (game, options) in modes() {
        for most in (0..9).chain([33]) {
            let played = play(game, &options, 1, most, false);
            let command = |name| {
                let mut command = Command::new(PARLOUR);
                command
                    .args([name, game.name(), "--seed", "0"])
                    .args(&options);
                command
            };
            let input: String = played
                .answers
                .iter()
                .flat_map(|answer| [answer, "\n"])
                .collect();
            let piped = run(&mut command("play"), input.as_bytes());
            let ending = if played.finished {
                (Some(0), 0)
            } else {
                (Some(1), 1)
            };
            assert_eq!((piped.code, piped.stderr.lines().count()), ending);

            let transcript = run(command("transcript").args(&played.answers), b"");
            assert_eq!(transcript.code, Some(0));
            let mut unmarked = transcript.stdout.replace("<STILL WAITING>\n", "");
            unmarked = unmarked.replace("<THE SCREEN CLEARS>\n", &"\n".repeat(100));
            for answer in &played.answers {
                unmarked = unmarked.replacen(&format!("<<{answer}>>\n"), "", 1);
            }
            assert_eq!(unmarked, piped.stdout);
        }
    }
}
