//! A stricter reading of structs than serde's own.
//!
//! Serde lets a list stand for a struct, and reports a repeated field without the accepted ones. Read through
//! [`Strict`], a struct must be an object, and both an unknown and a repeated field are refused with the list.

use std::fmt;

use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::text::{excerpt, listed};

/// Makes a struct strict wherever it is nested. It must derive `Deserialize` with `#[serde(remote = "Self")]`.
macro_rules! strict_object {
    ($type:ty) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$type>::deserialize($crate::wire::input::Strict(deserializer))
            }
        }
    };
}
pub(crate) use strict_object;

type Fields = &'static [&'static str];

pub(crate) struct Strict<D>(pub D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Strict<D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: Fields,
        inner: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_map(Object { fields, inner })
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

struct Object<V> {
    fields: Fields,
    inner: V,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Object<V> {
    type Value = V::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fields {
            [] => formatter.write_str("an empty object"),
            fields => write!(formatter, "an object with {}", listed(fields, "and")),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(Entries { map, keys: Keys { fields: self.fields, seen: 0 } })
    }
}

struct Entries<A> {
    map: A,
    keys: Keys,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Entries<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        self.map
            .next_key_seed(&mut self.keys)?
            .map(|key| seed.deserialize(key.into_deserializer()))
            .transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

struct Keys {
    fields: Fields,
    /// Bit `i` is set once `fields[i]` has been read.
    seen: u64,
}

impl Keys {
    fn refuse<E: Error>(&self, key: &str, why: &str) -> E {
        let accepted = match self.fields {
            [] => "None is accepted here".to_owned(),
            fields => format!("Accepted: {}", listed(fields, "and")),
        };
        E::custom(format!("`{}` {why}. {accepted}", excerpt(key)))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Keys {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for &mut Keys {
    type Value = &'static str;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a field name")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<Self::Value, E> {
        let index = self
            .fields
            .iter()
            .position(|&field| field == key)
            .ok_or_else(|| self.refuse(key, "is unknown"))?;
        if self.seen & (1 << index) != 0 {
            return Err(self.refuse(key, "is repeated: give it once"));
        }
        self.seen |= 1 << index;
        Ok(self.fields[index])
    }
}
