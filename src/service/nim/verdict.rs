//! Who wins a position, by which moves, and why.

use std::time::Duration;

use serde_json::value::to_raw_value;

use super::work::{unlimited_resources, with_tables};
use crate::games::nim::values::Resources;
use crate::limits::Caller;
use crate::service::scheduler::Cost;
use crate::service::{DEFAULT_BUDGET, ServiceError, Services};
use crate::wire::input::{InputError, MAX_BUDGET_MS, json};
use crate::wire::names::Named;
use crate::wire::nim::contest::CaseVerdict;
use crate::wire::nim::{NimVerdict, SumDefaults, WinnerOrDraw, WireGame};
use crate::wire::output::Numbers;

/// A list of winning moves stops before it holds more numbers than this.
const MAX_LISTED_NUMBERS: usize = 1_000_000;
/// How many winning moves are listed if the client does not say.
pub(crate) const DEFAULT_LISTED_MOVES: usize = 100;
/// The most winning moves that a client may ask for.
pub(crate) const MAX_LISTED_MOVES: u64 = 100_000;
/// The maximum size of a body, whether it holds one position or a whole batch.
pub(crate) const MAX_BODY_MIB: usize = 32;

/// The optional parts of a verdict.
#[derive(Clone, Copy)]
pub struct VerdictParts {
    /// The most winning moves to list.
    pub limit: usize,
    /// Whether to add the position that the best move leaves.
    pub after: bool,
    /// Whether to add the value of every node of a graph.
    pub nodes: bool,
}

