//! The cases that are worth mutating: for each feature, the best and then the cheapest that has it.

use crate::choices::{Bits, Recipe};
use crate::execute::{Family, Feature};

/// Features share so many slots, by a hash. That bounds the memory.
const SLOTS: usize = 1 << 18;

/// A case is mutated so often at once, if it has a new feature or only a better score.
const ENERGY: (u32, u32) = (64, 16);

/// So many of the rarest features get so many mutants each, before they are ranked anew.
const RAREST: (usize, usize) = (8, 16);

#[derive(Default)]
pub(super) struct Pool {
    pub entries: Vec<Entry>,
    /// How many slots are held.
    pub features: u64,
    /// For each, the best score and the position of its entry plus 1. Empty until there is an entry.
    scores: Vec<f64>,
    holders: Vec<u32>,
    /// The positions of entries that hold no feature, to be used again.
    vacant: Vec<usize>,
    /// Those of the entries that have energy, the newest last.
    urgent: Vec<usize>,
    /// For each slot, how many cases have had it or were made from its entry.
    visits: Vec<u64>,
    /// The slots of all features but the minor ones.
    aims: Vec<usize>,
    /// Some of the least visited of those, to be taken in turn.
    rarest: Vec<usize>,
}

pub(super) struct Entry {
    pub recipe: Recipe,
    /// How many features it is the best for.
    pub held: u32,
    cost: u64,
    mutants: u64,
    energy: u32,
    #[cfg(mt_fuzz)]
    pub comparisons: crate::mutate::Comparisons,
    /// The name of its file in the corpus, once it has one.
    #[cfg(mt_fuzz)]
    pub file: Option<String>,
}

impl Pool {
    /// Keeps a case if it is the best for some feature. Returns whether it has a new feature or a
    /// better score. `is_informative` gives those that checked something features of their own.
    pub fn offer(
        &mut self,
        recipe: &Recipe,
        (features, is_informative): (&[Feature], bool),
        cost: u64,
    ) -> bool {
        if self.holders.is_empty() && !features.is_empty() {
            (self.scores, self.holders, self.visits) =
                (vec![0.0; SLOTS], vec![0; SLOTS], vec![0; SLOTS]);
        }
        let (mut own, mut energy, mut inherited) = (None, 0, (0, 0));
        for &Feature { id, score } in features {
            let slot = slot(id, is_informative);
            let holder = self.holders[slot].checked_sub(1).map(|holder| holder as usize);
            self.visits[slot] += 1;
            match holder {
                None if Family::is_minor(id) => energy = energy.max(ENERGY.1),
                None => {
                    energy = ENERGY.0;
                    self.aims.push(slot);
                }
                Some(_) if score > self.scores[slot] => energy = energy.max(ENERGY.1),
                Some(holder) if score == self.scores[slot] && cost < self.entries[holder].cost => {
                    let costlier = &self.entries[holder];
                    inherited =
                        (inherited.0.max(costlier.mutants), inherited.1.max(costlier.energy));
                }
                Some(_) => continue,
            }
            let own = *own.get_or_insert_with(|| self.add(recipe, cost));
            self.entries[own].held += 1;
            (self.scores[slot], self.holders[slot]) = (score, own as u32 + 1);
            match holder {
                None => self.features += 1,
                Some(holder) => self.release(holder),
            }
        }
        let Some(own) = own else { return false };
        let entry = &mut self.entries[own];
        // One that is only cheaper goes on where those that it replaces have left off.
        entry.mutants = if energy == 0 { inherited.0 } else { 0 };
        entry.energy = energy.max(inherited.1);
        if entry.energy > 0 {
            self.urgent.retain(|&other| other != own);
            self.urgent.push(own);
        }
        energy > 0
    }

    /// The position of the case to mutate next. There must be one.
    pub fn choose(&mut self, bits: &mut Bits) -> usize {
        while self.urgent.pop_if(|last| self.entries[*last].energy == 0).is_some() {}
        let objective = Family::OBJECTIVES[bits.below(2) as usize];
        let chosen = match (bits.below(8), self.urgent.last(), self.holders[slot(objective, true)])
        {
            (0 | 1, _, holder @ 1..) => holder as usize - 1,
            (2 | 3, Some(&urgent), _) => urgent,
            (0..7, ..) if !self.aims.is_empty() => self.rare(),
            _ => {
                // Of two, that which has had the less time.
                let (a, b) = (self.any(bits), self.any(bits));
                let spent = |entry: &Entry| (entry.mutants + 1).saturating_mul(entry.cost);
                if spent(&self.entries[a]) <= spent(&self.entries[b]) { a } else { b }
            }
        };
        let entry = &mut self.entries[chosen];
        entry.mutants += 1;
        entry.energy = entry.energy.saturating_sub(1);
        chosen
    }

    /// Most cases go the common ways, and what is yet unseen lies behind the others.
    fn rare(&mut self) -> usize {
        if self.rarest.is_empty() {
            // A sorted insertion, since few of the many are wanted.
            let mut least: Vec<(u64, usize)> = Vec::new();
            for &slot in &self.aims {
                let cost = self.entries[self.holders[slot] as usize - 1].cost;
                let weight = self.visits[slot].saturating_mul(cost.isqrt());
                if least.len() < RAREST.0 || weight < least[RAREST.0 - 1].0 {
                    least.insert(least.partition_point(|other| other.0 <= weight), (weight, slot));
                    least.truncate(RAREST.0);
                }
            }
            for index in 0..least.len() * RAREST.1 {
                self.rarest.push(least[index % least.len()].1);
            }
        }
        let slot = self.rarest.pop().unwrap_or(self.aims[0]);
        self.visits[slot] += 1;
        self.holders[slot] as usize - 1
    }

    pub fn any(&self, bits: &mut Bits) -> usize {
        loop {
            let position = bits.below(self.entries.len() as u64) as usize;
            if self.entries[position].held > 0 {
                return position;
            }
        }
    }

    fn add(&mut self, recipe: &Recipe, cost: u64) -> usize {
        let entry = Entry {
            recipe: recipe.clone(),
            held: 0,
            cost,
            mutants: 0,
            energy: 0,
            #[cfg(mt_fuzz)]
            comparisons: crate::mutate::Comparisons::new(crate::execute::comparisons()),
            #[cfg(mt_fuzz)]
            file: None,
        };
        let Some(vacant) = self.vacant.pop() else {
            self.entries.push(entry);
            return self.entries.len() - 1;
        };
        self.entries[vacant] = entry;
        vacant
    }

    fn release(&mut self, position: usize) {
        let entry = &mut self.entries[position];
        entry.held -= 1;
        if entry.held == 0 {
            entry.energy = 0;
            self.vacant.push(position);
        }
    }
}

fn slot(id: u64, is_informative: bool) -> usize {
    let hash =
        (id << 1 | u64::from(is_informative)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (hash >> (64 - SLOTS.ilog2())) as usize
}
