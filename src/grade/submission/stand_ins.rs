//! Stand-ins for what a program calls on at home, and that would fail or do nothing here. For
//! example, `os.system("cls")` must clear the screen on Linux too.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::grade::compare::screen::CLEAR;
use crate::grade::run::disk;

const FOLDER: &str = "bin";

/// The commands of Windows that get a stand-in on Unix. Windows ignores case, so each is also
/// installed with a capital, and in capitals.
const WINDOWS: [&str; 8] = [
    "cls", "pause", "color", "title", "mode", "chcp", "cmd", "timeout",
];

/// The one script behind every stand-in, which acts on the name that it was called by.
///
/// - `clear` and `cls` clear the screen. The real `clear` prints nothing on a dumb terminal.
/// - `pause` reads a line.
/// - `cmd /c` has `sh` run its command.
/// - `timeout` returns at once if it is used as on Windows, and otherwise runs Unix's own.
/// - The rest do nothing.
const SCRIPT: &str = r#"#!/bin/sh
case ${0##*/} in
    clear | @cls | [Cc][Ll][Ss]) printf '\033[H\033[2J' ;;
    [Pp]*) read -r line ;;
    [Cc][Mm][Dd]*) [ $# -lt 2 ] || { shift; exec /bin/sh -c "$*"; } ;;
    timeout) case $1 in /* | '') ;; *) [ $# -lt 2 ] || [ "${2#/}" != "$2" ] ||
        PATH=${PATH#*"${0%/*}":} exec timeout "$@" ;; esac ;;
esac
exit 0
"#;

/// C that turns off the buffering of output. On Windows a program's output is a pipe, so C's
/// library would hold its prompts back.
const UNBUFFERED: &str = "#include <stdio.h>
__attribute__((constructor)) static void unbuffer(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
    setvbuf(stderr, NULL, _IONBF, 0);
}
";

/// Writes the stand-in commands, and returns the folder to put first on the `PATH`.
pub(super) fn install(home: &Path) -> io::Result<PathBuf> {
    let folder = home.join(FOLDER);
    fs::create_dir(&folder)?;
    if cfg!(windows) {
        // Windows has all the others itself.
        fs::write(folder.join("clear.txt"), CLEAR)?;
        fs::write(folder.join("clear.bat"), "@type \"%~dp0clear.txt\"")?;
        return Ok(folder);
    }
    let script = folder.join("clear");
    disk::write(&script, SCRIPT.as_bytes(), true)?;
    let spellings = WINDOWS.into_iter().flat_map(|name| {
        let capitals = name.to_uppercase();
        [
            name.to_owned(),
            format!("{}{}", &capitals[..1], &name[1..]),
            capitals,
        ]
    });
    for name in spellings.chain(["cmd.exe", "CMD.EXE", "@cls"].map(str::to_owned)) {
        let path = folder.join(name);
        // A link of this kind costs no new file. Some disks have none, and some ignore case too.
        match fs::hard_link(&script, &path).or_else(|_| disk::link(&script, &path)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            linked => linked?,
        }
    }
    Ok(folder)
}

/// A folder of modules for Python to import in place of its own, if this system needs any.
pub(super) fn python_modules(home: &Path) -> io::Result<Option<PathBuf>> {
    if cfg!(unix) {
        return Ok(None);
    }
    let folder = home.join(FOLDER);
    fs::write(folder.join("getpass.py"), include_str!("getpass.py"))?;
    Ok(Some(folder))
}

/// What a C or C++ program is linked with, besides its own files.
pub(super) fn c_libraries(home: &Path) -> io::Result<Vec<OsString>> {
    if cfg!(unix) {
        return Ok(vec!["-lm".into(), "-pthread".into()]);
    }
    let source = home.join("unbuffered.c");
    fs::write(&source, UNBUFFERED)?;
    Ok(vec![source.into()])
}

/// Puts a wrapper for `tool` on the `PATH`, so that a script which calls it by name gives it these
/// flags first.
pub(super) fn add_flags(home: &Path, tool: &Path, flags: &[&str]) -> io::Result<()> {
    let path = tool.to_string_lossy();
    let words = shlex::try_join([&*path].iter().chain(flags).copied()).map_err(io::Error::other)?;
    let script = format!("#!/bin/sh\nexec {words} \"$@\"\n");
    let name = tool.file_name().unwrap_or_default();
    disk::replace(&home.join(FOLDER).join(name), script.as_bytes(), true)
}
