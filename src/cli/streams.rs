//! Where the commands read and write.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

/// A file, or standard input if none is named or the name is `-`.
pub struct Input {
    name: String,
    reader: Box<dyn Read>,
}

impl Input {
    pub fn open(file: Option<&Path>) -> Result<Self, String> {
        let Some(path) = file.filter(|&path| path != "-") else {
            return Ok(Self { name: "standard input".to_owned(), reader: Box::new(io::stdin().lock()) });
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| format!("cannot read {name}: {error}"))?;
        Ok(Self { name, reader: Box::new(file) })
    }

    /// The next `most` bytes, or all that are left.
    pub fn take(&mut self, most: usize, bytes: &mut Vec<u8>) -> Result<(), String> {
        bytes.clear();
        let outcome = self.reader.by_ref().take(most as u64).read_to_end(bytes);
        outcome.map(drop).map_err(|error| format!("cannot read {}: {error}", self.name))
    }

    /// All of an input that may have `mib` MiB.
    pub fn whole(mut self, mib: usize) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        self.take((mib << 20) + 1, &mut bytes)?;
        if bytes.len() > mib << 20 {
            Err(format!("{} is larger than {mib} MiB.", self.name))
        } else {
            Ok(bytes)
        }
    }
}

/// Writes to standard output. A reader that has had enough, such as `head`, is no error.
pub fn print(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<(), String> {
    let mut out = io::stdout().lock();
    match pieces.into_iter().try_for_each(|piece| out.write_all(piece.as_ref())).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}
