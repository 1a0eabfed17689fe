//! Adjacency lists: a list of numbers for each node of a graph.

/// One list for each node, with the nodes numbered from 0. The lists are stored end to end in one vector, so that a
/// million nodes do not need a million allocations.
#[derive(Clone, Debug)]
pub(crate) struct AdjacencyLists {
    /// The list of node `n` is `items[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Default for AdjacencyLists {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl AdjacencyLists {
    /// Builds the lists from `(node, item)` pairs, by a counting sort. Each list keeps the order of its pairs.
    pub(crate) fn from_pairs(node_count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        // Count the items of node n in `starts[n + 2]`. Once the counts are running totals, `starts[n + 1]` is where
        // list n starts.
        let mut starts = vec![0; node_count + 2];
        // `for_each` is used here because it runs nested iterators faster than a `for` loop does.
        pairs.clone().for_each(|(node, _)| starts[node as usize + 2] += 1);
        for index in 2..starts.len() {
            starts[index] += starts[index - 1];
        }
        let item_count = starts.pop().expect("`starts` is not empty");

        // Filling list n moves `starts[n + 1]` to the list's end, which is where list n + 1 starts.
        let mut items = vec![0; item_count as usize];
        for (node, item) in pairs {
            let next_free = &mut starts[node as usize + 1];
            items[*next_free as usize] = item;
            *next_free += 1;
        }
        Self { starts, items }
    }

    /// Adds a node, with its list.
    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub(crate) fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The list of one node.
    pub(crate) fn of(&self, node: u32) -> &[u32] {
        let start = self.starts[node as usize] as usize;
        let end = self.starts[node as usize + 1] as usize;
        &self.items[start..end]
    }

    /// The lists of all nodes, in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.node_count() as u32).map(|node| self.of(node))
    }
}
