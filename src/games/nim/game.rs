//! What every Nim game can say about a position.

/// An impartial game. A value of the type is one position, with whatever its theory works out in advance.
pub trait Game: Sized {
    type Position;
    type Move: Clone;

    /// Whether the player to move wins.
    fn first_wins(&self) -> bool;

    /// Whether neither player does, in a game that can go on for ever.
    fn is_draw(&self) -> bool {
        false
    }

    fn winning_moves(&self) -> impl Iterator<Item = Self::Move>;

    /// The move to play, in a game where the first winning move or the smallest one will not do.
    fn best_move(&self) -> Option<Self::Move> {
        None
    }

    /// The fewest stones allowed, from the largest heap or cell that has a move. `None` only if no move exists.
    fn smallest_move(&self) -> Option<Self::Move>;

    /// The position that a legal move leaves.
    fn play(self, chosen: &Self::Move) -> Self::Position;
}
