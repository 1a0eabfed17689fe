//! Misère Kayles has the winner of normal Kayles, except in a few families of positions (Sibert and Conway).

/// The only heaps that the exceptions have.
const SIZES: [u64; 8] = [1, 4, 5, 9, 12, 17, 20, 25];
/// No larger heap can be moved into those.
pub const MAX_HEAP_NEAR_EXCEPTION: u64 = 25 + 25 + 2;

#[derive(Clone, Copy)]
enum Amount {
    Even,
    Odd,
    One,
}

/// A family has these amounts of heaps of these sizes, and no other heap.
type Family = &'static [(Amount, &'static [u64])];

const FAMILIES: [Family; 9] = {
    use Amount::{Even, Odd, One};
    [
        &[(Even, &[5]), (Even, &[4, 1])],
        &[(Even, &[17, 12, 9]), (Even, &[20, 4, 1])],
        &[(One, &[25]), (Even, &[17, 12, 9]), (Odd, &[20, 4, 1])],
        &[(Odd, &[5]), (Odd, &[4, 1])],
        &[(Even, &[5]), (Odd, &[4, 1])],
        &[(Odd, &[9]), (Even, &[4, 1])],
        &[(One, &[12]), (Even, &[4, 1])],
        &[(Even, &[17, 12, 9]), (Odd, &[20, 4, 1])],
        &[(One, &[25]), (Odd, &[9]), (Odd, &[4, 1])],
    ]
};

/// How many heaps a position has of each of [`SIZES`], and in all.
#[derive(Clone, Copy, Default)]
pub struct KaylesCounts {
    special: [u32; SIZES.len()],
    all: u32,
}

impl KaylesCounts {
    pub fn with(self, heap: u64) -> Self {
        self.changed(heap, 1)
    }

    /// Once `heap` has been replaced by those in `leave`.
    pub fn after(self, heap: u64, leave: &[u64]) -> Self {
        leave.iter().fold(self.changed(heap, -1), |census, &part| census.with(part))
    }

    fn changed(mut self, heap: u64, by: i32) -> Self {
        if let Ok(index) = SIZES.binary_search(&heap) {
            self.special[index] = self.special[index].strict_add_signed(by);
        }
        Self { all: self.all.strict_add_signed(if heap == 0 { 0 } else { by }), ..self }
    }

    /// The family that the position is in, such as "an even number of heaps of 5 and an odd number of 4 or 1".
    pub fn exception(&self) -> Option<String> {
        let part = |&(amount, sizes): &(Amount, &[u64])| {
            let sizes = sizes.iter().map(u64::to_string).collect::<Vec<_>>().join(" or ");
            match amount {
                Amount::Even => format!("an even number of heaps of {sizes}"),
                Amount::Odd => format!("an odd number of heaps of {sizes}"),
                Amount::One => format!("one heap of {sizes}"),
            }
        };
        Some(self.family()?.iter().map(part).collect::<Vec<_>>().join(", "))
    }

    pub fn is_exception(&self) -> bool {
        self.family().is_some()
    }

    fn family(&self) -> Option<Family> {
        let count = |sizes: &[u64]| {
            SIZES
                .iter()
                .zip(self.special)
                .filter(|(size, _)| sizes.contains(size))
                .map(|(_, count)| count)
                .sum::<u32>()
        };
        let fits = |&(amount, sizes): &(Amount, &[u64])| match amount {
            Amount::Even => count(sizes) % 2 == 0,
            Amount::Odd => count(sizes) % 2 == 1,
            Amount::One => count(sizes) == 1,
        };
        let has_no_others =
            |family: &Family| family.iter().map(|(_, sizes)| count(sizes)).sum::<u32>() == self.all;
        FAMILIES.into_iter().filter(has_no_others).find(|family| family.iter().all(fits))
    }
}
