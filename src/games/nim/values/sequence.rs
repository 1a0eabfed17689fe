//! Compact storage for the values of the heaps 0, 1, 2 and so on.

/// A list of values below 2^24. A value takes two bytes, and a third only once some value has needed it.
#[derive(Clone)]
pub(crate) struct ValueSequence {
    /// The low 16 bits of each value.
    low_bits: Vec<u16>,
    /// The next 8 bits of each value, as far as the last value that needs more than 16 bits. Only a subtraction set
    /// with a wide range has such values.
    high_bits: Vec<u8>,
}

impl ValueSequence {
    pub(crate) fn new(values: Vec<u16>) -> Self {
        Self { low_bits: values, high_bits: Vec::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.low_bits.len()
    }

    #[inline]
    pub(crate) fn at(&self, heap: usize) -> usize {
        let low = usize::from(self.low_bits[heap]);
        let high = self.high_bits.get(heap).map_or(0, |&high| usize::from(high));
        (high << u16::BITS) | low
    }

    /// All values as a slice, for a caller that knows each to fit 16 bits.
    pub(crate) fn as_u16s(&self) -> &[u16] {
        debug_assert!(self.high_bits.is_empty());
        &self.low_bits
    }

    pub(crate) fn push(&mut self, value: usize) {
        let high = value >> u16::BITS;
        if high != 0 {
            self.high_bits.resize(self.low_bits.len(), 0);
            self.high_bits.push(high as u8);
        }
        self.low_bits.push(value as u16);
    }

    /// Makes room for exactly `count` values in all.
    pub(crate) fn reserve_total(&mut self, count: usize) {
        self.low_bits.reserve_exact(count - self.len());
    }

    /// Keeps only the first `count` values.
    pub(crate) fn truncate(&mut self, count: usize) {
        self.low_bits.truncate(count);
        self.high_bits.truncate(count);
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.low_bits.shrink_to_fit();
        self.high_bits.shrink_to_fit();
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.low_bits.as_slice()) + self.high_bits.len()
    }
}
