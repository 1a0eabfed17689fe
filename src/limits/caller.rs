//! What the limits need to know about a request.

use super::{Quota, RequestKind, RequestMemory, Requester};

/// Who sent a request, and the memory that the request holds. Code that waits or allocates on behalf of a request
/// takes its `Caller`, so that the wait or the memory is charged to the right client.
#[derive(Clone)]
pub struct Caller {
    pub(crate) requester: Requester,
    pub(crate) memory: RequestMemory,
}

impl Caller {
    /// Starts a request that holds nothing yet. `memory` is the quota that all requests share.
    pub fn new(requester: Requester, memory: &Quota<Requester>) -> Self {
        Self { requester, memory: RequestMemory::new(memory, requester) }
    }

    /// Returns the same request as a [`RequestKind::Continuation`], for the work that follows its first piece.
    pub(crate) fn continuing(&self) -> Self {
        let requester = Requester { kind: RequestKind::Continuation, ..self.requester };
        Self { requester, memory: self.memory.clone() }
    }
}

/// The default caller is a client on this machine, with unlimited memory.
impl Default for Caller {
    fn default() -> Self {
        Self::new(Requester::default(), &Quota::new(usize::MAX))
    }
}
