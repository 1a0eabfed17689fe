//! Notices the ways in which curl can spoil a contest file.

use crate::service::ServiceError;
use crate::wire::input::{FileFault, InputError};

/// A detector for the two ways in which curl can spoil a file: `-F` wraps the file in a form, and `-d` strips its line
/// ends.
#[derive(Default)]
pub(super) struct CurlMistakes {
    pub first_byte: Option<u8>,
    has_line_end: bool,
}

impl CurlMistakes {
    /// Looks at the next piece of the body, and refuses a form.
    pub(super) fn inspect(&mut self, piece: &[u8]) -> Result<(), InputError> {
        if self.first_byte.is_none() {
            if piece.starts_with(b"--") {
                let detail =
                    "This is a form upload, as from `curl -F`. Send the bare file: `--data-binary @file`.";
                return Err(InputError::invalid(detail).with_fault(FileFault::NotANumber).on_line(1));
            }
            self.first_byte = piece.first().copied();
        }
        if !self.has_line_end {
            self.has_line_end = piece.contains(&b'\n') || piece.contains(&b'\r');
        }
        Ok(())
    }

    /// Refuses a whole file that has no line end. That is for a file without a count of cases, in which nothing else
    /// would show that lines have been joined into one number.
    pub(super) fn require_line_end(&self) -> Result<(), InputError> {
        if self.has_line_end || self.first_byte.is_none() {
            return Ok(());
        }
        let detail = "A file with no count of cases must have a line end, even if it has only one line.";
        Err(InputError::invalid(detail).on_line(1))
    }

    /// Adds advice to an error in the input, if the file seems to have lost its line ends.
    pub(super) fn add_advice(&self, mut error: ServiceError) -> ServiceError {
        // A JSON body has no line ends either, but that is another mistake, with its own message.
        let is_stripped = !self.has_line_end && self.first_byte.is_some_and(|byte| byte != b'{');
        if is_stripped && let ServiceError::Input(InputError { detail, .. }) = &mut error {
            *detail +=
                " The body has no line ends: `curl -d @file` strips them, so use `--data-binary @file`.";
        }
        error
    }
}
