//! Playing one transcript, and judging the run: its verdict, and the message that explains it.
//!
//! A *turn* is what a program prints between two answers. A *closing pause* is a last wait, such as
//! `Press Enter to exit`, which a program may add to any case.

use std::collections::HashSet;

use super::ending;
use crate::grade::compare::difference::{self, Difference};
use crate::grade::compare::pattern::Leeway;
use crate::grade::compare::phrases::TurnPosition;
use crate::grade::compare::quoting::quote;
use crate::grade::compare::screen::{self, Line};
use crate::grade::compare::tokens::{TokenKind, tokens};
use crate::grade::explain::{answers_so_far, no_prompt};
use crate::grade::report::marksheet::Verdict;
use crate::grade::run::{Answer, Conversation, Input, Played, State, Turn, play};
use crate::grade::submission::Language;
use crate::transcript::{ANY, ANY_LINES, Case, Dialogue, Event, Format, MatchMode, newer_mark};

/// Gives all of a dialogue's answers, even past a difference, since a later crash or limit outranks
/// it. A program that still waits when it should have ended gets one Enter, for a closing pause.
pub(crate) fn play_dialogue(conversation: Conversation, dialogue: &Dialogue) -> Played {
    let expected = expected_turns(dialogue);
    // The driver is told how each turn should end: with the text after its last wildcard.
    let ending = |turn: usize| {
        let last_stretch = expected.get(turn)?.rsplit([ANY, ANY_LINES]).next()?;
        Some(last_stretch.to_owned())
    };
    let pause = (!dialogue.still_waiting && !dialogue.ends_input()).then_some("");
    let mut answers = dialogue.answers().chain(pause);
    play(conversation, ending(0).as_deref(), |turns| {
        match answers.next() {
            Some(text) => Some(Input::Line(Answer {
                text: text.to_owned(),
                then: ending(turns.len()),
            })),
            None => dialogue.ends_input().then_some(Input::End),
        }
    })
}

/// Returns the verdict on a dialogue with no settings, and a message that is empty for a pass.
pub(crate) fn judge(
    expected: &Dialogue,
    played: &Played,
    mode: MatchMode,
    language: Language,
) -> (Verdict, String) {
    let case = Case {
        dialogue: expected.clone(),
        ..Case::default()
    };
    CaseComparison::new(&case, played, mode).verdict(language)
}

/// What a dialogue expects before each input, and after the last.
pub(super) fn expected_turns(dialogue: &Dialogue) -> Vec<String> {
    let printed = |event: &Event| match event {
        Event::Output(text) => text.clone(),
        _ => screen::CLEAR.to_owned(),
    };
    let is_input = |event: &Event| matches!(event, Event::Answer(_) | Event::EndOfInput);
    let turns = dialogue.events.split(is_input);
    turns
        .map(|turn| turn.iter().map(printed).collect())
        .collect()
}

/// The lines that a case expects in each turn, or in the turn's first `most` bytes.
pub(super) fn expected_lines(
    case: &Case,
    most: usize,
) -> impl Iterator<Item = (Vec<Line>, TurnPosition)> {
    let turns = expected_turns(&case.dialogue);
    let answered = turns.len() - usize::from(!case.dialogue.still_waiting);
    turns.into_iter().enumerate().map(move |(index, text)| {
        let (start, is_answered) = (&text[..text.floor_char_boundary(most)], index < answered);
        let lines = screen::lines(start, MatchMode::Words, is_answered);
        (lines, TurnPosition { index, is_answered })
    })
}

/// The words of a case's input, or of the start of a long one, in lower case.
pub(super) fn typed_words(case: &Case) -> HashSet<String> {
    let piped = case.piped.as_deref().unwrap_or_default();
    let piped = screen::decode(&piped[..piped.len().min(1 << 14)]);
    let all = case.dialogue.answers().chain([&*piped]).flat_map(tokens);
    let words = all.filter(|(kind, _)| *kind == TokenKind::Word);
    words.map(|(_, word)| word.to_lowercase()).collect()
}

