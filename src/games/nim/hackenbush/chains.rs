//! The value of every start of a chain of beads, in n log n steps where one after the other would take n².
//!
//! A bead b that carries the value v makes it (v xor b) + 1. Both steps permute the numbers below a power of two, in
//! such a way that each bit of the result depends only on that bit and the lower ones. Such a permutation is a binary
//! tree with a flag at each node for whether to flip the next bit, and adding 1 toggles the flags along one path.

#[derive(Default)]
pub struct Chains {
    /// The flags, as a heap with its root at 1. They are never cleared, since the permutation that they start as
    /// cancels out.
    flips: Vec<bool>,
    /// Flips these bits everywhere.
    mask: u32,
    bits: u32,
}

impl Chains {
    /// The value of the chain of the first n beads, for each n from 0 on.
    pub fn values(&mut self, beads: &[u32]) -> Vec<u32> {
        self.bits = (beads.iter().sum::<u32>() + beads.len() as u32 + 1).ilog2() + 1;
        self.flips.resize(self.flips.len().max(1 << self.bits), false);
        // From the far end inward, note what stands for "nothing more" at each place, and see what becomes of it.
        let mut ends = vec![0; beads.len() + 1];
        ends[beads.len()] = self.source(0, false);
        for (index, &bead) in beads.iter().enumerate().rev() {
            self.mask ^= bead;
            // The number that is all ones carries through every bit, and becomes 0.
            ends[index] = self.source(u32::MAX, true);
        }
        ends.into_iter().map(|end| self.image(end)).collect()
    }

    /// The number that is mapped to `target`. It may toggle the flags on the way there.
    fn source(&mut self, target: u32, toggle: bool) -> u32 {
        let (mut node, mut source) = (1, 0);
        for bit in 0..self.bits {
            let own = ((target ^ self.mask) >> bit & 1) ^ u32::from(self.flips[node]);
            self.flips[node] ^= toggle;
            (node, source) = (2 * node + own as usize, source | own << bit);
        }
        source
    }

    fn image(&self, source: u32) -> u32 {
        let (mut node, mut image) = (1, 0);
        for bit in 0..self.bits {
            let own = source >> bit & 1;
            image |= (own ^ u32::from(self.flips[node]) ^ (self.mask >> bit & 1)) << bit;
            node = 2 * node + own as usize;
        }
        image
    }
}
