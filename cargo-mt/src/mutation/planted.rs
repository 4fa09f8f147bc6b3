//! A copy of the workspace with mutants in it: most of them all at once, and the rest one by one.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Package, Target};

use super::listing::Mutant;
use super::schemata::{self, Original, Owner, Schemata};
use crate::binaries::{self, Binary, Refusal};
use crate::callback::{SWITCH, Wrapping};
use crate::copy::WorkspaceCopy;
use crate::job::Job;
use crate::outcome::Outcome;
use crate::registry::Relation;
use crate::workspace::Workspace;
use crate::{interrupt, pool, progress, rlib};

/// The compiler's errors for a name, a method, a trait or an operator that is not there. A switch
/// cannot be their cause.
const MISSING: [&str; 9] =
    ["E0061", "E0277", "E0368", "E0369", "E0412", "E0425", "E0433", "E0599", "E0600"];

/// For more builds than these, it pays to know how long one takes.
const FEW: usize = 5;

const LOG: &str = "cargo.log";

pub struct Planted<'a> {
    pub mutants: &'a [Mutant],
    statuses: Vec<Status>,
    /// With the switches, all of them off.
    pub build: MutantBuild,
    /// How long the latest build took.
    build_time: Duration,
    relations: &'a [Relation],
    originals: BTreeMap<&'a str, Original>,
    copy: WorkspaceCopy,
    variables: Vec<(&'static str, OsString)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Switched,
    /// It needs a build of its own.
    Alone,
    Unviable,
}

/// The relations, in the binaries of the copy.
#[derive(Clone, Default)]
pub struct MutantBuild {
    pub relations: Vec<Relation>,
    /// The mutant to switch on.
    on: Option<usize>,
    /// One for each relation. `cargo test` never runs a test beside itself, so two runs of it
    /// might share a file or a port.
    turns: Arc<[Mutex<()>]>,
}

pub enum Tried<R> {
    Viable(R),
    Unviable,
    Interrupted,
}

impl MutantBuild {
    /// Runs a relation, once it is not running under another mutant.
    pub fn run(
        &self,
        relation: usize,
        prepare: impl FnOnce(Job<'_>) -> Job<'_>,
    ) -> Result<(Outcome, Duration)> {
        let (_turn, relation) = (self.turns[relation].lock(), &self.relations[relation]);
        let on = self.on.map_or(String::new(), |number| number.to_string());
        let exit = prepare(relation.job().set(schemata::VARIABLE, on)).run()?;
        Ok((Outcome::of(&relation.entry, &exit)?, exit.time))
    }

    pub fn is_running(&self, relation: usize) -> bool {
        self.turns[relation].try_lock().is_err()
    }
}

pub(super) fn originals<'a>(
    workspace: &Workspace,
    mutants: &'a [Mutant],
) -> Result<BTreeMap<&'a str, Original>> {
    let read = |file: &'a str| {
        let text = fs::read_to_string(workspace.root.join(file));
        Ok((file, Original::new(&text.with_context(|| format!("cannot read {file}"))?)))
    };
    BTreeSet::from_iter(mutants.iter().map(|mutant| &*mutant.file)).into_iter().map(read).collect()
}

impl<'a> Planted<'a> {
    pub fn new(
        workspace: &Workspace,
        relations: &'a [Relation],
        mutants: &'a [Mutant],
    ) -> Result<Self> {
        let copy = WorkspaceCopy::of(workspace, "mutants")?;
        let originals = originals(&copy.workspace, mutants)?;
        let (target, members) = (&copy.workspace.target, copy.workspace.folders());
        let triple =
            workspace.scope.build.target.clone().map_or_else(crate::workspace::host, Ok)?;
        let switch = rlib::build(target, SWITCH, &schemata::switch(mutants.len()), &triple)?;
        let variables = Wrapping::Mutate { members, switch }.variables_in(target)?;

        // A macro has done its work before a test starts.
        let is_macro = |package: &Package| package.targets.iter().any(Target::is_proc_macro);
        let statuses = mutants.iter().map(|mutant| {
            let runs_early =
                workspace.members.iter().any(|it| it.name == mutant.package && is_macro(it));
            if originals[&*mutant.file].can_switch(mutant) && !runs_early {
                Status::Switched
            } else {
                Status::Alone
            }
        });
        let (statuses, (build, build_time)) = (statuses.collect(), Default::default());
        let mut planted =
            Self { mutants, statuses, build, build_time, relations, originals, copy, variables };
        planted.build_with_switches()?;
        // The time of a first build may be mostly that of the dependencies, and so no estimate.
        if planted.with_status(Status::Alone).len() > FEW {
            planted.build_with_switches()?;
        }
        Ok(planted)
    }

