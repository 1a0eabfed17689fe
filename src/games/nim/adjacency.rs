//! A list of numbers for each node of a graph, stored end to end.

#[derive(Clone, Debug)]
pub struct AdjacencyLists {
    /// Where each list starts, and where the last one ends.
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Default for AdjacencyLists {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl AdjacencyLists {
    /// Puts the second of each pair in the list that the first names.
    pub fn group(nodes: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; nodes + 2];
        pairs.clone().for_each(|(node, _)| starts[node as usize + 2] += 1);
        (2..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut items = vec![0; starts[nodes + 1] as usize];
        for (node, item) in pairs {
            let next = &mut starts[node as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        }
        starts.pop();
        Self { starts, items }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// The length of all lists together.
    pub fn items(&self) -> usize {
        self.items.len()
    }

    pub fn of(&self, node: u32) -> &[u32] {
        &self.items[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.nodes() as u32).map(|node| self.of(node))
    }
}
