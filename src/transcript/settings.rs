//! The `<!-- parlour: ... -->` comment above a block.

/// The newest version of the format that this release reads, and the one that it writes.
const FORMAT: u32 = 1;

const KNOWN: &str = "points, hidden, ungraded, match, time, args, format, game and choices";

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

/// A case's settings. `None` leaves the choice to the command that runs it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub points: Option<f64>,
    pub hidden: bool,
    pub ungraded: bool,
    pub match_mode: Option<MatchMode>,
    /// CPU seconds.
    pub time: Option<f64>,
    pub args: Vec<String>,
    pub game: Option<String>,
    pub choices: Vec<String>,
}

impl Settings {
    /// Reads the text between `parlour:` and `-->`.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let words = split(text)?;
        let pairs: Vec<(&str, Option<&str>)> = (words.iter())
            .map(|word| match word.split_once('=') {
                Some((name, value)) => (name, Some(value)),
                None => (word.as_str(), None),
            })
            .collect();
        // A newer format may have settings that we do not know, so it is the error to report.
        if let Some((_, version)) = pairs.iter().find(|(name, _)| *name == "format") {
            check_format(version.unwrap_or_default())?;
        }
        let mut settings = Settings::default();
        for (index, &(name, value)) in pairs.iter().enumerate() {
            if pairs[..index].iter().any(|(earlier, _)| *earlier == name) {
                return Err(format!("the setting {name:?} is given twice"));
            }
            settings.set(name, value)?;
        }
        Ok(settings)
    }

    fn set(&mut self, name: &str, value: Option<&str>) -> Result<(), String> {
        match (name, value) {
            ("hidden", None) => self.hidden = true,
            ("ungraded", None) => self.ungraded = true,
            ("points", Some(value)) => self.points = Some(number(name, value, 0.0, 1e6)?),
            ("time", Some(value)) => self.time = Some(number(name, value, 0.01, 3600.0)?),
            ("match", Some(value)) => {
                let mode = clap::ValueEnum::from_str(value, false);
                let wrong = |_| format!("match must be exact, words or loose, not {value:?}");
                self.match_mode = Some(mode.map_err(wrong)?);
            }
            ("args", Some(value)) => self.args = split(value)?,
            ("choices", Some(value)) => self.choices = split(value)?,
            ("game", Some(value)) => self.game = Some(value.to_owned()),
            ("format", Some(_)) => {}
            ("hidden" | "ungraded", Some(_)) => return Err(format!("{name} takes no value")),
            ("points" | "time" | "match" | "args" | "choices" | "game", None) => {
                return Err(format!("{name} needs a value, written {name}=VALUE"));
            }
            _ => {
                return Err(format!(
                    "unknown setting {name:?}; the settings are {KNOWN}"
                ));
            }
        }
        Ok(())
    }

    /// The comment above a saved game.
    pub(crate) fn save_comment(game: &str, args: &[String], choices: &[String]) -> String {
        let mut comment = format!("<!-- parlour: format={FORMAT} game={game}");
        for (name, words) in [("args", args), ("choices", choices)] {
            if !words.is_empty() {
                let line = crate::text::shell_line(words);
                let escaped = line.replace('\\', r"\\").replace('"', "\\\"");
                comment += &format!(" {name}=\"{escaped}\"");
            }
        }
        comment + " -->"
    }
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

fn check_format(version: &str) -> Result<(), String> {
    match version.parse() {
        Ok(1..=FORMAT) => Ok(()),
        Ok(newer) if newer > FORMAT => Err(format!(
            "format {newer} is newer than this parlour reads (format {FORMAT}); please upgrade"
        )),
        _ => Err(format!("format must be {FORMAT}, not {version:?}")),
    }
}

fn number(name: &str, value: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = value.parse().ok();
    number
        .filter(|number| (least..=most).contains(number))
        .ok_or_else(|| format!("{name} must be a number from {least} to {most}, not {value:?}"))
}
