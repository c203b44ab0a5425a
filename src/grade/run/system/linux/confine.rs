//! Confinement with Landlock, which needs no privileges and also binds root.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::sync::LazyLock;

use landlock::{
    ABI, Access as _, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};

use crate::grade::run::invocation::Access;

/// The newest rights that we ask for. An older kernel enforces those that it knows.
const NEWEST: ABI = ABI::V10;

/// The devices that every program may read and write, besides its own terminal.
const DEVICES: [&str; 5] = [
    "/dev/null",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/dev/tty",
];

/// The kernel's version of Landlock, which is not positive if it has none.
#[allow(unsafe_code)]
static VERSION: LazyLock<libc::c_long> = LazyLock::new(|| {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the call takes a null pointer, and touches no memory.
    unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0usize,
            0usize,
            ASK_VERSION,
        )
    }
});

pub(super) fn is_available() -> bool {
    *VERSION > 0
}

/// What a report says about how much was enforced.
pub(super) fn confinement_note() -> &'static str {
    note_for(*VERSION)
}

/// The note for one version of Landlock. Its rule for TCP does not cover Multipath TCP, so no
/// version closes the network completely.
fn note_for(version: libc::c_long) -> &'static str {
    match version {
        ..=0 => "Not confined: this system has no Landlock.",
        1..=2 => {
            "Confined by Landlock: files only, which can still be emptied. \
             This kernel cannot block the network or signals."
        }
        3 => "Confined by Landlock: files only. This kernel cannot block the network or signals.",
        4..=5 => {
            "Confined by Landlock: files and TCP, but not MPTCP. \
             This kernel cannot block UDP or signals."
        }
        6..=9 => {
            "Confined by Landlock: files, signals and TCP, but not MPTCP. \
             This kernel cannot block UDP."
        }
        10.. => "Confined by Landlock: files, signals, UDP and TCP, but not MPTCP.",
    }
}

/// A set of Landlock rules. It is made before the fork, because the child may not allocate.
pub(super) struct Confinement(OwnedFd);

impl Confinement {
    /// `None` where there is no Landlock.
    pub(super) fn new(access: &Access, terminal: &Path) -> io::Result<Option<Self>> {
        if !is_available() {
            return Ok(None);
        }
        let rules = rules(access, terminal).map_err(io::Error::other)?;
        Ok(rules.map(Confinement))
    }

    /// Confines this process, and all that it starts, for good.
    #[allow(unsafe_code)]
    pub(super) fn enter(&self) -> io::Result<()> {
        drop_privileges()?;
        // SAFETY: the descriptor is open, and no memory is involved.
        match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), 0) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

impl AsFd for Confinement {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// Drops this process's capabilities, and its right to gain any. Landlock requires the second.
pub(super) fn drop_privileges() -> io::Result<()> {
    set_no_new_privs(true)?;
    // Root keeps only the power to reach an interpreter in someone else's home.
    let mut allowed = capabilities(None)?;
    allowed.permitted &= CapabilitySet::DAC_READ_SEARCH;
    allowed.effective &= CapabilitySet::DAC_READ_SEARCH;
    allowed.inheritable = CapabilitySet::empty();
    set_capabilities(None, allowed)?;
    Ok(())
}

/// Builds rules that deny everything but `access`, the terminal and a few harmless devices.
fn rules(access: &Access, terminal: &Path) -> Result<Option<OwnedFd>, RulesetError> {
    let everything = AccessFs::from_all(NEWEST);
    let devices = DEVICES.iter().map(Path::new).chain([terminal]);
    let rules = Ruleset::default()
        .handle_access(everything)?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(
            &access.readable,
            AccessFs::from_read(NEWEST),
        ))?
        .add_rules(path_beneath_rules(devices, AccessFs::from_file(NEWEST)))?
        .add_rules(path_beneath_rules([&access.writable], everything))?;
    Ok(rules.into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_note_claims_only_what_its_version_enforces() {
        for version in 1..=11 {
            let note = super::note_for(version);
            let claim = note.split(". ").next().unwrap();
            let has =
                ["emptied", "TCP, but not MPTCP", "signals", "UDP"].map(|w| claim.contains(w));
            assert_eq!(
                has,
                [version < 3, version >= 4, version >= 6, version >= 10]
            );
        }
    }
}
