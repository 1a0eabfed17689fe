//! The table of the questions that can be asked about Circle the Cat.
//!
//! Each entry is a synchronous function of an input and a budget. The methods of [`Question`] run it. Most inputs
//! implement [`FromBody`](super::setup::FromBody), to be read from a request's body, or `From<&Session>`, to be taken
//! from a session.

use super::analysis::{self, AnalysisInput};
use super::asking::Question;
use super::choose::{self, StrategyInput};
use super::deal::{self, DealInput};
use super::enclosure::{self, EnclosureInput};
use super::par::{self, ParInput};
use super::picture::{self, MarksInput};
use super::{coaching, proof};
use crate::games::cat::{Game, Position};
use crate::wire::cat::analysis::Analysis;
use crate::wire::cat::answers::{ChosenMove, Enclosure, Hint, Par, Review, Verdict};
use crate::wire::cat::picture::Marks;
use crate::wire::cat::proof::ProofView;

/// Who wins?
pub const VERDICT: Question<Game, Verdict> = Question::search("verdict", coaching::verdict);

/// What would the strategy `perfect` play, and who wins?
pub(crate) const HINT: Question<Game, Hint> = Question::search("hint", coaching::hint);

/// Which moves win, and how close is the game?
pub const ANALYSIS: Question<AnalysisInput, Analysis> = Question::search("analysis", analysis::analysis);

/// Which of the moves that were played gave a win away?
pub const REVIEW: Question<Game, Review> = Question::search("review", coaching::review);

/// On which ring can the catcher hold the cat?
pub const ENCLOSURE: Question<EnclosureInput, Enclosure> =
    Question::search("enclosure", enclosure::enclosure);

/// How few walls beat a cat that follows a given strategy?
pub const PAR: Question<ParInput, Par> = Question::search("par", par::par);

/// Why does the winner win?
pub const PROOF: Question<Game, ProofView> = Question::search("proof", proof::proof);

/// Which cells does a picture's overlay mark?
pub(crate) const MARKS: Question<MarksInput, Marks> = Question::search("marks", picture::marks);

/// What would a given strategy play?
pub const MOVE: Question<StrategyInput, ChosenMove> = Question::new("move", choose::choose, choose::workload);

/// Which board does a seed deal?
pub(super) const DEAL: Question<DealInput, Position> = Question::new("deal", deal::deal, deal::workload);
