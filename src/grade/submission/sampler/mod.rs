//! Finding the loop that a Python or Java program never leaves.
//!
//! A thread of the grader's, inside the program, logs its stack again and again. Each sample is a
//! line: the word `stack`, then a file, a line and a function for each call from the innermost out,
//! all separated by tabs. Any one sample lands on some line by chance, but the loop that holds all
//! of them is the same on every run.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::python::PythonModule;
use super::sandbox::Sandbox;
use super::source::{SourceFile, is_name_character};
use super::{Language, PrepareError, build, java, tools};
use crate::grade::crash::Place;
use crate::grade::run::{Limits, MIB, disk};

const PYTHON: PythonModule = PythonModule {
    file: "parlour_sampler.py",
    source: include_str!("parlour_sampler.py"),
};

/// With fewer samples than this, the program was hardly seen.
const FEWEST_SAMPLES: usize = 5;

/// The least time for a sampled run. It is long enough for Java to start and be sampled a few
/// hundred times.
const SHORTEST_RUN: Duration = Duration::from_secs(1);

/// What makes a program log its stack.
#[derive(Clone)]
pub(super) enum Sampler {
    /// A module to import first.
    Python(PythonModule),
    /// An option for the virtual machine.
    Java(OsString),
}

impl Sampler {
    /// `None` unless the options ask for samples, and there is a sampler for the language.
    pub(super) fn new(language: Language, sandbox: &mut Sandbox) -> Option<Self> {
        if !sandbox.options.is_sampled {
            return None;
        }
        if language != Language::Java {
            return language.is_python().then_some(Sampler::Python(PYTHON));
        }
        let agent = java_agent(sandbox).ok()?;
        Some(Sampler::Java(
            format!("\"-javaagent:{}\"", agent.display()).into(),
        ))
    }
}

/// The limits on a sampled run: a fifth of the time, and more output, so that a program which
/// prints for ever is not stopped before it has been sampled.
pub(super) fn shortened_limits(limits: Limits) -> Limits {
    Limits {
        cpu: SHORTEST_RUN.max(limits.cpu / 5),
        sleep: SHORTEST_RUN.max(limits.sleep / 5).min(limits.sleep),
        output_bytes: limits.output_bytes.max(16 * MIB),
        ..limits
    }
}

/// Builds the Java agent, and returns its file.
fn java_agent(sandbox: &mut Sandbox) -> Result<PathBuf, PrepareError> {
    let source = sandbox.output_folder()?.join("ParlourSampler.java");
    disk::replace(&source, include_bytes!("ParlourSampler.java"), false)?;
    let mut compile = java::compile_command(sandbox.add_tool(&tools::find("javac")?));
    // The classes that are looked for in the current folder would be the student's.
    compile.extend(["-cp".into(), OsString::from(&source), source.clone().into()]);
    build::step(sandbox, Path::new(""), compile, &[])?;

    let jar = source.with_extension("jar");
    let class = fs::read(source.with_extension("class"))?;
    let manifest = b"Premain-Class: ParlourSampler\n";
    let mut archive = ZipWriter::new(File::create_new(&jar)?);
    for (name, contents) in [
        ("META-INF/MANIFEST.MF", &manifest[..]),
        ("ParlourSampler.class", &class),
    ] {
        (archive.start_file(name, SimpleFileOptions::default())).map_err(io::Error::other)?;
        archive.write_all(contents)?;
    }
    archive.finish().map_err(io::Error::other)?;
    Ok(jar)
}

/// Where the program was stuck, such as "in the loop at game.py:12", from the log of the turn in
/// which it was stopped. `None` if there are too few samples.
pub(super) fn whereabouts(log: &str, sources: &[SourceFile]) -> Option<String> {
    let samples = Vec::from_iter(log.lines().filter_map(|line| parse_sample(line, sources)));
    // The turn may have begun with other work, so only the later half of the samples counts.
    let samples = &samples[samples.len() / 2..];
    if samples.len() < FEWEST_SAMPLES {
        return None;
    }
    let mut shared = loops_around(&samples[0]);
    for sample in samples {
        let loops = loops_around(sample);
        shared.retain(|known| loops.contains(known));
    }
    // A `for` usually ends by itself, so a `while` around it is the likelier to be endless.
    let endless = (shared.iter().find(|found| !found.is_counted)).or(shared.first());
    match endless {
        Some(found) => Some(format!("in the loop at {}", found.place)),
        // With no loop, it is asleep or recursing. The shallowest sample is the steadiest to name.
        None => {
            let innermost = samples.iter().map(|calls| (calls.len(), &calls[0].1));
            let (_, place) = innermost.min_by_key(|(depth, place)| (*depth, place.line))?;
            Some(format!("at {place}"))
        }
    }
}

/// Reads one line of the log, and keeps the calls that are in the student's files, innermost first.
/// `None` if there are none.
fn parse_sample<'all>(
    line: &str,
    sources: &'all [SourceFile],
) -> Option<Vec<(&'all SourceFile, Place)>> {
    let fields = Vec::from_iter(line.strip_prefix("stack\t")?.split('\t'));
    let call = |[file, line, function]: &[&str; 3]| {
        let source = sources.iter().find(|source| source.name() == *file)?;
        let mut place = Place::new(file, line.parse().ok()?, function);
        // The program could write to the log, so only what is in its source is believed.
        place
            .function
            .take_if(|name| !source.code.contains(name.as_str()));
        Some((source, place))
            .filter(|(_, place)| (1..=source.text.lines().count()).contains(&place.line))
    };
    Some(Vec::from_iter(fields.as_chunks().0.iter().filter_map(call)))
        .filter(|calls| !calls.is_empty())
}

/// A loop in the student's source.
#[derive(PartialEq)]
struct Loop {
    /// Its first line.
    place: Place,
    /// Whether it is a `for` with an end of its own.
    is_counted: bool,
}

/// The loops that hold any of these calls, innermost first, as their indentation shows them.
fn loops_around(calls: &[(&SourceFile, Place)]) -> Vec<Loop> {
    let mut loops = Vec::new();
    for (source, call) in calls {
        let lines = Vec::from_iter(source.text.lines().take(call.line));
        // Going upwards, each line that is indented less than any so far opens a block around the
        // call.
        let mut depth = usize::MAX;
        for (index, line) in lines.iter().enumerate().rev() {
            let code = line.trim_start();
            // Java puts the jump back to a loop's start on any of its lines, even the last brace.
            let is_skipped = code.is_empty() || code.starts_with(['#', '/', '*', '{', '}', ')']);
            if line.len() - code.len() >= depth || is_skipped {
                continue;
            }
            depth = line.len() - code.len();
            let is_counted = match code.split(|next| !is_name_character(next)).next() {
                Some("while" | "do") => false,
                Some("for") => !code.replace(' ', "").starts_with("for(;;)"),
                Some("def") => break,
                _ => continue,
            };
            let place = Place {
                line: index + 1,
                ..call.clone()
            };
            loops.push(Loop { place, is_counted });
        }
    }
    loops
}
