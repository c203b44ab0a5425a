//! What the dialogue has beyond the assignment: the window, the coach and the computer.

use super::rules::{self, Board, HOLES, Place, Player, Sowing};
use super::view::Scene;
use super::{coach, position, position_text};
use crate::console::{Console, Hint, Question, Stop, computer_move};
use crate::games::{Dice, Options};

/// The position given with `--from`, or else the usual start.
pub(super) fn starting_position(options: &Options) -> (Board, Player) {
    let given = options.value("from").map(position::read);
    (given.and_then(Result::ok)).unwrap_or((rules::new_board(), Player::One))
}

/// Follows the game move by move, so that it can draw the window, give hints and play for the
/// computer.
pub(super) struct Companion<'game> {
    options: &'game Options,
    scene: Scene,
    turns: usize,
}

impl<'game> Companion<'game> {
    pub(super) fn new(options: &'game Options, board: Board, to_move: Player) -> Self {
        let scene = Scene {
            board,
            to_move,
            last_move: None,
        };
        Companion {
            options,
            scene,
            turns: 0,
        }
    }

    /// Draws the board in the window, if the console has one.
    pub(super) fn show(&self, console: &mut dyn Console) -> Result<(), Stop> {
        console.show(&self.scene.view(None))
    }

    /// The prompt, with what the REPL needs for completion, `:hint` and `parlour solve`.
    pub(super) fn hole_question(&self, prompt: &str) -> Question<'_> {
        let Scene { board, to_move, .. } = &self.scene;
        Question::new(prompt)
            .on_next_line()
            .offering(1..=HOLES)
            .with_shorthand(|line| Some(vec![line.strip_prefix("hole")?.trim().to_owned()]))
            .with_warning(|answer| self.pass_warning(answer))
            .at_position(position_text(board, *to_move))
            .with_analysis(|| coach::analysis(board, *to_move))
            .with_hint(|| {
                let (hole, advice) = coach::hint(board, *to_move);
                Hint::new(advice).with_view(self.scene.view(Some(hole)))
            })
    }

    /// An empty hole is a legal move, but a newcomer who picks one rarely means to pass.
    fn pass_warning(&self, answer: &str) -> Option<Hint> {
        let hole = rules::read_hole(answer).ok()?;
        let chips = rules::chips(&self.scene.board, Place::Hole(self.scene.to_move, hole));
        let text = format!("hole {hole} is empty, so choosing it passes the turn");
        (chips == 0).then(|| Hint::new(text).with_view(self.scene.view_before_pass(hole)))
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

    /// Keeps a move for `:why` and `:review`, and for the window's arrows.
    pub(super) fn record(&mut self, console: &mut dyn Console, hole: usize, sowing: Sowing) {
        console.explain(&coach::why(self.scene.to_move, hole, &sowing));
        console.offer_review(&|| coach::review(&self.scene.board, self.scene.to_move, hole));
        self.scene.board = sowing.board;
        self.scene.to_move = rules::opponent(self.scene.to_move);
        self.scene.last_move = Some((hole, sowing));
        self.turns += 1;
    }
}
