//! The search for whether the cat outlasts a number of walls.
//!
//! A wall outside a threat leaves that threat intact. So the catcher need only try the walls that lie in every threat
//! found so far, and the cat outlasts him as soon as no such wall is left.
//!
//! A cell is named by the index of its bit. Here `open` includes the cat's own cell, since the cat may come back to it.

use std::cmp::Reverse;

use multiversion::multiversion;

use super::findings::{Finding, Findings};
use crate::games::budget::Stopped;
use crate::games::cat::solver::arena::Arena;
use crate::games::cat::solver::bits::Bits;
use crate::games::cat::solver::meter::Meter;

/// What an exit adds to the promise of a step, if it is one to four steps further on. Any open cell adds 1.
/// Refuges that use exits are small, and so quickly beat every wall.
const EXIT_WEIGHTS: [u32; 4] = [100, 40, 15, 6];

/// The result of the cat's turn.
enum Reply<const W: usize> {
    Threat(Bits<W>),
    /// Every step loses while these cells are shut.
    Caged(Bits<W>),
}

pub(super) struct TrapSearch<const W: usize> {
    pub arena: Arena<W>,
    pub findings: Findings<W>,
    /// A stack that all turns share, so that a node allocates nothing.
    threats: Vec<Bits<W>>,
}

/// Solves a position with the catcher to move and at least one wall to place, and stores the finding.
///
/// This function is compiled twice, and the version with vector instructions runs where the processor has them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn search_node<const W: usize>(
    search: &mut TrapSearch<W>,
    meter: &mut Meter,
    cat: usize,
    open: Bits<W>,
    walls: usize,
) -> Result<Finding<W>, Stopped> {
    meter.tick()?;
    let first_threat = search.threats.len();
    let result = search.try_walls(meter, cat, open, walls);
    search.threats.truncate(first_threat);

    let finding = result?;
    search.findings.add(meter, cat, walls, finding)?;
    Ok(finding)
}

impl<const W: usize> TrapSearch<W> {
    pub(super) fn new(arena: Arena<W>, memory: usize) -> Self {
        let findings = Findings::new(arena.layout.span, memory);
        Self { arena, findings, threats: Vec::new() }
    }

    /// With the catcher to move, a refuge from this many `walls`, which is at least one.
    pub(super) fn find_refuge(
        &mut self,
        meter: &mut Meter,
        cat: usize,
        open: Bits<W>,
        walls: usize,
    ) -> Result<Option<Bits<W>>, Stopped> {
        let known = self.findings.refuges(cat, walls);
        if let Some(&refuge) = known.iter().find(|refuge| refuge.is_subset_of(open)) {
            return Ok(Some(refuge));
        }
        if self.findings.cage(cat, open, walls).is_some() {
            return Ok(None);
        }
        match search_node(self, meter, cat, open, walls)? {
            Finding::Refuge(refuge) => Ok(Some(refuge)),
            Finding::Cage(_) => Ok(None),
        }
    }

    /// With the cat to move, a threat to outlast this many `walls`.
    pub(super) fn find_threat(
        &mut self,
        meter: &mut Meter,
        cat: usize,
        open: Bits<W>,
        walls: usize,
    ) -> Result<Option<Bits<W>>, Stopped> {
        self.push_known_threats(cat, open, walls);
        if let Some(threat) = self.threats.drain(..).min_by_key(|threat| threat.len()) {
            return Ok(Some(threat));
        }
        match self.try_steps(meter, cat, open, walls)? {
            Reply::Threat(threat) => Ok(Some(threat)),
            Reply::Caged(_) => Ok(None),
        }
    }

    /// The catcher's turn.
    #[inline(always)]
    fn try_walls(
        &mut self,
        meter: &mut Meter,
        cat: usize,
        open: Bits<W>,
        walls: usize,
    ) -> Result<Finding<W>, Stopped> {
        let first_threat = self.threats.len();
        self.push_known_threats(cat, open, walls - 1);
        let known_threats = self.threats[first_threat..].iter();
        let mut unbeaten = known_threats.fold(open, |common, &threat| common & threat);

        while !unbeaten.is_empty() {
            // Until a threat is known, the catcher passes. The cat's reply to that rules out most walls.
            let has_threat = self.threats.len() > first_threat;
            let wall = if has_threat { self.nearest(cat, unbeaten) } else { Bits::NONE };
            match self.try_steps(meter, cat, open - wall, walls - 1)? {
                Reply::Caged(cells) => return Ok(Finding::Cage(cells - wall)),
                Reply::Threat(threat) => {
                    self.threats.push(threat);
                    unbeaten &= threat;
                }
            }
        }
        Ok(Finding::Refuge(small_refuge(&self.threats[first_threat..])))
    }

