//! The questions whose routes need no handler of their own, with their descriptions.

use super::asking::QuestionRoute;
use crate::games::cat::Game;
use crate::service::cat::{EnclosureInput, questions};
use crate::wire::cat::answers::{Enclosure, Hint, Review, Verdict};
use crate::wire::cat::proof::ProofView;

pub(crate) const VERDICT: QuestionRoute<Game, Verdict> = QuestionRoute {
    question: &questions::VERDICT,
    summary: "Say who wins",
    description: "The winner with best play on both sides. It is the same under either win rule.",
};

pub(crate) const HINT: QuestionRoute<Game, Hint> = QuestionRoute {
    question: &questions::HINT,
    summary: "Get a hint",
    description: "The move that the strategy `perfect` would play for the side whose turn it is.",
};

pub(crate) const ENCLOSURE: QuestionRoute<EnclosureInput, Enclosure> = QuestionRoute {
    question: &questions::ENCLOSURE,
    summary: "Plan a ring around the cat",
    description: "A wide ring of cells that runs through the existing walls. Whenever the catcher can win, the \
                  catcher can keep the cat off this ring. A ring that needs no walls outside itself is preferred. \
                  If the catcher has lost, the ring is the catcher's best try.",
};

pub(crate) const REVIEW: QuestionRoute<Game, Review> = QuestionRoute {
    question: &questions::REVIEW,
    summary: "Review the game",
    description: "Who was winning after each move of a finished or running game, which moves gave a win away, and \
                  what was better.",
};

pub(crate) const PROOF: QuestionRoute<Game, ProofView> = QuestionRoute {
    question: &questions::PROOF,
    summary: "Prove who wins",
    description: "The winner, with lemmas that a short program, such as `nimcat check`, can verify without a search. \
                  A proof of more than 200,000 lemmas is refused with `limit_exceeded`.",
};
