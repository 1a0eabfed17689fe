//! The body of a sum. A million heaps may name their rules, so each rule is read and kept only once.

use std::collections::HashMap;
use std::fmt;

use serde::de::value::{BytesDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use super::counts::{Count, MAX_COUNTS};
use super::rule::RuleVisitor;
use crate::games::nim::sum::{Heap, SumPosition};
use crate::games::nim::values::Rule;
use crate::wire::input::{InputError, OBJECT_OR_OTHER, Whole, too_big};

const MAX_RULES: usize = 1000;
/// A rule has any number of spellings. Past this many, a new one is read each time that it comes.
const MAX_SPELLINGS: usize = 2 * MAX_RULES;
/// The rule of a heap that is given as a plain size.
const UNNAMED: usize = usize::MAX;

/// Heaps that each follow a rule.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RuledHeaps {
    /// The rule of the heaps that are given as plain sizes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub rule: Option<Rule>,
    /// Whoever moves last loses. The default is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub misere: Option<bool>,
    /// Up to 1,000,000 heaps, under up to 1,000 rules. In `after`, the heap that was moved in is replaced by those that
    /// the move leaves.
    #[schema(value_type = Vec<SumHeap>)]
    heaps: HeapList,
}

/// A heap with a rule of its own, or a size under the body's `rule`.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum SumHeap<'a> {
    Ruled(RuledHeap<'a>),
    Size(Count),
}

#[derive(Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RuledHeap<'a> {
    rule: &'a Rule,
    size: Count,
}

#[derive(Clone, Debug, Default)]
struct HeapList {
    rules: Vec<Rule>,
    heaps: Vec<Heap>,
}

impl RuledHeaps {
    /// Whether each heap is given as a plain size.
    pub fn plain(&self) -> Vec<bool> {
        self.heaps.heaps.iter().map(|heap| heap.rule == UNNAMED).collect()
    }

    pub fn read(self) -> Result<SumPosition, InputError> {
        let HeapList { mut rules, mut heaps } = self.heaps;
        let has_default = self.rule.is_some();
        rules.extend(self.rule);
        for (index, heap) in heaps.iter_mut().enumerate().filter(|(_, heap)| heap.rule == UNNAMED) {
            if !has_default {
                let detail = format!(
                    r#"Heap {index} has no rule. Add one for all heaps, such as `"rule":"bash:3"`, or write this heap as `{{"rule":"bash:3","size":{}}}`."#,
                    heap.size
                );
                return Err(InputError::invalid(detail).at(format!("/heaps/{index}")));
            }
            heap.rule = rules.len() - 1;
        }
        Ok(SumPosition { rules, has_default, heaps, misere: self.misere == Some(true) })
    }
}

impl From<SumPosition> for RuledHeaps {
    fn from(SumPosition { mut rules, has_default, mut heaps, misere }: SumPosition) -> Self {
        let rule = rules.pop_if(|_| has_default);
        heaps.iter_mut().filter(|heap| heap.rule == rules.len()).for_each(|heap| heap.rule = UNNAMED);
        Self { rule, misere: misere.then_some(true), heaps: HeapList { rules, heaps } }
    }
}

impl Serialize for HeapList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.heaps.iter().map(|&Heap { rule, size }| match self.rules.get(rule) {
            Some(rule) => SumHeap::Ruled(RuledHeap { rule, size: Whole(size) }),
            None => SumHeap::Size(Whole(size)),
        }))
    }
}

impl<'de> Deserialize<'de> for HeapList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(HeapListReader::default())
    }
}

#[derive(Default)]
struct HeapListReader {
    list: HeapList,
    /// The index of each rule, by its name and by each other spelling so far.
    indices: HashMap<String, usize>,
}

impl<'de> Visitor<'de> for HeapListReader {
    type Value = HeapList;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<HeapList, A::Error> {
        while let Some(heap) = items.next_element_seed(HeapReader(&mut self))? {
            if self.list.heaps.len() == MAX_COUNTS {
                return Err(too_big(format!("there are too many entries. The most is {MAX_COUNTS}")));
            }
            if self.list.rules.len() > MAX_RULES {
                return Err(too_big(format!("there are too many different rules. The most is {MAX_RULES}")));
            }
            self.list.heaps.push(heap);
        }
        Ok(self.list)
    }
}

struct HeapReader<'a>(&'a mut HeapListReader);

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum HeapField {
    Rule,
    Size,
}

impl<'de> DeserializeSeed<'de> for HeapReader<'_> {
    type Value = Heap;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Heap, D::Error> {
        deserializer.deserialize_struct(OBJECT_OR_OTHER, &["rule", "size"], self)
    }
}

impl<'de> Visitor<'de> for HeapReader<'_> {
    type Value = Heap;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a size, or an object with `rule` and `size`")
    }

    fn visit_bytes<E: Error>(self, digits: &[u8]) -> Result<Heap, E> {
        Count::deserialize(BytesDeserializer::new(digits)).map(|size| Heap { rule: UNNAMED, size: size.0 })
    }

    fn visit_str<E: Error>(self, digits: &str) -> Result<Heap, E> {
        Count::deserialize(StrDeserializer::new(digits)).map(|size| Heap { rule: UNNAMED, size: size.0 })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Heap, A::Error> {
        let (mut rule, mut size) = (None, None);
        while let Some(field) = fields.next_key()? {
            match field {
                HeapField::Rule => rule = Some(fields.next_value_seed(RuleReader(self.0))?),
                HeapField::Size => size = Some(fields.next_value::<Count>()?.0),
            }
        }
        let missing = A::Error::missing_field;
        Ok(Heap { rule: rule.ok_or_else(|| missing("rule"))?, size: size.ok_or_else(|| missing("size"))? })
    }
}

/// Gives the index of a rule.
struct RuleReader<'a>(&'a mut HeapListReader);

impl<'de> DeserializeSeed<'de> for RuleReader<'_> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl Visitor<'_> for RuleReader<'_> {
    type Value = usize;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        RuleVisitor.expecting(formatter)
    }

    fn visit_str<E: Error>(self, spelling: &str) -> Result<usize, E> {
        let HeapListReader { list, indices } = self.0;
        if let Some(&index) = indices.get(spelling) {
            return Ok(index);
        }
        let rule = RuleVisitor.visit_str(spelling)?;
        let index = *indices.entry(rule.name.clone()).or_insert(list.rules.len());
        list.rules.extend((index == list.rules.len()).then_some(rule));
        if indices.len() < MAX_SPELLINGS {
            indices.insert(spelling.to_owned(), index);
        }
        Ok(index)
    }

    fn visit_bytes<E: Error>(self, digits: &[u8]) -> Result<usize, E> {
        self.visit_str(&String::from_utf8_lossy(digits))
    }
}
