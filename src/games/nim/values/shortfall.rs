//! The reasons why the value of a heap could not be computed.

#[derive(Clone, Copy, Debug)]
pub enum Shortfall {
    /// The heap is past the rule's `max_heap`, and no period is proved.
    NoPeriod,
    /// A value was too large to store.
    Overflow,
    /// The budget ran out.
    Budget,
    /// The memory for a large table is not available.
    Memory,
}
