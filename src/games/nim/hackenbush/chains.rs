//! The Hackenbush value of every prefix of a chain, in n log n steps. Evaluating each prefix by itself would take n².
//!
//! A *chain* is a path of bridges that leads away from the ground. At the far end of each bridge sits a *bead*, which
//! is a part of the picture with a known value. By the colon principle, a bridge whose bead has the value b, and which
//! carries a further chain of value v, has the value f(v) = (v xor b) + 1. So the first k beads have the value
//! f₁(f₂(…fₖ(0))).
//!
//! On numbers with a fixed count of bits, each f is a permutation. Compose all of them, from the last bead to the
//! first. Just before fₖ is applied, note which input the composition so far maps to 0. The finished composition maps
//! that input to f₁(f₂(…fₖ(0))), which is the value of the first k beads.
//!
//! The composition is cheap to store, because each bit of its output depends only on the same bit and the lower bits
//! of its input. It is kept as a binary trie over the input, lowest bit first. Each node of the trie has a flag that
//! says whether the next bit is flipped, and adding 1 toggles the flags along a single path.

/// The index of the trie's root. The children of node n are 2n, for an input bit of 0, and 2n + 1.
const ROOT: usize = 1;

/// The composition of the functions f so far, which is a permutation of the numbers that have `bit_count` bits.
///
/// The method works whichever permutation it starts from. So one evaluator serves many chains, and is never cleared.
#[derive(Default)]
pub(crate) struct ChainEvaluator {
    /// For each node of the trie, whether the next bit is flipped.
    flips: Vec<bool>,
    /// The output is xored with this mask, after the flips.
    output_mask: u32,
    bit_count: u32,
}

impl ChainEvaluator {
    /// The value of the chain of the first k beads, for each k from 0 to the number of beads.
    pub(crate) fn prefix_values(&mut self, beads: &[u32]) -> Vec<u32> {
        // Each bridge raises a chain's value by at most its bead's value plus 1. The permutation gets enough bits for
        // the total, so that no value wraps round.
        let value_bound = beads.iter().sum::<u32>() + beads.len() as u32 + 1;
        self.bit_count = value_bound.ilog2() + 1;
        let trie_size = 1 << self.bit_count;
        if self.flips.len() < trie_size {
            self.flips.resize(trie_size, false);
        }

        // Entry k is the input that is mapped to 0 when only the first k beads remain to be applied.
        let mut inputs = vec![0; beads.len() + 1];
        // This call applies no bead, and serves only to find an input that is mapped to 0. It also changes the starting
        // permutation, which does no harm.
        inputs[beads.len()] = self.add_one();
        for (index, &bead) in beads.iter().enumerate().rev() {
            self.output_mask ^= bead;
            inputs[index] = self.add_one();
        }
        inputs.into_iter().map(|input| self.output_for(input)).collect()
    }

    /// Adds 1 to every output of the permutation. Returns the input that is mapped to 0 afterwards.
    ///
    /// Adding 1 flips a bit exactly when all lower bits are 1. So the flags to toggle lie along the path of the input
    /// whose output is all ones, and that output wraps round to 0.
    fn add_one(&mut self) -> u32 {
        let mut node = ROOT;
        let mut input = 0;
        for bit in 0..self.bit_count {
            // Choose the input bit for which the output bit is 1.
            let input_bit = 1 ^ self.flip_at(node, bit);
            input |= input_bit << bit;
            self.flips[node] = !self.flips[node];
            node = 2 * node + input_bit as usize;
        }
        input
    }

    /// The number that the permutation maps `input` to.
    fn output_for(&self, input: u32) -> u32 {
        let mut node = ROOT;
        let mut output = 0;
        for bit in 0..self.bit_count {
            let input_bit = (input >> bit) & 1;
            let output_bit = input_bit ^ self.flip_at(node, bit);
            output |= output_bit << bit;
            node = 2 * node + input_bit as usize;
        }
        output
    }

    /// Returns 1 if the output's bit number `bit` differs from the input's, and 0 if not. `node` is the node of the
    /// trie that the input's lower bits lead to.
    fn flip_at(&self, node: usize, bit: u32) -> u32 {
        let mask_bit = (self.output_mask >> bit) & 1;
        u32::from(self.flips[node]) ^ mask_bit
    }
}
