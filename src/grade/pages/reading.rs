//! Reading an instructor's suite from disk, and what it says about building and running a program.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::calls::{self, Calls};
use super::pairs;
use super::scenario::{CaseCommands, Scenario};
use super::supplied_files::{SuppliedFileReader, folder_of};
use crate::grade::Selection;
use crate::grade::compare::quoting::quote;
use crate::grade::submission::{RunOptions, SuppliedFile};
use crate::transcript::{self, Case, Format, FormatError, Page, Repl, Settings, SuiteSettings};

const MAX_ENTRIES: usize = 20_000;
const MAX_BYTES: u64 = 16 << 20;
const MAX_CASES: usize = 5_000;
const MAX_ANSWERS: usize = 10_000;

/// A terminal drops whatever is typed beyond the end of its line buffer.
pub(crate) const MAX_ANSWER_BYTES: usize = if cfg!(target_os = "linux") {
    4_000
} else {
    1_000
};

/// All that a suite is made of, as it was read from disk.
pub(crate) struct SuiteContents {
    pub path: PathBuf,
    pub pages: Vec<Page>,
    /// Every case, in order. No two have the same name.
    pub scenarios: Vec<Scenario>,
    /// A file that both a hidden and a visible case use is here twice.
    pub attachments: Vec<Attachment>,
    pub settings: SuiteSettings,
    pub warnings: Vec<FormatError>,
}

/// A file other than a page that a case is made of: one from its `files=`, or half of a pair.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Attachment {
    pub file: PathBuf,
    /// Whether its case is hidden.
    pub is_hidden: bool,
}

impl SuiteContents {
    /// Reads one page, or the pages in and below a folder. If those have no cases, it reads the
    /// folder's pairs instead. A suite with no case at all is an error.
    pub(crate) fn read(suite: &Path) -> Result<Self, FormatError> {
        let too_many = || {
            FormatError::new(
                suite,
                None,
                format!("a suite can have at most {MAX_CASES} cases"),
            )
        };
        let (markdown, mut others) = list_files(suite)?;
        let (mut pages, mut count) = (Vec::new(), 0);
        // A block of calls is a case without a `format=3` only in a suite that has no other kind of
        // case. Elsewhere, it may be just an example in the text.
        let is_only_calls = transcript::has_only_calls(&markdown)
            && pairs::find(&others, &mut Vec::new()).is_empty();
        let format = if is_only_calls {
            Format::Three
        } else {
            Format::One
        };
        for file in markdown {
            let page = Page::read_in(format, &file)?;
            count += page.cases.len();
            if count > MAX_CASES {
                return Err(too_many());
            }
            pages.push(page);
        }
        let mut contents = SuiteContents::of_pages(suite, pages)?;
        let supplied: HashSet<&PathBuf> = contents
            .attachments
            .iter()
            .map(|attachment| &attachment.file)
            .collect();
        others.retain(|file| !supplied.contains(file));
        let mut lone_halves = Vec::new();
        let pairs = pairs::find(&others, &mut lone_halves);
        if count == 0 {
            if pairs.len() > MAX_CASES {
                return Err(too_many());
            }
            contents.warnings.extend(lone_halves);
            contents.scenarios = pairs::read(suite, &pairs)?;
            for (pair, scenario) in pairs.into_iter().zip(&contents.scenarios) {
                let is_hidden = scenario.case.settings.hidden;
                (contents.attachments).extend(pair.map(|file| Attachment { file, is_hidden }));
            }
        } else if let Some([input, _]) = pairs.first() {
            let problem =
                "pairs of .in and .out files are not cases in a folder that has cases on a page";
            contents
                .warnings
                .push(FormatError::new(input, None, problem));
        }
        if contents.scenarios.is_empty() {
            let problem = "there is no case here; a case is a ```console block, a ```pycon or ```jshell block, or NAME.in with NAME.out";
            let error = FormatError::new(suite, None, problem);
            // A warning most likely says why what was meant as a case is not one.
            return Err(match contents.warnings.into_iter().next() {
                Some(slip) => FormatError {
                    problem: format!("{}; the suite has no case", slip.problem),
                    ..slip
                },
                None => error,
            });
        }
        make_names_unique(suite, &mut contents.scenarios);
        Ok(contents)
    }

