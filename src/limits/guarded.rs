//! Ties a share of a limit to the bytes of a reply, so that the share is held until the bytes have been sent.

use bytes::Bytes;

/// Returns the same bytes, without copying them. `guard` lives until the last reference to the bytes is dropped.
pub(crate) fn guarded(bytes: Bytes, guard: impl Send + 'static) -> Bytes {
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
