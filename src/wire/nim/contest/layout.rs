//! How the cases of a contest file are laid out, and the options with which a client changes that.

use itertools::Itertools;

use crate::wire::input::InputError;
use crate::wire::input::text::counted;
use crate::wire::nim::counts::MAX_POSITION_ITEMS;

/// The most cases in one file.
pub(crate) const MAX_CASES: u64 = 1_000_000;
/// The most heaps in a case that does not give its own size.
pub(crate) const MAX_PER_CASE: u64 = MAX_POSITION_ITEMS as u64;

/// How a case gives its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseShape {
    /// The case starts with the number of its counts.
    List,
    /// The case starts with the number of its rows, and then the number of its columns.
    Grid,
    /// The case gives no size, because every case has this many counts.
    Fixed(u64),
}

/// How a file shows where its cases end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CasesEnd {
    /// The file starts with the number of its cases.
    AsAnnounced,
    AtEndOfFile,
    /// The cases are followed by the [closing zeros](FileLayout::closing_zeros).
    AtZeros,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FileLayout {
    pub shape: CaseShape,
    pub end: CasesEnd,
}

/// The ways in which a file differs from the usual layout of its game.
#[derive(Clone, Copy, Debug, Default)]
pub struct LayoutOptions {
    pub per_case: Option<u64>,
    pub counted: Option<bool>,
    pub until_zero: bool,
}

impl FileLayout {
    /// Applies `options` to a game whose cases usually have the shape `usual_shape`.
    pub(crate) fn new(usual_shape: CaseShape, options: LayoutOptions) -> Result<Self, InputError> {
        let shape = match options.per_case {
            Some(heap_count) => fixed_shape(usual_shape, heap_count)?,
            None => usual_shape,
        };
        let end = match (options.counted, options.until_zero) {
            (Some(true), true) => {
                return Err(InputError::invalid(
                    "`until_zero` is for a file that has no count of cases, but `counted` is true. Give only one.",
                ));
            }
            (_, true) => CasesEnd::AtZeros,
            (Some(false), false) => CasesEnd::AtEndOfFile,
            (_, false) => CasesEnd::AsAnnounced,
        };
        Ok(Self { shape, end })
    }

    /// The numbers that end a file under [`CasesEnd::AtZeros`]: a size of 0, or else a case of zeros.
    pub(crate) fn closing_zeros(self) -> String {
        let count = match self.shape {
            CaseShape::List => 1,
            CaseShape::Grid => 2,
            CaseShape::Fixed(count) => count,
        };
        (0..count).map(|_| 0).join(" ")
    }
}

fn fixed_shape(usual_shape: CaseShape, heap_count: u64) -> Result<CaseShape, InputError> {
    let detail = match usual_shape {
        CaseShape::Grid => {
            "`per_case` does not fit this game, in which each case starts with its numbers of rows and columns. Leave \
             it out."
                .to_owned()
        }
        CaseShape::Fixed(count) if count != heap_count => format!(
            "`per_case` is {heap_count}, but a case of this game always has {}. Leave it out.",
            counted(count, "heap")
        ),
        _ if heap_count == 0 => "`per_case` is 0. Give the number of heaps in each case, from 1 up.".to_owned(),
        _ => return Ok(CaseShape::Fixed(heap_count)),
    };
    Err(InputError::invalid(detail))
}
