//! Green Hackenbush, as clients write it and read about it.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::counts::{MAX_COUNTS, read_nodes};
use super::explain;
use super::game::{FIRST_OR_SECOND, Info, WireGame};
use crate::games::nim::hackenbush::{Cut, Hackenbush, HackenbushPosition};
use crate::games::nim::values::Resources;
use crate::wire::input::text::counted;
use crate::wire::input::{InputError, List};
use crate::wire::json_form::json_form;

/// A picture with more edges than this is not worked out a second time for its explanation.
const SMALL: usize = 1000;

/// A graph that stands on the ground.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    /// Up to 1,000,000 pairs of nodes, which may have any numbers. Loops and parallel edges count. `after` lacks the
    /// edges that fell.
    #[schema(value_type = Vec<Vec<u32>>, max_items = 1000000)]
    edges: List<Edge, MAX_COUNTS>,
    /// The nodes on the ground. The default is `[0]`.
    #[schema(value_type = Option<Vec<u32>>, max_items = 1000000)]
    ground: Option<Ground>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Edge([u32; 2]);

impl<'de> Deserialize<'de> for Edge {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match read_nodes(deserializer)?[..] {
            [one, other] => Ok(Self([one, other])),
            ref nodes => Err(D::Error::custom(format!(
                "an edge has two nodes, but this has {}. Give a pair, such as [0, 1]",
                nodes.len()
            ))),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
struct Ground(Vec<u32>);

impl<'de> Deserialize<'de> for Ground {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_nodes(deserializer).map(Self)
    }
}

impl From<HackenbushPosition> for Picture {
    fn from(HackenbushPosition { edges, ground }: HackenbushPosition) -> Self {
        Self { edges: List(edges.into_iter().map(Edge).collect()), ground: Some(Ground(ground)) }
    }
}

json_form! {
    /// Cut one edge.
    struct Cut {
        /// Its index in `edges`.
        edge: u32,
    }
}

impl WireGame for Hackenbush {
    type Body = Picture;

    const INFO: Info = Info {
        name: "hackenbush",
        title: "Green Hackenbush",
        rules: "Cut one edge, and all that no longer reaches the ground falls. Whoever cuts the last edge wins.",
        example: r#"{"edges":[[0,1],[1,2],[1,3]],"ground":[0]}"#,
        words: FIRST_OR_SECOND,
        contest: None,
    };

    fn read(Picture { edges, ground }: Picture, _: &Resources) -> Result<Self, InputError> {
        let fix = if ground.is_some() {
            "add one of its nodes to `ground`"
        } else {
            "name the ground, which is node 0 unless you give `\"ground\":[1]` or the like"
        };
        let (edges, ground) = (
            edges.0.into_iter().map(|edge| edge.0).collect(),
            ground.map_or_else(|| vec![0], |ground| ground.0),
        );
        Self::new(HackenbushPosition { edges, ground }).map_err(|edge| {
            InputError::invalid(format!("Edge {edge} does not reach the ground. Remove it, or {fix}."))
                .at(format!("/edges/{edge}"))
        })
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.value().into())
    }

    fn explain(&self, winning: Option<&Cut>) -> String {
        let position = self.position();
        let outcome = match winning {
            None if position.edges.is_empty() => return explain::NO_MOVE.to_owned(),
            None => "It is 0, so the player to move loses: every cut changes it.".to_owned(),
            Some(&Cut { edge }) => {
                let [one, other] = position.edges[edge as usize];
                let after = (position.edges.len() <= SMALL)
                    .then(|| Self::new(position.clone().after_cutting(edge as usize)).ok());
                let left = match after.flatten() {
                    Some(after) if after.position().edges.is_empty() => "Then nothing is left.".to_owned(),
                    Some(after) => format!("Then the ground has {}", on_ground(&after)),
                    None => "That makes it 0.".to_owned(),
                };
                format!(
                    "It is not 0, so the player to move wins: cut edge {edge}, between nodes {one} and {other}. {left}"
                )
            }
        };
        format!(
            "Fuse the nodes of each cycle, and the whole ground, into one. An edge that has become a loop is worth 1, and \
             any other is a branch, worth 1 more than the xor of all that stands on it. The ground has {} {outcome}",
            on_ground(self)
        )
    }

    fn numbers_in(_: &Cut) -> usize {
        1
    }
}

/// "3 loops and 1 branch. 1 xor 1 xor 1 xor 2 = 3."
fn on_ground(game: &Hackenbush) -> String {
    let (loops, branches) = game.on_ground();
    let terms = std::iter::repeat_n(1, loops).chain(branches.iter().copied());
    let plural = if branches.len() == 1 { "" } else { "es" };
    format!(
        "{} and {} branch{plural}. {}",
        counted(loops as u64, "loop"),
        branches.len(),
        explain::xor_of(terms, "values")
    )
}
