//! `parlour new`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::course::{self, starter};
use crate::front::failure::{Failure, Outcome};
use crate::grade::pages::handout::PRINTABLE;
use crate::text::shell_line;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The game to build, or an instructor's suite: a Markdown file or a folder
    suite: String,
    /// The folder for the project. No file in it is ever overwritten
    dir: PathBuf,
    /// The language to write a game in: rust, python or java [default: rust]
    #[arg(long)]
    language: Option<String>,
}

/// What a student starts from.
struct Project {
    name: String,
    files: Vec<(PathBuf, Vec<u8>)>,
    /// The file to read first.
    page: String,
    first_command: String,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let dir = &arguments.dir;
    // A game's name wins over a file of that name, as it does for `check`.
    let suite = Path::new(&arguments.suite);
    let is_suite = course::assignment_named(&arguments.suite).is_none()
        && (suite.exists() || suite.extension().is_some() || suite.components().count() > 1);
    let project = match (is_suite, arguments.language.as_deref()) {
        (true, None) => of_suite(suite, dir)?,
        (true, Some(_)) => return Err(Failure::usage("only a game takes --language")),
        (false, language) => of_game(&arguments.suite, language.unwrap_or("rust"))?,
    };
    let files: Vec<(PathBuf, Vec<u8>)> = (project.files.into_iter())
        .map(|(path, contents)| (dir.join(path), contents))
        .collect();
    if let Some(obstacle) = files.iter().find_map(|(path, _)| obstacle(path)) {
        return Err(Failure::Usage(format!(
            "{} already exists, so nothing was written; move it, or choose another folder",
            obstacle.display()
        )));
    }
    write_all_or_nothing(&files)?;
    writeln!(
        io::stdout(),
        "Your {} is ready. Read its {}, and start with:\n\n    {}\n    {}",
        project.name,
        project.page,
        shell_line(["cd", &dir.to_string_lossy()]),
        project.first_command
    )?;
    Ok(ExitCode::SUCCESS)
}

fn of_game(game: &str, language: &str) -> Result<Project, Failure> {
    let exercise = starter::exercise(game, language).map_err(Failure::Usage)?;
    let files = exercise.files.into_iter();
    Ok(Project {
        name: format!("{} project", exercise.game),
        files: files
            .map(|(path, text)| (path.into(), text.into()))
            .collect(),
        page: "LESSON.md".to_owned(),
        first_command: exercise.first_command,
    })
}

/// The students' copy of a suite, which has its starter files.
fn of_suite(suite: &Path, dir: &Path) -> Result<Project, Failure> {
    let (copy, _) = super::handout::of_suite(suite, dir)?;
    let own_name = suite.file_name().filter(|_| suite.is_file());
    let page = own_name.map(|name| name.to_string_lossy());
    let check = [
        "parlour",
        "check",
        page.as_deref().unwrap_or("."),
        ".",
        "--watch",
    ];
    Ok(Project {
        name: "project".to_owned(),
        files: copy.into_iter().collect(),
        page: PRINTABLE.to_owned(),
        first_command: shell_line(check),
    })
}

/// Whatever is already at `file`, or stands where one of its folders must go.
fn obstacle(file: &Path) -> Option<&Path> {
    // A broken link counts as being there.
    let nearest = (file.ancestors()).find(|path| path.symlink_metadata().is_ok())?;
    (nearest == file || !nearest.is_dir()).then_some(nearest)
}

/// Half a project would be in the way of the next attempt, so a failure takes back what was made.
fn write_all_or_nothing(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Failure> {
    let mut made = Vec::new();
    for (file, contents) in files {
        if let Err(error) = write_new(file, contents, &mut made) {
            for path in made.iter().rev() {
                _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
            }
            let file = file.display();
            return Err(Failure::Unfinished(format!("cannot write {file}: {error}")));
        }
    }
    Ok(())
}

/// Creates a file and any folders that it needs, and adds each of them to `made`.
fn write_new<'a>(file: &'a Path, contents: &[u8], made: &mut Vec<&'a Path>) -> io::Result<()> {
    let folders: Vec<&Path> = file.ancestors().skip(1).collect();
    for folder in folders.into_iter().rev() {
        if !folder.as_os_str().is_empty() && !folder.is_dir() {
            fs::create_dir(folder)?;
            made.push(folder);
        }
    }
    let mut created = File::create_new(file)?;
    made.push(file);
    created.write_all(contents)
}
