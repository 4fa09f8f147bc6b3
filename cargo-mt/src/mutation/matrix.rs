//! Which relation killed which mutant, and what follows from that.

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::listing::Mutant;
use crate::outcome::Verdict;
use crate::registry::{self, Entry, Id};
use crate::set_cover;

/// A stored file may lack the fields that have a default.
#[derive(Default, Deserialize, Serialize)]
pub struct Analysis {
    /// How many mutants compiled.
    pub mutants: usize,
    pub killed: usize,
    /// How many of those some relation was violated by. The rest only crashed or timed out.
    pub violated: usize,
    pub relations: Vec<RelationScore>,
    /// Whether no smaller set than the `needed` relations kills as much.
    pub is_smallest: bool,
    pub functions: Vec<Function>,
    /// How many of the mutants of the annotated functions were killed.
    #[serde(default)]
    pub annotated_killed: Option<Share>,
    /// How many mutants the relations reach, of all in the packages that they reach.
    #[serde(default)]
    pub reached: Option<Share>,
    /// How many an interruption came before.
    #[serde(default)]
    pub untried: usize,
    /// The names of those that do not compile.
    #[serde(default)]
    pub unviable: Vec<String>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Share {
    pub count: usize,
    pub of: usize,
}

#[derive(Deserialize, Serialize)]
pub struct RelationScore {
    #[serde(flatten)]
    pub id: Id,
    pub name: String,
    /// The mutants of the functions that it annotates, reaches or kills in.
    pub mutants: usize,
    pub killed: usize,
    pub violated: usize,
    /// How many no other relation killed.
    pub alone: usize,
    pub needed: bool,
}

/// The part of the matrix for one mutated function.
#[derive(Deserialize, Serialize)]
pub struct Function {
    pub name: String,
    pub file: String,
    /// The positions of the relations that annotate it, reach it or kill in it.
    pub relations: Vec<usize>,
    pub mutants: Vec<Row>,
}

#[derive(Deserialize, Serialize)]
pub struct Row {
    pub line: usize,
    pub column: usize,
    pub change: String,
    /// For each of the function's relations.
    pub kills: Vec<Option<Kill>>,
}

#[derive(Clone, Copy, Deserialize, Serialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Kill {
    Violated,
    Crashed,
    Timeout,
    /// The test failed as vacuous, flaky or in error.
    Other,
}

impl Kill {
    fn of(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::Held => None,
            Verdict::Violated => Some(Self::Violated),
            Verdict::Panicked => Some(Self::Crashed),
            Verdict::Timeout => Some(Self::Timeout),
            Verdict::Vacuous | Verdict::Flaky | Verdict::Error => Some(Self::Other),
        }
    }
}

impl Row {
    pub fn survived(&self) -> bool {
        self.kills.iter().all(Option::is_none)
    }
}

type Reaches<'a> = &'a dyn Fn(usize, &Mutant) -> bool;

impl Analysis {
    /// Each mutant has a verdict for each of the `entries`. They are in the order of the source.
    /// `reaches` says whether the relation in a position executes a mutant's code.
    pub fn new(
        entries: &[&Entry],
        judged: &[(Mutant, Vec<Verdict>)],
        reaches: Reaches<'_>,
    ) -> Self {
        let kills = |verdict: &Verdict| Kill::of(*verdict).is_some();
        let in_one_function = |a: &(Mutant, _), b: &(Mutant, _)| {
            (&a.0.file, a.0.function()) == (&b.0.file, b.0.function())
        };
        let functions: Vec<Function> = judged
            .chunk_by(in_one_function)
            .map(|rows| Function::new(entries, rows, reaches))
            .collect();

        let killed_by = |relation: usize| {
            (0..judged.len()).filter(|&mutant| kills(&judged[mutant].1[relation])).collect()
        };
        let sets: Vec<FixedBitSet> = (0..entries.len()).map(killed_by).collect();
        let cover = set_cover::smallest(&sets);
        let relations =
            entries.iter().zip(&sets).enumerate().map(|(relation, (entry, set))| RelationScore {
                id: entry.id.clone(),
                name: registry::name(&entry.id, entries.iter().map(|entry| &entry.id)),
                mutants: functions
                    .iter()
                    .filter(|function| function.relations.contains(&relation))
                    .map(|function| function.mutants.len())
                    .sum(),
                killed: set.count_ones(..),
                violated: set
                    .ones()
                    .filter(|&mutant| judged[mutant].1[relation] == Verdict::Violated)
                    .count(),
                alone: set
                    .ones()
                    .filter(|&mutant| {
                        judged[mutant].1.iter().filter(|verdict| kills(verdict)).count() == 1
                    })
                    .count(),
                needed: cover.chosen.contains(&relation),
            });
        Self {
            mutants: judged.len(),
            killed: judged.iter().filter(|(_, verdicts)| verdicts.iter().any(kills)).count(),
            violated: judged
                .iter()
                .filter(|(_, verdicts)| verdicts.contains(&Verdict::Violated))
                .count(),
            relations: relations.collect(),
            is_smallest: cover.is_smallest,
            functions,
            annotated_killed: None,
            reached: None,
            untried: 0,
            unviable: Vec::new(),
        }
    }
}

impl Function {
    fn new(entries: &[&Entry], rows: &[(Mutant, Vec<Verdict>)], reaches: Reaches<'_>) -> Self {
        let bears_on = |&relation: &usize| {
            rows.iter().any(|(mutant, verdicts)| {
                mutant.is_under(entries[relation])
                    || reaches(relation, mutant)
                    || verdicts[relation].kills()
            })
        };
        let relations: Vec<usize> = (0..entries.len()).filter(bears_on).collect();
        let mutants = rows.iter().map(|(mutant, verdicts)| {
            let ((line, column), change) = (mutant.place(), mutant.change().to_owned());
            Row {
                line,
                column,
                change,
                kills: relations.iter().map(|&relation| Kill::of(verdicts[relation])).collect(),
            }
        });
        Self {
            name: rows[0].0.function().to_owned(),
            file: rows[0].0.file.clone(),
            mutants: mutants.collect(),
            relations,
        }
    }
}
