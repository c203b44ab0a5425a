//! `parlour review`, against what `parlour solve` says of the same positions.

use std::collections::{BTreeSet, HashMap};

use parlour::games::pica_centro::PicaCentro;
use parlour::games::pica_centro::rules::{self, Scoring};
use parlour::games::{Dice, Game, mancala::Mancala, pebble::Pebble};
use pretty_assertions::assert_eq;

use crate::driver::{Log, play, script};
use crate::support::{Run, assert_has, assert_refused, parlour, project};

fn words(options: &str) -> impl Iterator<Item = &str> {
    options.split(' ').filter(|word| !word.is_empty())
}

/// Runs `transcript` or `solve` on a game with these answers.
fn command(name: &str, game: &dyn Game, options: &str, answers: &[String]) -> String {
    let command = [name, game.name()].into_iter().chain(words(options));
    let run = parlour(command.chain(answers.iter().map(String::as_str)));
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
    run.stdout
}

/// Saves a game, and runs `parlour review` on the save.
fn review(game: &dyn Game, options: &str, log: &Log) -> Run {
    let (name, choices) = (game.name(), log.choices.join(" "));
    let args = shlex::try_join(words(options)).unwrap().replace('\t', " ");
    let settings = format!("<!-- parlour: game={name} args={args:?} choices={choices:?} -->");
    let dialogue = command("transcript", game, options, &log.answers);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.md");
    std::fs::write(&file, format!("{settings}\n\n```console\n{dialogue}```\n")).unwrap();
    parlour(["review".as_ref(), file.as_os_str()])
}

fn review_of(game: &dyn Game, options: &str, answers: &str) -> Run {
    review(game, options, &play(game, options, script(answers, |_| {})))
}

/// One line of a review.
struct Line<'a> {
    is_mistake: bool,
    played: &'a str,
    comment: &'a str,
}

fn lines(review: &str) -> Vec<Line<'_>> {
    let moves = review.lines().take_while(|line| !line.is_empty());
    let lines = moves.map(|line| {
        let (played, comment) = line[5..].split_once("  ").unwrap();
        Line {
            is_mistake: &line[3..4] == "?",
            played,
            comment: comment.trim(),
        }
    });
    lines.collect()
}

/// From `solve`'s table, how good each move is: 1 for a win, 0 for a draw or -1 for a loss, and
/// then higher for a quicker win or a slower loss.
fn merits(solved: &str) -> HashMap<&str, (i32, i32)> {
    let is_move = |line: &&str| line.starts_with("  hole") || line.starts_with("  row");
    let rows = solved.lines().filter(is_move).map(|line| {
        let (name, outcome) = line.trim().split_once("  ").unwrap();
        let merit = match outcome.split_whitespace().collect::<Vec<_>>()[..] {
            ["wins", "at", "once"] => (1, -1),
            ["wins", "in", length, "moves"] => (1, -length.parse::<i32>().unwrap()),
            ["draws"] => (0, 0),
            ["loses", "in", length, "moves"] => (-1, length.parse().unwrap()),
            _ => panic!("{line}"),
        };
        (name, merit)
    });
    rows.collect()
}

