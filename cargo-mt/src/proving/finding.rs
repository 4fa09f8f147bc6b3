//! What is told of one relation.

use std::path::PathBuf;

use serde::Serialize;

use crate::outcome::Call;
use crate::registry::Id;

#[derive(Clone, Copy, Default, Serialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Conclusion {
    Proved,
    Refuted,
    #[default]
    Unknown,
}

#[derive(Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub id: Id,
    pub file: String,
    pub line: usize,
    #[serde(flatten)]
    pub detail: Detail,
    pub seconds: f64,
}

#[derive(Default, Serialize)]
pub struct Detail {
    pub result: Conclusion,
    /// Why it is unknown, how it is refuted, or what the proof is bounded by.
    pub reason: Option<String>,
    /// The length up to which a proof covers vectors.
    pub length: Option<usize>,
    pub condition: Option<String>,
    /// Whether no case fails but those that meet the condition.
    pub exact: bool,
    /// The follow-up that the condition is about, if the transform has several orders.
    pub follow_up: Option<String>,
    pub source: Option<String>,
    pub calls: Vec<Call>,
    /// For each call.
    pub branches: Vec<Vec<Branch>>,
    pub replay: Option<String>,
    pub saved: bool,
    /// What the test printed for the counterexample.
    pub report: Option<String>,
}

#[derive(Serialize, PartialEq)]
pub struct Branch {
    pub file: PathBuf,
    pub line: usize,
    /// `true`, `false`, or `arm` for the arm of a `match`.
    pub taken: String,
}

impl Detail {
    pub fn unknown(reason: String) -> Self {
        Self { reason: Some(reason), ..Self::default() }
    }
}
