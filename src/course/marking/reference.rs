//! What programs are compared with: a game's scripts, and how our own dialogue plays them. It is
//! built once for a whole class.

use super::prompts::KnownPrompts;
use super::{CLEAR, Exchange, Findings, GameMarker, Run, Script};
use crate::games::{Game, Options};
use crate::grade::run::State;
use crate::session::{Record, Session};
use crate::transcript::{Case, Dialogue, Event};

pub(crate) struct ReferenceGames {
    pub game: &'static dyn Game,
    pub marker: &'static GameMarker,
    pub options: Options,
    pub scripts: Vec<Script>,
    /// Today's handout, and then an earlier one if its words differ. A program may keep to either.
    pub(super) handouts: Vec<Handout>,
    /// Which question each of our own prompts asks.
    pub(super) prompts: KnownPrompts,
}

/// The dialogue as one edition of the handout words it.
pub(super) struct Handout {
    game: &'static dyn Game,
    /// The options with which our own game speaks these words.
    options: Options,
    /// How our own game plays each script.
    pub runs: Vec<Run>,
    /// The dialogue's distinct lines, in the order that they first appear.
    pub lines: Vec<HandoutLine>,
}

pub(super) struct HandoutLine {
    /// The line with its changing parts masked, by `GameMarker::line_template`.
    pub template: String,
    /// The line as it first appears.
    pub example: String,
}

impl ReferenceGames {
    /// `scripts` are the handout's cases, to which this adds the generated ones.
    pub(crate) fn new(
        game: &'static dyn Game,
        marker: &'static GameMarker,
        options: Options,
        mut scripts: Vec<Script>,
    ) -> Self {
        scripts.extend((marker.scripts)(&options));
        let earlier = options.with_former_defaults(game.settings());
        let handouts = [options.clone()].into_iter().chain(earlier);
        let handouts = handouts.map(|options| Handout::new(game, marker, options, &scripts));
        let mut reference = ReferenceGames {
            game,
            marker,
            handouts: handouts.collect(),
            scripts,
            options,
            prompts: KnownPrompts::default(),
        };
        let runs = reference.runs();
        reference.prompts =
            (reference.prompts).learn(runs, &reference.judge(runs).answered_prompts);
        reference
    }

    /// How our own game plays each script, in the words of today's handout.
    pub(super) fn runs(&self) -> &[Run] {
        &self.handouts[0].runs
    }

    fn judge<'a>(&'a self, runs: &'a [Run]) -> Findings<'a> {
        let mut findings = Findings::new(runs, &self.prompts, false);
        (self.marker.read)(&self.options, runs).judge(&[], &mut findings);
        findings
    }

    /// Adds a case of the user's own. Returns false if it touches one of the handout's open points.
    pub(crate) fn add(&mut self, script: Script) -> bool {
        for handout in &mut self.handouts {
            handout.runs.push(handout.our_run(&script.answers, &[]));
        }
        self.scripts.push(script);
        let added = &self.runs()[self.scripts.len() - 1..];
        !self.judge(added).met_open_point
    }

    /// The answers as a person types them, with an empty line for each pause.
    pub(crate) fn as_typed(&self, answers: &[String]) -> Vec<String> {
        let Record {
            dialogue, unused, ..
        } = self.handouts[0].record(answers, &[]);
        dialogue
            .answers()
            .map(str::to_owned)
            .chain(unused)
            .collect()
    }

    /// Whether the line is empty or a handout's, so that nothing in it can be misread.
    pub(super) fn has_line(&self, line: &str) -> bool {
        let line = line.trim_end();
        let template = (self.marker.line_template)(line);
        line.is_empty()
            || self
                .handouts
                .iter()
                .any(|handout| handout.has_template(&template))
    }
}

impl Handout {
    fn new(
        game: &'static dyn Game,
        marker: &GameMarker,
        options: Options,
        scripts: &[Script],
    ) -> Self {
        let mut handout = Handout {
            game,
            options,
            runs: Vec::new(),
            lines: Vec::new(),
        };
        let play = |script: &Script| handout.our_run(&script.answers, &[]);
        let runs: Vec<Run> = scripts.iter().map(play).collect();
        let exchanges = runs.iter().flat_map(|run| &run.exchanges);
        let scripted = exchanges.flat_map(|exchange| exchange.text.lines());
        for line in scripted.chain(marker.quirks.unscripted_lines.iter().copied()) {
            let line = line.trim_end();
            let template = (marker.line_template)(line);
            if !line.is_empty() && !handout.has_template(&template) {
                let example = line.to_owned();
                handout.lines.push(HandoutLine { template, example });
            }
        }
        Handout { runs, ..handout }
    }

    /// How our own game plays these answers, with its AI making the given moves. A pause does not
    /// start an exchange of its own.
    pub(super) fn our_run(&self, answers: &[String], ai_moves: &[String]) -> Run {
        let record = self.record(answers, ai_moves);
        let mut run = Run::default();
        let (mut answer, mut reply) = ("", String::new());
        let mut answer_numbers = 0..;
        for event in &record.dialogue.events {
            match event {
                Event::Output(text) => reply += text,
                Event::Answer(_)
                    if answer_numbers
                        .next()
                        .is_some_and(|at| record.pauses.contains(&at)) =>
                {
                    // Pressing Enter ends the line of the prompt.
                    if !reply.ends_with('\n') {
                        reply.push('\n');
                    }
                }
                Event::Answer(next) => {
                    run.exchanges
                        .push(Exchange::new(answer, &std::mem::take(&mut reply)));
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
            ..Exchange::new(answer, &reply)
        });
        run
    }

    fn record(&self, answers: &[String], ai_moves: &[String]) -> Record {
        Session::new(self.game, self.options.clone(), answers.to_vec()).transcribe_script(ai_moves)
    }

    pub(super) fn has_template(&self, template: &str) -> bool {
        self.lines.iter().any(|line| line.template == template)
    }
}

/// One of the handout's examples, as the earlier handout worded it.
pub(super) fn in_earlier_words(game: &dyn Game, example: &Case) -> Option<Dialogue> {
    let options = Options::parse(game, &example.settings.args).ok()?;
    let options = options.with_former_defaults(game.settings())?;
    let answers = example.dialogue.answers().map(str::to_owned).collect();
    Some(Session::new(game, options, answers).transcribe().dialogue)
}
