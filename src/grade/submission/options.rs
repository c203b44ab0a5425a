//! The flags that say how to build and run a program.

use std::path::PathBuf;
use std::time::Duration;

use super::python::PythonModule;
use super::supplied::SuppliedFile;
use crate::grade::run::{Interpreters, Limits, MIB};

// The limits where no flag sets them.
const CPU_SECONDS: f64 = 5.0;
const BUILD_SECONDS: f64 = 120.0;
const MEMORY_MIB: f64 = 512.0;
const OUTPUT_MIB: f64 = 1.0;
const FILE_MIB: f64 = 16.0;

// The headings in `--help`, after `RunOptions::STARTING`.
const LIMITS: &str = "Limits";
const ACCESS: &str = "What the program may touch";
const TROUBLESHOOTING: &str = "If a program behaves differently under parlour";

/// How to build and run a program.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(skip)]
#[command(next_help_heading = Self::STARTING)]
pub(crate) struct RunOptions {
    /// Start the submission with this shell command
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,
    /// Build the submission with this shell command
    #[arg(long, value_name = "COMMAND")]
    pub build: Option<String>,
    /// The version of Python to use [default: 3, unless the code is clearly Python 2]
    #[arg(long, value_name = "2|3", value_parser = clap::value_parser!(u8).range(2..=3))]
    pub python: Option<u8>,
    /// Processor time for each case that does not set its own [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = amount, help_heading = LIMITS)]
    pub time: Option<f64>,
    /// How long the program may sleep in one turn [default: twice the time, and at least 5]
    #[arg(long, value_name = "SECONDS", value_parser = amount, help_heading = LIMITS)]
    pub sleep: Option<f64>,
    /// The most memory that a case may use [default: 512]
    #[arg(long, value_name = "MIB", value_parser = amount, help_heading = LIMITS)]
    pub memory: Option<f64>,
    /// The most that a case may print [default: 1]
    #[arg(long, value_name = "MIB", value_parser = amount, help_heading = LIMITS)]
    pub max_output: Option<f64>,
    /// The largest file that the program may write [default: 16]
    #[arg(long, value_name = "MIB", value_parser = amount, help_heading = LIMITS)]
    pub max_file: Option<f64>,
    /// Processor time for the build [default: 120]
    #[arg(long, value_name = "SECONDS", value_parser = amount, help_heading = LIMITS)]
    pub build_time: Option<f64>,
    /// Let the submission read this file or folder (may be repeated)
    #[arg(long, value_name = "PATH", help_heading = ACCESS)]
    pub allow_read: Vec<PathBuf>,
    /// Build and run the submission as this user and group, which only root can do
    #[arg(long, value_name = "UID", help_heading = ACCESS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..u32::MAX.into()))]
    pub user: Option<u32>,
    /// Start Python afresh for each case. This is slower than copying one that has already started
    #[arg(long, help_heading = TROUBLESHOOTING)]
    pub cold: bool,
    /// Do not confine the submission: let it read and change all that you can
    #[arg(long, help_heading = ACCESS)]
    pub no_confine: bool,
    /// Tell that the program is waiting for input from its prompts and pauses alone, as on macOS
    #[arg(long, help_heading = TROUBLESHOOTING)]
    pub no_wait_detector: bool,
    /// Paths that a submission must not read, wherever they are. They need not exist yet.
    #[arg(skip)]
    pub private: Vec<PathBuf>,
    /// The names of the files that the suite supplies. None is taken for the student's main file.
    #[arg(skip)]
    pub supplied: Vec<&'static str>,
    /// A stand-in for the course's graphics module, which records what is drawn and opens no
    /// window.
    #[arg(skip)]
    pub windowless: Option<PythonModule>,
    /// What the suite puts in the working folder for the build.
    #[arg(skip)]
    pub build_files: Vec<SuppliedFile>,
    /// If the suite only calls functions: the files that its calls may be about, without their
    /// extensions and likeliest first. They help to find the student's main file.
    #[arg(skip)]
    pub called: Option<Vec<String>>,
    /// Whether to copy the submission without building it, because some cases have commands of
    /// their own, and the suite builds it for each of those.
    #[arg(skip)]
    pub is_built_later: bool,
    /// Whether each run is cut short and logs its stack, to show where the program hangs.
    #[arg(skip)]
    pub is_sampled: bool,
    /// Whether to stop at the first failure, because only the next thing to fix is wanted.
    #[arg(skip)]
    pub stops_at_failure: bool,
    /// The warm Pythons that are shared by all programs with these options.
    #[arg(skip)]
    pub interpreters: Interpreters,
}

impl RunOptions {
    /// The heading in `--help` of the flags that choose how a program is built and started.
    pub(crate) const STARTING: &str = "Building and starting the program";

    /// The limits on a case, which may set its own `time`.
    pub(super) fn limits(&self, time: Option<f64>) -> Limits {
        let cpu = time.or(self.time).unwrap_or(CPU_SECONDS);
        Limits {
            cpu: Duration::from_secs_f64(cpu),
            sleep: Duration::from_secs_f64(self.sleep.unwrap_or((cpu * 2.0).max(5.0))),
            memory_bytes: bytes(self.memory.unwrap_or(MEMORY_MIB)),
            output_bytes: bytes(self.max_output.unwrap_or(OUTPUT_MIB)),
            file_bytes: bytes(self.max_file.unwrap_or(FILE_MIB)),
        }
    }

    /// The limits on a script of ours that analyses a program's source: those of a case, with a
    /// build's time.
    pub(super) fn inspection_limits(&self) -> Limits {
        self.limits(Some(self.build_time.unwrap_or(BUILD_SECONDS)))
    }

    /// The limits on a build. Compilers need more of everything than the programs that they build.
    pub(super) fn build_limits(&self) -> Limits {
        let case = self.limits(None);
        let time = Duration::from_secs_f64(self.build_time.unwrap_or(BUILD_SECONDS));
        Limits {
            cpu: time,
            sleep: time.min(Duration::from_secs(30)),
            memory_bytes: case.memory_bytes.max(2048 * MIB),
            output_bytes: case.output_bytes.max(4 * MIB),
            file_bytes: case.file_bytes.max(256 * MIB),
        }
    }
}

fn bytes(mebibytes: f64) -> u64 {
    (mebibytes * MIB as f64) as u64
}

/// Reads the value of a limit, in seconds or mebibytes.
fn amount(text: &str) -> Result<f64, &'static str> {
    let number = text
        .parse()
        .ok()
        .filter(|number| (0.001..=1e8).contains(number));
    number.ok_or("this must be a number from 0.001 to 100000000")
}
