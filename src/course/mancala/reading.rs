//! The facts in a Mancala program's replies: the turn and winner, and any board that it shows.

use super::layout::{self, Layout};
use super::terms::{PLAYERS, result};
use super::trust::{Boards, Trust, trust};
use super::window::Window;
use crate::course::marking::words::{self, numbered_players};
use crate::course::marking::{Exchange, Facts, Reading, Run};
use crate::games::mancala::board_text;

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
        let facts = |(step, captions): (&Exchange, &String)| match counts_from_zero {
            true => console_facts(
                &step
                    .text
                    .replace("layer 1", "layer 2")
                    .replace("layer 0", "layer 1"),
                captions,
            ),
            false => console_facts(&step.text, captions),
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
        let reply = run.last();
        reply.has_failed() && NO_SCREEN.iter().any(|sign| reply.text.contains(sign))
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
    let numbers = |step: &Exchange| layout::printed_numbers(&step.text);
    let openings = runs.iter().take(1).flat_map(|run| run.steps.iter().take(2));
    let layout = openings.map(numbers).find_map(Layout::learn);
    let board = |step: &Exchange| layout.as_ref()?.read_printed(&numbers(step));
    (runs.iter().map(|run| run.steps.iter().map(board).collect())).collect()
}
