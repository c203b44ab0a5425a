//! The `<!-- parlour: ... -->` comment above a block.

use std::path::{Component, Path, PathBuf};

/// The names of the settings, in the format that brought each in.
const FORMAT_1: [&str; 9] = [
    "points", "hidden", "ungraded", "match", "time", "args", "format", "game", "choices",
];
const FORMAT_2: [&str; 9] = [
    "all",
    "tolerance",
    "exit",
    "files",
    "writes",
    "seed",
    "build",
    "run",
    "wording",
];
const FORMAT_3: [&str; 4] = ["step", "hint", "mistake", "starter"];

/// All that a known mistake may set, since it is shown by the same run as its case.
const FOR_MISTAKES: [&str; 3] = ["mistake", "exit", "format"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Format {
    #[default]
    One = 1,
    Two,
    Three,
}

/// How strictly output is compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum MatchMode {
    /// Ignore only line endings
    Exact,
    /// Also ignore trailing spaces, empty lines and colour codes
    #[default]
    Words,
    /// Also ignore case and runs of spaces
    Loose,
}

/// The exit code that a case expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Code(i32),
    Any,
}

impl Default for Exit {
    fn default() -> Self {
        Exit::Code(0)
    }
}

/// A case's settings. `None` leaves the choice to the command that runs it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub format: Format,
    pub points: Option<f64>,
    pub hidden: bool,
    pub ungraded: bool,
    pub match_mode: Option<MatchMode>,
    /// CPU seconds.
    pub time: Option<f64>,
    pub args: Vec<String>,
    pub game: Option<String>,
    pub choices: Vec<String>,
    pub tolerance: Option<f64>,
    pub exit: Exit,
    /// Paths from the page's folder, and the line that lists them.
    pub files: Vec<String>,
    pub files_line: usize,
    pub seed: Option<u64>,
    pub step: Option<String>,
    pub hint: Option<String>,
    /// The case's own commands, in place of the suite's.
    pub build: Option<String>,
    pub run: Option<String>,
}

/// The settings that hold for a whole suite.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SuiteSettings {
    pub build: Option<String>,
    pub run: Option<String>,
    pub wording: Option<f64>,
    /// The files that students start from, as paths from the page's folder.
    pub starter: Vec<String>,
}

/// What one comment says.
#[derive(Default)]
pub(super) struct Comment {
    /// On top of the page's defaults.
    pub settings: Settings,
    pub suite: SuiteSettings,
    pub is_for_all: bool,
    pub writes: Option<PathBuf>,
    /// The known mistake that its block shows.
    pub mistake: Option<String>,
    /// The oldest format that has all of its settings.
    pub needs: Format,
    names: Vec<String>,
}

impl Comment {
    /// Reads the text between `parlour:` and `-->`.
    pub(super) fn parse(text: &str, line: usize, defaults: &Settings) -> Result<Self, String> {
        let words = split(text)?;
        let pairs: Vec<_> = words.iter().map(|word| name_and_value(word)).collect();
        let mut comment = Comment {
            settings: defaults.clone(),
            ..Comment::default()
        };
        // A newer format may have settings that we do not know, so it is the error to report.
        let version = pairs.iter().find(|(name, _)| *name == "format");
        if let Some((_, version)) = version {
            comment.settings.format = format(version.unwrap_or_default())?;
        }
        comment.names = pairs.iter().map(|(name, _)| (*name).to_owned()).collect();
        let is_for_all = comment.gives("all");
        for (index, &(name, value)) in pairs.iter().enumerate() {
            if pairs[..index].iter().any(|(earlier, _)| *earlier == name) {
                return Err(format!("the setting {name:?} is given twice"));
            }
            let needs = match name {
                "build" | "run" if !is_for_all => Format::Three,
                _ if FORMAT_3.contains(&name) => Format::Three,
                _ if FORMAT_2.contains(&name) => Format::Two,
                _ => Format::One,
            };
            if version.is_some() && needs > comment.settings.format {
                return Err(match (name, needs) {
                    ("build" | "run", Format::Three) => {
                        format!(
                            "{name} needs format=3 for one case; for the whole suite, add the word all"
                        )
                    }
                    _ => format!("{name} needs format={}", needs as u8),
                });
            }
            comment.needs = comment.needs.max(needs);
            comment.set(name, value, line)?;
        }
        let is_stray = |(name, _): &(&str, _)| !["writes", "format"].contains(name);
        if comment.writes.is_some() && pairs.iter().any(is_stray) {
            return Err("writes needs a comment of its own, above the file's block".to_owned());
        }
        let stray = (pairs.iter()).find(|(name, _)| !FOR_MISTAKES.contains(name));
        if let (Some(_), Some((name, _))) = (&comment.mistake, stray) {
            return Err(format!(
                "a mistake has the settings of its case, so it cannot have {name}"
            ));
        }
        if !is_for_all {
            comment.settings.build = comment.suite.build.take();
            comment.settings.run = comment.suite.run.take();
            if comment.suite != SuiteSettings::default() {
                return Err(
                    "wording and starter hold for the whole suite, so add the word all".into(),
                );
            }
        }
        Ok(comment)
    }

