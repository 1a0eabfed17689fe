//! Sentences that the games' explanations share. Each stays short however large the position is.

use std::fmt::{self, Display};

use crate::games::nim::counts::xor;
use crate::games::nim::heaps::HeapMove;

/// The most terms that an explanation writes out. A longer sum or list is summarised.
pub(crate) const MAX_TERMS: usize = 12;

/// The whole explanation of a position in which the game is over.
pub(crate) const NO_MOVE: &str = "No move is left, so the player to move has lost.";

/// The sentence that follows [`xor_of`] when the xor is 0.
pub(crate) const LOST: &str = "It is 0, so the player to move loses: every move changes exactly one term of the xor, \
                        and the other player can always bring it back to 0.";

/// The sentences that follow [`xor_of`] when the xor, `nim_sum`, is not 0.
///
/// `action` describes the winning move, as in "take 2 from heap 0". That move changes one term of the xor, and `size`
/// is that term before the move. `location` says where the term is, as in "on step 3".
pub(crate) fn won(action: impl Display, location: &str, size: u64, nim_sum: u64) -> String {
    let new_size = size ^ nim_sum;
    format!(
        "It is not 0, so the player to move wins: {action}. That leaves {size} xor {nim_sum} = {new_size} {location}, \
         which makes the xor 0."
    )
}

/// A sentence that works out the xor of `terms`, such as "3 xor 4 xor 5 = 2."
///
/// If there are more than [`MAX_TERMS`] terms, the zeros are left out. If there are still too many, the sentence gives
/// only the result, and calls the terms by `plural_noun`.
pub(crate) fn xor_of(terms: impl Iterator<Item = u64> + Clone, plural_noun: &str) -> String {
    let count = terms.clone().count();
    let sum = xor(terms.clone());
    let omits_zeros = count > MAX_TERMS;
    // One term more than the limit is enough to tell that there are too many.
    let shown = terms.filter(|&term| term != 0 || !omits_zeros).take(MAX_TERMS + 1);

    match shown.clone().count() {
        0 if omits_zeros => format!("All {count} {plural_noun} count as 0, so the xor is 0."),
        0 => "They hold no stones, so the xor is 0.".to_owned(),
        1 => format!("The xor of {sum} alone is {sum}."),
        2..=MAX_TERMS if omits_zeros => format!("Leaving out the zeros, {} = {sum}.", joined(shown, " xor ")),
        2..=MAX_TERMS => format!("{} = {sum}.", joined(shown, " xor ")),
        _ => format!("The xor of all {count} {plural_noun} is {sum}."),
    }
}

/// Displays `terms` with `separator` between them, without building a string.
pub(crate) fn joined(terms: impl Iterator<Item = impl Display> + Clone, separator: &str) -> impl Display {
    fmt::from_fn(move |formatter| {
        for (index, term) in terms.clone().enumerate() {
            if index > 0 {
                formatter.write_str(separator)?;
            }
            term.fmt(formatter)?;
        }
        Ok(())
    })
}

/// Displays a move as in "take 2 from heap 0".
pub(crate) fn taking(HeapMove { heap, take }: HeapMove) -> impl Display {
    fmt::from_fn(move |formatter| write!(formatter, "take {take} from heap {heap}"))
}
