//! Request bodies and query strings, with serde's errors put into a user's words.

use serde::de::{DeserializeOwned, Error, IgnoredAny};
use serde_path_to_error::{Path, Segment, Track};

use super::syntax::{malformed, unreadable};
use super::text::{decode, excerpt};
use super::{Fault, InputError, Strict};

/// Serde carries only a message, so an error's [`Fault`] travels as this prefix.
const TOO_BIG: &str = "\0too big\0";

/// A serde error for well-formed input that is past a limit.
pub fn too_big<E: Error>(message: String) -> E {
    E::custom(format!("{TOO_BIG}{message}"))
}

/// Reads a JSON body. An empty one stands for `{}`.
pub fn from_body<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, InputError> {
    let text = decode(bytes).ok_or_else(|| unreadable(bytes))?;
    let json = if text.trim().is_empty() { "{}" } else { &text };
    read(json, "field").map_err(|error| {
        // A wrong field can come before the broken syntax, which is the thing to mend first.
        serde_json::from_str::<IgnoredAny>(json).map_or_else(|syntax| malformed(json, &syntax), |_| error)
    })
}

/// Reads a query string, as an object whose values are numbers and strings.
pub fn from_query<T: DeserializeOwned>(query: &str) -> Result<T, InputError> {
    let object = if query.is_empty() { "{}" } else { &as_object(query)? };
    read(object, "query parameter").map_err(|error| InputError { pointer: None, ..error })
}

fn as_object(query: &str) -> Result<String, InputError> {
    let pairs: Vec<(String, String)> = serde_urlencoded::from_str(query)
        .map_err(|error| InputError::invalid(format!("The query string cannot be read: {error}.")))?;
    // Not a `serde_json::Map`, which would hide a repeated parameter.
    let quote = |text: &str| serde_json::Value::from(text).to_string();
    let entry = |(name, value): &(String, String)| {
        let is_number = serde_json::from_str::<serde_json::Number>(value).is_ok();
        format!("{}:{}", quote(name), if is_number { value.clone() } else { quote(value) })
    };
    let entries: Vec<String> = pairs.iter().map(entry).collect();
    Ok(format!("{{{}}}", entries.join(",")))
}

fn read<T: DeserializeOwned>(json: &str, noun: &str) -> Result<T, InputError> {
    let mut parser = serde_json::Deserializer::from_str(json);
    T::deserialize(Strict(&mut parser))
        .and_then(|value| parser.end().map(|()| value))
        .or_else(|_| read_tracked(json, noun))
}

/// Keeping track of the place doubles the cost of reading, so only a text that has failed is read this way.
#[cold]
fn read_tracked<T: DeserializeOwned>(json: &str, noun: &str) -> Result<T, InputError> {
    let mut parser = serde_json::Deserializer::from_str(json);
    let mut track = Track::new();
    T::deserialize(Strict(serde_path_to_error::Deserializer::new(&mut parser, &mut track)))
        .and_then(|value| parser.end().map(|()| value))
        .map_err(|error| explain(&without_position(&error), &track.path(), noun))
}

fn without_position(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    message.strip_suffix(&position).unwrap_or(&message).to_owned()
}

fn explain(message: &str, path: &Path, noun: &str) -> InputError {
    let (pointer, place) = (pointer(path), path.to_string());
    let place = excerpt(&place);
    if let Some(field) = message.strip_prefix("missing field `").and_then(|rest| rest.strip_suffix('`')) {
        let owner = if pointer.is_empty() { String::new() } else { format!(" from `{place}`") };
        return InputError::invalid(format!("The {noun} `{field}` is missing{owner}. Add it."))
            .at(format!("{pointer}/{field}"));
    }
    let (fault, message) =
        message.strip_prefix(TOO_BIG).map_or((Fault::Invalid, message), |m| (Fault::TooBig, m));
    let detail = if message.starts_with('`') {
        // The path ends with the field itself, which the message names.
        match place.rsplit_once('.').filter(|_| path.iter().len() > 1) {
            Some((owner, _)) => format!("In `{owner}`, the {noun} {message}."),
            None => format!("The {noun} {message}."),
        }
    } else if pointer.is_empty() {
        format!("In the body, {}.", plain(message))
    } else {
        format!("In the {noun} `{place}`, {}.", plain(message))
    };
    InputError::new(fault, detail).at(pointer)
}

/// Rewords serde's "invalid type: sequence, expected …".
fn plain(message: &str) -> String {
    let Some((found, expected)) =
        message.strip_prefix("invalid type: ").and_then(|rest| rest.rsplit_once(", expected "))
    else {
        return message.to_owned();
    };
    let found = match found.split(' ').next() {
        Some("sequence") => "a list",
        Some("map") => "an object",
        Some("string") => "a string",
        Some("integer" | "floating") => "a number",
        Some("boolean") => "true or false",
        _ => found,
    };
    let expected = if expected == "a sequence" { "a list" } else { expected };
    format!("expected {expected}, but found {found}")
}

/// The path as an RFC 6901 pointer.
fn pointer(path: &Path) -> String {
    path.iter()
        .filter_map(|segment| match segment {
            Segment::Seq { index } => Some(format!("/{index}")),
            Segment::Map { key } => Some(format!("/{}", excerpt(key).replace('~', "~0").replace('/', "~1"))),
            Segment::Enum { .. } | Segment::Unknown => None,
        })
        .collect()
}