/// The expected and the actual lines of one turn.
pub(super) struct TurnLines {
    pub expected: Vec<Line>,
    pub actual: Vec<Line>,
    /// Whether one more line is free, to announce a closing pause.
    pub paused: bool,
}

impl TurnLines {
    pub(super) fn difference(&self, leeway: Leeway) -> Option<Difference> {
        difference::first(&self.expected, &self.actual, leeway, self.paused)
    }
}

/// One run of a program, beside the case that says what it should have done.
pub(super) struct CaseComparison<'run> {
    pub case: &'run Case,
    pub leeway: Leeway,
    /// The turns that belong to the dialogue.
    pub turns: &'run [Turn],
    /// What followed the Enter at a closing pause.
    pub after_pause: Option<&'run Turn>,
    /// Whether a message about one line of many also shows the lines around it.
    pub shows_context: bool,
    /// What should be printed in each turn.
    expected: Vec<String>,
    /// For each file that the case expects, what the program left in it.
    written: &'run [Option<String>],
}

impl<'run> CaseComparison<'run> {
    pub(super) fn new(case: &'run Case, played: &'run Played, mode: MatchMode) -> Self {
        let mut expected = expected_turns(&case.dialogue);
        let own = played.turns.len().min(expected.len());
        // A program that has had every answer need not wait to be told so, nor prompt for more.
        if case.dialogue.ends_input() && own + 1 == expected.len() {
            let rest = expected.pop().unwrap_or_default();
            let last = &mut expected[own - 1];
            last.replace_range(last.rfind('\n').map_or(0, |end| end + 1).., &rest);
        }
        CaseComparison {
            case,
            leeway: Leeway {
                mode,
                tolerance: case.settings.tolerance,
            },
            turns: &played.turns[..own],
            after_pause: played.turns.get(own),
            shows_context: false,
            expected,
            written: &played.written,
        }
    }

    /// The verdict when all of the output counts, and a message that is empty for a pass. The most
    /// serious fault decides. `language` only chooses the advice for a missing prompt.
    pub(super) fn verdict(&self, language: Language) -> (Verdict, String) {
        let last = self.turns.len() - 1;
        let differences = Vec::from_iter(self.differences());
        let unprompted = differences.iter().find(|(turn, difference)| {
            difference.actual.is_none() && self.waited(*turn) && self.should_wait(*turn)
        });
        let has_surplus = (differences.last())
            .is_some_and(|(turn, found)| *turn == last && found.expected.is_none());

        let (verdict, turn, headline) = match (self.bad_ending(has_surplus), unprompted) {
            (Some((verdict @ Verdict::NeedsReview, why)), _) => return (verdict, why),
            (Some((verdict, why)), _) if verdict < Verdict::NoPrompt => (verdict, last, why),
            (_, Some((turn, _))) => (Verdict::NoPrompt, *turn, no_prompt(language)),
            (Some((verdict, why)), None) => (verdict, last, why),
            (None, None) => {
                let Some((turn, _)) = differences.first() else {
                    return self.wrong_file().unwrap_or((Verdict::Pass, String::new()));
                };
                (
                    Verdict::WrongOutput,
                    *turn,
                    "The output differs.".to_owned(),
                )
            }
        };
        let mut parts = vec![headline, self.input_before(turn)];
        if let Some(&(first_turn, ref difference)) = differences.first() {
            let shown = difference.show(self.leeway);
            if first_turn < turn {
                let when = match first_turn {
                    0 => "before the first answer".to_owned(),
                    _ => format!("after answer {first_turn}"),
                };
                parts.push(format!(
                    "The output had already gone wrong {when}:\n{shown}"
                ));
            } else if verdict >= Verdict::NoPrompt {
                // After a crash or a limit it is left out, since it is an error or is cut short.
                parts.push(shown);
                parts.extend(self.place(first_turn, difference));
            }
            parts.extend(self.format_advice(first_turn));
        }
        (verdict, parts.join("\n"))
    }

