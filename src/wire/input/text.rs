//! Decoding and normalising text as editors, shells and web pages deliver it, and small helpers for wording messages.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

/// Decodes UTF-8, or UTF-16 when a byte-order mark says so. Gives `None` if the bytes are not valid in that encoding.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark_length..])
}

/// Like [`decode`], but invalid bytes become the replacement character.
pub(crate) fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    // Despite its name, `UTF_8.decode` switches to UTF-16 if a byte-order mark says so.
    let (text, _encoding, _had_errors) = UTF_8.decode(bytes);
    text
}

/// The ASCII character that `c` stands for. A full-width form becomes its ASCII counterpart, a Unicode line end becomes
/// `\n`, and every other kind of blank, even an invisible one, becomes a space. Other characters are unchanged.
pub fn fold_to_ascii(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '\n' | '\r' => c,
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET).unwrap_or(c),
        // A Chinese keyboard gives this for the full stop key.
        '。' => '.',
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        // Zero-width characters, a stray byte-order mark, and the end-of-file mark of old DOS editors.
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Whether the line holds only white space, which includes invisible characters such as a zero-width space.
pub(crate) fn is_blank(line: &str) -> bool {
    line.chars().all(|c| fold_to_ascii(c).is_whitespace())
}

/// The start of a user's text, short enough to quote in an error.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    const MAX_EXCERPT_CHARS: usize = 40;
    match text.char_indices().nth(MAX_EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// A count with its noun in the singular or the plural, such as "1 heap" or "2 heaps".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// A limit on bytes as messages give it, such as "256 KiB". It must be a whole number of KiB or MiB.
pub(crate) fn byte_size(bytes: usize) -> String {
    if bytes >= 1 << 20 { format!("{} MiB", bytes >> 20) } else { format!("{} KiB", bytes >> 10) }
}

/// The names as a list in a sentence, such as "`a`, `b` and `c`", where the `conjunction` is "and".
pub(crate) fn listed(names: &[&str], conjunction: &str) -> String {
    let quoted: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
    match quoted.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => quoted.concat(),
    }
}
