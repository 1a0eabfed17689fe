//! The sum of heap games as clients see it: its description, its moves as JSON, its explanations and its errors.

use itertools::Itertools;

use super::contest::Contest;
use super::counts::Count;
use super::explain;
use super::game::{FIRST_OR_SECOND, GameInfo, MisereTheory, SumDefaults, WireGame};
use super::rule::rule_forms;
use super::ruled_heaps::RuledHeaps;
use crate::games::nim::ImpartialGame;
use crate::games::nim::sum::{
    HeapCount, KaylesCounts, KaylesFamily, MAX_SEARCH_STONES, Sum, SumError, SumMove, Theory,
};
use crate::games::nim::values::Resources;
use crate::wire::input::text::counted;
use crate::wire::input::{InputError, MAX_BUDGET_MS};
use crate::wire::json_form::json_form;

json_form! {
    /// A move, which replaces one heap.
    struct SumMove {
        heap: u32,
        /// The sizes of the heaps that replace `heap`, in ascending order. Empty heaps are left out.
        #[schema(value_type = Vec<Count>, max_items = 2)]
        leave: Vec<u64>,
    }
}

impl WireGame for Sum {
    type Body = RuledHeaps;

    const INFO: GameInfo = GameInfo {
        name: "sum",
        title: "Sum of heap games",
        rules: concat!(
            "Move in one heap, by that heap's rule: ",
            rule_forms!(),
            ". Whoever moves last wins, or loses if `misere` is true."
        ),
        example: r#"{"heaps":[{"rule":"kayles","size":10},{"rule":"bash:3","size":7}]}"#,
        words: FIRST_OR_SECOND,
        contest: Some(Contest::under_a_rule("CSES 1098", "bash:3", "2\n3\n5 7 2\n2\n4 1\n")),
    };
    const USES_TABLES: bool = true;
    const HAS_MISERE_PLAY: bool = true;
    const VALUES: Option<&str> = Some(
        "Each heap's Sprague–Grundy value under normal play. `nim_sum` is their xor, or `null` under misère play.",
    );

    fn apply_defaults(body: &mut RuledHeaps, defaults: &SumDefaults) {
        if body.rule.is_none() {
            body.rule = defaults.rule.clone();
        }
        if body.misere.is_none() {
            body.misere = Some(defaults.misere);
        }
    }

    fn read(body: RuledHeaps, resources: &Resources) -> Result<Self, InputError> {
        let is_plain_size = body.plain_size_flags();
        let position = body.into_position()?;
        Self::new(position, resources).map_err(|error| {
            let pointer = match error {
                SumError::HeapOutOfReach { index, .. } | SumError::HeapTooSlow { index, .. } => {
                    let field = if is_plain_size[index] { "" } else { "/size" };
                    format!("/heaps/{index}{field}")
                }
                SumError::TablesTooLarge | SumError::TooLargeToSearch | SumError::SearchStopped => {
                    "/heaps".to_owned()
                }
            };
            InputError::from(error).at(pointer)
        })
    }

    fn nim_sum(&self) -> Option<u64> {
        matches!(self.theory, Theory::Normal).then_some(self.nim_sum)
    }

    fn values(&self) -> Option<Vec<u64>> {
        Some(self.values.clone())
    }

    fn misere_theory(&self) -> Option<MisereTheory> {
        match self.theory {
            Theory::Normal => None,
            Theory::Tame { .. } => Some(MisereTheory::Tame),
            Theory::Kayles(_) => Some(MisereTheory::Kayles),
            Theory::Searched(_) => Some(MisereTheory::Search),
        }
    }

    fn listed_all(&self) -> bool {
        !self.was_cut_short()
    }

    fn explain(&self, winning: Option<&SumMove>) -> String {
        let is_over = winning.is_none() && self.smallest_move().is_none();
        match self.theory {
            Theory::Normal if is_over => explain::NO_MOVE.to_owned(),
            _ if is_over => {
                "No move is left: the other player moved last, so the player to move has won.".to_owned()
            }
            Theory::Normal => explain_normal(self, winning),
            Theory::Tame { values_above_one } => explain_tame(self, values_above_one, winning),
            Theory::Kayles(counts) => explain_kayles(self, counts, winning),
            Theory::Searched(_) => explain_searched(self, winning),
        }
    }

    fn numbers_in(chosen: &SumMove) -> usize {
        1 + chosen.leave.len()
    }
}

/// A move as a clause, such as "leave 4 in heap 0".
fn describe_move(sum: &Sum, chosen: &SumMove) -> String {
    let index = chosen.heap as usize;
    match chosen.leave[..] {
        [] => format!("take all of heap {index}"),
        [size] => format!("leave {size} in heap {index}"),
        [smaller, larger, ..] => {
            let smaller_value = sum.value_in(index, smaller);
            let larger_value = sum.value_in(index, larger);
            format!(
                "leave {smaller} and {larger}, of values {smaller_value} and {larger_value}, in place of heap {index}"
            )
        }
    }
}

/// The sentence that works out the xor of the values.
fn describe_xor(sum: &Sum) -> String {
    explain::xor_of(sum.values.iter().copied(), "values")
}

/// The sentences that say how a move makes the xor 0.
fn describe_win_by_xor(sum: &Sum, chosen: &SumMove) -> String {
    let value = sum.values[chosen.heap as usize];
    explain::won(describe_move(sum, chosen), "as the value there", value, sum.nim_sum)
}