    /// The first difference in each turn that has one, after the turn's index.
    fn differences(&self) -> impl Iterator<Item = (usize, Difference)> {
        let in_turn = |turn| Some((turn, self.lines_of(turn).difference(self.leeway)?));
        (0..self.turns.len()).filter_map(in_turn)
    }

    /// What is wrong with how the run ended, when wording is marked apart. Extra lines before a
    /// closing pause are then only wording.
    pub(super) fn bad_ending_of_results(&self) -> Option<(Verdict, String)> {
        let last = || self.lines_of(self.turns.len() - 1).difference(self.leeway);
        self.bad_ending(self.spoke_after_pause() && last().is_some())
    }

    /// The verdict and its message when wording is marked apart, or `None` for a pass. `ending`
    /// comes from [`Self::bad_ending_of_results`], and `wrong` is the first wrong result, after its
    /// turn.
    pub(super) fn failure_of_results(
        &self,
        ending: Option<(Verdict, String)>,
        wrong: Option<(usize, Difference)>,
    ) -> Option<(Verdict, String)> {
        let last = self.turns.len() - 1;
        // Some cases have no result to show, but a program that prints nothing has not passed them.
        let is_silent = self.turns.iter().all(|turn| turn.output.trim().is_empty());
        let wrong = wrong.or_else(|| is_silent.then(|| self.differences().next())?);
        let has_bad_ending = ending.is_some();
        let (verdict, mut parts) = match (ending, &wrong) {
            (review @ Some((Verdict::NeedsReview, _)), _) => return review,
            (Some((verdict, why)), _) => (verdict, vec![why, self.input_before(last)]),
            (None, Some((turn, _))) => (Verdict::WrongOutput, vec![self.input_before(*turn)]),
            // Another program may read a file, so nothing in it is mere wording.
            (None, None) => return self.wrong_file(),
        };
        // After a crash or a limit, the rest of the output is an error or is cut short.
        if let Some((turn, found)) = wrong
            && (turn < last || verdict > Verdict::Crashed)
        {
            let why = match (&found.expected, &found.actual) {
                (None, _) => "This looks like a result, but is not one of this turn's.",
                (_, None) => "This line is missing.",
                _ => "These differ in a number, a symbol, or a word that tells the cases apart.",
            };
            match has_bad_ending {
                true => parts.push("A result differs too:".to_owned()),
                false => parts.insert(0, "A result differs.".to_owned()),
            }
            parts.extend([found.both(), why.to_owned()]);
            parts.extend(
                self.place(turn, &found)
                    .filter(|_| verdict == Verdict::WrongOutput),
            );
            parts.extend(self.format_advice(turn));
        }
        Some((verdict, parts.join("\n")))
    }

    /// A sentence that says on which line a difference is, if its turn has many lines.
    pub(super) fn place(&self, turn: usize, difference: &Difference) -> Option<String> {
        let name = match turn {
            0 => "the output",
            _ => "the output after the last of those answers",
        };
        let (output, lines) = (&self.turns[turn].output, self.lines_of(turn).actual);
        difference.place(output, name, &lines, self.shows_context)
    }

    /// Advice for an author whose format 1 page fails on text such as `<ANY>`, which only has its
    /// meaning from format 2.
    pub(super) fn format_advice(&self, turn: usize) -> Option<String> {
        newer_mark(&self.expected[turn]).filter(|_| self.case.settings.format == Format::One)?;
        let mark = newer_mark(
            self.lines_of(turn)
                .difference(self.leeway)?
                .expected?
                .text(),
        )?;
        Some(format!(
            "{mark} is ordinary text in this case. It is a mark under <!-- parlour: format=2 all -->."
        ))
    }

    /// A line of the message that lists what the program had been given before a turn.
    pub(super) fn input_before(&self, turn: usize) -> String {
        if let Some(bytes) = &self.case.piped {
            let text = screen::decode(bytes);
            let lines: Vec<&str> = text.lines().collect();
            return answers_so_far(&lines).replacen("Answers so far", "Lines of input", 1);
        }
        let answers: Vec<&str> = self.case.dialogue.answers().take(turn).collect();
        let end = if turn > answers.len() {
            ", then the end of input"
        } else {
            ""
        };
        answers_so_far(&answers) + end
    }

