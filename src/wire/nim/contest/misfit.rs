//! The ways in which the numbers of a contest file can fail to fit its layout, and what a client is told about them.

use super::layout::{CaseShape, CasesEnd, FileLayout, MAX_CASES};
use crate::games::nim::tally::CountPlace;
use crate::wire::input::text::{counted, excerpt};
use crate::wire::input::{FileFault, InputError};

#[derive(Clone, Copy)]
pub(super) enum Misfit {
    NoNumbers,
    AnnouncesTooManyCases(u64),
    TooManyCases,
    /// This number follows the end of the cases.
    GoesOn(u64),
    /// The file ends between two cases, before all that it announced.
    EndsBeforeCase,
    /// The file ends between the number of a grid's rows and that of its columns.
    EndsInSize,
    /// The file ends before the count at this place.
    EndsInCounts(CountPlace),
    NoClosingZeros,
}

impl Misfit {
    pub(super) fn fault(self) -> FileFault {
        match self {
            Self::NoNumbers => FileFault::NoNumbers,
            Self::AnnouncesTooManyCases(_) | Self::TooManyCases => FileFault::TooManyCases,
            Self::GoesOn(_) => FileFault::TooManyNumbers,
            Self::EndsBeforeCase | Self::EndsInSize | Self::EndsInCounts(_) | Self::NoClosingZeros => {
                FileFault::TooFewNumbers
            }
        }
    }

    /// The error for a file that has given `cases_read` whole cases so far.
    pub(super) fn describe(self, layout: FileLayout, cases_read: u64, announced: Option<u64>) -> InputError {
        let cases = counted(cases_read, "case");
        let open_case = match announced {
            Some(announced) => format!("case {} of {announced}", cases_read + 1),
            None => format!("case {}", cases_read + 1),
        };
        let or_size =
            if matches!(layout.shape, CaseShape::Fixed(_)) { "" } else { ", or correct a case's size" };
        let zeros = layout.closing_zeros();
        let zeros = excerpt(&zeros);

        let detail = match self {
            Self::NoNumbers if layout.end == CasesEnd::AsAnnounced => {
                return InputError::invalid(
                    "The file holds no numbers. Send the count of cases, then the cases.",
                );
            }
            Self::NoNumbers => return InputError::invalid("The file holds no numbers. Send the cases."),
            Self::TooManyCases => {
                return InputError::too_big(format!("The file has more than {MAX_CASES} cases. Split it."));
            }
            Self::NoClosingZeros => {
                return InputError::invalid(format!(
                    "The file ends after {cases}, without the closing `{zeros}`. Add it, or give `counted=false` in \
                     place of `until_zero`."
                ));
            }
            Self::AnnouncesTooManyCases(count) => {
                return InputError::too_big(format!(
                    "The file starts by announcing {count} cases, and the most is {MAX_CASES}. Check that the count \
                     of cases comes first, or split the file.{}",
                    other_layouts(layout)
                ));
            }
            Self::GoesOn(number) if layout.end == CasesEnd::AtZeros => format!(
                "After {cases} the file has its closing `{zeros}`, but goes on with {number}. Remove the extra \
                 numbers. If those zeros are a case, give `counted=false` in place of `until_zero`."
            ),
            Self::GoesOn(number) => format!(
                "The file announces {cases} but goes on after the last, with {number}. Remove the extra numbers, or \
                 correct the count of cases{or_size}."
            ),
            Self::EndsBeforeCase => {
                format!(
                    "The file ends before {open_case}. Add the missing cases, or correct the count of cases."
                )
            }
            Self::EndsInSize => {
                format!("The file ends in the size of {open_case}. Add the number of columns, and the cells.")
            }
            Self::EndsInCounts(place) => format!(
                "The file ends in {open_case}, after {} of its {} counts. Add the missing numbers{or_size}.",
                place.row * place.cols + place.col,
                place.total()
            ),
        };
        InputError::invalid(detail + &other_layouts(layout))
    }
}

/// Sentences about the options that may describe the file better than `layout` does.
fn other_layouts(layout: FileLayout) -> String {
    let end_advice = match layout.end {
        CasesEnd::AsAnnounced => " If the file has no count of cases, give `counted=false` or `until_zero`.",
        CasesEnd::AtEndOfFile => " If the file starts with a count of cases, leave out `counted=false`.",
        CasesEnd::AtZeros => "",
    };
    let shape_advice = match layout.shape {
        CaseShape::List => " If its cases do not start with their number of heaps, give `per_case`.",
        CaseShape::Grid | CaseShape::Fixed(_) => "",
    };
    format!("{end_advice}{shape_advice}")
}
