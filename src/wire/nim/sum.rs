//! Sum of heap games, as clients write it and read about it.

use super::contest::Contest;
use super::counts::Count;
use super::explain;
use super::game::{Defaults, FIRST_OR_SECOND, Info, WireGame};
use super::ruled_heaps::RuledHeaps;
use crate::games::nim::Game;
use crate::games::nim::sum::{KaylesCounts, MAX_SEARCH_STONES, Sum, SumError, SumMove, Theory};
use crate::games::nim::values::Resources;
use crate::wire::input::InputError;
use crate::wire::input::text::counted;
use crate::wire::json_form::json_form;

json_form! {
    /// Replace one heap.
    struct SumMove {
        heap: u32,
        /// The heaps that take its place, ascending and without empty ones.
        #[schema(value_type = Vec<Count>, max_items = 2)]
        leave: Vec<u64>,
    }
}

impl WireGame for Sum {
    type Body = RuledHeaps;

    const INFO: Info = Info {
        name: "sum",
        title: "Sum of heap games",
        rules: "Move in one heap, by that heap's rule: nim, bash:3 (take 1 to 3), subtraction:1,3,4, \
                subtraction:2-200, an octal code such as 0.137, half, lasker, kayles, dawson or grundy. Whoever \
                moves last wins, or with misere loses.",
        example: r#"{"heaps":[{"rule":"kayles","size":10},{"rule":"bash:3","size":7}]}"#,
        words: FIRST_OR_SECOND,
        contest: Some(Contest::under_a_rule("CSES 1098", "bash:3", "2\n3\n5 7 2\n2\n4 1\n")),
    };
    const USES_TABLES: bool = true;
    const VALUES: Option<&str> = Some(
        "Each heap's Sprague–Grundy value under normal play. `nim_sum` is their xor, or `null` with `misere`.",
    );

    fn fill_in(body: &mut RuledHeaps, Defaults { rule, misere }: &Defaults) {
        body.rule = body.rule.take().or_else(|| rule.clone());
        body.misere = body.misere.or(Some(*misere));
    }

    fn read(body: RuledHeaps, resources: &Resources) -> Result<Self, InputError> {
        let plain = body.plain();
        Self::new(body.read()?, resources).map_err(|error| {
            let pointer = match error {
                SumError::Heap(index, _) if plain[index] => format!("/heaps/{index}"),
                SumError::Heap(index, _) => format!("/heaps/{index}/size"),
                _ => "/heaps".to_owned(),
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
            Theory::Normal => format!("{BY_VALUES} {}", by_xor(self, winning)),
            Theory::Tame { large } => tame(self, large, winning),
            Theory::Kayles(census) => kayles(self, census, winning),
            Theory::Searched(_) => {
                let outcome = winning.map_or_else(
                    || {
                        "After each one the other player has a winning move, so the player to move loses."
                            .to_owned()
                    },
                    |chosen| {
                        format!(
                            "The player to move wins: {}. After that, every move loses.",
                            action(self, chosen)
                        )
                    },
                );
                format!(
                    "Under misère play the values do not decide these rules, so the moves were searched to the end. \
                     {outcome} To check a line, post the position that it leaves."
                )
            }
        }
    }

    fn numbers_in(chosen: &SumMove) -> usize {
        1 + chosen.leave.len()
    }
}

const BY_VALUES: &str =
    "Each heap plays like a Nim heap of its value, which is the least value that no move from it leaves.";

fn action(sum: &Sum, SumMove { heap, leave }: &SumMove) -> String {
    match leave[..] {
        [] => format!("take all of heap {heap}"),
        [left] => format!("leave {left} in heap {heap}"),
        [one, other, ..] => {
            let [first, second] = [one, other].map(|part| sum.value_in(*heap as usize, part));
            format!("leave {one} and {other}, of values {first} and {second}, in place of heap {heap}")
        }
    }
}

fn xor_of(sum: &Sum) -> String {
    explain::xor_of(sum.values.iter().copied(), "values")
}

fn by_xor(sum: &Sum, winning: Option<&SumMove>) -> String {
    let won = |chosen: &SumMove| {
        explain::won(action(sum, chosen), "as the value there", sum.values[chosen.heap as usize], sum.nim_sum)
    };
    format!("{} {}", xor_of(sum), winning.map_or_else(|| explain::LOST.to_owned(), won))
}

fn tame(sum: &Sum, large: usize, winning: Option<&SumMove>) -> String {
    let ones = sum.values.iter().filter(|&&value| value == 1).count() as u64;
    let outcome = match (large, winning) {
        (2.., Some(_)) => {
            format!("Two values or more are above 1, so the xor decides. {}", by_xor(sum, winning))
        }
        (2.., None) => format!(
            "Two values or more are above 1, so the xor decides. {} It is 0, so the player to move loses.",
            xor_of(sum)
        ),
        (_, None) => format!(
            "Here that is so, with {} of value 1, and the player to move loses.",
            counted(ones, "heap")
        ),
        (_, Some(chosen)) => format!(
            "The player to move wins: {}. That changes its value from {} to {}, and leaves {} of value 1 and none above.",
            action(sum, chosen),
            sum.values[chosen.heap as usize],
            sum.value_in(chosen.heap as usize, chosen.leave.iter().sum()),
            counted((ones - u64::from(sum.values[chosen.heap as usize] == 1)) | 1, "heap"),
        ),
    };
    format!(
        "These rules play like misère Nim on the heaps' values, where a value is the least that no move leaves. While \
         no value is above 1, a position is lost if an odd number of them are 1. {outcome}"
    )
}

fn kayles(sum: &Sum, census: KaylesCounts, winning: Option<&SumMove>) -> String {
    let standing = |exception: Option<String>| {
        exception.map_or_else(|| "is in none of them".to_owned(), |family| format!("is in one ({family})"))
    };
    let outcome = match winning {
        None => "loses.".to_owned(),
        Some(chosen @ SumMove { heap, leave }) => {
            let index = *heap as usize;
            let left = census.after(sum.heaps[index].size, leave);
            let after = sum.nim_sum_after(index, leave);
            format!(
                "wins: {}. What that leaves has the xor {after}, and {}.",
                action(sum, chosen),
                standing(left.exception())
            )
        }
    };
    format!(
        "Misère Kayles is lost when the xor of the values is 0, as under normal play, except in nine families of \
         positions, where it is the other way round (Sibert and Conway). {} This position {}, so the player to move {outcome}",
        xor_of(sum),
        standing(census.exception()),
    )
}

impl From<SumError> for InputError {
    fn from(error: SumError) -> Self {
        const UNTAMED: &str =
            "No formula is known for these rules under misère play, so the position is searched";
        match error {
            SumError::Heap(_, cause) => cause.into(),
            SumError::Memory => Self::too_big(
                "The tables of these rules do not fit in memory together. Use fewer rules with large heaps, or get each \
                 value from `/nim/values`.",
            ),
            SumError::TooLargeToSearch => Self::too_big(format!(
                "{UNTAMED}, and this one is too large for that. A search reaches 50 stones or more, and never above {MAX_SEARCH_STONES}."
            )),
            SumError::SearchStopped => Self::too_big(format!(
                "{UNTAMED}, and the time ran out. Raise `budget_ms`, up to 30000, or use fewer stones."
            )),
        }
    }
}
