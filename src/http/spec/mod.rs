//! The OpenAPI document, which is put together from the descriptions of the routes.

pub(crate) mod problem_examples;

use utoipa::openapi::tag::TagBuilder;
use utoipa::openapi::{Components, InfoBuilder, LicenseBuilder, OpenApiBuilder, Paths};

const TAGS: [(&str, &str); 4] = [
    ("Nim", "Who wins a position of Nim or a relative, by which moves, and why."),
    (
        "Cat sessions",
        "Games of Circle the Cat that the server keeps. The id is enough to play one, unless it has keys.",
    ),
    ("Cat positions", "Questions about a Circle the Cat position. Nothing is stored."),
    ("Service", "The service itself."),
];

/// The whole document, as YAML.
pub(crate) fn to_yaml(paths: Paths, components: Components) -> String {
    let licence_name = env!("CARGO_PKG_LICENSE");
    let licence = LicenseBuilder::new().name(licence_name).identifier(Some(licence_name)).build();
    let info = InfoBuilder::new()
        .title("nimcat")
        .version(env!("CARGO_PKG_VERSION"))
        .description(Some(include_str!("overview.md")))
        .license(Some(licence));
    let tags =
        TAGS.map(|(name, description)| TagBuilder::new().name(name).description(Some(description)).build());
    let spec =
        OpenApiBuilder::new().info(info).tags(Some(tags)).paths(paths).components(Some(components)).build();

    // Writing YAML directly would compile all of utoipa's serializers again in this crate. Its JSON writer is compiled
    // already, so the document goes by way of JSON.
    let json = spec.to_json().expect("the spec is plain data");
    let mut document = yaml_serde::from_str(&json).expect("JSON is YAML");
    put_text_first(&mut document);
    yaml_serde::to_string(&document).expect("the spec is plain data")
}

/// Moves `text/plain` to the front of every list of media types. Generated clients send the first type that a body
/// lists, and utoipa sorts them alphabetically.
fn put_text_first(value: &mut yaml_serde::Value) {
    let Some(mapping) = value.as_mapping_mut() else { return };
    if let Some(text) = mapping.shift_remove_entry("text/plain") {
        let others = std::mem::take(mapping);
        mapping.extend([text]);
        mapping.extend(others);
    }
    for child in mapping.values_mut() {
        put_text_first(child);
    }
}
