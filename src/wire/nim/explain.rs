//! Sentences that the games' explanations share. Each stays short however large the position is.

use std::fmt::{self, Display};

use crate::games::nim::counts::xor;
use crate::games::nim::heaps::HeapMove;

/// A longer sum is summarised.
pub const MAX_TERMS: usize = 12;

pub const NO_MOVE: &str = "No move is left, so the player to move has lost.";

/// "3 xor 4 xor 5 = 2.", or a summary that calls the terms `plural`. A long sum first sheds its zeros.
pub fn xor_of(terms: impl Iterator<Item = u64> + Clone, plural: &str) -> String {
    let (count, sum) = (terms.clone().count(), xor(terms.clone()));
    let shown = terms.filter(|&term| term != 0 || count <= MAX_TERMS).take(MAX_TERMS + 1);
    let lead = if count > MAX_TERMS { "Leaving out the zeros, " } else { "" };
    match shown.clone().count() {
        0 if count > 0 => format!("All {count} {plural} count as 0, so the xor is 0."),
        0 => "They hold no stones, so the xor is 0.".to_owned(),
        1 => format!("The xor of {sum} alone is {sum}."),
        2..=MAX_TERMS => format!("{lead}{} = {sum}.", joined(shown, " xor ")),
        _ => format!("The xor of all {count} {plural} is {sum}."),
    }
}

pub fn joined(terms: impl Iterator<Item = impl Display> + Clone, between: &str) -> impl Display {
    fmt::from_fn(move |formatter| {
        terms.clone().enumerate().try_for_each(|(index, term)| {
            formatter.write_str(if index == 0 { "" } else { between })?;
            term.fmt(formatter)
        })
    })
}

/// "take 2 from heap 0".
pub fn taking(HeapMove { heap, take }: HeapMove) -> impl Display {
    fmt::from_fn(move |formatter| write!(formatter, "take {take} from heap {heap}"))
}

/// What follows from a xor that is not 0. The `action` changes a `holder` of `size` stones.
pub fn won(action: impl Display, holder: &str, size: u64, nim_sum: u64) -> String {
    format!(
        "It is not 0, so the player to move wins: {action}. That leaves {size} xor {nim_sum} = {} {holder}, \
         which makes the xor 0.",
        size ^ nim_sum
    )
}

pub const LOST: &str = "It is 0, so the player to move loses: every move changes exactly one term of the xor, \
                        and the other player can always bring it back to 0.";
