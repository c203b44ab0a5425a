//! SHA-256 hashes, which tell whether a submission or anything else has changed since it was
//! marked.

use std::io::{self, BufRead, BufReader, Read};

use sha2::{Digest, Sha256};

use super::clutter;
use super::copy::{MOST_PACKED, Submission};
use super::tree::Kind;

/// With more items than this, a submission has no fingerprint.
const MOST_ITEMS: usize = 20_000;

/// The hash of a list of pieces, which are added one at a time.
#[derive(Default)]
pub(crate) struct Fingerprint(Sha256);

impl Fingerprint {
    /// The hash of all these pieces, in hexadecimal.
    pub(crate) fn of(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
        let mut hash = Fingerprint::default();
        pieces.into_iter().for_each(|piece| hash.add(piece));
        hash.finish()
    }

    /// Adds one piece. It is followed by its length, so that `ab`, `c` differs from `a`, `bc`.
    pub(crate) fn add(&mut self, piece: impl AsRef<[u8]>) {
        self.0.update(&piece);
        self.0.update((piece.as_ref().len() as u64).to_le_bytes());
    }

    /// Adds all that can be read as one piece, and returns its length.
    pub(crate) fn add_stream(&mut self, piece: impl Read) -> io::Result<u64> {
        let (mut piece, mut length) = (BufReader::new(piece), 0);
        while let bytes @ [_, ..] = piece.fill_buf()? {
            let count = bytes.len();
            self.0.update(bytes);
            piece.consume(count);
            length += count as u64;
        }
        self.0.update(length.to_le_bytes());
        Ok(length)
    }

    /// The hash, in hexadecimal.
    pub(crate) fn finish(self) -> String {
        let bytes = self.0.finalize();
        bytes.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

/// A hash of every name and file in a submission, apart from its clutter. `None` if there is too
/// much, or it cannot be read.
pub(crate) fn fingerprint_of(work: &Submission) -> Option<String> {
    let mut hash = Fingerprint::default();
    let (mut parts, mut bytes_left) = (work.parts.clone(), MOST_PACKED);
    for _ in 0..MOST_ITEMS {
        let Some((item, name)) = parts.pop() else {
            return Some(hash.finish());
        };
        hash.add(format!("{:?} {name:?}", item.kind));
        match item.kind {
            Kind::File => {
                let read = work.tree.read(&item.path, &mut |contents, is_executable| {
                    hash.add([u8::from(is_executable)]);
                    bytes_left -= hash.add_stream(contents.take(bytes_left))?;
                    match bytes_left {
                        0 => Err(io::ErrorKind::FileTooLarge.into()),
                        _ => Ok(()),
                    }
                });
                read.ok()?;
            }
            Kind::Folder => {
                let mut items = work.tree.list(&item.path).ok()?;
                clutter::remove(&name, &mut items);
                for item in items {
                    let name = name.join(item.path.file_name()?);
                    parts.push((item, name));
                }
            }
            Kind::Link => hash.add(format!("{:?}", work.tree.destination(&item.path))),
            Kind::Stray => {}
        }
    }
    None
}
