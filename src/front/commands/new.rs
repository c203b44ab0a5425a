//! `parlour new`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::course::starter;
use crate::front::failure::{Failure, Outcome};
use crate::text::shell_line;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The game to build
    game: String,
    /// The folder for the project. No file in it is ever overwritten
    dir: PathBuf,
    /// The language to write it in: rust, python or java
    #[arg(long, default_value = "rust")]
    language: String,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let dir = &arguments.dir;
    let exercise =
        starter::exercise(&arguments.game, &arguments.language).map_err(Failure::Usage)?;
    let files: Vec<(PathBuf, String)> = (exercise.files.into_iter())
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
        "Your {} project is ready. Read its LESSON.md, and start with:\n\n    {}\n    {}",
        exercise.game,
        shell_line(["cd", &dir.to_string_lossy()]),
        exercise.first_command
    )?;
    Ok(ExitCode::SUCCESS)
}

/// Whatever is already at `file`, or stands where one of its folders must go.
fn obstacle(file: &Path) -> Option<&Path> {
    // A broken link counts as being there.
    let nearest = (file.ancestors()).find(|path| path.symlink_metadata().is_ok())?;
    (nearest == file || !nearest.is_dir()).then_some(nearest)
}

/// Half a project would be in the way of the next attempt, so a failure takes back what was made.
fn write_all_or_nothing(files: &[(PathBuf, String)]) -> Result<(), Failure> {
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
fn write_new<'a>(file: &'a Path, contents: &str, made: &mut Vec<&'a Path>) -> io::Result<()> {
    let folders: Vec<&Path> = file.ancestors().skip(1).collect();
    for folder in folders.into_iter().rev() {
        if !folder.as_os_str().is_empty() && !folder.is_dir() {
            fs::create_dir(folder)?;
            made.push(folder);
        }
    }
    let mut created = File::create_new(file)?;
    made.push(file);
    created.write_all(contents.as_bytes())
}
