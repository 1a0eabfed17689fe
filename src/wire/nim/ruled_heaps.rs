//! The JSON body of a sum, in which each heap has a rule.
//!
//! A body may have a million heaps that each name their rule. So the list has a reader of its own, which parses and
//! stores each rule only once, and gives every heap the index of its rule.

use std::collections::HashMap;
use std::fmt;

use serde::de::value::{BytesDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use super::counts::{Count, MAX_POSITION_ITEMS};
use super::rule::RuleVisitor;
use crate::games::nim::sum::{Heap, SumPosition};
use crate::games::nim::values::Rule;
use crate::wire::input::{InputError, OBJECT_OR_OTHER, Whole, too_big, too_many_entries};

/// The most different rules that the heaps of one body may name.
const MAX_RULES: usize = 1000;
/// The most spellings of rules that are remembered. A limit is needed because one rule has endlessly many spellings. A
/// spelling that is not remembered is parsed again each time that it occurs.
const MAX_SPELLINGS: usize = 2 * MAX_RULES;
/// The placeholder for the rule index of a heap that is given as a plain size. Such a heap follows the body's `rule`.
const DEFAULT_RULE: usize = usize::MAX;

/// Heaps that each follow a rule.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RuledHeaps {
    /// The rule of the heaps that are given as plain sizes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(crate) rule: Option<Rule>,
    /// If this is true, whoever moves last loses. The default is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(crate) misere: Option<bool>,
    /// Up to 1,000,000 heaps, under up to 1,000 different rules. In a verdict's `after`, the heap in which the move was
    /// made is replaced by the heaps that the move leaves.
    #[schema(value_type = Vec<SumHeap>)]
    heaps: HeapList,
}

/// A heap with a rule of its own, or a plain size, which follows the body's `rule`.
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
    /// The rules that individual heaps name, without repeats. The body's `rule` is kept apart from these.
    rules: Vec<Rule>,
    /// The rule of each heap is an index into `rules`, or else [`DEFAULT_RULE`].
    heaps: Vec<Heap>,
}

impl RuledHeaps {
    /// For each heap, whether it is given as a plain size.
    pub(crate) fn plain_size_flags(&self) -> Vec<bool> {
        self.heaps.heaps.iter().map(|heap| heap.rule == DEFAULT_RULE).collect()
    }

    /// Converts the body to a position, in which the body's `rule` becomes the last of the rules. Fails if a heap is a
    /// plain size and the body has no `rule`.
    pub(crate) fn into_position(self) -> Result<SumPosition, InputError> {
        let HeapList { mut rules, mut heaps } = self.heaps;
        let has_default_rule = self.rule.is_some();
        let default_rule_index = rules.len();
        if let Some(default_rule) = self.rule {
            rules.push(default_rule);
        }

        for (index, heap) in heaps.iter_mut().enumerate() {
            if heap.rule != DEFAULT_RULE {
                continue;
            }
            if !has_default_rule {
                return Err(missing_rule(index, heap.size));
            }
            heap.rule = default_rule_index;
        }
        Ok(SumPosition { rules, has_default_rule, heaps, misere: self.misere.unwrap_or(false) })
    }
}

fn missing_rule(index: usize, size: u64) -> InputError {
    let detail = format!(
        r#"Heap {index} has no rule. Add one for all heaps, such as `"rule":"bash:3"`, or write this heap as `{{"rule":"bash:3","size":{size}}}`."#
    );
    InputError::invalid(detail).at(format!("/heaps/{index}"))
}

impl From<SumPosition> for RuledHeaps {
    fn from(position: SumPosition) -> Self {
        let SumPosition { mut rules, has_default_rule, mut heaps, misere } = position;
        let default_rule = if has_default_rule { rules.pop() } else { None };
        let default_rule_index = rules.len();
        for heap in &mut heaps {
            if heap.rule == default_rule_index {
                heap.rule = DEFAULT_RULE;
            }
        }
        Self { rule: default_rule, misere: misere.then_some(true), heaps: HeapList { rules, heaps } }
    }
}

