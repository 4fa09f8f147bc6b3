//! `cargo mt prove`

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use mt_prove::Limits;

use super::Answer;
use crate::flags::{Scope, duration, jobs};
use crate::proving::{self, Branch, Conclusion, Detail, Finding, Prover};
use crate::table::{count, table};
use crate::workspace::Workspace;
use crate::{pool, registry};

/// A deadline must fit in a clock, and z3's in 32 bits of milliseconds.
const LONGEST: Duration = Duration::from_secs(7 * 24 * 3600);

/// Each step in explaining a failure gets this part of the time for deciding, on top of it.
const EXPLAINING: u32 = 4;

/// How many branches of a call are printed.
const BRANCHES: usize = 12;

#[derive(Args)]
pub struct Prove {
    /// Cover generated collections and texts up to this length, and recursive values up to this depth
    #[arg(long, value_name = "N", default_value_t = 4)]
    length: u16,
    /// Follow a loop for this many rounds, and a recursion to this depth
    #[arg(long, value_name = "N", default_value_t = 64)]
    unroll: u16,
    /// The time in which to decide one relation, such as 30s or 10m
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "20s")]
    timeout: Duration,
    /// Save each counterexample as a case, which `cargo test` then runs
    #[arg(long)]
    save: bool,
    /// How many relations are decided at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    scope: Scope,
}

impl Prove {
    pub fn answer(self) -> Result<Answer> {
        let workspace = &mut Workspace::open(&self.scope)?;
        let binaries = proving::build(workspace)?;
        let relations = registry::runnable_in(workspace, binaries)?;
        let time = self.timeout.min(LONGEST);
        let limits = Limits {
            length: self.length.into(),
            rounds: self.unroll.into(),
            time,
            explaining: time / EXPLAINING,
        };
        let prover = Prover { workspace, limits, saves: self.save };
        let jobs = jobs(self.jobs);
        crate::interrupt::make_fatal();
        // The IR of one binary is in memory at a time.
        let mut findings = Vec::new();
        for relations in relations.chunk_by(|a, b| Arc::ptr_eq(&a.binary, &b.binary)) {
            let program = proving::program(workspace, &relations[0].binary)?;
            findings
                .extend(pool::map("Proving", jobs, relations, |it| prover.decide(&program, it))?);
        }

        let reports: Vec<String> = findings.iter().filter_map(|it| report(&it.detail)).collect();
        Ok(Answer::new(reports.concat() + &summary(&findings), &findings)?
            .failing_if(!reports.is_empty()))
    }
}

/// The test's own report of the case, and then what only the prover knows.
fn report(detail: &Detail) -> Option<String> {
    let mut text = format!("{}\n\n", detail.report.as_ref()?.trim_end());
    if let Some(condition) = &detail.condition {
        let follow_up = detail.follow_up.as_ref().map(|it| format!("with the follow-up {it}, "));
        let when = if detail.exact { "exactly when" } else { "whenever" };
        text += &format!(
            "  {}a case fails {when}\n      {condition}\n\n",
            follow_up.unwrap_or_default()
        );
    }
    for (call, taken) in detail.calls.iter().zip(&detail.branches).filter(|(_, it)| !it.is_empty())
    {
        text += &format!("  the {} takes\n      {}\n", call.name, branches(taken));
    }
    Some(format!("{}\n\n", text.trim_end()))
}

/// The file is named where it changes.
fn branches(taken: &[Branch]) -> String {
    let mut previous = None;
    let shown = taken.iter().take(BRANCHES).map(|Branch { file, line, taken }| {
        let is_new = previous.replace(file) != Some(file);
        format!("{}:{line} {taken}", if is_new { file.to_string_lossy() } else { "".into() })
    });
    let more = (taken.len() > BRANCHES).then(|| format!("and {} more", taken.len() - BRANCHES));
    shown.chain(more).collect::<Vec<_>>().join(", ")
}

fn summary(findings: &[Finding]) -> String {
    let rows = findings.iter().map(|Finding { id, detail, seconds, .. }| {
        let result = match detail.result {
            Conclusion::Proved => "proved",
            Conclusion::Refuted => "REFUTED",
            Conclusion::Unknown => "unknown",
        };
        [
            registry::name(id, findings.iter().map(|finding| &finding.id)),
            result.to_owned(),
            format!("{seconds:.2}s"),
            detail.reason.clone().unwrap_or_default(),
        ]
    });
    let [proved, refuted, unknown] = [Conclusion::Proved, Conclusion::Refuted, Conclusion::Unknown]
        .map(|result| findings.iter().filter(|finding| finding.detail.result == result).count());
    format!(
        "{}\n{}: {proved} proved, {refuted} refuted, {unknown} unknown",
        table(["test", "result", ">time", ""], rows),
        count(findings.len(), "relation")
    )
}
