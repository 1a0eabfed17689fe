//! JSON lists with a limit on their length. Reading stops at the limit, so a list that is too long is never held whole.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::too_big;

/// A JSON list of at most `MAX` items.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct List<T, const MAX: usize>(pub Vec<T>);

/// The error for a list that has more than `max` items.
pub(crate) fn too_many_entries<E: Error>(max: usize) -> E {
    too_big(format!("there are too many entries. The most is {max}"))
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for List<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(ListVisitor(PhantomData))
    }
}

struct ListVisitor<T, const MAX: usize>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const MAX: usize> Visitor<'de> for ListVisitor<T, MAX> {
    type Value = List<T, MAX>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element()? {
            if items.len() == MAX {
                return Err(too_many_entries(MAX));
            }
            items.push(item);
        }
        Ok(List(items))
    }
}
