//! Green Hackenbush for clients: its description, its JSON, and the explanation of its verdicts.
//! The theory is in `games/nim/hackenbush/`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::counts::{MAX_POSITION_ITEMS, read_nodes};
use super::explain;
use super::game::{FIRST_OR_SECOND, GameInfo, WireGame};
use crate::games::nim::hackenbush::{Cut, FloatingEdge, Hackenbush, HackenbushPosition};
use crate::games::nim::values::Resources;
use crate::wire::input::text::counted;
use crate::wire::input::{InputError, List};
use crate::wire::json_form::json_form;

/// If a picture has at most this many edges, its explanation also evaluates the picture that the winning cut leaves.
/// For a larger picture, that second evaluation would cost too much.
const MAX_EDGES_TO_EVALUATE_AGAIN: usize = 1000;

/// A graph that stands on the ground.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    /// The two nodes of each edge, for up to 1,000,000 edges. Nodes may have any numbers below 2^32. Loops and parallel
    /// edges are allowed. In `after`, the edges that fell are left out.
    #[schema(value_type = Vec<Vec<u32>>, max_items = 1000000)]
    edges: List<Edge, MAX_POSITION_ITEMS>,
    /// The nodes on the ground. The default is `[0]`.
    #[schema(value_type = Option<Vec<u32>>, max_items = 1000000)]
    ground: Option<Ground>,
}

/// A pair of nodes. It has its own reader, to give a helpful message for a list of another length.
#[derive(Clone, Copy, Debug, Serialize)]
struct Edge([u32; 2]);

impl<'de> Deserialize<'de> for Edge {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let nodes = read_nodes(deserializer)?;
        match nodes[..] {
            [one, other] => Ok(Self([one, other])),
            _ => Err(D::Error::custom(format!(
                "an edge has two nodes, but this has {}. Give a pair, such as [0, 1]",
                nodes.len()
            ))),
        }
    }
}

/// The nodes on the ground.
#[derive(Clone, Debug, Serialize)]
struct Ground(Vec<u32>);

impl<'de> Deserialize<'de> for Ground {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_nodes(deserializer).map(Self)
    }
}

impl From<HackenbushPosition> for Picture {
    fn from(HackenbushPosition { edges, ground }: HackenbushPosition) -> Self {
        let edges = edges.into_iter().map(Edge).collect();
        Self { edges: List(edges), ground: Some(Ground(ground)) }
    }
}

json_form! {
    /// Cut one edge.
    struct Cut {
        /// The index of the edge in `edges`.
        edge: u32,
    }
}

impl WireGame for Hackenbush {
    type Body = Picture;

    const INFO: GameInfo = GameInfo {
        name: "hackenbush",
        title: "Green Hackenbush",
        rules: "Cut one edge, and all that no longer reaches the ground falls. Whoever cuts the last edge wins.",
        example: r#"{"edges":[[0,1],[1,2],[1,3]],"ground":[0]}"#,
        words: FIRST_OR_SECOND,
        contest: None,
    };
    const VALUES: Option<&str> = Some(
        "The value of each thing that stands on the ground once every cycle is fused into one node: first 1 for each \
         loop, and then the value of each branch. `nim_sum` is their xor.",
    );

    fn read(body: Picture, _: &Resources) -> Result<Self, InputError> {
        let Picture { edges: List(edges), ground } = body;
        let advice = if ground.is_some() {
            "add one of its nodes to `ground`"
        } else {
            "name the ground, which is node 0 unless you give `\"ground\":[1]` or the like"
        };

        let edges = edges.into_iter().map(|Edge(nodes)| nodes).collect();
        let ground = match ground {
            Some(Ground(nodes)) => nodes,
            None => vec![0],
        };
        Self::new(HackenbushPosition { edges, ground }).map_err(|FloatingEdge(edge)| {
            let detail = format!("Edge {edge} does not reach the ground. Remove it, or {advice}.");
            InputError::invalid(detail).at(format!("/edges/{edge}"))
        })
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.value().into())
    }

    fn values(&self) -> Option<Vec<u64>> {
        let (loop_count, branch_values) = self.on_ground();
        Some(std::iter::repeat_n(1, loop_count).chain(branch_values).collect())
    }

    fn explain(&self, winning: Option<&Cut>) -> String {
        let position = self.position();
        let outcome = match winning {
            Some(&Cut { edge }) => {
                let [one, other] = position.edges[edge as usize];
                let result = describe_result(position, edge as usize);
                format!(
                    "It is not 0, so the player to move wins: cut edge {edge}, between nodes {one} and {other}. \
                     {result}"
                )
            }
            None if position.edges.is_empty() => return explain::NO_MOVE.to_owned(),
            None => "It is 0, so the player to move loses: every cut changes it.".to_owned(),
        };
        let on_ground = describe_ground(self);
        format!(
            "Fuse the nodes of each cycle, and the whole ground, into one. An edge that has become a loop is worth 1, \
             and any other is a branch, worth 1 more than the xor of all that stands on it. The ground has \
             {on_ground} {outcome}"
        )
    }

    fn numbers_in(_: &Cut) -> usize {
        1
    }
}

/// Describes the picture that is left when `winning_edge` is cut.
fn describe_result(position: &HackenbushPosition, winning_edge: usize) -> String {
    if position.edges.len() > MAX_EDGES_TO_EVALUATE_AGAIN {
        return "That makes it 0.".to_owned();
    }
    let after = position.clone().after_cutting(winning_edge);
    if after.edges.is_empty() {
        return "Then nothing is left.".to_owned();
    }
    let game = Hackenbush::new(after).expect("a cut removes the edges that no longer reach the ground");
    format!("Then the ground has {}", describe_ground(&game))
}

/// Describes what stands on the ground after fusion, as in "3 loops and 1 branch. 1 xor 1 xor 1 xor 2 = 3." A *branch*
/// is what the theory calls a bridge: an edge that lies on no cycle.
fn describe_ground(game: &Hackenbush) -> String {
    let (loop_count, branch_values) = game.on_ground();
    let loops = counted(loop_count as u64, "loop");
    let branch_count = branch_values.len();
    let branches = if branch_count == 1 { "branch" } else { "branches" };

    let loop_values = std::iter::repeat_n(1, loop_count);
    let sum = explain::xor_of(loop_values.chain(branch_values.iter().copied()), "values");
    format!("{loops} and {branch_count} {branches}. {sum}")
}
