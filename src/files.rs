//! Reading text files however they were saved, and replacing files without risk to them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads a file of at most `max_bytes` as text with `\n` line endings.
pub(crate) fn read_text(path: &Path, max_bytes: u64) -> io::Result<String> {
    Ok(decode(&read_bytes(path, max_bytes)?))
}

/// Reads an ordinary file whole. It is an error if the file is longer than `max_bytes`.
pub(crate) fn read_bytes(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    // Opening a named pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("this is not a file"));
    }
    let mut bytes = Vec::new();
    (File::open(path)?.take(max_bytes + 1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes {
        let limit = max_bytes / 1024;
        return Err(io::Error::other(format!("the file is over {limit} KiB")));
    }
    Ok(bytes)
}

/// Decodes UTF-8, UTF-16 or Windows "ANSI" text, and makes every line end in `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = detect_encoding(bytes).decode(bytes);
    // Converting a Windows file to Windows line endings again doubles the CR.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    text.trim_start_matches('\u{FEFF}').replace('\r', "\n")
}

/// The encoding that a byte-order mark names, or else the first that fits: UTF-16, UTF-8, and
/// lastly Windows-1252, in which any bytes are valid.
///
/// `encoding_rs` does the decoding, but no library makes this choice. `encoding_rs_io`, `chardetng`
/// and `charset-normalizer-rs` do not recognise UTF-16 without its mark. The last two also guess
/// among many code pages by statistics, so a short file could be read as other letters.
fn detect_encoding(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        // In UTF-16, every other byte of plain English text is zero.
        (_, [1..=255, 0, 1..=255, 0, ..]) => UTF_16LE,
        (_, [0, 1..=255, 0, 1..=255, ..]) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// The number, counted from 1, of the first line that is not valid UTF-8. `None` if the whole file
/// is UTF-8, or is UTF-16.
pub(crate) fn first_foreign_line(bytes: &[u8]) -> Option<usize> {
    let valid_length = str::from_utf8(bytes).err()?.valid_up_to();
    let is_utf16 = [UTF_16LE, UTF_16BE].contains(&detect_encoding(bytes));
    (!is_utf16).then(|| decode(&bytes[..valid_length]).matches('\n').count() + 1)
}

/// Where an existing path leads once links are followed.
///
/// Use this rather than [`fs::canonicalize`]. On Windows that gives a path which starts `\\?\`,
/// which Java and the shell refuse, and which never equals the usual spelling.
pub(crate) fn canonical(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// Where a path leads once links are followed, even if its end does not exist yet.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for step in std::path::absolute(path)?.components() {
        match step {
            Component::ParentDir => _ = real.pop(),
            _ => real.push(step),
        }
        real = canonical(&real).unwrap_or(real);
    }
    Ok(real)
}

/// Replaces a file in one step, so that it is always either all old or all new.
pub(crate) fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    stream_atomically(path, |file| file.write_all(contents))
}

/// Like [`write_atomically`], for contents that are too large to hold in memory.
pub(crate) fn stream_atomically(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    // Write through a link instead of replacing it.
    let path = canonical(path).or_else(|_| std::path::absolute(path))?;
    let mut builder = tempfile::Builder::new();
    // A temporary file is private. Give it the old file's permissions, or those of any new file.
    match fs::metadata(&path) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("this is not a file")),
        Ok(old) => _ = builder.permissions(old.permissions()),
        #[cfg(unix)]
        Err(_) => _ = builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666)),
        #[cfg(not(unix))]
        Err(_) => {}
    }
    let folder = path.parent().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| io::Error::other("its folder does not exist"))?;
    let mut draft = builder.tempfile_in(folder)?;
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