impl Serialize for HeapList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let heaps = self.heaps.iter().map(|heap| match heap.rule {
            DEFAULT_RULE => SumHeap::Size(Whole(heap.size)),
            index => SumHeap::Ruled(RuledHeap { rule: &self.rules[index], size: Whole(heap.size) }),
        });
        serializer.collect_seq(heaps)
    }
}

impl<'de> Deserialize<'de> for HeapList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(HeapListReader)
    }
}

/// The rules that have been named by the heaps read so far.
#[derive(Default)]
struct KnownRules {
    rules: Vec<Rule>,
    /// The index of each rule, by its standard name and by the other spellings that were used.
    index_by_spelling: HashMap<String, usize>,
}

impl KnownRules {
    /// Gives the index of the rule with this spelling, and first adds the rule if it is new.
    fn find_or_add<E: Error>(&mut self, spelling: &str) -> Result<usize, E> {
        if let Some(&index) = self.index_by_spelling.get(spelling) {
            return Ok(index);
        }

        let rule = RuleVisitor.visit_str(spelling)?;
        let new_index = self.rules.len();
        let index = *self.index_by_spelling.entry(rule.name.clone()).or_insert(new_index);
        if index == new_index {
            self.rules.push(rule);
        }

        if self.index_by_spelling.len() < MAX_SPELLINGS {
            self.index_by_spelling.insert(spelling.to_owned(), index);
        }
        Ok(index)
    }
}

struct HeapListReader;

impl<'de> Visitor<'de> for HeapListReader {
    type Value = HeapList;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<HeapList, A::Error> {
        let mut known = KnownRules::default();
        let mut heaps = Vec::new();
        while let Some(heap) = items.next_element_seed(HeapReader { known: &mut known })? {
            if heaps.len() == MAX_POSITION_ITEMS {
                return Err(too_many_entries(MAX_POSITION_ITEMS));
            }
            if known.rules.len() > MAX_RULES {
                return Err(too_big(format!("there are too many different rules. The most is {MAX_RULES}")));
            }
            heaps.push(heap);
        }
        Ok(HeapList { rules: known.rules, heaps })
    }
}

/// Reads one heap: a plain size, or an object with `rule` and `size`.
struct HeapReader<'a> {
    known: &'a mut KnownRules,
}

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

    /// A JSON number arrives as the bytes that spell it.
    fn visit_bytes<E: Error>(self, digits: &[u8]) -> Result<Heap, E> {
        let Whole(size) = Count::deserialize(BytesDeserializer::<E>::new(digits))?;
        Ok(Heap { rule: DEFAULT_RULE, size })
    }

    fn visit_str<E: Error>(self, digits: &str) -> Result<Heap, E> {
        let Whole(size) = Count::deserialize(StrDeserializer::<E>::new(digits))?;
        Ok(Heap { rule: DEFAULT_RULE, size })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Heap, A::Error> {
        let mut rule = None;
        let mut size: Option<Count> = None;
        while let Some(field) = fields.next_key()? {
            match field {
                HeapField::Rule => {
                    rule = Some(fields.next_value_seed(RuleIndexReader { known: self.known })?)
                }
                HeapField::Size => size = Some(fields.next_value()?),
            }
        }

        let rule = rule.ok_or_else(|| A::Error::missing_field("rule"))?;
        let Whole(size) = size.ok_or_else(|| A::Error::missing_field("size"))?;
        Ok(Heap { rule, size })
    }
}

/// Reads a rule, and gives its index among the known rules.
struct RuleIndexReader<'a> {
    known: &'a mut KnownRules,
}

impl<'de> DeserializeSeed<'de> for RuleIndexReader<'_> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl Visitor<'_> for RuleIndexReader<'_> {
    type Value = usize;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        RuleVisitor.expecting(formatter)
    }

    fn visit_str<E: Error>(self, spelling: &str) -> Result<usize, E> {
        self.known.find_or_add(spelling)
    }

    /// An octal code may be sent as a JSON number.
    fn visit_bytes<E: Error>(self, digits: &[u8]) -> Result<usize, E> {
        self.known.find_or_add(&String::from_utf8_lossy(digits))
    }
}