fn explain_normal(sum: &Sum, winning: Option<&SumMove>) -> String {
    let xor = describe_xor(sum);
    let outcome = match winning {
        Some(chosen) => describe_win_by_xor(sum, chosen),
        None => explain::LOST.to_owned(),
    };
    format!(
        "Each heap plays like a Nim heap of its value, which is the least value that no move from it leaves. \
         {xor} {outcome}"
    )
}

/// Explains a misère sum whose rules are *tame*, which means that the sum plays like misère Nim on the heaps' values.
fn explain_tame(sum: &Sum, values_above_one: usize, winning: Option<&SumMove>) -> String {
    let outcome = if values_above_one >= 2 {
        let xor = describe_xor(sum);
        let conclusion = match winning {
            Some(chosen) => describe_win_by_xor(sum, chosen),
            None => "It is 0, so the player to move loses.".to_owned(),
        };
        format!("Two values or more are above 1, so the xor decides. {xor} {conclusion}")
    } else {
        explain_tame_endgame(sum, winning)
    };
    format!(
        "These rules play like misère Nim on the heaps' values, where a value is the least that no move leaves. While \
         no value is above 1, a position is lost if an odd number of them are 1. {outcome}"
    )
}

/// Explains a tame sum in which at most one value is above 1, so that the number of 1s decides.
fn explain_tame_endgame(sum: &Sum, winning: Option<&SumMove>) -> String {
    let ones = sum.values.iter().filter(|&&value| value == 1).count() as u64;
    let Some(chosen) = winning else {
        return format!(
            "Here that is so, with {} of value 1, and the player to move loses.",
            counted(ones, "heap")
        );
    };

    let index = chosen.heap as usize;
    let value_before = sum.values[index];
    let value_after = sum.winning_value(index).expect("the values decide a tame sum");
    let ones_after = ones - u64::from(value_before == 1) + u64::from(value_after == 1);
    format!(
        "The player to move wins: {}. That changes its value from {value_before} to {value_after}, and leaves {} of \
         value 1 and none above.",
        describe_move(sum, chosen),
        counted(ones_after, "heap"),
    )
}

fn explain_kayles(sum: &Sum, counts: KaylesCounts, winning: Option<&SumMove>) -> String {
    let outcome = match winning {
        None => "loses.".to_owned(),
        Some(chosen) => {
            let index = chosen.heap as usize;
            let counts_after = counts.after_move(sum.heaps[index].size, &chosen.leave);
            format!(
                "wins: {}. What that leaves has the xor {}, and {}.",
                describe_move(sum, chosen),
                sum.nim_sum_after(index, &chosen.leave),
                describe_membership(counts_after),
            )
        }
    };
    format!(
        "Misère Kayles is lost when the xor of the values is 0, as under normal play, except in nine families of \
         positions, where it is the other way round (Sibert and Conway). {} This position {}, so the player to move \
         {outcome}",
        describe_xor(sum),
        describe_membership(counts),
    )
}

/// A clause that says which of the exceptional families of Kayles a position is in.
fn describe_membership(counts: KaylesCounts) -> String {
    match counts.exceptional_family() {
        Some(family) => format!("is in one ({})", describe_family(family)),
        None => "is in none of them".to_owned(),
    }
}

/// Describes a family of Kayles positions, as in "an even number of heaps of 5, an odd number of heaps of 4 or 1".
fn describe_family(family: KaylesFamily) -> String {
    let mut groups = family.iter().map(|(amount, sizes)| {
        let sizes = sizes.iter().join(" or ");
        match amount {
            HeapCount::Even => format!("an even number of heaps of {sizes}"),
            HeapCount::Odd => format!("an odd number of heaps of {sizes}"),
            HeapCount::One => format!("one heap of {sizes}"),
        }
    });
    groups.join(", ")
}

fn explain_searched(sum: &Sum, winning: Option<&SumMove>) -> String {
    let outcome = match winning {
        Some(chosen) => {
            format!("The player to move wins: {}. After that, every move loses.", describe_move(sum, chosen))
        }
        None => "After each one the other player has a winning move, so the player to move loses.".to_owned(),
    };
    format!(
        "Under misère play the values do not decide these rules, so the moves were searched to the end. {outcome} To \
         check a line, post the position that it leaves."
    )
}

impl From<SumError> for InputError {
    fn from(error: SumError) -> Self {
        const WHY_SEARCHED: &str =
            "No formula is known for these rules under misère play, so the position is searched";
        match error {
            SumError::HeapOutOfReach { cause, .. } => cause.into(),
            SumError::HeapTooSlow { cause, .. } => cause.into(),
            SumError::TablesTooLarge => Self::too_big(
                "The tables of these rules do not fit in memory together. Use fewer rules with large heaps, or get each \
                 value from `/nim/values`.",
            ),
            SumError::TooLargeToSearch => Self::too_big(format!(
                "{WHY_SEARCHED}, and this one is too large for that. A search can handle 50 stones and often more, but \
                 never more than {MAX_SEARCH_STONES}."
            )),
            SumError::SearchStopped => Self::too_big(format!(
                "{WHY_SEARCHED}, and the time ran out. Raise `budget_ms`, up to {MAX_BUDGET_MS}, or use fewer stones."
            )),
        }
    }
}