    /// The suite that these pages make, with the files that their cases name.
    pub(crate) fn of_pages(suite: &Path, mut pages: Vec<Page>) -> Result<Self, FormatError> {
        let mut reader = file_reader(suite, &pages)?;
        let (mut scenarios, mut attachments) = (Vec::new(), BTreeSet::new());
        for page in &pages {
            for case in &page.cases {
                check_answers(&page.file, case)?;
                let (paths, files): (Vec<_>, _) =
                    reader.of(&page.file, &case.settings)?.into_iter().unzip();
                let is_hidden = case.settings.hidden;
                attachments.extend(paths.into_iter().map(|file| Attachment { file, is_hidden }));
                scenarios.push(Scenario {
                    case: case.clone(),
                    source: page.file.clone(),
                    files,
                });
            }
        }
        Ok(SuiteContents {
            path: suite.to_owned(),
            settings: suite_settings(&pages)?,
            warnings: pages
                .iter_mut()
                .flat_map(|page| page.warnings.drain(..))
                .collect(),
            pages,
            scenarios,
            attachments: Vec::from_iter(attachments),
        })
    }

    /// The cases to run, of which there is at least one. The error is a usage message.
    pub(crate) fn selected(&self, selection: &Selection) -> Result<Vec<&Scenario>, String> {
        (selection.step.iter()).try_for_each(|step| self.check_step(step))?;
        let ungraded_too = selection.all || !selection.cases.is_empty();
        let is_selected = |case: &Case| {
            selection.selects(&case.name)
                && (ungraded_too || !case.settings.ungraded)
                && (selection.step.is_none() || selection.step == case.settings.step)
        };
        let selected: Vec<&Scenario> = self
            .scenarios
            .iter()
            .filter(|scenario| is_selected(&scenario.case))
            .collect();
        let names: Vec<&str> = selected
            .iter()
            .map(|scenario| scenario.case.name.as_str())
            .collect();
        let suite = self.path.display();
        match selection.unknown_case(&names) {
            Some(complaint) => Err(format!("{suite}: {complaint}")),
            None if names.is_empty() => Err(format!("{suite}: every case is ungraded; add --all")),
            None => Ok(selected),
        }
    }

    /// Refuses a `--step` that no case has. The error lists the steps that there are, and where
    /// each starts.
    fn check_step(&self, wanted: &str) -> Result<(), String> {
        let mut steps = indexmap::IndexMap::new();
        for Scenario { case, source, .. } in &self.scenarios {
            if let Some(step) = &case.settings.step {
                let place = || format!("{step} ({}:{})", source.display(), case.line);
                steps.entry(step.as_str()).or_insert_with(place);
            }
        }
        if steps.contains_key(wanted) {
            return Ok(());
        }
        let known = match Vec::from_iter(steps.into_values()).join(", ") {
            list if list.is_empty() => "a case is given one with step=NAME".to_owned(),
            list => format!("its steps are {list}"),
        };
        Err(format!(
            "--step: {} has no step {wanted:?}; {known}",
            self.path.display()
        ))
    }

