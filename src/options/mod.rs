//! The options given after a game's name, such as `--seed 7 --board`.

pub(crate) mod position;

use std::collections::BTreeMap;

/// An option that a game takes.
///
/// ```
/// use parlour::games::Setting;
///
/// const MISERE: Setting = Setting::flag("misere", "taking the last stick loses");
/// const SIZE: Setting = Setting::choice("size", &[("small", "7 sticks"), ("large", "21 sticks")]);
/// assert_eq!(MISERE.to_string(), "--misere");
/// assert_eq!(SIZE.to_string(), "--size small|large");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub(crate) name: &'static str,
    kind: Kind,
    /// The value that plays the game as it was played before this setting existed.
    former_default: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(
    unpredictable_function_pointer_comparisons,
    reason = "each position setting is one constant"
)]
enum Kind {
    Flag(&'static str),
    Choice(&'static [(&'static str, &'static str)]),
    Position {
        example: &'static str,
        meaning: &'static str,
        tidy: Tidy,
    },
}

/// Returns a position as the game would write it, or says why it is impossible.
type Tidy = fn(&str) -> Result<String, String>;

impl Setting {
    /// `--name`, which is either given or not.
    pub const fn flag(name: &'static str, meaning: &'static str) -> Self {
        Setting::new(name, Kind::Flag(meaning))
    }

    /// `--name VALUE`, with each value and its meaning. The REPL's menu offers the values of the
    /// setting called `computer`.
    pub const fn choice(
        name: &'static str,
        values: &'static [(&'static str, &'static str)],
    ) -> Self {
        Setting::new(name, Kind::Choice(values))
    }

    /// `--from POSITION`.
    pub(crate) const fn position(example: &'static str, meaning: &'static str, tidy: Tidy) -> Self {
        let kind = Kind::Position {
            example,
            meaning,
            tidy,
        };
        Setting::new("from", kind)
    }

    /// Declares that earlier releases, which lacked this setting, played as `value` does.
    pub(crate) const fn formerly(mut self, value: &'static str) -> Self {
        self.former_default = Some(value);
        self
    }

    const fn new(name: &'static str, kind: Kind) -> Self {
        Setting {
            name,
            kind,
            former_default: None,
        }
    }
}

#[cfg(feature = "app")]
impl Setting {
    /// The values that the option can be given, if it has a list of them.
    pub(crate) fn choices(&self) -> &'static [(&'static str, &'static str)] {
        match self.kind {
            Kind::Choice(values) => values,
            _ => &[],
        }
    }

    /// Each way to type the option, with its meaning.
    pub(crate) fn forms(&self) -> Vec<(String, &'static str)> {
        match self.kind {
            Kind::Flag(meaning) => vec![(self.to_string(), meaning)],
            Kind::Choice(values) => (values.iter())
                .map(|(value, meaning)| (format!("--{} {value}", self.name), *meaning))
                .collect(),
            Kind::Position {
                example, meaning, ..
            } => vec![(format!("--{} {example:?}", self.name), meaning)],
        }
    }
}

impl std::fmt::Display for Setting {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.kind {
            Kind::Flag(_) => write!(formatter, "--{}", self.name),
            Kind::Choice(values) => {
                let values: Vec<&str> = values.iter().map(|(value, _)| *value).collect();
                write!(formatter, "--{} {}", self.name, values.join("|"))
            }
            Kind::Position { .. } => write!(formatter, "--{} POSITION", self.name),
        }
    }
}

/// Why some words are not options of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OptionError(String);

/// The options chosen for one game. The default is seed 0 and nothing else.
///
/// ```
/// use parlour::games::{Options, mancala::Mancala, pebble::Pebble};
///
/// let options = Options::parse(&Mancala, &["--board", "--seed", "7"])?;
/// assert!(options.has("board"));
/// assert_eq!(options.seed(), 7);
/// assert!(Options::parse(&Pebble, &["--board"]).is_err());
/// # Ok::<(), parlour::games::OptionError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(crate) seed: Option<u64>,
    chosen: BTreeMap<&'static str, Option<String>>,
}

