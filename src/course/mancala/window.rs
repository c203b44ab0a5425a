//! What a person would see in a program's window while it waits, and the drawing step's checks.

use super::canvas::{Canvas, DrawnText};
use super::layout::{self, CountLayout, drawn_numbers};
use super::picture::picture;
use super::replies::{Boards, MancalaReply};
use super::steps::{COUNTS, DRAWING_CHECKS, LABELS, REDRAWN, SHAPES, SIZE};
use crate::course::marking::{Findings, Run};
use crate::games::mancala::rules::{Board, HOLES};

const PLACES: usize = 2 * HOLES + 2;

/// What one program's window showed, in all its runs.
#[derive(Default)]
pub(super) struct Window {
    /// At each exchange, the board that it last showed, even if it wiped that before it waited.
    pub boards: Boards,
    /// For each run and exchange, whether the board was wiped, so that nobody could read it.
    wiped: Vec<Vec<bool>>,
    /// For each run and exchange, the text in the window that is more than a count or a label.
    pub captions: Vec<Vec<String>>,
    /// Whether the program draws with another library that is also called `graphics`.
    pub uses_other_library: bool,
    /// Whether it never changes, although games are played to their end.
    pub is_stuck: bool,
    misdrawn: Option<Misdrawn>,
    /// Whether the program asks for a move only once the window has been closed.
    blocks: bool,
    /// The width and height of the canvas, if a window was opened.
    size: Option<[f64; 2]>,
    /// The fullest of the first frames.
    frame: Vec<DrawnText>,
    /// Whether there is a shape for each hole and store before the first move.
    has_shapes: bool,
    layout: Option<CountLayout>,
}

/// A place where the window does not show the board that the program plays by.
#[derive(Clone, Copy)]
struct Misdrawn {
    game: usize,
    at: usize,
    played: Board,
    drawn: Board,
}

impl Window {
    /// Replays what each run drew.
    pub(super) fn watch(runs: &[Run]) -> Self {
        let mut window = Window::default();
        for run in runs {
            let mut canvas = Canvas::default();
            let (mut boards, mut wiped, mut captions) = (Vec::new(), Vec::new(), Vec::new());
            for (at, exchange) in run.exchanges.iter().enumerate() {
                let frames = canvas.draw(&exchange.drawing);
                // The last frame that had the counts, if they are no longer there.
                let gone = (!has_counts(&canvas.texts))
                    .then(|| frames.iter().rfind(|frame| has_counts(frame)))
                    .flatten();
                wiped.push(gone.is_some());
                let numbers = drawn_numbers(gone.unwrap_or(&canvas.texts));
                if at < 2 && window.layout.is_none() && canvas.texts.len() >= window.frame.len() {
                    window.frame.clone_from(&canvas.texts);
                    window.layout = CountLayout::learn(numbers.clone());
                }
                window.has_shapes |= at == 0 && canvas.has_shapes(PLACES);
                window.blocks |= canvas.is_closed && at < 2 && exchange.is_waiting();
                let read = |layout: &CountLayout| layout.read_drawn(&numbers);
                boards.push(window.layout.as_ref().and_then(read));
                let texts = canvas.texts.iter().map(|text| text.content.as_str());
                let sentences = texts.filter(|text| text.len() > "Player 1".len());
                captions.push(Vec::from_iter(sentences).join("\n"));
            }
            window.boards.push(boards);
            window.wiped.push(wiped);
            window.captions.push(captions);
            window.uses_other_library |= canvas.uses_other_library;
            window.size = window.size.or(canvas.size);
        }
        window
    }

    /// Whether the window shows the game that the endings point to. If it differs in most games,
    /// this notes it as misdrawn: a wrong sowing that showed so often would have changed the
    /// endings too.
    pub(super) fn keeps_up_with(&mut self, inferred: &Boards) -> bool {
        let first_difference = |game: usize| {
            // What is shown after the last move is an open point.
            let pairs = inferred[game].iter().zip(&self.boards[game]).enumerate();
            let mut pairs = pairs.take(inferred[game].iter().flatten().count().saturating_sub(1));
            pairs.find_map(|(at, (&played, &drawn))| {
                let (played, drawn) = (played?, drawn?);
                (played != drawn).then_some(Misdrawn {
                    game,
                    at,
                    played,
                    drawn,
                })
            })
        };
        let differences: Vec<_> = (0..inferred.len()).filter_map(first_difference).collect();
        if differences.len() * 2 > inferred.len() {
            self.misdrawn = differences.into_iter().min_by_key(|misdrawn| misdrawn.at);
        }
        self.layout.is_some() && self.misdrawn.is_none()
    }

