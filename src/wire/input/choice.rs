//! Enums whose names are read in any letter case.

use std::fmt;

use serde::Deserializer;
use serde::de::{Error, Visitor};

use super::text::{excerpt, fold, listed};

/// Declares an enum with a fixed name for each variant, for JSON in both directions and for the spec.
macro_rules! choices {
    ($(#[$meta:meta])* $vis:vis enum $enum:ident { $($(#[$doc:meta])* $variant:ident = $name:tt,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, utoipa::ToSchema)]
        $(#[$meta])*
        $vis enum $enum {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)+
        }

        impl $enum {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            const NAMES: &[&str] = &[$($name),+];

            pub const fn as_str(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.as_str())
            }
        }

        impl<'de> serde::Deserialize<'de> for $enum {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::wire::input::choose(deserializer, Self::NAMES).map(|index| Self::ALL[index])
            }
        }
    };
}
pub(crate) use choices;

/// Reads one of `names` and gives its index.
pub(crate) fn choose<'de, D: Deserializer<'de>>(deserializer: D, names: &[&str]) -> Result<usize, D::Error> {
    deserializer.deserialize_str(Names(names))
}

struct Names<'a>(&'a [&'a str]);

impl Visitor<'_> for Names<'_> {
    type Value = usize;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&listed(self.0, "or"))
    }

    fn visit_str<E: Error>(self, given: &str) -> Result<usize, E> {
        let folded: String = given.chars().map(fold).collect();
        self.0.iter().position(|name| name.eq_ignore_ascii_case(folded.trim())).ok_or_else(|| {
            E::custom(format!(
                "\"{}\" is not one of the choices. Use {}",
                excerpt(given),
                listed(self.0, "or")
            ))
        })
    }
}
