//! The cases that are worth mutating: for each feature, the best and then the cheapest that has it.

use crate::choices::{Bits, Recipe};
use crate::execute::{Family, Feature};

/// Features share so many slots, by a hash. That bounds the memory.
const SLOTS: usize = 1 << 18;

/// A case is mutated so often at once, if it has a new feature or only a better score.
const ENERGY: (u32, u32) = (64, 16);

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
}

pub(super) struct Entry {
    pub recipe: Recipe,
    /// How many features it is the best for.
    pub held: u32,
    cost: u64,
    mutants: u64,
    energy: u32,
    #[cfg(mt_fuzz)]
    pub comparisons: Vec<crate::mutate::Comparison>,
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
            (self.scores, self.holders) = (vec![0.0; SLOTS], vec![0; SLOTS]);
        }
        let (mut own, mut energy, mut mutants) = (None, 0, 0);
        for &Feature { id, score } in features {
            let slot = slot(id, is_informative);
            let holder = self.holders[slot].checked_sub(1).map(|holder| holder as usize);
            match holder {
                None => energy = ENERGY.0,
                Some(_) if score > self.scores[slot] => energy = energy.max(ENERGY.1),
                Some(holder) if score == self.scores[slot] && cost < self.entries[holder].cost => {
                    mutants = mutants.max(self.entries[holder].mutants);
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
        if energy == 0 {
            // It is only a cheaper form of cases that have had their share.
            entry.mutants = mutants;
            return false;
        }
        entry.energy = energy;
        self.urgent.retain(|&other| other != own);
        self.urgent.push(own);
        true
    }

    /// The position of the case to mutate next. There must be one.
    pub fn choose(&mut self, bits: &mut Bits) -> usize {
        while self.urgent.pop_if(|last| self.entries[*last].energy == 0).is_some() {}
        let objective = Family::OBJECTIVES[bits.below(2) as usize];
        let chosen = match (bits.below(4), self.urgent.last(), self.holders[slot(objective, true)])
        {
            (0, _, holder @ 1..) => holder as usize - 1,
            (1 | 2, Some(&urgent), _) => urgent,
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
            comparisons: crate::execute::comparisons(),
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