    /// Takes the switches out, so that each mutant has a build of its own. False if there were none.
    pub(super) fn do_without_switches(&mut self) -> Result<bool> {
        let switched = self.with_status(Status::Switched);
        switched.iter().for_each(|&number| self.statuses[number] = Status::Alone);
        self.build_with_switches().map(|()| !switched.is_empty())
    }

    /// About how long the builds that are still to come will take.
    pub fn time_to_build(&self) -> Duration {
        self.build_time * self.with_status(Status::Alone).len() as u32
    }

    pub fn is_unviable(&self, number: usize) -> bool {
        self.statuses[number] == Status::Unviable
    }

    /// What `test` makes of each mutant, which it gets by its position.
    pub fn try_each<R: Send>(
        mut self,
        jobs: usize,
        test: impl Fn(usize, &MutantBuild) -> Result<R> + Sync,
    ) -> Result<Vec<Tried<R>>> {
        let (switched, alone) =
            (self.with_status(Status::Switched), self.with_status(Status::Alone));
        let bar = progress::bar("Mutating", (switched.len() + alone.len()) as u64);
        let tried = Mutex::new(Vec::from_iter(self.statuses.iter().map(|status| match status {
            Status::Unviable => Tried::Unviable,
            _ => Tried::Interrupted,
        })));
        let keep =
            |number: usize, result| tried.lock().expect("no worker panicked")[number] = result;

        let mut try_all = || -> Result<()> {
            let build = &self.build;
            pool::map_with(&bar, jobs, &switched, |&number| {
                let result = test(number, &MutantBuild { on: Some(number), ..build.clone() })?;
                keep(number, Tried::Viable(result));
                Ok(())
            })?;
            for (file, original) in &self.originals {
                self.copy.edit(file, |_| Ok(original.text().into()))?;
            }
            for &number in &alone {
                let (mutant, file) = (&self.mutants[number], &*self.mutants[number].file);
                self.copy.edit(file, |_| Ok(self.originals[file].with(mutant)))?;
                keep(
                    number,
                    match self.compile()? {
                        Ok(build) => Tried::Viable(test(number, &build)?),
                        Err(Refusal { errors }) if errors.iter().all(|it| it.spans.is_empty()) => {
                            return self.fail(&errors);
                        }
                        Err(_) => Tried::Unviable,
                    },
                );
                self.copy.edit(file, |_| Ok(self.originals[file].text().into()))?;
                bar.inc(1);
            }
            Ok(())
        };
        try_all().or_else(|error| if interrupt::is_raised() { Ok(()) } else { Err(error) })?;
        Ok(tried.into_inner().expect("no worker panicked"))
    }

