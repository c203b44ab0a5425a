//! The flags that only a built-in suite takes.

/// Each mark's weight, unless a flag changes it.
const WEIGHTS: [f64; 3] = [60.0, 20.0, 20.0];

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "A game's built-in suite")]
pub(crate) struct BuiltinFlags {
    /// Generate other games [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Mancala: pass --board to the program, and mark the text board in place of the window
    #[arg(long)]
    board: bool,
    /// Pica Centro: also test guesses that repeat a digit, scored in this way
    #[arg(long, value_name = "per-digit|match-once")]
    scoring: Option<String>,
    /// How much the rules count [default: 60]
    #[arg(long, value_name = "N", value_parser = weight)]
    rules_weight: Option<f64>,
    /// How much the wording counts [default: 20]
    #[arg(long, value_name = "N", value_parser = weight)]
    wording_weight: Option<f64>,
    /// How much a Python Mancala program's window counts [default: 20]
    #[arg(long, value_name = "N", value_parser = weight)]
    pub(super) display_weight: Option<f64>,
    /// Do not run the program again to shorten the example of a mistake
    #[arg(long)]
    pub(super) no_diagnosis: bool,
    /// Report on just the game with these answers, separated by commas
    #[arg(long, value_name = "ANSWERS", allow_hyphen_values = true)]
    pub(super) replay: Option<String>,
}

impl BuiltinFlags {
    /// The flags that were given, as they would be typed.
    pub(crate) fn words(&self) -> Vec<String> {
        let number = |weight: Option<f64>| weight.map(|weight| weight.to_string());
        let mut words = self.game_words();
        words.extend(flag("--rules-weight", number(self.rules_weight)));
        words.extend(flag("--wording-weight", number(self.wording_weight)));
        words.extend(flag("--display-weight", number(self.display_weight)));
        words.extend(self.no_diagnosis.then(|| "--no-diagnosis".to_owned()));
        words.extend(flag("--replay", self.replay.clone()));
        words
    }

    /// The flags that are the game's own options.
    pub(super) fn game_words(&self) -> Vec<String> {
        let mut words: Vec<_> = flag("--seed", self.seed.map(|seed| seed.to_string())).collect();
        words.extend(flag("--scoring", self.scoring.clone()));
        words.extend(self.program_args());
        words
    }

    /// What the program is started with. The handout has it print the board when it is told to.
    pub(super) fn program_args(&self) -> Vec<String> {
        self.board
            .then(|| "--board".to_owned())
            .into_iter()
            .collect()
    }

    /// The weights of the rules, the wording and the display.
    pub(super) fn weights(&self) -> [f64; 3] {
        let given = [self.rules_weight, self.wording_weight, self.display_weight];
        std::array::from_fn(|mark| given[mark].unwrap_or(WEIGHTS[mark]))
    }
}

fn flag(name: &str, value: Option<String>) -> impl Iterator<Item = String> {
    value
        .map(|value| [name.to_owned(), value])
        .into_iter()
        .flatten()
}

fn weight(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok();
    (number.filter(|number| (0.0..=1e6).contains(number)))
        .ok_or("this must be a number from 0 to 1000000")
}
