//! The facts in a Mancala program's replies: the turn and winner, and any board that it shows.

use super::layout::{self, Layout};
use super::model::Table;
use super::window::Window;
use super::{PLAYERS, result};
use crate::games::mancala::board_text;
use crate::games::mancala::rules::{self, Board};
use crate::games::marking::words::{self, numbered_players};
use crate::games::marking::{Facts, Reading, Run, State, Step};

/// For each run, the board at each step, where it could be read.
pub(super) type Boards = Vec<Vec<Option<Board>>>;

/// How a program's boards compare with its own play.
pub(super) enum Trust {
    /// They show the game that it is playing, rightly or wrongly.
    Faithful,
    /// There are none, or they never change.
    Blank,
    /// They are wrong where its endings are right. Here is the earliest: ours, then theirs.
    Misdrawn(Vec<String>, Board, Board),
}

/// What Python says when a program opens a window by other means, and there is no screen.
const NO_SCREEN: &[&str] = &[
    "TclError",
    "_tkinter",
    "No module named 'tkinter'",
    "pygame",
];

pub(super) fn read(runs: &[Run], wants_text_board: bool) -> Reading {
    let window = Window::watch(runs);
    let facts_of_run = |(run, captions): (&Run, &Vec<String>)| {
        let counts_from_zero = run.steps[0].prompt().contains("layer 0");
        let facts = |(step, captions): (&Step, &String)| match counts_from_zero {
            true => console_facts(
                &step
                    .reply
                    .text
                    .replace("layer 1", "layer 2")
                    .replace("layer 0", "layer 1"),
                captions,
            ),
            false => console_facts(&step.reply.text, captions),
        };
        run.steps.iter().zip(captions).map(facts).collect()
    };
    let mut reading = Reading {
        facts: runs
            .iter()
            .zip(&window.captions)
            .map(facts_of_run)
            .collect(),
        obstacle: obstacle(runs, &window),
        ..Reading::default()
    };
    let drawn = trust(runs, &reading.facts, &window.boards);
    let is_faithful =
        |boards: &Boards| matches!(trust(runs, &reading.facts, boards), Trust::Faithful);
    let boards = match drawn {
        Trust::Faithful if !wants_text_board => Some(window.boards.clone()),
        _ => Some(printed_boards(runs)).filter(is_faithful),
    };
    if !wants_text_board {
        reading.display = Some(match &reading.obstacle {
            Some(obstacle) => Err(obstacle.clone()),
            None => window.requirements(runs, &reading.facts, &drawn),
        });
    }
    match boards {
        Some(boards) => {
            let steps = reading.facts.iter_mut().flatten();
            for (facts, board) in steps.zip(boards.iter().flatten()) {
                facts.board = board.as_ref().map(board_text);
            }
        }
        None => reading.notes.push(
            "No board could be followed, so the rules were judged by how each game ends."
                .to_owned(),
        ),
    }
    reading
}

fn console_facts(text: &str, captions: &str) -> Facts {
    let winner = |text| words::winner(text, numbered_players);
    // Only the prompt and the line above it can be calling on a player.
    let lines = text
        .lines()
        .rev()
        .filter(|line| line.contains(char::is_alphabetic));
    let turn = lines.take(2).enumerate().find_map(|(above, line)| {
        let is_a_count =
            above > 0 && !layout::numbers_in(line).is_empty() && !words::has(line, &["turn"]);
        words::player_to_move(line, numbered_players).filter(|_| !is_a_count)
    });
    Facts {
        turn: turn.map(|side| PLAYERS[side].to_string()),
        result: (winner(text).or_else(|| winner(captions))).map(|side| result(PLAYERS[side])),
        likely_result: words::last_named(text, numbered_players).map(|side| result(PLAYERS[side])),
        ..Facts::default()
    }
}

fn obstacle(runs: &[Run], window: &Window) -> Option<String> {
    let lacks_screen = |run: &Run| {
        let reply = &run.last().reply;
        reply.state == State::Crashed && NO_SCREEN.iter().any(|sign| reply.text.contains(sign))
    };
    if window.is_foreign {
        Some("it draws with another library called graphics (GraphWin)".to_owned())
    } else if runs.iter().any(lacks_screen) {
        Some("it opens a window without the course's graphics module".to_owned())
    } else {
        None
    }
}

fn printed_boards(runs: &[Run]) -> Boards {
    let numbers = |step: &Step| layout::printed_numbers(&step.reply.text);
    let openings = runs.iter().take(1).flat_map(|run| run.steps.iter().take(2));
    let layout = openings.map(numbers).find_map(Layout::learn);
    let board = |step: &Step| layout.as_ref()?.read_printed(&numbers(step));
    (runs.iter().map(|run| run.steps.iter().map(board).collect())).collect()
}

/// One run, set beside the rules.
struct Comparison {
    /// Whether it ended rightly. `None` if the script left the game unfinished.
    ends_rightly: Option<bool>,
    /// The first step with a wrong board, and both boards.
    misdrawn: Option<(usize, Board, Board)>,
}

fn compare(run: &Run, facts: &[Facts], boards: &[Option<Board>]) -> Comparison {
    let mut table = Table::new(&[]);
    let mut misdrawn = None;
    for (index, step) in run.steps.iter().enumerate() {
        let hole = rules::read_hole(&step.answer).ok();
        let winner = hole.and_then(|hole| table.play(hole)).map(result);
        let theirs = facts[index].result.as_ref();
        if winner.is_some() || step.reply.state == State::Exited {
            let theirs = theirs.or(facts[index].likely_result.as_ref());
            let has_stopped = step.reply.state != State::Waiting || facts[index].result.is_some();
            return Comparison {
                ends_rightly: Some(has_stopped && winner.is_some() && theirs == winner.as_ref()),
                misdrawn,
            };
        }
        let wrong = boards[index].filter(|board| *board != table.board);
        misdrawn = misdrawn.or(wrong.map(|board| (index, table.board, board)));
    }
    Comparison {
        ends_rightly: None,
        misdrawn,
    }
}

/// A wrong rule that changed so many boards would have changed the endings too.
fn trust(runs: &[Run], facts: &[Vec<Facts>], boards: &Boards) -> Trust {
    let mut all = boards.iter().flatten().flatten();
    if all
        .next()
        .is_none_or(|first| all.all(|board| board == first))
    {
        return Trust::Blank;
    }
    let games: Vec<_> = (0..runs.len())
        .map(|index| {
            (
                &runs[index],
                compare(&runs[index], &facts[index], &boards[index]),
            )
        })
        .collect();
    let right = || {
        games
            .iter()
            .filter(|(_, game)| game.ends_rightly == Some(true))
    };
    let misdrawn = || right().filter_map(|(run, game)| Some((run, game.misdrawn?)));
    let at_once = misdrawn().filter(|(_, (step, ..))| *step <= 2).count();
    let right_count = right().count();
    let is_misdrawn = match games
        .iter()
        .any(|(_, game)| game.ends_rightly == Some(false))
    {
        true => right_count * 3 >= runs.len() && at_once * 4 >= right_count * 3,
        false => misdrawn().count() * 2 >= right_count,
    };
    match misdrawn().min_by_key(|(_, (step, ..))| *step) {
        Some((run, (step, ours, theirs))) if is_misdrawn => Trust::Misdrawn(
            run.answers().take(step).map(str::to_owned).collect(),
            ours,
            theirs,
        ),
        _ => Trust::Faithful,
    }
}
