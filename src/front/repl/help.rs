//! What the REPL says about itself and its games.

use textwrap::WordSplitter;

use crate::games::Game;

pub(super) const COMMANDS: &str = "\
play GAME [options]  start a game; its number in the menu does too
load FILE            carry on with a saved game
resume               go back to the game that you left
list                 show the menu of games
rules GAME           show a game's rules and options
help                 show this
quit                 leave; so does Ctrl-D

During a game:
:hint                suggest a move, with its reason
:why                 explain the last move
:position            show the position, as --from takes it
:undo                take back your last turn
:redo                play it again
:restart             start this game again
:save FILE           save the game
:load FILE           change to a saved game
:resume              go back to the game that this one replaced
:rules               show the rules
:help                show this
:quit                leave the game; so does Ctrl-C

Tab completes commands and answers. The arrow keys recall earlier lines.";

/// Each game's name and summary, and perhaps its options.
pub(crate) fn list(games: &[&dyn Game], with_options: bool) -> String {
    let mut lines = Vec::new();
    for game in games {
        lines.push(format!("{:<12} {}", game.name(), game.summary()));
        if with_options {
            lines.push(options(*game));
        }
    }
    lines.join("\n")
}

pub(crate) fn rules(game: &dyn Game) -> String {
    let (rules, name) = (game.rules(), game.name());
    format!("{rules}\n\nOptions after play {name}:\n{}", options(game))
}

fn options(game: &dyn Game) -> String {
    let mut forms = vec![("--seed N".to_owned(), "fix the computer's random choices")];
    forms.extend(game.settings().iter().flat_map(|setting| setting.forms()));
    let line = |(form, meaning): &(String, &str)| match form.len() {
        ..22 => format!("  {form:<22} {meaning}"),
        _ => format!("  {form}\n{:25}{meaning}", ""),
    };
    forms.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A way to play that the menu offers.
pub(super) struct MenuItem<'game> {
    game: &'game dyn Game,
    /// The `--computer` option and its meaning, or `None` for the game as it comes.
    computer: Option<(String, &'static str)>,
}

impl MenuItem<'_> {
    /// What would be typed after `play`.
    pub(super) fn words(&self) -> Vec<String> {
        let option = self.computer.iter().flat_map(|(form, _)| form.split(' '));
        let words = [self.game.name()].into_iter().chain(option);
        words.map(str::to_owned).collect()
    }
}

pub(super) fn menu_items<'game>(games: &[&'game dyn Game]) -> Vec<MenuItem<'game>> {
    let mut items = Vec::new();
    for &game in games {
        let settings = game.settings().iter();
        let computers = settings.filter(|setting| setting.name == "computer");
        let ways = computers.flat_map(|setting| setting.forms()).map(Some);
        items.extend(([None].into_iter().chain(ways)).map(|computer| MenuItem { game, computer }));
    }
    // Scripts may pipe in a number, so a later release's levels come after the first nine.
    items.sort_by_key(|item| item.words().ends_with(&["medium".to_owned()]));
    items
}

pub(super) fn menu(games: &[&dyn Game]) -> String {
    let mut text = String::new();
    let mut above = "";
    for (number, item) in (1..).zip(menu_items(games)) {
        let (name, above) = (
            item.game.name(),
            std::mem::replace(&mut above, item.game.name()),
        );
        text += &match item.computer {
            None => format!("\n{number:>3}  {:<12} {}\n", name, item.game.summary()),
            Some((_, meaning)) if name != above => {
                format!("\n{number:>3}  {name:<12} ... {meaning}\n")
            }
            Some((_, meaning)) => format!("{number:>3}  {:<12} ... {meaning}\n", ""),
        };
    }
    text += "\nType a number to play, or help for more.";
    let mut settings = games.iter().flat_map(|game| game.settings());
    if settings.any(|setting| setting.name == "second") {
        text += "\nIn a board game, add --second to let the computer start.";
    }
    text
}

/// The text, broken between words wherever a line is too long for the terminal less `margin`.
pub(super) fn fitted(text: &str, margin: usize) -> String {
    let columns = terminal_size::terminal_size().map_or(usize::MAX, |(width, _)| width.0.into());
    let width = columns.saturating_sub(margin);
    let fit = |line: &str| {
        // The last column of a table stays a column, if that leaves it room.
        let column = line.rfind("  ").map_or(0, |gap| gap + 2);
        let indent = " ".repeat(if column + 18 <= width { column } else { 4 });
        let options = textwrap::Options::new(width).subsequent_indent(&indent);
        let whole_words = (options.break_words(false)).word_splitter(WordSplitter::NoHyphenation);
        textwrap::fill(line, whole_words)
    };
    text.split('\n').map(fit).collect::<Vec<_>>().join("\n")
}
