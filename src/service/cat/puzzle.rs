//! What the deal of a puzzle means for the other fields of a new game.

use std::ops::RangeInclusive;

use super::setup;
use crate::games::cat::deal::Deal;
use crate::games::cat::solver::MAX_TRAP_WALLS;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Position, Side, Size, WinRule};
use crate::wire::cat::{DescribesGame, GameBody, NewSession, PlayAs};
use crate::wire::input::{InputError, Integer};
use crate::wire::names::Named;

const DEPTHS: RangeInclusive<u8> = 2..=MAX_TRAP_WALLS as u8;
const DEFAULT_DEPTH: Integer = Integer(4);

/// The default `wall_count` of a puzzle on 11×11, for each `max_walls` from 1 on. With these, about one board in thirty
/// is a puzzle. A seed's puzzle depends on them, so they must never change.
const WALL_COUNTS_BY_MAX_WALLS: [usize; MAX_TRAP_WALLS] = [54, 54, 46, 42, 38, 36, 32, 30];
/// The same, for the catcher's `only_move` without `max_walls`. The cat's needs no count of its own.
const CATCHER_ONLY_MOVE_WALL_COUNT: usize = 5;

/// The game that `request` describes, with the fields that its deal implies. A field that contradicts the deal is
/// refused.
pub(super) fn game_body(request: &NewSession) -> Result<GameBody, InputError> {
    if request.depth.is_some() && request.deal != Some(Deal::Trap) {
        let detail = "Only the deal `trap` has a `depth`. Set `deal` to `trap`, or remove `depth`.";
        return Err(InputError::invalid(detail).at("/depth"));
    }

    let mut body = request.game_body();
    match request.deal {
        Some(Deal::OnlyMove) => set_up_only_move(&mut body)?,
        Some(Deal::Trap) => set_up_trap(&mut body, request.depth.unwrap_or(DEFAULT_DEPTH))?,
        _ => return Ok(body),
    }
    if body.play_as != Some(PlayAs::Both) {
        body.opponent.get_or_insert(Strategy::Perfect);
    }
    Ok(body)
}

fn set_up_only_move(body: &mut GameBody) -> Result<(), InputError> {
    // Two people who share a session may have either side move.
    let Some(server_side) = body.play_as().server_side() else { return Ok(()) };
    if body.to_move == Some(server_side) {
        let detail = format!(
            "In `only_move` the client moves first. Remove `to_move`, or set `play_as` to `{server_side}`."
        );
        return Err(InputError::invalid(detail).at("/to_move"));
    }
    body.to_move = Some(server_side.other());
    Ok(())
}

fn set_up_trap(body: &mut GameBody, depth: Integer) -> Result<(), InputError> {
    setup::in_range(depth, DEPTHS, "depth")?;
    if body.to_move == Some(Side::Cat) {
        let detail = "In `trap` the catcher moves first. Remove `to_move`.";
        return Err(InputError::invalid(detail).at("/to_move"));
    }
    if body.win_rule() != WinRule::Trapped {
        let detail = "`trap` needs the `trapped` rule. Remove `win_rule`.";
        return Err(InputError::invalid(detail).at("/win_rule"));
    }
    if let Some(cat) = body.opponent
        && body.play_as() == PlayAs::Catcher
        && !cat.is_optimal()
    {
        let name = cat.as_str();
        let detail = format!(
            "`trap` needs the `perfect` cat, since a wrong wall could beat `{name}`. Remove `opponent`."
        );
        return Err(InputError::invalid(detail).at("/opponent"));
    }
    if body.max_walls.is_some_and(|max_walls| max_walls.0 != depth.0) {
        let detail = format!(
            "`trap` sets `max_walls` to `depth`, which is {}. Remove `max_walls`, and give the number as `depth`.",
            depth.0
        );
        return Err(InputError::invalid(detail).at("/max_walls"));
    }
    body.max_walls = Some(depth);
    Ok(())
}

/// The default `wall_count` of a puzzle on the board `empty`, or `None` if the default of other deals suits it.
pub(super) fn wall_count(empty: &Position) -> Option<usize> {
    if let Some(max_walls) = empty.walls_left() {
        // A board of another size gets the same share of walls.
        let on_default_board = WALL_COUNTS_BY_MAX_WALLS[usize::from(max_walls) - 1];
        return Some(on_default_board * empty.size().area() / Size::DEFAULT.area());
    }
    let is_catcher_on_default_board = empty.size() == Size::DEFAULT && empty.to_move() == Side::Catcher;
    is_catcher_on_default_board.then_some(CATCHER_ONLY_MOVE_WALL_COUNT)
}
