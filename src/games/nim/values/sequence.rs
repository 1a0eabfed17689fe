//! The values of the heaps from 0 on, at two bytes each for as long as that is enough.

#[derive(Clone)]
pub struct ValueSequence {
    /// The low 16 bits of each value.
    pub low: Vec<u16>,
    /// The rest of each, up to the last value that has any. Only a wide range of takes leads to such values.
    high: Vec<u8>,
}

impl ValueSequence {
    pub fn new(low: Vec<u16>) -> Self {
        Self { low, high: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.low.len()
    }

    #[inline]
    pub fn at(&self, heap: usize) -> usize {
        usize::from(self.low[heap]) | self.high.get(heap).map_or(0, |&high| usize::from(high) << 16)
    }

    /// `value` must be below 2^24.
    pub fn push(&mut self, value: usize) {
        if value >> 16 != 0 {
            self.high.resize(self.low.len(), 0);
            self.high.push((value >> 16) as u8);
        }
        self.low.push(value as u16);
    }

    /// Keeps the first `count`, and gives back all spare memory.
    pub fn shrink(&mut self, count: usize) {
        self.low.truncate(count);
        self.high.truncate(count);
        self.low.shrink_to_fit();
        self.high.shrink_to_fit();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.low[..]) + self.high.len()
    }
}
