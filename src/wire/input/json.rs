//! Reading a request's JSON body, and its query string.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::value::RawValue;

use super::deserializer::InputValue;
use super::text::{decode, fold};
use super::{ErrorKind, InputError};

/// Reads a JSON body. An empty one stands for `{}`.
pub fn from_body<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, InputError> {
    let text = decode(bytes).ok_or_else(|| unreadable(bytes))?;
    T::deserialize(InputValue::Json(well_formed(&text)?)).map_err(|error| error.in_body())
}

/// The text of a body that is one JSON string.
pub fn unquote(bytes: &[u8]) -> Result<String, InputError> {
    let text = decode(bytes).ok_or_else(|| unreadable(bytes))?;
    serde_json::from_str(well_formed(&text)?.get())
        .map_err(|error| InputError::invalid(format!("The body is not one string of text: {error}.")))
}

/// Reads a query string, as an object whose values are numbers and strings.
pub fn from_query<T: DeserializeOwned>(query: &str) -> Result<T, InputError> {
    let pairs: Vec<_> = form_urlencoded::parse(query.as_bytes()).collect();
    T::deserialize(InputValue::Query(&pairs)).map_err(|error| error.in_query())
}

fn well_formed(text: &str) -> Result<&RawValue, InputError> {
    let json = if text.trim().is_empty() { "{}" } else { text };
    serde_json::from_str(json).map_err(|error| {
        let detail = format!("The body is not JSON: {error}.{}", advice(json.trim()));
        InputError::new(ErrorKind::Malformed, detail).on_line(error.line() as u64)
    })
}

/// Refuses a batch that starts with a list of bodies, or with a value that spans lines. One line of such a value may
/// be a whole body by chance, and its verdict would pass for the batch's.
pub fn check_one_body_a_line(batch: &str) -> Result<(), InputError> {
    let text = batch.trim_start_matches(|c| fold(c).is_whitespace());
    let is_list = text.strip_prefix('[').is_some_and(|inside| inside.trim_start().starts_with('{'));
    if is_list {
        return Err(InputError::invalid(
            "This is a JSON array, but a batch is one body a line, with no brackets or commas between. \
             `jq -c '.[]'` turns an array into such lines.",
        ));
    }
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let starts_with_value = matches!(values.next(), Some(Ok(_)));
    if starts_with_value && text[..values.byte_offset()].contains(['\n', '\r']) {
        return Err(InputError::invalid(
            "This JSON is written over several lines, but a batch is one body a line. `jq -c .` puts each body on one.",
        ));
    }
    Ok(())
}

/// Why one line of a batch is not JSON, if it is not.
pub fn malformed_line(line: &str) -> Option<InputError> {
    let error = serde_json::from_str::<&RawValue>(line).err()?;
    let advice = match advice(line.trim()) {
        advice if !advice.is_empty() && !error.is_eof() => advice,
        _ => " Each line must hold one whole position.",
    };
    let cause = error.to_string().replace("line 1 column", "column");
    Some(InputError::new(ErrorKind::Malformed, format!("The line is not JSON: {cause}.{advice}")))
}

/// Some mistakes are made on the way to the server, so the sender cannot find them by looking at the JSON.
fn advice(body: &str) -> &'static str {
    if body.starts_with("--") || body.starts_with('@') || body.ends_with(".json") {
        " To send a file with curl, use `--data-binary @file`."
    } else if body.starts_with(['{', '\'']) && !body.contains('"') {
        " Field names need double quotes. If your shell removes them, as Windows shells do, put the JSON in a file \
         and send it with `--data-binary @file`."
    } else if body.contains("}{") {
        " If these were lines of a file, `curl -d @file` has joined them, so use `--data-binary @file`."
    } else {
        ""
    }
}

fn unreadable(bytes: &[u8]) -> InputError {
    let detail = if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        "The body is damaged UTF-16. `curl -d @file` does that, so use `--data-binary @file`."
    } else {
        "The body is not readable text. Send JSON as UTF-8, or as UTF-16 with a byte-order mark."
    };
    InputError::new(ErrorKind::Malformed, detail)
}
