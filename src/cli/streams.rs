//! The input and output of the commands. Errors are returned as messages for the user.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

/// A file or standard input.
pub(crate) struct InputFile {
    /// What error messages call the input.
    name: String,
    reader: Box<dyn Read>,
}

impl InputFile {
    /// Opens `file`, or standard input if `file` is `None` or `-`.
    pub(crate) fn open(file: Option<&Path>) -> Result<Self, String> {
        match file {
            Some(path) if path != "-" => {
                let name = path.display().to_string();
                let file = File::open(path).map_err(|error| format!("cannot read {name}: {error}"))?;
                Ok(Self { name, reader: Box::new(file) })
            }
            _ => Ok(Self { name: "standard input".to_owned(), reader: Box::new(io::stdin().lock()) }),
        }
    }

    /// Replaces the contents of `buffer` with the next `max_bytes` of the input, or with all that is left.
    pub(crate) fn read_piece(&mut self, max_bytes: usize, buffer: &mut Vec<u8>) -> Result<(), String> {
        buffer.clear();
        let mut piece = self.reader.by_ref().take(max_bytes as u64);
        match piece.read_to_end(buffer) {
            Ok(_) => Ok(()),
            Err(error) => Err(format!("cannot read {}: {error}", self.name)),
        }
    }

    /// Reads the whole input, and fails if it is larger than `max_mib` MiB.
    pub(crate) fn read_all(mut self, max_mib: usize) -> Result<Vec<u8>, String> {
        let max_bytes = max_mib << 20;
        let mut bytes = Vec::new();
        self.read_piece(max_bytes + 1, &mut bytes)?;
        if bytes.len() > max_bytes {
            return Err(format!("{} is larger than {max_mib} MiB.", self.name));
        }
        Ok(bytes)
    }
}

/// Writes `pieces` to standard output. It is not an error if the reader closes the pipe early, as `head` does.
pub(crate) fn print(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<(), String> {
    match write_to_stdout(pieces) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(error) => Err(format!("cannot write the output: {error}")),
    }
}

fn write_to_stdout(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    for piece in pieces {
        stdout.write_all(piece.as_ref())?;
    }
    stdout.flush()
}
