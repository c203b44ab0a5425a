//! Temporary folders.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{disk, interrupt, room};

/// A private temporary folder, which is deleted when this is dropped and on Ctrl-C.
#[derive(Debug)]
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub(crate) fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        // A program sees its folder by its real name, and we must recognise that in its output.
        let parent = fs::canonicalize(std::env::temp_dir())?;
        let mut live = interrupt::live();
        let path = builder.prefix("parlour-").tempdir_in(parent)?.keep();
        live.folders.push(path.clone());
        Ok(Scratch(path))
    }

    /// A new folder within this one, which may be dropped first.
    #[cfg(target_os = "linux")]
    pub(super) fn subfolder(&self, name: &str) -> io::Result<Self> {
        use std::os::unix::fs::DirBuilderExt;
        let path = self.0.join(name);
        // Nothing more is made once an interrupt has begun to clean up.
        let _live = interrupt::live();
        fs::DirBuilder::new().mode(0o700).create(&path)?;
        Ok(Scratch(path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        room::look(&self.0);
        disk::remove(&self.0);
        interrupt::live().folders.retain(|folder| *folder != self.0);
    }
}
