//! A position in the search of a misère sum.
//!
//! The search does not tell apart heaps that have the same moves, whatever their rules and sizes. Such heaps have the
//! same *shape*, and a position is a multiset of shapes.

/// The number of a shape. The search numbers shapes in the order in which it meets them.
pub(crate) type HeapShape = u16;

/// The shape of a heap that has no move.
pub(crate) const DEAD: HeapShape = 0;
/// The shape of a heap that plays like a single stone: its only move leaves a dead heap. Two of them cancel out,
/// because adding such a pair to a position never changes its winner.
pub(crate) const SINGLE: HeapShape = 1;

#[derive(Clone, Default)]
pub(crate) struct SearchPosition {
    /// Ascending, with no [`DEAD`] and at most one [`SINGLE`].
    shapes: Vec<HeapShape>,
}

impl SearchPosition {
    pub(crate) fn shapes(&self) -> &[HeapShape] {
        &self.shapes
    }

    #[inline]
    pub(crate) fn add(&mut self, shape: HeapShape) {
        if shape == DEAD {
            return;
        }
        match self.shapes.binary_search(&shape) {
            Ok(index) if shape == SINGLE => {
                self.shapes.remove(index);
            }
            Ok(index) | Err(index) => self.shapes.insert(index, shape),
        }
    }

    /// Undoes an earlier [`add`](Self::add) of `shape`.
    #[inline]
    pub(crate) fn remove(&mut self, shape: HeapShape) {
        if let Ok(index) = self.shapes.binary_search(&shape) {
            self.shapes.remove(index);
        } else {
            // The shape is dead, or a single that cancelled another. Adding a dead shape does nothing, and adding a
            // single brings the cancelled one back.
            self.add(shape);
        }
    }

    /// A number that identifies the position, or `None` if the number would need more than 128 bits. The number is a 1
    /// bit, followed by each shape's difference from the previous shape, written in Elias's gamma code.
    #[inline]
    pub(crate) fn key(&self) -> Option<u128> {
        let mut key = 1_u128;
        let mut previous = 0;
        for &shape in &self.shapes {
            // The gamma code has no word for 0, so 1 is added. The word for a number of n bits is n − 1 zeros, followed
            // by the number itself.
            let gap = u32::from(shape - previous) + 1;
            let code_bits = 2 * gap.ilog2() + 1;
            if code_bits > key.leading_zeros() {
                return None;
            }
            key = (key << code_bits) | u128::from(gap);
            previous = shape;
        }
        Some(key)
    }
}
