//! A game's cases, and the words that our own dialogue uses in them. Built once for a class.

use super::prompts::KnownPrompts;
use super::{CLEAR, Exchange, Findings, Marker, Run, Script};
use crate::games::{Game, Options};
use crate::grade::run::State;
use crate::session::{Record, Session};
use crate::transcript::Event;

pub(crate) struct ReferenceGames {
    pub game: &'static dyn Game,
    pub marker: &'static dyn Marker,
    pub options: Options,
    pub scripts: Vec<Script>,
    /// How our own game plays each script.
    pub runs: Vec<Run>,
    /// Each kind of line in the dialogue, with its first example, in the order that they appear.
    pub lines: Vec<(String, String)>,
    pub(super) prompts: KnownPrompts,
}

impl ReferenceGames {
    /// The handout's cases, followed by generated ones.
    pub(crate) fn new(
        game: &'static dyn Game,
        marker: &'static dyn Marker,
        options: Options,
        handout: Vec<Script>,
    ) -> Self {
        let mut reference = ReferenceGames {
            game,
            marker,
            scripts: handout,
            options,
            runs: Vec::new(),
            lines: Vec::new(),
            prompts: KnownPrompts::default(),
        };
        reference.scripts.extend(marker.scripts(&reference.options));
        let scripts = reference.scripts.iter();
        let runs: Vec<Run> = scripts
            .map(|script| reference.our_run(&script.answers, &[]))
            .collect();
        let prompts = reference
            .prompts
            .learn(&runs, &reference.judge(&runs).sightings);
        reference.prompts = prompts;
        let exchanges = runs.iter().flat_map(|run| &run.exchanges);
        let scripted = exchanges.flat_map(|exchange| exchange.text.lines());
        for line in scripted.chain(marker.unscripted_lines().iter().copied()) {
            if !reference.has_line(line) {
                let line = line.trim_end();
                reference
                    .lines
                    .push((marker.kind_of_line(line), line.to_owned()));
            }
        }
        ReferenceGames { runs, ..reference }
    }

    fn judge<'a>(&'a self, runs: &'a [Run]) -> Findings<'a> {
        let mut findings = Findings::new(runs, &self.prompts, false);
        self.marker
            .read(&self.options, runs)
            .judge(&[], &mut findings);
        findings
    }

    /// Adds a case of the user's own, and says whether the rules settle all that it does.
    pub(crate) fn add(&mut self, script: Script) -> bool {
        self.runs.push(self.our_run(&script.answers, &[]));
        self.scripts.push(script);
        !self.judge(&self.runs[self.runs.len() - 1..]).met_open_point
    }

    /// What our dialogue prints before the first answer and after each, pauses apart.
    pub(crate) fn our_run(&self, answers: &[String], choices: &[String]) -> Run {
        let record = self.record(answers, choices);
        let (mut run, mut answer, mut reply, mut typed) = (Run::default(), "", String::new(), 0..);
        for event in &record.dialogue.events {
            match event {
                Event::Output(text) => reply += text,
                Event::Answer(_) if typed.next().is_some_and(|at| record.pauses.contains(&at)) => {}
                Event::Answer(next) => {
                    run.exchanges
                        .push(Exchange::saying(answer, &std::mem::take(&mut reply)));
                    answer = next;
                }
                Event::Clear => reply += &format!("{CLEAR}\n"),
                Event::EndOfInput => {}
            }
        }
        let state = if record.dialogue.still_waiting {
            State::Waiting
        } else {
            State::Exited(0)
        };
        run.exchanges.push(Exchange {
            state,
            ..Exchange::saying(answer, &reply)
        });
        run
    }

    /// The answers as a person types them, with an empty line for each pause.
    pub(crate) fn as_typed(&self, answers: &[String]) -> Vec<String> {
        let Record {
            dialogue, unused, ..
        } = self.record(answers, &[]);
        dialogue
            .answers()
            .map(str::to_owned)
            .chain(unused)
            .collect()
    }

    fn record(&self, answers: &[String], choices: &[String]) -> Record {
        Session::new(self.game, self.options.clone(), answers.to_vec()).transcribe_script(choices)
    }

    pub(super) fn has_kind(&self, kind: &str) -> bool {
        self.lines.iter().any(|(known, _)| known == kind)
    }

    /// Whether the line is empty or the handout's, so that nothing in it can be misread.
    pub(super) fn has_line(&self, line: &str) -> bool {
        let line = line.trim_end();
        line.is_empty() || self.has_kind(&self.marker.kind_of_line(line))
    }
}