    /// Every file that it was read from. A page may be a link to somewhere outside its folder.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let pages = self.pages.iter().map(|page| &page.file);
        let attachments = self.attachments.iter().map(|attachment| &attachment.file);
        let mut files: Vec<PathBuf> = pages
            .chain(attachments)
            .chain([&self.path])
            .cloned()
            .collect();
        files.dedup();
        files
    }

    /// Adds the suite's own way to build and run a program, where no flag gives one.
    pub(crate) fn equip(&self, running: &mut RunOptions) {
        running.build = running.build.take().or(self.settings.build.clone());
        running.run = running.run.take().or(self.settings.run.clone());
        running.build_files = self.build_files(CaseCommands::default());
        running.is_built_later = self.has_case_commands();
        let cases = || self.scenarios.iter().map(|scenario| &scenario.case);
        // Calls need Python 3, so `print "x"` is a slip here, and no sign of Python 2.
        let mut blocks = cases().flat_map(|case| &case.calls);
        if blocks.any(|block| block.repl == Repl::Python) {
            running.python.get_or_insert(3);
        }
        if cases().all(|case| case.calls.is_some()) {
            running.called = Some(self.called_files(&running.build_files));
        }
    }

    /// The names, without their endings, of the student's own files that the calls are likely to be
    /// for: the starters and the files that the calls name, but none that the suite supplies.
    fn called_files(&self, supplied: &[SuppliedFile]) -> Vec<String> {
        let stem = |path: &Path| Some(path.file_stem()?.to_str()?.to_owned());
        let defaults = self.pages.iter().flat_map(|page| &page.defaults);
        let starters = defaults.flat_map(|defaults| &defaults.suite.starter);
        let mut names = Vec::from_iter(starters.filter_map(|file| stem(Path::new(file))));
        names.extend(calls::candidate_file_stems(
            self.scenarios.iter().map(|it| &it.case),
        ));
        let supplied: HashSet<String> = supplied.iter().filter_map(|it| stem(&it.name)).collect();
        names.retain(|name| !supplied.contains(name));
        names
    }

    /// Whether any case has a `build=` or `run=` of its own.
    pub(super) fn has_case_commands(&self) -> bool {
        (self.scenarios.iter()).any(|scenario| scenario.commands() != CaseCommands::default())
    }

    /// The files to build with, which are those of all the cases that have these commands. Of
    /// several with one name, the first from a visible case is taken.
    pub(super) fn build_files(&self, commands: CaseCommands) -> Vec<SuppliedFile> {
        let mut scenarios = Vec::from_iter(&self.scenarios);
        scenarios.retain(|scenario| scenario.commands() == commands);
        scenarios.sort_by_key(|scenario| scenario.case.settings.hidden);
        let mut names = HashSet::new();
        let files = scenarios.iter().flat_map(|scenario| &scenario.files);
        files
            .filter(|file| names.insert(&file.name))
            .cloned()
            .collect()
    }

    /// Has Python or Java parse the calls in these cases. Any `.jar` that the suite supplies is
    /// made available to them.
    pub(crate) fn calls(&self, scenarios: &[&Scenario]) -> Result<Calls, FormatError> {
        let cases = scenarios.iter().map(|it| (it.source.as_path(), &it.case));
        let mut libraries = self.build_files(CaseCommands::default());
        libraries.retain(|file| file.name.extension().is_some_and(|end| end == "jar"));
        Ok(Calls::read(&Vec::from_iter(cases))?.with_libraries(libraries))
    }

    /// The files that `starter=` names. Only what hands them out needs them to be there.
    pub(super) fn starters(&self) -> Result<Vec<PathBuf>, FormatError> {
        let mut reader = file_reader(&self.path, &self.pages)?;
        let mut starters = Vec::new();
        for page in &self.pages {
            for defaults in &page.defaults {
                let listed = Settings {
                    files: defaults.suite.starter.clone(),
                    files_line: defaults.line,
                    ..Settings::default()
                };
                let files = reader.of(&page.file, &listed)?;
                starters.extend(files.into_iter().map(|(place, _)| place));
            }
        }
        Ok(starters)
    }
}

/// A reader for the files that these pages may supply.
fn file_reader(suite: &Path, pages: &[Page]) -> Result<SuppliedFileReader, FormatError> {
    let folder = if suite.is_dir() {
        suite
    } else {
        folder_of(suite)
    };
    SuppliedFileReader::new(folder, pages).map_err(|why| FormatError::new(suite, None, why))
}