    /// The cat's turn, when none of the threats of [`push_known_threats`](Self::push_known_threats) is open to it. So
    /// if it has a step, that step is to an inner cell, and `walls` is at least one.
    #[inline(always)]
    fn try_steps(
        &mut self,
        meter: &mut Meter,
        cat: usize,
        open: Bits<W>,
        walls: usize,
    ) -> Result<Reply<W>, Stopped> {
        let near = self.arena.near(cat);
        let mut caged_by = near - open;

        // The steps that need a search are sorted in an array, to save an allocation.
        let mut buffer = [(Reverse(0), 0); 6];
        let mut count = 0;
        for step in (near & open).iter() {
            if let Some(cage) = self.findings.cage(step, open, walls) {
                caged_by |= cage;
            } else {
                buffer[count] = (Reverse(self.promise(step, open)), step);
                count += 1;
            }
        }
        let steps = &mut buffer[..count];
        steps.sort_unstable();

        for &(_, step) in steps.iter() {
            match search_node(self, meter, step, open, walls)? {
                Finding::Refuge(refuge) => return Ok(Reply::Threat(threat(cat, step, refuge))),
                Finding::Cage(cage) => caged_by |= cage,
            }
        }
        Ok(Reply::Caged(caged_by))
    }

    /// Pushes each threat to outlast this many `walls` that takes no search.
    #[inline(always)]
    fn push_known_threats(&mut self, cat: usize, open: Bits<W>, walls: usize) {
        for step in (self.arena.near(cat) & open).iter() {
            if walls == 0 || self.arena.exits.has(step) {
                self.threats.push(Bits::of(step));
            } else if walls == 1 {
                // Two open neighbours outlast one wall, and the cell that the cat leaves is one of them.
                let others = (self.arena.near(step) & open) - Bits::of(cat);
                for other in others.iter() {
                    self.threats.push(threat(cat, step, Bits::of(other)));
                }
            } else {
                for &refuge in self.findings.refuges(step, walls) {
                    if refuge.is_subset_of(open) {
                        self.threats.push(threat(cat, step, refuge));
                    }
                }
            }
        }
    }

    /// A guess at how well the cat does on the inner cell `step`. More is better.
    #[inline(always)]
    fn promise(&self, step: usize, open: Bits<W>) -> u32 {
        let mut promise = 0;
        let mut reached = Bits::of(step);
        for exit_weight in EXIT_WEIGHTS {
            reached = self.arena.grow(reached & self.arena.inner) & open;
            promise += reached.len();
            promise += exit_weight * (reached & self.arena.exits).len();
        }
        promise
    }

    /// The set that holds one of `cells`, as near to the cat as any. The cat must be able to reach one.
    #[inline(always)]
    fn nearest(&self, cat: usize, cells: Bits<W>) -> Bits<W> {
        let mut around = self.arena.near(cat);
        loop {
            if let Some(cell) = (around & cells).first() {
                return Bits::of(cell);
            }
            around |= self.arena.grow(around & self.arena.inner);
        }
    }
}

/// The threat to take `step` and use the `refuge` there. It leaves out the cat's own cell, which cannot be walled
/// before the step.
#[inline(always)]
fn threat<const W: usize>(cat: usize, step: usize, refuge: Bits<W>) -> Bits<W> {
    (refuge | Bits::of(step)) - Bits::of(cat)
}

/// Joins a few of `threats`, so that no cell lies in all of those few. No cell may lie in all of `threats`.
///
/// A small refuge fits more positions. So each choice favours a threat that leaves few walls unbeaten, and that adds
/// few cells.
#[inline(always)]
fn small_refuge<const W: usize>(threats: &[Bits<W>]) -> Bits<W> {
    let mut refuge = Bits::NONE;
    let mut unbeaten = Bits::ALL;
    while !unbeaten.is_empty() {
        // `min_by_key` is not inlined here, and would count bits without the processor's instruction.
        let mut best = Bits::NONE;
        let mut min_cost = u32::MAX;
        for &threat in threats {
            let cost = 2 * (threat & unbeaten).len() + (threat - refuge).len();
            if cost < min_cost && !unbeaten.is_subset_of(threat) {
                min_cost = cost;
                best = threat;
            }
        }
        refuge |= best;
        unbeaten &= best;
    }
    refuge
}
