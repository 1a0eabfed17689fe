//! Parses ASCII digits eight at a time, by treating a `u64` as eight separate bytes. This technique is known as SWAR,
//! for "SIMD within a register". It is the fast path of the reader of contest files.

/// The number of bytes that [`leading_number`] looks at.
pub(crate) const WINDOW_BYTES: usize = 2 * WORD_BYTES;

const WORD_BYTES: usize = size_of::<u64>();

/// A run of ASCII digits.
pub(crate) struct Digits {
    /// The number of digits, which may be 0.
    pub length: usize,
    /// The number that the digits spell.
    pub value: u64,
}

/// Parses the digits at the start of `window`. Returns `None` if they fill it, since the number may then go on.
#[inline]
pub(crate) fn leading_number(window: &[u8; WINDOW_BYTES]) -> Option<Digits> {
    const POWERS_OF_TEN: [u64; WORD_BYTES] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

    let both_words = u128::from_le_bytes(*window);
    let first = leading_digits(both_words as u64);
    if first.length != WORD_BYTES {
        return Some(first);
    }

    let second = leading_digits((both_words >> u64::BITS) as u64);
    if second.length >= WORD_BYTES {
        return None;
    }
    let value = first.value * POWERS_OF_TEN[second.length] + second.value;
    Some(Digits { length: WORD_BYTES + second.length, value })
}

/// Parses the digits at the start of eight bytes of text. The first byte of the text is the lowest byte of `word`.
#[inline]
fn leading_digits(word: u64) -> Digits {
    /// Multiplying a byte by this repeats it in all eight bytes.
    const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;
    const TOP_BIT: u64 = 0x80;

    // This turns the characters '0' to '9' into the bytes 0 to 9, and every other character into a larger byte.
    let digits = word ^ (EVERY_BYTE * u64::from(b'0'));

    // Find the first byte that is not a digit, by flagging each such byte in its top bit. A byte of 10 or more either
    // has its top bit set already, or gets it from this addition. A carry out of a flagged byte spoils only the bytes
    // after it, which are not used.
    let raised = digits.wrapping_add(EVERY_BYTE * (TOP_BIT - 10));
    let non_digit_flags = (raised | digits) & (EVERY_BYTE * TOP_BIT);
    let length = non_digit_flags.trailing_zeros() / u8::BITS;

    // Shift out the bytes after the digits. That leaves eight digits, padded with leading zeros.
    let padded = digits.unbounded_shl(u64::BITS - u8::BITS * length);

    // Join neighbours into numbers of two digits, then of four, and then of eight. In each step the multiplication
    // scales the earlier neighbour, the shift lines the later one up with it, and the mask keeps every second sum.
    let pairs = (padded * 10 + (padded >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let value = (fours.wrapping_mul(10_000) + (fours >> 32)) & 0xffff_ffff;
    Digits { length: length as usize, value }
}