impl Options {
    /// The seed for [`Dice`](crate::games::Dice).
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// Whether `--name` was given.
    pub fn has(&self, name: &str) -> bool {
        self.chosen.contains_key(name)
    }

    /// The value given as `--name VALUE`.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.chosen.get(name)?.as_deref()
    }

    /// Separates the options from the other words. Nothing after `--` is an option.
    pub(crate) fn separate(
        game: Offer,
        words: &[impl AsRef<str>],
    ) -> Result<(Self, Vec<String>), OptionError> {
        let mut options = Options::default();
        let mut others = Vec::new();
        let mut words = words.iter().map(AsRef::as_ref);
        while let Some(word) = words.next() {
            match word.strip_prefix("--") {
                None => others.push(word.to_owned()),
                Some("") => others.extend(words.by_ref().map(str::to_owned)),
                Some(option) => options.read_one(game, option, &mut words)?,
            }
        }
        Ok((options, others))
    }

    fn read_one<'word>(
        &mut self,
        game: Offer,
        option: &'word str,
        rest: &mut impl Iterator<Item = &'word str>,
    ) -> Result<(), OptionError> {
        let (name, attached) = match option.split_once('=') {
            Some((name, value)) => (name, Some(value)),
            None => (option, None),
        };
        let mut next_value = || attached.or_else(|| rest.next()).unwrap_or_default();
        if name == "seed" {
            let value = next_value();
            let expected = "--seed with a whole number from 0 up";
            self.seed = Some(value.parse().map_err(|_| bad_value(expected, value))?);
            return Ok(());
        }
        let setting = (game.settings.iter())
            .find(|setting| setting.name == name)
            .ok_or_else(|| game.refuse(&format!("--{name}")))?;
        let value = match (setting.kind, attached) {
            (Kind::Flag(_), None) => None,
            (Kind::Flag(_), Some(value)) => {
                return Err(bad_value(format!("{setting} with no value"), value));
            }
            (Kind::Choice(values), _) => {
                let value = next_value();
                let known = values.iter().find(|(known, _)| *known == value);
                Some(known.ok_or_else(|| bad_value(setting, value))?.0.to_owned())
            }
            (Kind::Position { example, tidy, .. }, _) => {
                let value = next_value();
                let form = format!("a position looks like {example:?}, with the quotes");
                let wrong =
                    |why| OptionError(format!("cannot start from {value:?}: {why}; {form}"));
                Some(tidy(value).map_err(wrong)?)
            }
        };
        self.chosen.insert(setting.name, value);
        Ok(())
    }

    /// What these options meant to earlier releases, if a default has changed since.
    #[cfg(feature = "app")]
    pub(crate) fn with_former_defaults(&self, settings: &[Setting]) -> Option<Self> {
        let mut former = self.clone();
        for setting in settings {
            if let Some(value) = setting.former_default {
                (former.chosen.entry(setting.name)).or_insert(Some(value.to_owned()));
            }
        }
        (former != *self).then_some(former)
    }

    /// The words that [`parse`](Self::parse) would read these options from.
    #[cfg(feature = "app")]
    pub(crate) fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(seed) = self.seed {
            words.extend(["--seed".to_owned(), seed.to_string()]);
        }
        for (name, value) in &self.chosen {
            words.push(format!("--{name}"));
            words.extend(value.clone());
        }
        words
    }
}

/// A game's name, and the options that it takes.
#[derive(Clone, Copy)]
pub(crate) struct Offer<'game> {
    pub name: &'game str,
    pub settings: &'game [Setting],
}

impl Offer<'_> {
    pub(crate) fn refuse(self, word: &str) -> OptionError {
        let mut known = vec!["--seed N".to_owned()];
        known.extend(self.settings.iter().map(Setting::to_string));
        let (name, known) = (self.name, known.join(", "));
        OptionError(format!(
            "{word:?} is not an option of {name}, which takes {known}"
        ))
    }
}

fn bad_value(expected: impl std::fmt::Display, found: &str) -> OptionError {
    OptionError(format!("expected {expected}, but found {found:?}"))
}
