//! The flags that describe dealt boards, and the dealer that follows them. `deal` and `match` share both.

use std::ops::Range;

use clap::{Args, value_parser};

use crate::cli::parse::named;
use crate::games::cat::deal::{Deal, MAX_SEED};
use crate::games::cat::{Side, Size, WinRule};
use crate::service::ServiceError;
use crate::service::cat::{NewGame, random_seed};
use crate::wire::cat::{CellInput, Diagram, NewSession, PlayAs};
use crate::wire::input::{Integer, Whole};

/// The fields that an error may name, and whose flags have the same names. The field `cat` is left out, because errors
/// also use that word for a side.
const FIELDS_WITH_FLAGS: [&str; 13] = [
    "board",
    "cols",
    "deal",
    "depth",
    "max_walls",
    "opponent",
    "play_as",
    "rows",
    "seed",
    "to_move",
    "wall_count",
    "walls",
    "win_rule",
];

// Each flag gives the field of the same name in the body of `/cat/deal`.
#[derive(Args)]
#[command(next_help_heading = "Boards")]
pub(crate) struct BoardFlags {
    /// 3 to 31 [default: 11]
    #[arg(long, value_name = "COUNT")]
    rows: Option<u32>,
    /// 3 to 31 [default: 11]
    #[arg(long, value_name = "COUNT")]
    cols: Option<u32>,
    /// Where the cat starts [default: the centre]
    #[arg(long, value_name = "ROW,COL", value_parser = cell)]
    cat_at: Option<CellInput>,
    /// The number of random walls [default: 8, or what suits a puzzle]
    #[arg(long, value_name = "COUNT")]
    wall_count: Option<u32>,
    /// Who moves first [default: catcher]
    #[arg(long, value_name = "SIDE", value_parser = named::<Side>(), ignore_case = true)]
    to_move: Option<Side>,
    /// The condition that a board must meet. winnable is for the side of --play-as [default: random]
    #[arg(long, value_name = "KIND", value_parser = named::<Deal>(), ignore_case = true)]
    deal: Option<Deal>,
    /// With --deal trap: the walls that the fastest trap takes, 2 to 8 [default: 4]
    #[arg(long, value_name = "WALLS")]
    depth: Option<u32>,
    /// The side that a board is dealt for [default: catcher]
    #[arg(long, value_name = "SIDE", value_parser = named::<PlayAs>(), ignore_case = true)]
    play_as: Option<PlayAs>,
    /// The catcher wins when the cat cannot step, or as soon as it has no way out [default: trapped]
    #[arg(long, value_name = "RULE", value_parser = named::<WinRule>(), ignore_case = true)]
    win_rule: Option<WinRule>,
    /// The catcher loses after this many walls, 1 to 8 [default: no limit]
    #[arg(long, value_name = "COUNT")]
    max_walls: Option<u32>,
    /// These walls, in place of random ones
    #[arg(long, value_name = "ROW,COL", num_args = 0.., value_parser = cell)]
    walls: Option<Vec<CellInput>>,
    /// A diagram, in place of the size, the cat and the walls
    #[arg(long, value_name = "DIAGRAM", allow_hyphen_values = true)]
    board: Option<String>,
}

#[derive(Args)]
pub(crate) struct FirstSeed {
    /// The seed of the first board. Each further board has the next seed [default: random]
    #[arg(long, value_parser = value_parser!(u64).range(..=MAX_SEED), help_heading = "Boards")]
    pub seed: Option<u64>,
}

impl BoardFlags {
    pub(super) fn request(&self) -> NewSession {
        let integer = |number: Option<u32>| number.map(|number| Integer(number.into()));
        NewSession {
            rows: integer(self.rows),
            cols: integer(self.cols),
            cat: self.cat_at,
            wall_count: integer(self.wall_count),
            to_move: self.to_move,
            deal: self.deal,
            depth: integer(self.depth),
            play_as: self.play_as,
            win_rule: self.win_rule,
            max_walls: integer(self.max_walls),
            walls: self.walls.clone(),
            board: self.board.clone().map(Diagram),
            ..NewSession::default()
        }
    }
}

impl FirstSeed {
    /// The seeds of `count` boards.
    pub(super) fn seeds(&self, count: u32) -> Result<Range<u64>, String> {
        let max_first_seed = MAX_SEED + 1 - u64::from(count);
        let first = match self.seed {
            Some(seed) if seed > max_first_seed => {
                return Err(format!("seeds go up to {MAX_SEED}. Lower --seed or --count."));
            }
            Some(seed) => seed,
            None => random_seed().map_err(|error| error.to_string())?.min(max_first_seed),
        };
        Ok(first..first + u64::from(count))
    }
}

/// Deals the boards of one request, for any seed.
pub(super) struct Dealer {
    request: NewSession,
    pub size: Size,
}

impl Dealer {
    /// Refuses a request that no seed could satisfy.
    pub(super) fn new(request: NewSession) -> Result<Self, String> {
        let undealt = NewGame::read(&request).map_err(|error| in_terms_of_flags(&error))?;
        Ok(Self { request, size: undealt.game().start().size() })
    }

    pub(super) fn deal(&self, seed: u64) -> Result<NewGame, ServiceError> {
        let request = NewSession { seed: Some(Whole(seed)), ..self.request.clone() };
        let mut new_game = NewGame::read(&request)?;
        new_game.deal_directly()?;
        Ok(new_game)
    }
}

/// The text of an error of `/cat/deal`, with a flag in place of each field that it names.
pub(super) fn in_terms_of_flags(error: &ServiceError) -> String {
    let mut message = error.to_string();
    for field in FIELDS_WITH_FLAGS {
        let flag = format!("--{}", field.replace('_', "-"));
        message = message.replace(&format!("`{field}`"), &flag);
    }
    message
}

/// Parses a cell such as `4,5`.
fn cell(text: &str) -> Result<CellInput, &'static str> {
    const ADVICE: &str = "give a row and a column, such as 4,5";
    let coordinate = |text: &str| text.trim().parse().map(Integer).map_err(|_| ADVICE);
    let (row, col) = text.split_once(',').ok_or(ADVICE)?;
    Ok(CellInput { row: coordinate(row)?, col: coordinate(col)? })
}
