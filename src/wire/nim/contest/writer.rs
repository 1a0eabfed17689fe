//! Writes cases as a contest file.

use std::io::{self, Write};

use itertools::Itertools;

use super::layout::{CaseShape, CasesEnd, FileLayout};
use crate::games::nim::counts::Grid;

impl FileLayout {
    /// Writes what comes before the first of `case_count` cases.
    pub(crate) fn write_start(self, output: &mut impl Write, case_count: u64) -> io::Result<()> {
        if self.end == CasesEnd::AsAnnounced {
            writeln!(output, "{case_count}")?;
        }
        Ok(())
    }

    /// Writes a line with the case's size, if it gives one, and then a line for each row.
    pub(crate) fn write_case(self, output: &mut impl Write, case: &Grid) -> io::Result<()> {
        match self.shape {
            CaseShape::List => writeln!(output, "{}", case.cols)?,
            CaseShape::Grid => writeln!(output, "{} {}", case.rows().len(), case.cols)?,
            CaseShape::Fixed(_) => {}
        }
        case.rows().try_for_each(|row| writeln!(output, "{}", row.iter().format(" ")))
    }

    /// Writes what comes after the last case.
    pub(crate) fn write_end(self, output: &mut impl Write) -> io::Result<()> {
        if self.end == CasesEnd::AtZeros {
            writeln!(output, "{}", self.closing_zeros())?;
        }
        Ok(())
    }
}
