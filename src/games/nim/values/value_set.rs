//! A set of values that finds its next member quickly, even across a long gap.

const WORD_BITS: usize = u64::BITS as usize;

pub(crate) struct ValueSet {
    /// One bit for each value.
    words: Vec<u64>,
    /// One bit for each of `words`, which is set unless that word is 0.
    summary: Vec<u64>,
}

impl ValueSet {
    /// A set that holds every value from 0 to at least `max_value`.
    pub(crate) fn full(max_value: usize) -> Self {
        let summary_words = max_value / (WORD_BITS * WORD_BITS) + 1;
        Self { words: vec![u64::MAX; WORD_BITS * summary_words], summary: vec![u64::MAX; summary_words] }
    }

    /// Removes `value` if it is in the set, and otherwise adds it.
    #[inline]
    pub(crate) fn toggle(&mut self, value: usize) {
        let index = value / WORD_BITS;
        let word = &mut self.words[index];
        let was_empty = *word == 0;
        *word ^= 1 << (value % WORD_BITS);

        let emptiness_changed = was_empty || *word == 0;
        self.summary[index / WORD_BITS] ^= u64::from(emptiness_changed) << (index % WORD_BITS);
    }

    /// The least member that is `start` or more. Panics if there is none.
    #[inline]
    pub(crate) fn first_from(&self, start: usize) -> usize {
        if let Some(value) = next_bit_in_same_word(&self.words, start) {
            return value;
        }
        let index = self.first_nonempty_word_from(start / WORD_BITS + 1);
        index * WORD_BITS + self.words[index].trailing_zeros() as usize
    }

    fn first_nonempty_word_from(&self, mut start: usize) -> usize {
        loop {
            if let Some(index) = next_bit_in_same_word(&self.summary, start) {
                return index;
            }
            start = (start / WORD_BITS + 1) * WORD_BITS;
        }
    }
}

/// The position of the first set bit from `start` on, looking no further than the end of the word that holds `start`.
fn next_bit_in_same_word(words: &[u64], start: usize) -> Option<usize> {
    let remaining_bits = words[start / WORD_BITS] >> (start % WORD_BITS);
    if remaining_bits == 0 { None } else { Some(start + remaining_bits.trailing_zeros() as usize) }
}