    /// Whether the comment itself has this setting, and not only its page's defaults.
    pub(super) fn gives(&self, setting: &str) -> bool {
        self.names.iter().any(|name| name == setting)
    }

    fn set(&mut self, name: &str, value: Option<&str>, line: usize) -> Result<(), String> {
        let settings = &mut self.settings;
        match (name, value) {
            ("hidden", None) => settings.hidden = true,
            ("ungraded", None) => settings.ungraded = true,
            ("all", None) => self.is_for_all = true,
            ("hidden" | "ungraded" | "all", Some(_)) => {
                return Err(format!("{name} takes no value"));
            }
            ("points", Some(value)) => settings.points = Some(number(name, value, 0.0, 1e6)?),
            ("time", Some(value)) => settings.time = Some(number(name, value, 0.01, 3600.0)?),
            ("tolerance", Some(value)) => settings.tolerance = Some(number(name, value, 0.0, 1e9)?),
            ("wording", Some(value)) => self.suite.wording = Some(number(name, value, 0.0, 100.0)?),
            ("match", Some(value)) => {
                let mode = clap::ValueEnum::from_str(value, false);
                let wrong = |_| format!("match must be exact, words or loose, not {value:?}");
                settings.match_mode = Some(mode.map_err(wrong)?);
            }
            ("exit", Some("any")) => settings.exit = Exit::Any,
            ("exit", Some(value)) => {
                let wrong = |_| format!("exit must be any or a code from 0 to 255, not {value:?}");
                settings.exit = Exit::Code(value.parse::<u8>().map_err(wrong)?.into());
            }
            ("seed", Some(value)) => {
                let wrong = |_| format!("seed must be a whole number from 0, not {value:?}");
                settings.seed = Some(value.parse().map_err(wrong)?);
            }
            ("args", Some(value)) => settings.args = split(value)?,
            ("choices", Some(value)) => settings.choices = split(value)?,
            ("files", Some(value)) => (settings.files, settings.files_line) = (split(value)?, line),
            ("game", Some(value)) => settings.game = Some(value.to_owned()),
            ("format", Some(_)) => {}
            ("step", Some(value)) => settings.step = Some(step_name(value)?),
            ("starter", Some(value)) => self.suite.starter = split(value)?,
            ("hint", Some(value)) => {
                settings.hint = Some(on_one_line(value)).filter(|hint| !hint.is_empty())
            }
            ("mistake", Some(value)) if !value.trim().is_empty() => {
                self.mistake = Some(on_one_line(value))
            }
            ("writes", Some(value)) => self.writes = Some(written_name(value)?),
            ("build", Some(value)) if !value.trim().is_empty() => {
                self.suite.build = Some(value.to_owned())
            }
            ("run", Some(value)) if !value.trim().is_empty() => {
                self.suite.run = Some(value.to_owned())
            }
            _ if is_setting(name) => {
                return Err(format!("{name} needs a value, written {name}=VALUE"));
            }
            _ => {
                let known = [&FORMAT_1[..], &FORMAT_2, &FORMAT_3].concat().join(", ");
                return Err(format!(
                    "unknown setting {name:?}; the settings are {known}"
                ));
            }
        }
        Ok(())
    }
}

impl Settings {
    /// The comment above a saved game.
    pub(crate) fn save_comment(game: &str, args: &[String], choices: &[String]) -> String {
        let mut words = vec!["format=1".to_owned(), format!("game={game}")];
        for (name, list) in [("args", args), ("choices", choices)] {
            if !list.is_empty() {
                words.push(format!("{name}={}", crate::text::shell_line(list)));
            }
        }
        comment(&words)
    }
}

