//! Files and links on Windows. The functions are those of `unix/files.rs`.

use std::fs::{self, File};
use std::os::windows::ffi::OsStrExt;
use std::path::Path;
use std::ptr::null_mut;
use std::time::Duration;
use std::{io, thread};

use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;

pub(crate) fn open_plain_file(path: &Path) -> io::Result<File> {
    match fs::symlink_metadata(path)?.is_file() {
        true => File::open(path),
        false => Err(io::Error::other("this is not a file")),
    }
}

pub(crate) fn create_file(path: &Path, _executable: bool) -> io::Result<File> {
    File::create_new(path)
}

/// Makes an ordinary folder, since the user's temporary folder is private already.
pub(crate) fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}

/// Tries for two seconds to remove a folder. A file cannot be deleted while it is open, as it may
/// be for a moment in a virus scanner, or in a process that is still ending.
pub(crate) fn force_remove(folder: &Path) {
    for _ in 0..40 {
        thread::sleep(Duration::from_millis(50));
        if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return;
        }
    }
}

/// Makes `path` lead to `target`. A symbolic link needs a privilege that most users lack, so this
/// makes a junction or a copy, and only if the target is absolute.
pub(crate) fn link(target: &Path, path: &Path) -> io::Result<()> {
    if target.is_relative() {
        Err(io::ErrorKind::Unsupported.into())
    } else if target.is_dir() {
        junction::create(target, path)
    } else {
        fs::copy(target, path).map(drop)
    }
}

pub(crate) fn hand_over(_folder: &Path, _user: u32, _depth: usize) -> io::Result<()> {
    Err(io::Error::other("--user does not work on Windows"))
}

/// Windows tells an executable by its name, so no file has the permission.
pub(crate) fn is_executable(_: &fs::Metadata) -> bool {
    false
}

/// Whether the disk that holds a folder has room for fewer than `bytes`.
pub(crate) fn is_full(folder: &Path, bytes: u64) -> bool {
    let name: Vec<u16> = folder.as_os_str().encode_wide().chain([0]).collect();
    let mut free = 0;
    // SAFETY: `name` ends in a null, `free` is a live local, and the other pointers may be null.
    let is_known = unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, null_mut(), null_mut()) };
    is_known != 0 && free < bytes
}
