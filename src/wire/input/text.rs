//! Text as editors, shells and web pages deliver it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

/// Decodes UTF-8, or UTF-16 when a byte-order mark says so. `None` if the bytes are neither.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark_length..])
}

/// As [`decode`], but what is not text becomes the replacement character.
pub fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// The ASCII character that `c` stands for: full-width forms become their plain twins, and every kind of
/// blank, the invisible ones included, becomes a space. Line ends and all other characters stay.
pub fn fold(c: char) -> char {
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

/// The start of a user's text, short enough to quote in an error.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    const MAX_EXCERPT_CHARS: usize = 40;
    match text.char_indices().nth(MAX_EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// "1 heap", "2 heaps".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "`a`, `b` and `c`", with `last` as the final link.
pub fn listed(names: &[&str], last: &str) -> String {
    let quoted: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
    match quoted.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => quoted.concat(),
    }
}
