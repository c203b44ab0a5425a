//! What a program's window showed at each step, and the display mark's requirements.

use super::canvas::{Canvas, Text};
use super::layout::{self, Layout, drawn_numbers};
use super::trust::{Boards, Trust};
use crate::course::marking::{Facts, Requirement, Run};
use crate::games::mancala::board_text;
use crate::games::mancala::rules::{Board, HOLES};

const SIZE: [f64; 2] = [700.0, 300.0];
const LABELS: [&str; 3] = ["MANCALA", "Player 1", "Player 2"];

#[derive(Default)]
pub(super) struct Window {
    pub boards: Boards,
    /// For each run and step, the text in the window that is more than a count or a label.
    pub captions: Vec<Vec<String>>,
    pub is_foreign: bool,
    size: Option<[f64; 2]>,
    /// The first frame with anything in it.
    first_frame: Vec<Text>,
    layout: Option<Layout>,
}

impl Window {
    pub(super) fn watch(runs: &[Run]) -> Self {
        let mut window = Window::default();
        for run in runs {
            let mut canvas = Canvas::default();
            let (mut boards, mut captions) = (Vec::new(), Vec::new());
            for (index, step) in run.steps.iter().enumerate() {
                canvas.draw(&step.drawing);
                if index < 2 && window.layout.is_none() {
                    window.study(&canvas);
                }
                boards.push(window.board(&canvas, boards.last().copied().flatten()));
                let sentences = canvas.live.iter().map(|text| text.content.as_str());
                let sentences: Vec<_> = sentences
                    .filter(|text| text.len() > LABELS[1].len())
                    .collect();
                captions.push(sentences.join("\n"));
            }
            window.boards.push(boards);
            window.captions.push(captions);
            window.is_foreign |= canvas.is_foreign;
            window.size = window.size.or(canvas.size);
        }
        window
    }

    fn study(&mut self, canvas: &Canvas) {
        for frame in [&canvas.flushed, &canvas.live] {
            if self.layout.is_none() && frame.len() >= self.first_frame.len() {
                self.first_frame.clone_from(frame);
                self.layout = Layout::learn(drawn_numbers(frame));
            }
        }
    }

    /// The last flushed frame, unless it is old: Tk also shows the live canvas during `input`.
    fn board(&self, canvas: &Canvas, before: Option<Board>) -> Option<Board> {
        let read = |frame| self.layout.as_ref()?.read_drawn(&drawn_numbers(frame));
        let flushed = read(&canvas.flushed);
        let has_news = flushed.is_some() && flushed != before && canvas.is_flushed_afresh;
        match has_news {
            true => flushed,
            false => read(&canvas.live).or(flushed),
        }
    }

    pub(super) fn requirements(
        &self,
        runs: &[Run],
        facts: &[Vec<Facts>],
        trust: &Trust,
    ) -> Result<Vec<Requirement>, String> {
        let requirement = |share, problem| Requirement { share, problem };
        let Some(size) = self.size else {
            let problem = "No window was opened with the graphics module.";
            return Ok(vec![requirement(1.0, Some(problem.to_owned()))]);
        };
        let numbers = self
            .first_frame
            .iter()
            .flat_map(|text| layout::numbers_in(&text.content));
        if self.layout.is_none() && numbers.count() >= 2 * HOLES + 2 {
            return Err(
                "its counts are not drawn as two rows of five between the stores".to_owned(),
            );
        }
        let wrong_size = || {
            format!(
                "The canvas is {} x {}, and not 700 x 300.",
                size[0], size[1]
            )
        };
        let mut all = vec![requirement(0.2, (size != SIZE).then(wrong_size))];
        all.extend(LABELS.map(|label| requirement(0.1, self.lacks(label))));
        let has_opening = self.boards.iter().any(|boards| boards[0].is_some());
        let no_opening = || "The twelve counts are not drawn before the first move.".to_owned();
        all.push(requirement(0.2, (!has_opening).then(no_opening)));
        all.push(requirement(0.3, self.redrawing_problem(runs, facts, trust)));
        Ok(all)
    }

    fn lacks(&self, label: &str) -> Option<String> {
        let plain = |text: &str| text.to_lowercase().replace(' ', "");
        let mut texts = self.first_frame.iter();
        let is_drawn = texts.any(|text| plain(&text.content).contains(&plain(label)));
        (!is_drawn).then(|| format!("The label \"{label}\" is not drawn."))
    }

    fn redrawing_problem(
        &self,
        runs: &[Run],
        facts: &[Vec<Facts>],
        trust: &Trust,
    ) -> Option<String> {
        match trust {
            Trust::Blank => Some("The counts are not redrawn after a move.".to_owned()),
            Trust::Misdrawn(answers, ours, theirs) => Some(format!(
                "The games end rightly, but the window does not keep up with them.\n\
                 After the answers [{}] it should show:\n{}\nIt shows:\n{}",
                answers.join(" "),
                board_text(ours),
                board_text(theirs)
            )),
            Trust::Faithful => (0..runs.len()).find_map(|run| {
                let is_playing = |&step: &usize| {
                    runs[run].steps[step].is_waiting() && facts[run][step].result.is_none()
                };
                let is_missing = |&step: &usize| self.boards[run][step].is_none();
                let steps = (0..runs[run].steps.len()).take_while(is_playing);
                let step = steps.skip_while(is_missing).find(is_missing)?;
                let answers: Vec<&str> = runs[run].answers().take(step).collect();
                Some(format!(
                    "A count is missing after the answers [{}].",
                    answers.join(" ")
                ))
            }),
        }
    }
}
