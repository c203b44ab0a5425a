//! Playing a script against a program, and keeping going whatever it prints.

use super::{Marker, words};

/// A program that keeps asking side questions is out of step, and the judge will say so.
const MOST_ASIDES: usize = 5;

/// A running program.
pub(crate) trait Subject {
    /// Types the answer, if there is one, and listens until the program waits or ends.
    /// Knowing the likely prompt saves time where a wait cannot be seen.
    fn reply(&mut self, answer: Option<&str>, likely_prompt: Option<&str>) -> Reply;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reply {
    /// What was printed, without colour codes, and with a clear as a [`super::CLEAR`] line.
    pub text: String,
    /// What the game's recorder logged.
    pub drawing: String,
    pub state: State,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum State {
    #[default]
    Waiting,
    Exited,
    Crashed,
    /// It met a limit, so running it again is slow.
    Stopped,
}

/// Chooses the next answer from what has happened so far.
pub(crate) type Strategy = Box<dyn FnMut(&Run) -> Option<String>>;

/// One case.
pub(crate) struct Script {
    pub name: String,
    /// These may go on after the game should end, to see when a faulty program ends it.
    pub answers: Vec<String>,
    /// Makes a way to carry on after the answers, against a program with choices of its own.
    pub strategy: Option<Box<dyn Fn() -> Strategy + Send + Sync>>,
}

/// An answer that is not in the script, such as Enter at a pause.
pub(crate) struct Aside {
    pub answer: String,
    /// Whether the question is another reading of an open point, and so costs no wording.
    pub is_open_point: bool,
}

/// Another way to type the same answers.
pub(crate) struct Dialect {
    /// Completes "the program ...".
    pub habit: &'static str,
    /// Takes the earlier answers and the next one.
    pub translate: fn(&[&str], &str) -> String,
}

/// What happened when a script was played. The first step is the opening, with no answer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub steps: Vec<Step>,
}

/// One answer from the script, and everything up to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    pub answer: String,
    /// The replies to the answer and to any asides, joined.
    pub reply: Reply,
    /// Each line that was really typed, and how much of the reply came before it.
    pub typed: Vec<(String, usize)>,
    pub asides: usize,
    pub took_open_point: bool,
}

impl Script {
    pub(crate) fn new(name: &str, answers: impl IntoIterator<Item = impl ToString>) -> Self {
        Script {
            name: name.to_owned(),
            answers: answers.into_iter().map(|item| item.to_string()).collect(),
            strategy: None,
        }
    }

    /// `ours` is what our own dialogue prints at each step.
    pub(crate) fn play(
        &self,
        ours: &[String],
        marker: &dyn Marker,
        dialect: Option<&Dialect>,
        subject: &mut dyn Subject,
    ) -> Run {
        let mut strategy = self.strategy.as_ref().map(|start| start());
        let mut run = Run::default();
        run.steps.push(Step::default());
        run.hear(subject, None, ours);
        loop {
            run.answer_asides(marker, subject, ours);
            let scripted = self.answers.get(run.steps.len() - 1).cloned();
            let next = || scripted.or_else(|| strategy.as_mut()?(&run));
            let Some(answer) = run.last().is_waiting().then(next).flatten() else {
                return run;
            };
            let typed = match dialect {
                Some(dialect) => (dialect.translate)(&run.answers().collect::<Vec<_>>(), &answer),
                None => answer.clone(),
            };
            run.steps.push(Step {
                answer,
                ..Step::default()
            });
            run.hear(subject, Some(typed), ours);
        }
    }
}

impl Run {
    pub(crate) fn last(&self) -> &Step {
        self.steps.last().expect("a run has an opening")
    }

    fn last_mut(&mut self) -> &mut Step {
        self.steps.last_mut().expect("a run has an opening")
    }

    pub(crate) fn met_limit(&self) -> bool {
        self.last().reply.state == State::Stopped
    }

    /// The script's answers that were used.
    pub(crate) fn answers(&self) -> impl Iterator<Item = &str> {
        self.steps[1..].iter().map(|step| step.answer.as_str())
    }

    fn hear(&mut self, subject: &mut dyn Subject, typed: Option<String>, ours: &[String]) {
        // Our last reply may end the game. Beyond it, prompts tend to alternate.
        let likely = match self.steps.len() {
            steps if steps < ours.len() => ours[steps - 1].lines().last(),
            steps => steps.checked_sub(3).map(|step| self.steps[step].prompt()),
        };
        let reply = subject.reply(typed.as_deref(), likely);
        let step = self.last_mut();
        let heard = &mut step.reply;
        step.typed
            .extend(typed.map(|typed| (typed, heard.text.len())));
        // Typing a line ends the line of its prompt.
        if !heard.text.is_empty() && !heard.text.ends_with('\n') {
            heard.text.push('\n');
        }
        heard.text += &reply.text;
        heard.drawing += &reply.drawing;
        heard.state = reply.state;
    }

    fn answer_asides(&mut self, marker: &dyn Marker, subject: &mut dyn Subject, ours: &[String]) {
        while self.last().is_waiting() && self.last().asides < MOST_ASIDES {
            let Some(aside) = marker.aside(self) else {
                return;
            };
            self.last_mut().asides += 1;
            self.last_mut().took_open_point |= aside.is_open_point;
            self.hear(subject, Some(aside.answer), ours);
        }
    }
}

impl Step {
    pub(crate) fn is_waiting(&self) -> bool {
        self.reply.state == State::Waiting
    }

    pub(crate) fn has_failed(&self) -> bool {
        matches!(self.reply.state, State::Crashed | State::Stopped)
    }

    /// The last line with words in it since anything was typed.
    pub(crate) fn prompt(&self) -> &str {
        let start = self.typed.last().map_or(0, |&(_, start)| start);
        let mut lines = self.reply.text[start..].lines();
        (lines.rfind(|line| line.contains(char::is_alphabetic))).unwrap_or_default()
    }
}

impl Aside {
    pub(crate) fn new(answer: &str) -> Self {
        Aside {
            answer: answer.to_owned(),
            is_open_point: false,
        }
    }

    /// Enter at a pause, or a name that later tells us which player the program means.
    pub(crate) fn usual(run: &Run, names: [&str; 2]) -> Option<Self> {
        let step = run.last();
        if words::is_pause(step.prompt()) {
            return Some(Aside::new(""));
        }
        // `cin` and `Scanner.next` wait through an empty line for a real key.
        let is_ignored = |(line, at): &(String, usize)| {
            line.is_empty() && step.reply.text[*at..].trim().is_empty()
        };
        if step.asides > 0 && step.typed.last().is_some_and(is_ignored) {
            return Some(Aside::new("x"));
        }
        let wants_name = run.steps.len() == 1 && words::has(step.prompt(), &["name"]);
        let given = step.typed.iter().filter(|(line, _)| !line.is_empty());
        let name = names.get(given.count()).filter(|_| wants_name)?;
        Some(Aside::new(name))
    }
}