    /// Makes the drawing step's checks. They are about all the runs, and are filed under the first.
    pub(super) fn judge(
        &self,
        runs: &[Run],
        replies: &[Vec<MancalaReply>],
        findings: &mut Findings,
    ) {
        findings.go_to(0, 0);
        let numbers = self
            .frame
            .iter()
            .flat_map(|text| layout::numbers_in(&text.content));
        let Some(size) = self.size.filter(|_| !self.uses_other_library) else {
            for &check in DRAWING_CHECKS {
                match self.uses_other_library {
                    true => findings.doubt(check, || {
                        "it draws with another library called graphics".to_owned()
                    }),
                    false => findings.wrong(check, || {
                        "No window was opened with the graphics module.".to_owned()
                    }),
                }
            }
            return;
        };
        findings.test(SIZE, size == [700.0, 300.0], || {
            format!(
                "The canvas is {} x {}, and not 700 x 300.",
                size[0], size[1]
            )
        });
        let plain = |text: &str| text.to_lowercase().replace(' ', "");
        for (label, check) in LABELS {
            let is_drawn = self
                .frame
                .iter()
                .any(|text| plain(&text.content).contains(&plain(label)));
            findings.test(check, is_drawn, || {
                format!("The label \"{label}\" is not drawn.")
            });
        }
        findings.test(SHAPES, self.has_shapes, || {
            "The ten holes and two stores are not drawn before the first move.".to_owned()
        });
        if self.layout.is_none() && numbers.count() >= PLACES {
            for check in [COUNTS, REDRAWN] {
                findings.doubt(check, || {
                    "its counts are not drawn as two rows of five between the stores".to_owned()
                });
            }
            return;
        }
        let mut games = self.boards.iter().zip(&self.wiped);
        let has_opening = games.any(|(boards, wiped)| boards[0].is_some() && !wiped[0]);
        findings.test(COUNTS, has_opening, || {
            "The twelve counts cannot be seen before the first move.".to_owned()
        });
        match self.redrawing_problem(runs, replies) {
            Some(problem) => findings.wrong(REDRAWN, || problem),
            None => findings.right(REDRAWN),
        }
    }

    /// The message for the first way in which the counts fail to follow the game, if there is one.
    fn redrawing_problem(&self, runs: &[Run], replies: &[Vec<MancalaReply>]) -> Option<String> {
        let answers = |game: usize, at| Vec::from_iter(runs[game].answers().take(at)).join(" ");
        if self.blocks {
            return Some(
                "draw() and mainloop() wait until the window is closed. Call update().".to_owned(),
            );
        }
        if self.is_stuck || self.layout.is_none() {
            return Some("The counts are not redrawn after a move.".to_owned());
        }
        if let Some(Misdrawn {
            game,
            at,
            played,
            drawn,
        }) = self.misdrawn
        {
            let (answers, picture) = (answers(game, at), picture(None, &played, Some(&drawn)));
            return Some(format!(
                "The window does not keep up with the game, after the answers [{answers}].\n{picture}"
            ));
        }
        (0..runs.len()).find_map(|game| {
            let is_playing = |&at: &usize| {
                runs[game].exchanges[at].is_waiting() && (at < 3 || !replies[game][at].may_end)
            };
            let is_missing = |&at: &usize| self.boards[game][at].is_none();
            let playing = (0..replies[game].len()).take_while(is_playing);
            if let Some(at) = playing.clone().skip(1).find(|&at| self.wiped[game][at]) {
                return Some(format!(
                    "The counts are drawn, but wiped before the prompt, after the answers [{}].",
                    answers(game, at)
                ));
            }
            let at = playing.skip_while(is_missing).find(is_missing)?;
            Some(format!(
                "A count is missing after the answers [{}].",
                answers(game, at)
            ))
        })
    }
}

/// Whether a frame has enough numbers to be an attempt at the board, and not only its labels.
fn has_counts(frame: &[DrawnText]) -> bool {
    drawn_numbers(frame).len() > PLACES / 2
}
