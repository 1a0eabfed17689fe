//! The input and output of the commands. Errors are returned as messages for the user.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

/// In place of a file's name, this stands for standard output or standard input.
pub(crate) const STANDARD_STREAM: &str = "-";

/// A file or standard input.
pub(crate) struct InputFile {
    /// What error messages call the input.
    pub name: String,
    pub reader: Box<dyn Read + Send>,
}

impl InputFile {
    /// Opens `file`, or standard input if `file` is `None` or `-`.
    pub(crate) fn open(file: Option<&Path>) -> Result<Self, String> {
        match file {
            Some(path) if path != STANDARD_STREAM => {
                let name = path.display().to_string();
                let file = File::open(path).map_err(|error| cannot_read(&name, &error))?;
                Ok(Self { name, reader: Box::new(file) })
            }
            _ => Ok(Self { name: "standard input".to_owned(), reader: Box::new(io::stdin()) }),
        }
    }

    /// Replaces the contents of `buffer` with the next `max_bytes` of the input, or with all that is left.
    pub(crate) fn read_piece(&mut self, max_bytes: usize, buffer: &mut Vec<u8>) -> Result<(), String> {
        buffer.clear();
        let mut piece = self.reader.by_ref().take(max_bytes as u64);
        match piece.read_to_end(buffer) {
            Ok(_) => Ok(()),
            Err(error) => Err(cannot_read(&self.name, &error)),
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

pub(crate) fn cannot_read(name: &str, error: &io::Error) -> String {
    format!("cannot read {name}: {error}")
}

/// Whether standard output is known to be a pipe.
pub(crate) fn output_is_pipe() -> bool {
    #[cfg(unix)]
    if let Ok(output) = std::fs::metadata("/dev/stdout") {
        return std::os::unix::fs::FileTypeExt::is_fifo(&output.file_type());
    }
    false
}

/// Why a command stops before it has printed everything.
pub(crate) enum Halt {
    /// The reader has closed the pipe, as `head` does. That is not an error.
    PipeClosed,
    Failed(String),
}

impl Halt {
    pub(crate) fn of_output(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::Failed(format!("cannot write the output: {error}")),
        }
    }

    /// The result of the command that was halted.
    pub(crate) fn into_result(self) -> Result<(), String> {
        match self {
            Self::PipeClosed => Ok(()),
            Self::Failed(message) => Err(message),
        }
    }
}

/// Writes `pieces` to standard output.
pub(crate) fn print(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<(), String> {
    write_to_stdout(pieces).or_else(|error| Halt::of_output(error).into_result())
}

/// Writes a line for the user to standard error. If nobody reads it there, the command goes on.
pub(crate) fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "nimcat: {message}");
}

fn write_to_stdout(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    for piece in pieces {
        stdout.write_all(piece.as_ref())?;
    }
    stdout.flush()
}
