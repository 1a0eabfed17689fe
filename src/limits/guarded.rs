//! Holding on to a part of a limit until some bytes have been sent.

use bytes::Bytes;

/// The same bytes, which keep `guard` alive until they have been sent or given up.
pub fn guarded(bytes: Bytes, guard: impl Send + 'static) -> Bytes {
    Bytes::from_owner(Guarded { bytes, _guard: guard })
}

struct Guarded<G> {
    bytes: Bytes,
    _guard: G,
}

impl<G> AsRef<[u8]> for Guarded<G> {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