/// Plays at random, checks every line of the review against `solve`, and returns the pairs of
/// best and played outcomes that came up.
fn check_board_game(game: &dyn Game, options: &str, seed: u64, most_moves: usize) -> Vec<[i32; 2]> {
    let options = format!("{options} --seed {seed}");
    let mut dice = Dice::new(seed, 1000);
    // How many answers came before each of the player's moves.
    let mut starts = Vec::new();
    let mut follows_row = false;
    let log = play(game, &options, |question, log| {
        if question.text().starts_with("AI") {
            return Some(options.contains("--computer").to_string());
        }
        if !std::mem::replace(&mut follows_row, question.text() == "Row: ") {
            if starts.len() == most_moves {
                return None;
            }
            starts.push(log.answers.len());
        }
        let offered = question.answers();
        Some(offered[dice.below(offered.len())].clone())
    });
    let review = review(game, &options, &log).stdout;
    let lines = lines(&review);
    assert_eq!(lines.len(), starts.len(), "{review}");

    let mut changes = Vec::new();
    for (line, &start) in lines.iter().zip(&starts) {
        let solved = command("solve", game, &options, &log.answers[..start]);
        let context = format!("{}: {}\n{solved}", line.played, line.comment);
        let (mover, name) = line.played.split_once(", ").unwrap();
        assert_has(&solved, &format!("{mover} to move."));
        let name = name.trim_end_matches(" (a pass)");
        let typed = name.replace("left", "L").replace("right", "R");
        let answer = &log.answers[start];
        assert!(typed.split(' ').any(|word| word == answer), "{context}");

        let merits = merits(&solved);
        let (played, best) = (merits[name], *merits.values().max().unwrap());
        let expected = match (best.0, played.0) {
            _ if played == (1, -1) => "won the game",
            (1, 1) => "kept the win",
            (1, 0) => "turned a win into a draw",
            (1, -1) => "turned a win into a loss",
            (0, 0) => "kept the draw",
            (0, -1) => "turned a draw into a loss",
            _ => "already lost",
        };
        assert!(line.comment.starts_with(expected), "{context}");
        assert_eq!(line.is_mistake, played.0 < best.0, "{context}");
        // Another move is named just when one was better, and then it is one of the best.
        let named = merits
            .iter()
            .find(|(other, _)| line.comment.contains(*other));
        let better = (played < best).then_some(&best);
        assert_eq!(named.map(|(_, merit)| merit), better, "{context}");
        changes.push([best.0, played.0]);
    }

    let last_losing = changes
        .iter()
        .rposition(|&[best, played]| played == -1 && best > -1);
    let ending = match last_losing.or(changes.iter().rposition(|change| *change == [1, 0])) {
        Some(index) => format!("The turning point was move {}.", index + 1),
        None => "The coach found no mistake.".to_owned(),
    };
    assert_eq!(review.lines().last().unwrap(), ending);
    changes
}

const EVERY_CHANGE: [[i32; 2]; 6] = [[-1, -1], [0, -1], [0, 0], [1, -1], [1, 0], [1, 1]];

#[test]
fn mancala_verdicts_agree_with_solve() {
    let mut seen = BTreeSet::new();
    for (seed, options) in (0..8).zip(["", "--computer easy", "--second", ""].iter().cycle()) {
        seen.extend(check_board_game(&Mancala, options, seed, 12));
    }
    assert_eq!(seen, EVERY_CHANGE.into());
}

#[test]
fn pebble_verdicts_agree_with_solve() {
    let mut seen = BTreeSet::new();
    // Options are split at spaces, so these positions have tabs.
    let starts = [
        "--from 3\t4",
        "--from 4\t3/5\t2",
        "--from 5\t2/5\t3/6\t3 --computer easy",
    ];
    for (seed, options) in (0..9).zip(starts.iter().cycle()) {
        seen.extend(check_board_game(&Pebble, options, seed, 16));
    }
    assert_eq!(seen, EVERY_CHANGE.into());
}

