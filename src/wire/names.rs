//! Enums that travel as names, which are read in any letter case.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserializer;
use serde::de::{Error, Visitor};
use utoipa::openapi::schema::{ObjectBuilder, Type};
use utoipa::openapi::{RefOr, Schema};

use super::input::text::{excerpt, fold, listed};

/// An enum with a fixed name for each variant.
pub trait Named: Copy + 'static {
    const VARIANTS: &[Self];

    fn as_str(self) -> &'static str;
}

/// Names the variants of an enum, for JSON in both directions and for the spec, where the doc comment describes it.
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

/// Declares an enum, and gives it [`names!`].
macro_rules! named_enum {
    ($(#[doc = $doc:literal])* $vis:vis enum $enum:ident $(as $schema:literal)? { $($variant:ident = $name:literal,)+ }) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $enum { $($variant,)+ }

        $crate::wire::names::names! { $(#[doc = $doc])* $enum $(as $schema)? { $($variant = $name,)+ } }
    };
}
pub(crate) use named_enum;

pub(crate) fn schema(names: &[&str], doc: &[&str]) -> RefOr<Schema> {
    let lines: Vec<&str> = doc.iter().map(|line| line.trim()).collect();
    let description = (!lines.is_empty()).then(|| lines.join("\n"));
    ObjectBuilder::new()
        .schema_type(Type::String)
        .description(description)
        .enum_values(Some(names.to_vec()))
        .into()
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: Named>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_str(NameVisitor(PhantomData))
}

/// "`a`, `b` or `c`".
pub fn one_of<T: Named>(variants: impl IntoIterator<Item = T>) -> String {
    listed(&variants.into_iter().map(T::as_str).collect::<Vec<_>>(), "or")
}

struct NameVisitor<T>(PhantomData<T>);

impl<T: Named> Visitor<'_> for NameVisitor<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&one_of(T::VARIANTS.iter().copied()))
    }

    fn visit_str<E: Error>(self, given: &str) -> Result<T, E> {
        let (folded, variants) = (given.chars().map(fold).collect::<String>(), T::VARIANTS.iter().copied());
        variants.clone().find(|variant| variant.as_str().eq_ignore_ascii_case(folded.trim())).ok_or_else(
            || {
                E::custom(format!(
                    "\"{}\" is not one of the choices. Use {}",
                    excerpt(given),
                    one_of(variants)
                ))
            },
        )
    }
}