/// The settings that hold for the whole suite. Pages may repeat one, but not contradict it.
fn suite_settings(pages: &[Page]) -> Result<SuiteSettings, FormatError> {
    /// Keeps a new value if there is none yet, and otherwise says whether it is the same.
    fn agree<T: Clone + PartialEq>(known: &mut Option<T>, new: &Option<T>) -> bool {
        (new.as_ref()).is_none_or(|new| known.get_or_insert_with(|| new.clone()) == new)
    }
    let mut settings = SuiteSettings::default();
    for page in pages {
        for defaults in &page.defaults {
            let agreements = [
                ("build", agree(&mut settings.build, &defaults.suite.build)),
                ("run", agree(&mut settings.run, &defaults.suite.run)),
                (
                    "wording",
                    agree(&mut settings.wording, &defaults.suite.wording),
                ),
            ];
            if let Some((name, _)) = agreements.iter().find(|(_, agrees)| !agrees) {
                let problem =
                    format!("{name} holds for the whole suite, and already has another value");
                return Err(FormatError::new(&page.file, Some(defaults.line), problem));
            }
        }
    }
    Ok(settings)
}

pub(crate) fn is_markdown(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    extension == "md" || extension == "markdown"
}

/// A suite's Markdown files, and its other files.
fn list_files(suite: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>), FormatError> {
    if !suite.is_dir() {
        return Ok((vec![suite.to_owned()], Vec::new()));
    }
    let refuse = |problem: String| FormatError::new(suite, None, problem);
    let entries = WalkDir::new(suite).into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        // A report folder may be in here, and its copies of students' work may hold pages.
        let is_students =
            name.starts_with("submissions") && entry.path().with_file_name(".parlour").is_dir();
        entry.depth() == 0 || !(name.starts_with('.') || name == "__MACOSX" || is_students)
    });
    let (mut files, mut bytes) = (Vec::new(), 0);
    for (index, entry) in entries.enumerate() {
        let path = entry
            .map_err(|error| refuse(error.to_string()))?
            .into_path();
        if is_markdown(&path) {
            bytes += fs::metadata(&path).map_or(0, |file| file.len());
        }
        files.extend((!path.is_dir()).then_some(path));
        if index > MAX_ENTRIES {
            return Err(refuse(format!(
                "a suite's folder can hold at most {MAX_ENTRIES} files"
            )));
        }
        if bytes > MAX_BYTES {
            return Err(refuse(format!(
                "a suite can be at most {} MiB",
                MAX_BYTES >> 20
            )));
        }
    }
    files.sort();
    Ok(files.into_iter().partition(|file| is_markdown(file)))
}

/// Refuses a case with too many answers, or with one that is too long to type.
fn check_answers(file: &Path, case: &Case) -> Result<(), FormatError> {
    let problem = if case.answers().count() > MAX_ANSWERS {
        format!("a case can have at most {MAX_ANSWERS} answers")
    } else if case.answers().any(|answer| answer.len() > MAX_ANSWER_BYTES) {
        format!("an answer in this case is over {MAX_ANSWER_BYTES} bytes, too long for a terminal")
    } else {
        return Ok(());
    };
    Err(FormatError::new(file, Some(case.line), problem))
}

/// Gives each case a name of its own, so that `--case` can tell them apart. One that is empty or
/// already taken gets its file and line.
fn make_names_unique(suite: &Path, scenarios: &mut [Scenario]) {
    let mut taken = HashSet::new();
    for Scenario { case, source, .. } in scenarios {
        let within = source.strip_prefix(suite).unwrap_or(source);
        case.name = quote(&case.name);
        while case.name.is_empty() || !taken.insert(case.name.clone()) {
            let place = match within.to_string_lossy().as_ref() {
                "" => format!("line {}", case.line),
                file => format!("{}:{}", quote(file), case.line),
            };
            case.name = format!("{} ({place})", case.name).trim_start().to_owned();
        }
    }
}
