//! What to tell a client whose deal cannot be had.

use crate::games::cat::deal::{CANDIDATES, Deal};
use crate::games::cat::{Position, Side, Size, Status, WinRule};
use crate::http::problem::{Code, Problem};
use crate::wire::input::text::counted;

/// The problem for `boards`, the candidates of a seed, of which none met `deal`.
pub fn no_such_deal(
    deal: Deal,
    boards: impl Iterator<Item = Position>,
    rule: WinRule,
    client: Side,
) -> Problem {
    let mut boards = boards.peekable();
    let first = *boards.peek().expect("a seed offers boards");
    let mostly_over = boards.filter(|board| board.status(rule) != Status::Playing).count() > CANDIDATES / 2;
    let centred = first.cat() == first.size().centre();
    let usual = centred && first.size() == Size::DEFAULT && first.to_move() == Side::Catcher;

    let fix = match (deal, client) {
        _ if mostly_over => "Most start with the cat caught, so lower `wall_count`",
        (_, Side::Cat) if first.to_move() == Side::Catcher => "Lower `wall_count`, or let the cat move first",
        (_, Side::Cat) => "Lower `wall_count`",
        (Deal::Winnable, _) if usual => "Raise `wall_count`: it takes at least 3",
        (Deal::Medium | Deal::Hard, _) if usual => "Change `wall_count`: 4 to 8 work well",
        _ if !centred => "Move `cat` nearer the centre, or change `wall_count`",
        (Deal::Medium | Deal::Hard, _) => "Change `wall_count`, or use a larger board or another grade",
        _ => "Raise `wall_count`",
    };
    let wanted = match deal {
        Deal::Random => "leaves a game to play".to_owned(),
        Deal::Winnable => format!("can be won by the {client}"),
        grade => format!("is {grade}"),
    };
    let walls = counted(first.walls().len() as u64, "wall");
    let detail =
        format!("None of the {CANDIDATES} boards that this seed offers with {walls} {wanted}. {fix}.");
    Problem::new(Code::NoSuchDeal, detail)
}
