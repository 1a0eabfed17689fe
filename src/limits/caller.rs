//! A request, as the limits see it.

use super::{Quota, RequestKind, RequestMemory, Requester};

/// Who asks, and the memory that this request holds. Whatever waits or allocates for a request is given one.
#[derive(Clone)]
pub struct Caller {
    pub requester: Requester,
    pub memory: RequestMemory,
}

impl Caller {
    pub fn new(requester: Requester, memory: &Quota<Requester>) -> Self {
        Self { requester, memory: RequestMemory::new(memory, requester) }
    }

    /// The same request, once the start of its work has been accepted.
    pub fn continuing(&self) -> Self {
        let requester = Requester { kind: RequestKind::Continuation, ..self.requester };
        Self { requester, memory: self.memory.clone() }
    }
}

/// A client on this machine, with memory to spare.
impl Default for Caller {
    fn default() -> Self {
        Self::new(Requester::default(), &Quota::new(usize::MAX))
    }
}
