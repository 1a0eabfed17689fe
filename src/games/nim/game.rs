//! What every Nim game can say about a position.

/// An impartial game, which is a game in which both players have the same moves.
///
/// An implementing type holds one position, together with whatever the game works out about it in advance.
pub trait ImpartialGame: Sized {
    /// A position as [`play`](Self::play) returns it.
    type Position;
    type Move: Clone;

    /// Whether the player to move wins.
    fn first_wins(&self) -> bool;

    /// Whether neither player can force a win. Only a game that can go on for ever has draws.
    fn is_draw(&self) -> bool {
        false
    }

    /// The moves that leave the other player a lost position.
    fn winning_moves(&self) -> impl Iterator<Item = Self::Move>;

    /// The move to recommend, if the game has a preference. With `None`, the caller recommends the first winning move,
    /// or the [smallest move](Self::smallest_move) if no move wins.
    fn best_move(&self) -> Option<Self::Move> {
        None
    }

    /// A legal move that changes little, to play in a lost position. In a game of stones it moves as few as the rules
    /// allow, from the largest heap or cell that has a move. The result is `None` only if no move exists.
    fn smallest_move(&self) -> Option<Self::Move>;

    /// The position after `chosen`, which must be a legal move.
    fn play(self, chosen: &Self::Move) -> Self::Position;
}