/// The comment that holds these settings, each a `name` or a `name=value`.
pub(crate) fn comment(settings: &[String]) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "._-/".contains(character);
    let written = |word: &String| match name_and_value(word) {
        (name @ ("args" | "choices" | "files"), Some(value)) => quoted(name, value),
        (name, Some(value)) if !value.chars().all(is_plain) => quoted(name, value),
        _ => word.clone(),
    };
    let words: Vec<String> = settings.iter().map(written).collect();
    format!("<!-- parlour: {} -->", words.join(" "))
}

fn quoted(name: &str, value: &str) -> String {
    format!(
        "{name}=\"{}\"",
        value.replace('\\', r"\\").replace('"', "\\\"")
    )
}

/// A case's comment, or a new one, made to expect an exit code. The case is then in format 2.
pub(crate) fn with_exit(old: Option<&str>, format: Format, code: i32) -> Result<String, String> {
    let inside = old.and_then(|old| after_label(old.strip_prefix("<!--")?.strip_suffix("-->")?));
    let mut words = split(inside.unwrap_or_default().trim_start_matches(':'))?;
    words.retain(|word| !word.starts_with("exit=") && word != "format=1");
    let needs = Comment::parse(&crate::text::shell_line(&words), 0, &Settings::default())?.needs;
    let version = format!("format={}", needs.max(Format::Two) as u8);
    words.splice(..0, (format == Format::One).then_some(version));
    words.push(format!("exit={code}"));
    Ok(comment(&words))
}

/// What follows the word `parlour` at the start of a comment.
pub(super) fn after_label(comment: &str) -> Option<&str> {
    let (label, rest) = comment.trim_start().split_at_checked("parlour".len())?;
    (label.eq_ignore_ascii_case("parlour")).then_some(rest.trim_start())
}

pub(super) fn is_setting(name: &str) -> bool {
    FORMAT_1.contains(&name) || FORMAT_2.contains(&name) || FORMAT_3.contains(&name)
}

fn name_and_value(word: &str) -> (&str, Option<&str>) {
    (word.split_once('=')).map_or((word, None), |(name, value)| (name, Some(value)))
}

fn split(text: &str) -> Result<Vec<String>, String> {
    if text.contains("=“") || text.contains("=‘") {
        return Err("a setting has curly quotes; use straight ones (\")".to_owned());
    }
    // shlex would drop a word that starts with #, and all after it, as a comment.
    let words = shlex::split(&text.replace('#', "\0"));
    let words = words.ok_or("a quote in the settings is never closed")?;
    Ok(words.iter().map(|word| word.replace('\0', "#")).collect())
}

fn format(version: &str) -> Result<Format, String> {
    match version.parse::<u32>() {
        Ok(1) => Ok(Format::One),
        Ok(2) => Ok(Format::Two),
        Ok(3) => Ok(Format::Three),
        Ok(newer @ 4..) => Err(format!(
            "format {newer} is newer than this parlour reads (format 3); please upgrade"
        )),
        _ => Err(format!("format must be 1, 2 or 3, not {version:?}")),
    }
}

/// A step's name is typed after `--step`, and is part of a column's name in the class's marks.
fn step_name(value: &str) -> Result<String, String> {
    let is_plain = |character: char| character.is_alphanumeric() || "-_.".contains(character);
    match value.starts_with(char::is_alphanumeric) && value.chars().all(is_plain) {
        true => Ok(value.to_owned()),
        false => Err(format!(
            "step must be one word, of letters, digits, -, _ and ., not {value:?}"
        )),
    }
}

/// An editor may have wrapped a long sentence.
fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.lines().map(str::trim)).join(" ")
}

fn written_name(value: &str) -> Result<PathBuf, String> {
    let steps = Path::new(value).components();
    let name: PathBuf = steps.filter(|step| *step != Component::CurDir).collect();
    let stays = (name.components()).all(|step| matches!(step, Component::Normal(_)));
    match stays && name.file_name().is_some() {
        true => Ok(name),
        false => Err(format!(
            "writes must name a file in the working folder, not {value:?}"
        )),
    }
}

fn number(name: &str, value: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = value.parse().ok();
    number
        .filter(|number| (least..=most).contains(number))
        .ok_or_else(|| format!("{name} must be a number from {least} to {most}, not {value:?}"))
}
