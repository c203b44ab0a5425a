//! What the REPL says about itself and its games.

use textwrap::WordSplitter;

use crate::games::Game;

pub(super) const COMMANDS: &str = "\
play GAME [options]  start a game; its number in the menu does too
load FILE            carry on with a saved game
resume               go back to the game that you left
review [FILE]        show what each move changed, in the last game or a save
again                play the last game again
list                 show the menu of games
rules GAME           show a game's rules and options
help                 show this
quit                 leave; so does Ctrl-D

During a game:
:hint                suggest a move, with its reason
:why                 explain the last move
:review              show what each of your moves changed
:retry [N]           go back to the turning point, or to before move N
:position            show the position, as --from takes it
:undo                take back your last turn
:redo                play it again
:restart             start this game again; so does :again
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
    /// The value of `--computer` and its meaning, or `None` for the game as it comes.
    computer: Option<(&'static str, &'static str)>,
}

impl MenuItem<'_> {
    /// What would be typed after `play`.
    pub(super) fn words(&self) -> Vec<String> {
        let option = self
            .computer
            .iter()
            .flat_map(|&(value, _)| ["--computer", value]);
        let words = [self.game.name()].into_iter().chain(option);
        words.map(str::to_owned).collect()
    }
}

/// Every way to play, game by game, each with its number in the menu.
pub(super) fn menu_items<'game>(games: &[&'game dyn Game]) -> Vec<(usize, MenuItem<'game>)> {
    let mut items = Vec::new();
    for &game in games {
        let settings = game.settings().iter();
        let computers = settings.filter(|setting| setting.name == "computer");
        let ways = computers
            .flat_map(|setting| setting.choices())
            .copied()
            .map(Some);
        items.extend(
            ([None].into_iter().chain(ways)).map(|computer| (0, MenuItem { game, computer })),
        );
    }
    // Scripts may pipe in a number, so a later release's levels are numbered after the first nine.
    let mut in_order: Vec<_> = items.iter_mut().collect();
    in_order.sort_by_key(|(_, item)| matches!(item.computer, Some(("medium", _))));
    for (next, (number, _)) in (1..).zip(in_order) {
        *number = next;
    }
    items
}

pub(super) fn menu(games: &[&dyn Game]) -> String {
    let items = menu_items(games);
    let mut text = String::new();
    for (number, MenuItem { game, computer }) in &items {
        text += &match computer {
            None => format!("\n{number:>3}  {:<12} {}\n", game.name(), game.summary()),
            Some((value, meaning)) => format!("{number:>3}    {value:<10} {meaning}\n"),
        };
    }
    let in_words = |(_, item): &(usize, MenuItem)| {
        Some(format!(
            ", or words such as {} {},",
            item.game.name(),
            item.computer?.0
        ))
    };
    let example = items.iter().find_map(in_words).unwrap_or_default();
    text += &format!("\nType a number{example} to play, or help for more.");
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
