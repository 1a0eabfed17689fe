//! Reading a request's JSON body or its query string, and giving advice on input that is not JSON.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::value::RawValue;

use super::field_error::FieldError;
use super::text::{decode, fold_to_ascii};
use super::value::InputValue;
use super::{ErrorKind, InputError};

/// Reads a JSON body. An empty body stands for `{}`.
pub fn from_body<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, InputError> {
    let text = decode_body(bytes)?;
    let json = check_syntax(&text)?;
    T::deserialize(InputValue::Json(json)).map_err(FieldError::in_body)
}

/// Reads a body that is one JSON string, and gives the content of that string.
pub(crate) fn unquote(bytes: &[u8]) -> Result<String, InputError> {
    let text = decode_body(bytes)?;
    let json = check_syntax(&text)?;
    serde_json::from_str(json.get())
        .map_err(|error| InputError::invalid(format!("The body is not one string of text: {error}.")))
}

/// Reads a query string, as an object whose values are numbers and strings.
pub(crate) fn from_query<T: DeserializeOwned>(query: &str) -> Result<T, InputError> {
    let pairs: Vec<_> = form_urlencoded::parse(query.as_bytes()).collect();
    T::deserialize(InputValue::Query(&pairs)).map_err(FieldError::in_query)
}

/// Checks that a batch has the right form, which is one JSON body on each line.
/// A batch is refused if it starts with a JSON list of bodies, or with a value that spans several lines. Reading such
/// text line by line would mislead: one line may happen to be a whole body, and the client would mistake the verdict on
/// that line for the answer to everything that it sent.
pub(crate) fn check_one_body_per_line(batch: &str) -> Result<(), InputError> {
    let text = batch.trim_start_matches(|c| fold_to_ascii(c).is_whitespace());
    let is_list_of_bodies = text.strip_prefix('[').is_some_and(|inside| inside.trim_start().starts_with('{'));
    if is_list_of_bodies {
        return Err(InputError::invalid(
            "This is a JSON array, but a batch is one body per line, with no brackets or commas between. \
             `jq -c '.[]'` turns an array into such lines.",
        ));
    }

    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let Some(Ok(_)) = values.next() else { return Ok(()) };
    let first_value = &text[..values.byte_offset()];
    if first_value.contains(['\n', '\r']) {
        return Err(InputError::invalid(
            "This JSON is written over several lines, but a batch is one body per line. `jq -c .` puts each body on one.",
        ));
    }
    Ok(())
}

/// The error for one line of a batch, which was refused as a body with `body_error`. A line that is not JSON needs
/// other advice than a body does.
pub(crate) fn error_in_line(line: &str, body_error: InputError) -> InputError {
    let Err(error) = serde_json::from_str::<&RawValue>(line) else { return body_error };
    let advice = match transport_advice(line.trim()) {
        Some(advice) if !error.is_eof() => advice,
        _ => "Each line must hold one whole position.",
    };
    // serde_json has seen only this line, so its "line 1" would mislead.
    let cause = error.to_string().replace("line 1 column", "column");
    InputError::new(ErrorKind::Malformed, format!("The line is not JSON: {cause}. {advice}"))
}

fn decode_body(bytes: &[u8]) -> Result<Cow<'_, str>, InputError> {
    if let Some(text) = decode(bytes) {
        return Ok(text);
    }
    let has_utf16_mark = Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8);
    let detail = if has_utf16_mark {
        "The body is damaged UTF-16. `curl -d @file` does that, so use `--data-binary @file`."
    } else {
        "The body is not readable text. Send JSON as UTF-8, or as UTF-16 with a byte-order mark."
    };
    Err(InputError::new(ErrorKind::Malformed, detail))
}

/// Checks that `text` is one JSON value, without reading it into a type yet. Blank text stands for `{}`.
fn check_syntax(text: &str) -> Result<&RawValue, InputError> {
    let json = if text.trim().is_empty() { "{}" } else { text };
    serde_json::from_str(json).map_err(|error| {
        let detail = match transport_advice(json.trim()) {
            Some(advice) => format!("The body is not JSON: {error}. {advice}"),
            None => format!("The body is not JSON: {error}."),
        };
        InputError::new(ErrorKind::Malformed, detail).on_line(error.line() as u64)
    })
}

/// Advice for a body that curl or a shell seems to have spoilt. The sender cannot find such a mistake by looking at the
/// JSON that they wrote.
fn transport_advice(body: &str) -> Option<&'static str> {
    let is_option_or_file_name = body.starts_with("--") || body.starts_with('@') || body.ends_with(".json");
    if is_option_or_file_name {
        return Some("To send a file with curl, use `--data-binary @file`.");
    }

    let has_lost_its_quotes = body.starts_with(['{', '\'']) && !body.contains('"');
    if has_lost_its_quotes {
        return Some(
            "Field names need double quotes. If your shell removes them, as Windows shells do, put the JSON in a file \
             and send it with `--data-binary @file`.",
        );
    }

    let has_joined_lines = body.contains("}{");
    if has_joined_lines {
        return Some(
            "If these were lines of a file, `curl -d @file` has joined them, so use `--data-binary @file`.",
        );
    }
    None
}