    /// Takes out the switches that the compiler refuses, until it refuses none.
    fn build_with_switches(&mut self) -> Result<()> {
        loop {
            let (switched, mut written) = (self.with_status(Status::Switched), BTreeMap::new());
            for (&file, original) in &self.originals {
                let own = switched.iter().map(|&number| (number, &self.mutants[number]));
                let schemata =
                    original.with_all(&Vec::from_iter(own.filter(|it| it.1.file == file)));
                self.copy.edit(file, |_| Ok(schemata.text.clone()))?;
                written.insert(file, schemata);
            }
            let errors = match self.compile()? {
                Ok(build) => {
                    self.build = build;
                    return Ok(());
                }
                Err(Refusal { errors }) if switched.is_empty() => return self.fail(&errors),
                Err(Refusal { errors }) => errors,
            };
            let mut blamed = Vec::from_iter(errors.iter().flat_map(|error| blame(error, &written)));
            if blamed.is_empty() {
                let is_named = |&number: &usize| {
                    errors
                        .iter()
                        .flat_map(places)
                        .any(|(file, _)| file == self.mutants[number].file)
                };
                let has_names = switched.iter().any(is_named);
                let suspects = switched.into_iter().filter(|it| !has_names || is_named(it));
                blamed.extend(suspects.map(|number| (number, Status::Alone)));
            }
            blamed.sort_by_key(|&(_, status)| status == Status::Unviable);
            blamed.into_iter().for_each(|(number, status)| self.statuses[number] = status);
        }
    }

    fn compile(&mut self) -> Result<Result<MutantBuild, Refusal>> {
        let (workspace, started) = (&self.copy.workspace, Instant::now());
        let targets = BTreeSet::from_iter(self.relations.iter().map(|it| it.binary.flag()));
        let (targets, log) = (Vec::from_iter(targets), File::create(workspace.target.join(LOG))?);
        let binaries = match binaries::attempt(
            workspace,
            &workspace.target,
            &targets,
            &self.variables,
            log.into(),
        )? {
            Ok(binaries) => Vec::from_iter(binaries.into_iter().map(Arc::new)),
            Err(refusal) => return Ok(Err(refusal)),
        };
        self.build_time = started.elapsed();
        let in_the_copy = |Relation { entry, binary }: &Relation| {
            let package = workspace.members.iter().find(|member| member.name == entry.id.package);
            let is_same = |other: &&Arc<Binary>| {
                package.is_some_and(|it| it.id == other.package) && other.flag() == binary.flag()
            };
            let binary = binaries.iter().find(is_same).cloned();
            let binary =
                binary.with_context(|| format!("{} is not in the workspace", entry.id.package))?;
            Ok(Relation { entry: entry.clone(), binary })
        };
        let relations = self.relations.iter().map(in_the_copy).collect::<Result<_>>()?;
        let turns = self.relations.iter().map(|_| Mutex::default()).collect();
        Ok(Ok(MutantBuild { relations, on: None, turns }))
    }

    fn fail(&self, errors: &[Diagnostic]) -> Result<()> {
        let log = fs::read_to_string(self.copy.workspace.target.join(LOG))?;
        let errors = String::from_iter(errors.iter().map(Diagnostic::to_string));
        bail!("a copy of the workspace does not build:\n{errors}{}", log.trim_end())
    }

    fn with_status(&self, status: Status) -> Vec<usize> {
        (0..self.statuses.len()).filter(|&number| self.statuses[number] == status).collect()
    }
}

/// The mutants in whose code an error lies, and what becomes of them.
fn blame(error: &Diagnostic, written: &BTreeMap<&str, Schemata>) -> Vec<(usize, Status)> {
    let is_missing = error.code.as_ref().is_some_and(|code| MISSING.contains(&&*code.code));
    let places = || places(error).filter_map(|(file, bytes)| Some((written.get(&*file)?, bytes)));
    let alone = match places().find_map(|(schemata, bytes)| schemata.owner(bytes.start)) {
        Some(&Owner::Mutant(number)) if is_missing => return vec![(number, Status::Unviable)],
        Some(&Owner::Mutant(number)) => vec![number],
        Some(Owner::Site(numbers)) => numbers.clone(),
        None => places().flat_map(|(schemata, bytes)| schemata.within(bytes)).collect(),
    };
    alone.into_iter().map(|number| (number, Status::Alone)).collect()
}

/// The file and the bytes of an error, and then those of the macro calls that lead there.
fn places(error: &Diagnostic) -> impl Iterator<Item = (String, Range<usize>)> {
    let primary = error.spans.iter().find(|span| span.is_primary);
    std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span)).map(|span| {
        (span.file_name.replace('\\', "/"), span.byte_start as usize..span.byte_end as usize)
    })
}
