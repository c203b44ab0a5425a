//! What the dialogue has beyond the assignment: the window, the coach and the computer.

use super::rules::{self, Board, HOLES, Player, Sowing};
use super::view::Scene;
use super::{coach, position, position_text};
use crate::console::{Console, Hint, Question, Stop, computer_move};
use crate::games::{Dice, Options};

/// The position given with `--from`, or else the usual start.
pub(super) fn start(options: &Options) -> (Board, Player) {
    let given = options.value("from").map(position::read);
    (given.and_then(Result::ok)).unwrap_or((rules::new_board(), Player::One))
}

/// Follows the game, move by move.
pub(super) struct Extras<'game> {
    options: &'game Options,
    scene: Scene,
    turns: usize,
}

impl<'game> Extras<'game> {
    pub(super) fn new(options: &'game Options, board: Board, to_move: Player) -> Self {
        let scene = Scene {
            board,
            to_move,
            last_move: None,
        };
        Extras {
            options,
            scene,
            turns: 0,
        }
    }

    pub(super) fn show(&self, console: &mut dyn Console) -> Result<(), Stop> {
        console.show(&self.scene.view(None))
    }

    pub(super) fn hole_question(&self, prompt: &str) -> Question<'_> {
        let Scene { board, to_move, .. } = &self.scene;
        Question::new(prompt)
            .on_next_line()
            .offering(1..=HOLES)
            .at_position(position_text(board, *to_move))
            .with_analysis(|| coach::analysis(board, *to_move))
            .with_hint(|| {
                let (hole, advice) = coach::hint(board, *to_move);
                Hint::new(advice).with_view(self.scene.view(Some(hole)))
            })
    }

    pub(super) fn is_computer(&self, player: Player) -> bool {
        match player {
            Player::One => self.options.has("second"),
            Player::Two => self.options.has("computer") && !self.options.has("second"),
        }
    }

    pub(super) fn computer_choice(&self, console: &mut dyn Console) -> Result<usize, Stop> {
        let strategy = match self.options.value("computer") {
            Some("best") => coach::best_hole,
            Some("medium") => coach::medium_hole,
            _ => coach::easy_hole,
        };
        computer_move(console, &coach::ALL_HOLES, || {
            let dice = Dice::new(self.options.seed(), self.turns);
            strategy(&self.scene.board, self.scene.to_move, dice)
        })
    }

    /// Keeps a move for `:why`, and for the window's arrows.
    pub(super) fn record(&mut self, console: &mut dyn Console, hole: usize, sowing: Sowing) {
        console.explain(&coach::why(self.scene.to_move, hole, &sowing));
        self.scene.board = sowing.board;
        self.scene.to_move = rules::opponent(self.scene.to_move);
        self.scene.last_move = Some((hole, sowing));
        self.turns += 1;
    }
}