impl Default for VerdictParts {
    fn default() -> Self {
        Self { limit: DEFAULT_LISTED_MOVES, after: false, nodes: false }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct VerdictOptions {
    pub parts: VerdictParts,
    pub numbers: Numbers,
    /// How long computing tables may take, in a game that uses them.
    pub time: Duration,
}

impl Default for VerdictOptions {
    fn default() -> Self {
        Self { parts: VerdictParts::default(), numbers: Numbers::Number, time: DEFAULT_BUDGET }
    }
}

/// One of the Nim games, as a value and not a type. Code that takes an `AnyGame` is compiled once, and not for each
/// game.
#[derive(Clone, Copy)]
pub struct AnyGame {
    pub(crate) uses_tables: bool,
    pub(crate) has_nodes: bool,
    estimated_numbers_in_move: usize,
    read: ReadPosition,
}

/// Reads a game's position from JSON. The defaults fill in the fields that the JSON leaves out.
type ReadPosition = fn(&[u8], &SumDefaults) -> Result<Box<dyn AnyPosition>, InputError>;

impl AnyGame {
    pub fn of<G: WireGame>() -> Self {
        Self {
            uses_tables: G::USES_TABLES,
            has_nodes: G::HAS_NODES,
            estimated_numbers_in_move: G::ESTIMATED_NUMBERS_IN_MOVE,
            read: |bytes, defaults| {
                let mut body = json::from_body(bytes)?;
                G::apply_defaults(&mut body, defaults);
                Ok(Box::new(PositionOf::<G>(body)))
            },
        }
    }

    /// The most that a verdict on a body of `length` bytes can cost, not counting any tables.
    pub(crate) fn cost(self, length: usize, options: VerdictOptions) -> Cost {
        // A move has at most one number for each heap, and a body has fewer heaps than bytes.
        let numbers_in_move = self.estimated_numbers_in_move.min(length);
        let listed_numbers = (options.parts.limit * numbers_in_move).min(MAX_LISTED_NUMBERS);
        let moves_cost = Cost::per_item(options.parts.limit, 300, 150);
        let numbers_cost = Cost::per_item(listed_numbers, 50, 32);
        Cost::of_json(length) + moves_cost + numbers_cost
    }

    /// Reads a position from JSON, and gives its verdict as JSON, all on this thread.
    pub(crate) fn answer(
        self,
        bytes: &[u8],
        defaults: &SumDefaults,
        options: VerdictOptions,
        resources: &Resources,
    ) -> Result<Vec<u8>, InputError> {
        let position = (self.read)(bytes, defaults)?;
        position.verdict(options, resources)
    }

    /// As [`answer`](Self::answer), with only what the explanation of a contest file's case shows.
    pub(super) fn case_verdict(self, bytes: &[u8], resources: &Resources) -> Result<CaseVerdict, InputError> {
        let position = (self.read)(bytes, &SumDefaults::default())?;
        position.case_verdict(resources)
    }
}

/// A position of any game, which has been read but not yet judged.
trait AnyPosition {
    fn verdict(
        self: Box<Self>,
        options: VerdictOptions,
        resources: &Resources,
    ) -> Result<Vec<u8>, InputError>;

    fn case_verdict(self: Box<Self>, resources: &Resources) -> Result<CaseVerdict, InputError>;
}

struct PositionOf<G: WireGame>(G::Body);

impl<G: WireGame> AnyPosition for PositionOf<G> {
    fn verdict(
        self: Box<Self>,
        options: VerdictOptions,
        resources: &Resources,
    ) -> Result<Vec<u8>, InputError> {
        let verdict = solve::<G>(self.0, options.parts, resources)?;
        Ok(options.numbers.encode(&verdict))
    }

    fn case_verdict(self: Box<Self>, resources: &Resources) -> Result<CaseVerdict, InputError> {
        let verdict = solve::<G>(self.0, VerdictParts { limit: 0, ..VerdictParts::default() }, resources)?;
        Ok(CaseVerdict {
            first_wins: verdict.winner == WinnerOrDraw::First,
            best_move: to_raw_value(&verdict.best_move).expect("a move is plain data"),
            explanation: verdict.explanation,
        })
    }
}

/// As [`AnyGame::answer`], under the scheduler. A position can take far more memory than its JSON, so the JSON is not
/// read until the work has a thread.
pub(crate) async fn verdict(
    services: &Services,
    caller: &Caller,
    game: AnyGame,
    bytes: Vec<u8>,
    options: VerdictOptions,
) -> Result<Vec<u8>, ServiceError> {
    let cost = game.cost(bytes.len(), options);
    if game.uses_tables {
        let work =
            move |resources: &Resources| game.answer(&bytes, &SumDefaults::default(), options, resources);
        return with_tables(services, caller, cost, options.time, work).await;
    }
    let resources = unlimited_resources(services);
    let work = move || {
        let position = (game.read)(&bytes, &SumDefaults::default())?;
        // The body may be 32 MiB, so it is freed before a reply of the same size is written.
        drop(bytes);
        position.verdict(options, &resources)
    };
    Ok(services.scheduler.run(caller, cost, work).await??)
}

/// Judges a position.
pub fn solve<G: WireGame>(
    body: G::Body,
    parts: VerdictParts,
    resources: &Resources,
) -> Result<NimVerdict<G>, InputError> {
    let game = G::read(body, resources)?;
    let [first_wins_word, second_wins_word] = G::INFO.words;
    let (winner, verdict) = match (game.first_wins(), game.is_draw()) {
        (true, _) => (WinnerOrDraw::First, first_wins_word),
        (false, false) => (WinnerOrDraw::Second, second_wins_word),
        (false, true) => (WinnerOrDraw::Draw, WinnerOrDraw::Draw.as_str()),
    };

    let mut moves = game.winning_moves().peekable();
    let first_winning_move = moves.peek().cloned();
    let lacks_winning_move = game.first_wins() && first_winning_move.is_none();
    if lacks_winning_move && game.smallest_move().is_some() {
        return Err(InputError::too_big(format!(
            "The player to move wins, but the time ran out before a winning move was found. Raise `budget_ms`, up to \
             {MAX_BUDGET_MS}."
        )));
    }
    let (mut winning_moves, all_fitted) = list_moves::<G>(moves, parts.limit);
    G::sort(&mut winning_moves);
    let complete = all_fitted && game.listed_all();

    let explanation = game.explain(first_winning_move.as_ref());
    let best_move = game.best_move().or(first_winning_move).or_else(|| game.smallest_move());
    Ok(NimVerdict {
        game: G::INFO.name,
        winner,
        verdict,
        terminal: best_move.is_none(),
        nim_sum: game.nim_sum(),
        values: game.values(),
        misere_theory: game.misere_theory(),
        node_values: if parts.nodes { game.node_values() } else { None },
        moves_left: game.moves_left(),
        after: parts.after.then(|| best_move.as_ref().map(|chosen| game.play(chosen).into())),
        best_move,
        winning_moves,
        complete,
        explanation,
    })
}

/// As many of the winning moves as the limits allow, and whether that was all of them.
fn list_moves<G: WireGame>(all: impl Iterator<Item = G::Move>, limit: usize) -> (Vec<G::Move>, bool) {
    let mut moves = Vec::new();
    let mut numbers = 0;
    for winning in all {
        numbers += G::numbers_in(&winning);
        if moves.len() == limit || numbers > MAX_LISTED_NUMBERS {
            return (moves, false);
        }
        moves.push(winning);
    }
    (moves, true)
}
