//! Saved games: one transcript, under a comment that names its game.

use std::io;
use std::path::Path;

use super::Session;
use crate::files;
use crate::games::{self, Game, Options};
use crate::transcript::{self, Case, Dialogue, FormatError, Settings};

impl<'game> Session<'game> {
    /// Writes the game to `file`. An earlier save is replaced, but no other file is.
    pub(crate) fn save(&self, file: &Path) -> io::Result<()> {
        if holds_something_else(file) {
            return Err(io::Error::other("it exists, and is not a saved game"));
        }
        let name = self.game.name();
        let record = self.transcribe();
        let comment = Settings::save_comment(name, &self.options.words(), &record.choices);
        let block = transcript::block(Some(&self.command()), &record.dialogue);
        let block = block.map_err(io::Error::other)?;
        let page = format!("# A saved game of {name}\n\n{comment}\n\n{block}");
        files::write_atomically(file, page.as_bytes())
    }

    /// Reads a saved game, and checks that it plays out as it is written.
    pub(crate) fn load(file: &Path, known: &[&'game dyn Game]) -> Result<Self, FormatError> {
        let case = only_case(file)?;
        let error = |problem: String| FormatError::new(file, Some(case.settings_line), problem);
        let name = (case.settings.game.as_deref())
            .ok_or_else(|| error("a saved game needs <!-- parlour: game=NAME --> here".into()))?;
        let game = games::find(known, name).map_err(error)?;
        let options = Options::parse(game, &case.settings.args);
        let options = options.map_err(|why| error(why.to_string()))?;
        let former = options.with_former_defaults(game.settings());
        let replay = |options| Self::replay(file, &case, game, options);
        match (replay(options), former.map(replay)) {
            (Ok(session), _) | (_, Some(Ok(session))) => Ok(session),
            // A damaged save is in the wording that it keeps to for longer.
            (Err(now), Some(Err(former))) if former.line > now.line => Err(former),
            (Err(now), _) => Err(now),
        }
    }

    /// The session that gives the saved answers, if it prints the saved dialogue.
    fn replay(
        file: &Path,
        case: &Case,
        game: &'game dyn Game,
        options: Options,
    ) -> Result<Self, FormatError> {
        let error = |problem: String| FormatError::new(file, Some(case.settings_line), problem);
        let answers = case.dialogue.answers().map(str::to_owned).collect();
        let mut session = Session::new(game, options, answers);
        session.choices.clone_from(&case.settings.choices);

        let record = session.transcribe();
        if let Some(choice) = record.illegal_choice {
            return Err(error(format!(
                "the computer cannot make the move {choice:?}"
            )));
        }
        if let Some((offset, problem)) = first_difference(&case.dialogue, &record.dialogue) {
            return Err(FormatError::new(file, Some(case.line + offset), problem));
        }
        let (made, listed) = (record.choices.len(), session.choices.len());
        if made != listed {
            let problem = format!("choices lists {listed} moves, but the computer makes {made}");
            return Err(error(problem));
        }
        Ok(session)
    }
}

fn holds_something_else(file: &Path) -> bool {
    let has_contents = std::fs::metadata(file).is_ok_and(|file| file.len() > 0);
    has_contents && !only_case(file).is_ok_and(|case| case.settings.game.is_some())
}

fn only_case(file: &Path) -> Result<Case, FormatError> {
    let mut cases = transcript::Page::read(file)?.cases.into_iter();
    let error = |line, problem| Err(FormatError::new(file, Some(line), problem));
    match (cases.next(), cases.next()) {
        (Some(case), None) => Ok(case),
        (None, _) => error(1, "this is not a saved game: it has no console block"),
        (_, Some(second)) => error(second.settings_line, "a saved game has only one block"),
    }
}

/// The first line of `saved` that the game would not print, counted from 0, and what it would.
/// Spacing is ignored, because editors change it.
fn first_difference(saved: &Dialogue, played: &Dialogue) -> Option<(usize, String)> {
    let [saved, played] = [saved, played].map(|dialogue| dialogue.to_text().unwrap_or_default());
    let mut played = played.lines().filter(|line| !line.trim().is_empty());
    let mut end = 0;
    for (offset, line) in saved.lines().enumerate() {
        if line.trim().is_empty() {
            continue;
        }
        end = offset + 1;
        match played.next() {
            Some(right) if right.split_whitespace().eq(line.split_whitespace()) => {}
            Some(right) => return Some((offset, format!("the game says {right:?} here"))),
            None => return Some((offset, "the game is over before this line".to_owned())),
        }
    }
    let missing = played.next()?;
    Some((end, format!("the save stops before the line {missing:?}")))
}
