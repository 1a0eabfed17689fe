//! What is known about a rule under misère play, where whoever moves last loses.

/// The theory that decides a misère sum whose heaps are all of this class. A sum that mixes classes is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MisereClass {
    /// No move splits a heap, and if a heap of value 0 has any move, it has a move to value 1. Sums of such heaps play
    /// like misère Nim on their values (Ferguson). A rule that claims this class wrongly gets wrong verdicts.
    Tame,
    /// Kayles, which Sibert and Conway solved.
    Kayles,
    /// No theory applies, so the sum is searched. This class is safe for any rule.
    NeedsSearch,
}
