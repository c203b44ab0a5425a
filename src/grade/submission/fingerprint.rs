//! SHA-256 of a list of things.

use std::io::{self, BufRead, BufReader, Read};

use sha2::{Digest, Sha256};

#[derive(Default)]
pub(crate) struct Fingerprint(Sha256);

impl Fingerprint {
    pub(crate) fn of(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
        let mut print = Fingerprint::default();
        pieces.into_iter().for_each(|piece| print.add(piece));
        print.finish()
    }

    /// Each piece is followed by its length, so that `ab`, `c` differs from `a`, `bc`.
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

    pub(crate) fn finish(self) -> String {
        let bytes = self.0.finalize();
        bytes.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
