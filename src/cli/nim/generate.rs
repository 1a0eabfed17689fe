//! `nimcat generate`, which prints a contest file of cases that catch wrong solutions.

use std::io::{self, BufWriter, Write};

use clap::{Args, value_parser};

use super::game::{GameFlags, resource_factory};
use super::judge::FormatFlags;
use super::message::message_for;
use crate::cli::streams::{Halt, tell};
use crate::games::nim::MAX_COUNT;
use crate::games::nim::sum::SumError;
use crate::games::nim::test_cases::{
    CaseBounds, CaseGenerator, PlainGame, RuledGame, SizeBounds, TestedGame,
};
use crate::games::nim::values::MisereClass;
use crate::service::cat::random_seed;
use crate::wire::nim::contest::{CaseShape, CasesEnd, Contest, FileLayout, MAX_CASES, MAX_PER_CASE};

const DEFAULT_MAX_HEAPS: u64 = 10;
const DEFAULT_MAX_STONES: u64 = 1_000_000_000;
/// The default for a rule that has a table. Every table reaches this heap within a moment.
const DEFAULT_MAX_STONES_WITH_TABLE: u64 = 10_000;
/// The default for a misère sum that has to be searched.
const DEFAULT_MAX_HEAPS_IN_SEARCH: u64 = 4;
/// By default, the heaps of such a sum have at most this many stones together.
const DEFAULT_TOTAL_STONES_IN_SEARCH: u64 = 40;
/// With very many heaps, the default is still this large. Smaller heaps would hardly show their rule.
const MIN_DEFAULT_STONES_IN_SEARCH: u64 = 4;
/// A grid with such sides has as many cells as a position may have.
const MAX_GRID_SIDE: u64 = MAX_PER_CASE.isqrt();
/// In a file of fewer cases, chance alone may make the outcomes uneven.
const MIN_CASES_FOR_WARNING: u64 = 20;

#[derive(Args)]
pub(crate) struct GenerateFlags {
    #[command(flatten)]
    game: GameFlags,
    /// How many cases to print
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=MAX_CASES))]
    cases: u64,
    /// The same seed and flags give the same file [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// The fewest stones in a heap or cell
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(..=MAX_COUNT))]
    min_stones: u64,
    /// The most stones in a heap or cell [default: 1000000000, or less if the rule needs a table or a search]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_COUNT))]
    max_stones: Option<u64>,
    /// The most heaps in a case, or cells on each side of a grid [default: 10, or 4 if the rule needs a search]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_PER_CASE))]
    max_heaps: Option<u64>,
    #[command(flatten)]
    format: FormatFlags,
}

impl GenerateFlags {
    pub(crate) fn run(&self) -> Result<(), String> {
        let (_, _, contest) = self.game.contest_game("generate")?;
        let layout = FileLayout::new(contest.shape, self.format.layout()).map_err(message_for)?;
        let bounds = self.bounds(contest, layout)?;
        if let Some(game) = contest.plain_game {
            return self.print_file(&game, bounds, layout).or_else(Halt::into_result);
        }

        let game = RuledGame {
            rule: self.game.rule.clone().expect("a game without a rule of its own has been given one"),
            misere: self.game.misere,
            new_resources: resource_factory(self.game.budget_time()),
        };
        // If the rule cannot reach the largest heap, this fails before anything is printed.
        game.values_up_to(*bounds.stones.end()).map_err(describe)?;
        self.print_file(&game, bounds, layout).or_else(Halt::into_result)
    }

    fn bounds(&self, contest: Contest, layout: FileLayout) -> Result<CaseBounds, String> {
        let rule = self.game.rule.as_ref();
        let is_searched =
            self.game.misere && rule.is_some_and(|rule| rule.misere_class() == MisereClass::NeedsSearch);

        let default_max_heaps = if is_searched { DEFAULT_MAX_HEAPS_IN_SEARCH } else { DEFAULT_MAX_HEAPS };
        let max_heaps = match layout.shape {
            CaseShape::Fixed(count) => count,
            CaseShape::List | CaseShape::Grid => self.max_heaps.unwrap_or(default_max_heaps),
        };
        let size = match layout.shape {
            CaseShape::Fixed(count) => SizeBounds::Exactly(count),
            CaseShape::List => SizeBounds::ListUpTo(max_heaps),
            CaseShape::Grid if max_heaps <= MAX_GRID_SIDE => SizeBounds::GridUpTo(max_heaps),
            CaseShape::Grid => {
                return Err(format!(
                    "--max-heaps bounds each side of a grid, so the most is {MAX_GRID_SIDE}."
                ));
            }
        };

        let max_stones = match self.max_stones {
            Some(max_stones) => max_stones,
            None if is_searched => {
                (DEFAULT_TOTAL_STONES_IN_SEARCH / max_heaps).max(MIN_DEFAULT_STONES_IN_SEARCH)
            }
            None if rule.is_some_and(|rule| rule.needs_table()) => DEFAULT_MAX_STONES_WITH_TABLE,
            None => DEFAULT_MAX_STONES,
        };
        if self.min_stones > max_stones {
            return Err(format!(
                "--min-stones is above --max-stones, which is {max_stones}. Raise --max-stones."
            ));
        }

        let needs_a_stone = layout.end == CasesEnd::AtZeros && matches!(size, SizeBounds::Exactly(_));
        if needs_a_stone && max_stones == 0 {
            return Err("with --until-zero, a case of zeros ends the file. Raise --max-stones.".to_owned());
        }
        let limits_row_totals = contest.plain_game == Some(PlainGame::Matrix);
        Ok(CaseBounds { size, stones: self.min_stones..=max_stones, needs_a_stone, limits_row_totals })
    }

    fn print_file(&self, game: &dyn TestedGame, bounds: CaseBounds, layout: FileLayout) -> Result<(), Halt> {
        let seed = self.seed.map_or_else(random_seed, Ok).map_err(|error| Halt::Failed(error.to_string()))?;
        let mut generator = CaseGenerator::new(game, bounds, seed);
        let mut output = BufWriter::new(io::stdout().lock());
        let mut won_count = 0;

        layout.write_start(&mut output, self.cases).map_err(Halt::of_output)?;
        for _ in 0..self.cases {
            let case = generator.next_case().map_err(|error| Halt::Failed(describe(error)))?;
            won_count += u64::from(case.first_wins);
            layout.write_case(&mut output, &case.counts).map_err(Halt::of_output)?;
        }
        layout.write_end(&mut output).map_err(Halt::of_output)?;
        output.flush().map_err(Halt::of_output)?;

        warn_if_uneven(won_count, self.cases);
        Ok(())
    }
}

fn describe(error: SumError) -> String {
    let flags = match error {
        SumError::HeapOutOfReach { .. } => "--max-stones",
        _ => "--max-stones or --max-heaps",
    };
    format!("{} For smaller cases, lower {flags}.", message_for(error))
}

/// Tells the user if under a quarter of the cases have one of the outcomes.
fn warn_if_uneven(won_count: u64, case_count: u64) {
    let rarer_count = won_count.min(case_count - won_count);
    if case_count >= MIN_CASES_FOR_WARNING && 4 * rarer_count < case_count {
        tell(&format!(
            "the first player wins {won_count} of the {case_count} cases, because these bounds allow few cases of the \
             other kind. Widen them for a better test."
        ));
    }
}