#[test]
fn pica_centro_verdicts_agree_with_solve() {
    let mut mistakes = BTreeSet::new();
    for seed in 0..3 {
        let options = format!("--computer selector --seed {seed}");
        let mut dice = Dice::new(seed, 1000);
        let log = play(&PicaCentro, &options, |_, log| {
            (log.answers.len() < 12).then(|| dice.below(10).to_string())
        });
        let review = review(&PicaCentro, &options, &log).stdout;
        let lines = lines(&review);
        assert_eq!(lines.len(), 4, "{review}");
        // Solving the opening is slow and always the same, so only one game does it.
        let first = usize::from(seed > 0);
        let solve =
            |guesses: usize| command("solve", &PicaCentro, &options, &log.answers[..3 * guesses]);
        let solved: Vec<String> = (first..=4).map(solve).collect();

        for (line, pair) in lines[first..].iter().zip(solved.windows(2)) {
            let [before, after] = [0, 1].map(|index| secrets_listed(&pair[index]));
            let guess = number(line.played);
            let mut groups = HashMap::new();
            for &secret in before.iter().filter(|&&secret| secret != guess) {
                let picas = rules::count_picas(secret, guess, Scoring::PerDigit);
                *groups
                    .entry((picas, rules::count_centros(secret, guess)))
                    .or_insert(0) += 1;
            }
            let risked: usize = groups.into_values().max().unwrap();
            let mut table = pair[0].lines().skip_while(|row| !row.starts_with("guess"));
            let top: Vec<&str> = table.nth(1).unwrap().split_whitespace().collect();
            let (best, best_risked) = (top[..3].join(" "), top[4].parse::<usize>().unwrap());

            if before.len() == 1 {
                assert_eq!(
                    line.comment,
                    format!("was already ruled out; {best} still fitted")
                );
            } else {
                assert_has(line.comment, &format!("left {} secret", after.len()));
                let comparison = match risked > best_risked {
                    true => format!("the best, {best}, leaves at most {best_risked}"),
                    false => "a good guess".to_owned(),
                };
                assert_has(line.comment, &format!("(at worst {risked}); {comparison}"));
            }
            assert_eq!(line.is_mistake, 2 * (risked + 1) >= 3 * (best_risked + 1));
            mistakes.insert(line.is_mistake);
        }
    }
    assert_eq!(mistakes, [false, true].into());
}

fn number(text: &str) -> [u8; 3] {
    let digits = text
        .bytes()
        .filter(u8::is_ascii_digit)
        .map(|digit| digit - b'0');
    digits.collect::<Vec<_>>().try_into().unwrap()
}

fn secrets_listed(solved: &str) -> Vec<[u8; 3]> {
    match solved.split("\n\n").next().unwrap().split_once(':') {
        Some((_, list)) => list.split_whitespace().map(number).collect(),
        None => (0..1000)
            .map(|code| number(&format!("{code:03}")))
            .collect(),
    }
}

#[test]
fn a_review_in_mid_game_gives_away_nothing_about_the_secret() {
    let review = |secret| review_of(&PicaCentro, "", &format!("{secret} _ 0 1 2 1 1 1")).stdout;
    // With none of 0, 1 and 2 there are 7 x 7 x 7 secrets, and 1 1 1 tells nothing more.
    assert_has(
        &review("4 5 6"),
        "  2? 1 1 1  left 343 secrets (at worst 343); the best, ",
    );
    assert_eq!(review("4 5 6"), review("9 9 3"));
}

#[test]
fn the_last_guess_is_judged_by_whether_it_could_win() {
    // Two centros for 1 2 0 leave 9 other digits for each place: 27 secrets.
    let ending = |last| {
        let answers = format!("1 2 3 _ {}{last}", "1 2 0 ".repeat(9));
        let review = review_of(&PicaCentro, "", &answers).stdout;
        review.lines().nth(9).unwrap().to_owned()
    };
    assert_eq!(
        ending("1 2 3"),
        " 10  1 2 3  found the secret, one of 27 that fitted"
    );
    assert_eq!(
        ending("1 2 4"),
        " 10  1 2 4  missed, but was one of 27 that fitted"
    );
    assert_has(&ending("3 4 5"), " 10? 3 4 5  was already ruled out; ");
}

#[test]
fn what_cannot_be_reviewed_is_refused_with_the_reason() {
    assert_refused(&review_of(&Mancala, "--second", ""), "no move of yours");
    let computers = project("tests/saves/format-1-pica-centro-guesser.md");
    assert_refused(
        &parlour(["review".as_ref(), computers.as_os_str()]),
        "no move of yours",
    );
    assert_refused(&parlour(["review", "no-such-save.md"]), "no-such-save.md");
}
