//! Advice for a body that is not JSON, by what it looks like instead.

use super::text::fold;
use super::{Fault, InputError};

pub fn unreadable(bytes: &[u8]) -> InputError {
    let detail = if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        "The body is damaged UTF-16. `curl -d @file` does that, so use `--data-binary @file`."
    } else {
        "The body is not readable text. Send JSON as UTF-8, or as UTF-16 with a byte-order mark."
    };
    InputError::new(Fault::Malformed, detail)
}

pub fn malformed(json: &str, error: &serde_json::Error) -> InputError {
    let detail = format!("The body is not JSON: {error}. {}", advice(json, error));
    InputError::new(Fault::Malformed, detail).on_line(error.line() as u64)
}

fn advice(json: &str, error: &serde_json::Error) -> String {
    let line = json.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let culprit = line[line.floor_char_boundary(error.column().saturating_sub(1))..].chars().next();
    let start = json.trim_start();
    let advice = match culprit {
        _ if json.contains('\0') => "It looks like UTF-16 without a byte-order mark. Save it as UTF-8.",
        _ if error.to_string().starts_with("control character") => {
            "A string cannot hold a line end or a tab. Write `\\n`, or give a board as a list of lines."
        }
        Some(c) if !c.is_ascii() && (fold(c) != c || "“”‘’".contains(c)) => {
            return format!(
                "It holds the curly, full-width or invisible character {c:?}: retype that in ASCII."
            );
        }
        _ if start.starts_with(|c: char| c.is_ascii_digit()) => {
            "Send one JSON object. A contest input file goes to a Nim game's `/judge` route."
        }
        _ if start.starts_with("--") || start.starts_with('@') || start.trim_end().ends_with(".json") => {
            "To send a file with curl, use `--data-binary @file`."
        }
        _ if start.starts_with(['.', '#', '-']) => {
            "Send one JSON object. A diagram goes in its `board` field."
        }
        Some('/' | '`') => "JSON has no comments and no code fences. Remove them.",
        _ if start.starts_with(['{', '\'']) && !json.contains('"') => {
            "Field names need double quotes. If your shell removes them, as Windows shells do, put the JSON in a \
             file and send it with `--data-binary @file`."
        }
        _ if !start.starts_with('{') => {
            "Send one JSON object, in braces. `/docs` has an example for each route."
        }
        _ => "Check the quotes, commas and brackets there.",
    };
    advice.to_owned()
}