    fn is_last(&self, turn: usize) -> bool {
        turn + 1 == self.expected.len()
    }

    /// Whether the case expects the program to wait for an answer after this turn.
    pub(super) fn should_wait(&self, turn: usize) -> bool {
        !self.is_last(turn) || self.case.dialogue.still_waiting
    }

    fn waited(&self, turn: usize) -> bool {
        self.turns[turn].state == State::Waiting
    }

    /// What followed a closing pause, if the program then ended as it should.
    fn after_good_pause(&self) -> Option<&Turn> {
        (self.after_pause).filter(|after| {
            ending::fault(after, self.case.settings.exit).is_none() && after.state != State::Waiting
        })
    }

    /// Whether the program printed anything after the Enter at a closing pause.
    pub(super) fn spoke_after_pause(&self) -> bool {
        (self.after_pause)
            .is_some_and(|after| !screen::without_codes(&after.output).trim().is_empty())
    }

    /// The lines to compare for one turn. What follows a closing pause counts as part of the last
    /// turn.
    pub(super) fn lines_of(&self, turn: usize) -> TurnLines {
        let mode = self.leeway.mode;
        let waiting = self.should_wait(turn) && self.waited(turn);
        let mut actual = screen::lines(&self.turns[turn].output, mode, waiting);
        let pause = self.after_good_pause().filter(|_| self.is_last(turn));
        if let Some(after) = pause {
            actual.extend(screen::lines(&after.output, mode, false));
        }
        TurnLines {
            expected: screen::lines(&self.expected[turn], mode, waiting),
            actual,
            // The free line announces the pause, so it cannot come after it.
            paused: pause.is_some() && !self.spoke_after_pause(),
        }
    }

    /// The failure for the first file that the program should have left, if it is missing or
    /// different.
    pub(super) fn wrong_file(&self) -> Option<(Verdict, String)> {
        let mut files = self.case.writes.iter().zip(self.written);
        files.find_map(|(file, written)| {
            let name = quote(&file.name.to_string_lossy());
            let input = self.input_before(self.turns.len() - 1);
            let Some(written) = written else {
                let why = format!("The program did not leave the file {name}.\n{input}");
                return Some((Verdict::WrongOutput, why));
            };
            let lines = |text| screen::lines(text, self.leeway.mode, false);
            let (expected, actual) = (lines(&file.text), lines(written));
            let found = difference::first(&expected, &actual, self.leeway, false)?;
            let headline = format!("The file {name} differs.");
            let mut parts = vec![headline, input, found.show(self.leeway)];
            parts.extend(found.place(written, "the file", &actual, self.shows_context));
            Some((Verdict::WrongOutput, parts.join("\n")))
        })
    }

    /// What is wrong with how the run ended, whatever it printed on the way.
    ///
    /// `has_surplus` says that the last turn has more to it than is expected or free.
    pub(super) fn bad_ending(&self, has_surplus: bool) -> Option<(Verdict, String)> {
        let (turn, exit) = (self.turns.len() - 1, self.case.settings.exit);
        let is_early = self.should_wait(turn) && !self.waited(turn);
        match ending::fault(&self.turns[turn], exit) {
            Some((Verdict::WrongOutput, _)) | None if is_early => {
                let why = "The program ended when it should have waited for an answer.";
                return Some((Verdict::EndedEarly, why.to_owned()));
            }
            Some(fault) => return Some(fault),
            None => {}
        }
        let after = self.after_pause?;
        match (ending::fault(after, exit), after.state) {
            (fault @ Some((Verdict::NeedsReview, _)), _) => fault,
            (None, State::Exited(_)) if !has_surplus => None,
            // An error message here is most likely about our Enter, which is not in the case.
            (fault @ Some(_), State::Exited(_)) if !self.spoke_after_pause() => fault,
            _ => {
                let why = "The program asked for another answer when it should have ended.";
                Some((Verdict::ExtraInput, why.to_owned()))
            }
        }
    }
}
