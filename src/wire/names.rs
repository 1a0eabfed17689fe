//! Enums that appear in JSON and in queries as strings, such as `"first"`. A client may write them in any letter case.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserializer;
use serde::de::{Error, Visitor};
use utoipa::openapi::schema::{ObjectBuilder, Type};
use utoipa::openapi::{RefOr, Schema};

use super::input::text::{excerpt, fold_to_ascii, listed};

/// An enum with a fixed name for each variant.
pub trait Named: Copy + 'static {
    /// Every variant, in the order in which [`names!`] lists them.
    const VARIANTS: &[Self];

    /// The variant's name, as clients see it.
    fn as_str(self) -> &'static str;
}

/// Gives each variant of an existing enum a name, and implements [`Named`], serde's traits and `ToSchema` from the
/// names.
///
/// The doc comment becomes the enum's description in the OpenAPI spec. The schema has the enum's name, unless
/// `as "OtherName"` follows that name.
macro_rules! names {
    ($(#[doc = $doc:literal])* $enum:ident $(as $schema:literal)? { $($variant:ident = $name:literal,)+ }) => {
        impl $crate::wire::names::Named for $enum {
            const VARIANTS: &[Self] = &[$(Self::$variant),+];

            fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }
        }

        impl serde::Serialize for $enum {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str($crate::wire::names::Named::as_str(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $enum {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::wire::names::deserialize(deserializer)
            }
        }

        impl utoipa::PartialSchema for $enum {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $crate::wire::names::schema(&[$($name),+], &[$($doc),*])
            }
        }

        impl utoipa::ToSchema for $enum {
            $(fn name() -> std::borrow::Cow<'static, str> {
                $schema.into()
            })?
        }
    };
}
pub(crate) use names;

/// Declares a new enum and applies [`names!`] to it.
macro_rules! named_enum {
    ($(#[doc = $doc:literal])* $vis:vis enum $enum:ident $(as $schema:literal)? { $($variant:ident = $name:literal,)+ }) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $enum { $($variant,)+ }

        $crate::wire::names::names! { $(#[doc = $doc])* $enum $(as $schema)? { $($variant = $name,)+ } }
    };
}
pub(crate) use named_enum;

/// The schema of an enum with these names. [`names!`] calls this with the lines of the enum's doc comment.
pub(crate) fn schema(names: &[&str], doc_lines: &[&str]) -> RefOr<Schema> {
    let lines: Vec<&str> = doc_lines.iter().map(|line| line.trim()).collect();
    let description = if lines.is_empty() { None } else { Some(lines.join("\n")) };
    ObjectBuilder::new()
        .schema_type(Type::String)
        .description(description)
        .enum_values(Some(names.to_vec()))
        .into()
}

/// Reads a variant from its name. [`names!`] calls this.
pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: Named>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_str(NameVisitor(PhantomData))
}

/// Lists the names of `variants` for a message, as in "`a`, `b` or `c`".
pub(crate) fn one_of<T: Named>(variants: impl IntoIterator<Item = T>) -> String {
    let names: Vec<&str> = variants.into_iter().map(T::as_str).collect();
    listed(&names, "or")
}

struct NameVisitor<T>(PhantomData<T>);

impl<T: Named> Visitor<'_> for NameVisitor<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&one_of(T::VARIANTS.iter().copied()))
    }

    fn visit_str<E: Error>(self, given: &str) -> Result<T, E> {
        // Folding turns characters such as full-width letters into their ASCII forms.
        let folded: String = given.chars().map(fold_to_ascii).collect();
        let name = folded.trim();
        for &variant in T::VARIANTS {
            if variant.as_str().eq_ignore_ascii_case(name) {
                return Ok(variant);
            }
        }

        let choices = one_of(T::VARIANTS.iter().copied());
        Err(E::custom(format!("\"{}\" is not one of the choices. Use {choices}", excerpt(given))))
    }
}
