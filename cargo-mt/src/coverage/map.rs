//! From the counters of a test binary to regions and lines of the source.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fixedbitset::FixedBitSet;
use llvm_profparser::coverage::coverage_mapping::read_object_file;
use llvm_profparser::{
    Counter, CounterType, CoverageMappingInfo, ExprKind, Expression, RegionKind, SourceLocation,
};
use mt_protocol::Task;

use super::source::Source;
use crate::binaries::Binary;
use crate::job::Exit;
use crate::registry::Relation;
use crate::workspace::Workspace;

/// A file, from the root of the workspace, and a line in it.
pub type Line = (PathBuf, usize);

/// How often each region ran, for those that did.
pub type Counts = BTreeMap<usize, u64>;

/// The regions of all the binaries. One that several have, or one has for several types, is one.
#[derive(Default)]
pub struct CoverageMap {
    root: PathBuf,
    sources: BTreeMap<PathBuf, Source>,
    numbers: HashMap<(PathBuf, SourceLocation), usize>,
    /// The lines of code that each region touches.
    regions: Vec<Vec<Line>>,
    functions: HashMap<Name, Function>,
    /// For each test binary, its functions by the position of their first counter.
    positions: HashMap<PathBuf, BTreeMap<u64, Name>>,
}

/// The hashes of a function's name and of its code.
type Name = (u64, u64);

struct Function {
    expressions: Vec<Expression>,
    regions: Vec<(Counter, usize)>,
}

impl CoverageMap {
    /// Reads the binaries of the `relations`, for the files of the workspace.
    pub fn new(workspace: &Workspace, relations: &[Relation]) -> Result<Self> {
        let mut map = Self { root: workspace.root.clone(), ..Self::default() };
        for relation in relations {
            let program = &relation.binary.invocation.program;
            if !map.positions.contains_key(program) {
                map.read_test(relation, &workspace.target).with_context(|| {
                    format!(
                        "cannot read the coverage of {}; update cargo-mt for this compiler",
                        program.display()
                    )
                })?;
            }
        }
        ensure!(
            !map.regions.is_empty(),
            "the coverage of these tests names no file in {}, and only those are measured",
            map.root.display()
        );
        Ok(map)
    }

    fn read_test(&mut self, relation: &Relation, target: &Path) -> Result<()> {
        // After this task, the high half of each counter is its position.
        let exit = relation.job().task(Task::List).run()?;
        let profile = llvm_profparser::parse(exit.profiles()?.first().context("it wrote none")?)?;
        let version = profile.version().context("the profile has no version")?;
        let Binary { invocation, programs, .. } = &*relation.binary;
        for program in programs.iter().chain([&invocation.program]) {
            self.read_functions(&read_object_file(program, version)?, target)?;
        }
        let firsts = profile.records().iter().filter_map(|record| {
            Some((record.counts().first()? >> 32, (record.name_hash?, record.hash?)))
        });
        self.positions.insert(invocation.program.clone(), firsts.collect());
        Ok(())
    }

    fn read_functions(&mut self, binary: &CoverageMappingInfo, target: &Path) -> Result<()> {
        // The compiler has followed any links on the way to the workspace.
        let (root, target) = (self.root.canonicalize()?, target.canonicalize()?);
        let name = |file: PathBuf| {
            let real = file.canonicalize().ok().filter(|real| !real.starts_with(&target))?;
            [&real, &file].iter().find_map(|it| Some(it.strip_prefix(&root).ok()?.to_owned()))
        };
        let mut files = HashMap::new();
        for function in &binary.cov_fun {
            let header = &function.header;
            let files: &Vec<Option<PathBuf>> =
                files.entry(header.filenames_ref).or_insert_with(|| {
                    binary.get_files_from_id(header.filenames_ref).into_iter().map(name).collect()
                });
            let code = function.regions.iter().filter(|region| region.kind == RegionKind::Code);
            let regions = code.filter_map(|region| {
                Some((
                    region.count,
                    self.number(files.get(region.file_id)?.as_ref()?, &region.loc)?,
                ))
            });
            let read =
                Function { regions: regions.collect(), expressions: function.expressions.clone() };
            self.functions.insert((header.name_hash, header.fn_hash), read);
        }
        Ok(())
    }

    /// `None` for a region without code.
    fn number(&mut self, file: &Path, place: &SourceLocation) -> Option<usize> {
        let path = self.root.join(file);
        let source = self.sources.entry(file.to_owned()).or_insert_with(|| Source::read(&path));
        let lines: Vec<Line> = (place.line_start..=place.line_end)
            .filter(|&line| source.is_code(line))
            .map(|line| (file.to_owned(), line))
            .collect();
        if lines.is_empty() {
            return None;
        }
        Some(*self.numbers.entry((file.to_owned(), place.clone())).or_insert_with(|| {
            self.regions.push(lines);
            self.regions.len() - 1
        }))
    }

    /// `counts` has the position and the value of each counter that is not 0, in order.
    pub fn executed(&self, relation: &Relation, counts: &[(u64, u64)]) -> Counts {
        let positions = &self.positions[&relation.binary.invocation.program];
        let owners =
            counts.iter().filter_map(|(position, _)| positions.range(..=position).next_back());
        let mut executed = Counts::new();
        for (first, name) in BTreeMap::from_iter(owners) {
            self.add(&mut executed, name, &|id| {
                let found = counts.binary_search_by_key(&(first + id), |(position, _)| *position);
                found.map_or(0, |index| counts[index].1)
            });
        }
        executed
    }

    /// All that a job with [`Task::Reach`] executed, in its fixtures and child processes too.
    pub fn reached(&self, exit: &Exit) -> Result<FixedBitSet> {
        let (mut executed, profiles) = (Counts::new(), exit.profiles()?);
        ensure!(!profiles.is_empty(), "a test left no coverage: {}", exit.describe());
        for profile in profiles {
            for record in llvm_profparser::parse(profile)?.records() {
                let own = |id| record.counts().get(id as usize).copied().unwrap_or(0);
                if let Some(name) = record.name_hash.zip(record.hash) {
                    self.add(&mut executed, &name, &own);
                }
            }
        }
        Ok(executed.into_keys().collect())
    }

    /// `own` gives the value of each of the function's counters.
    fn add(&self, executed: &mut Counts, name: &Name, own: &dyn Fn(u64) -> u64) {
        let Some(function) = self.functions.get(name) else { return };
        let mut known = vec![None; function.expressions.len()];
        for &(counter, region) in &function.regions {
            if let Ok(count @ 1..) = u64::try_from(function.value(counter, own, &mut known)) {
                *executed.entry(region).or_default() += count;
            }
        }
    }

    /// Those that can be seen to run.
    pub fn measured_lines(&self) -> BTreeSet<&Line> {
        self.regions.iter().flatten().collect()
    }

    pub fn lines(&self, region: usize) -> &[Line] {
        &self.regions[region]
    }

    pub fn lines_of(&self, regions: &FixedBitSet) -> BTreeSet<&Line> {
        regions.ones().flat_map(|region| self.lines(region)).collect()
    }

    pub fn text(&self, (file, line): &Line) -> &str {
        self.sources.get(file).map_or("", |source| source.text(*line))
    }

    pub fn is_signature(&self, (file, line): &Line) -> bool {
        self.sources[file].is_signature(*line)
    }

    pub fn operations(&self, (file, line): &Line) -> usize {
        self.sources[file].operations(*line)
    }

    /// The regions in the files that `is_wanted` accepts, but for tests and their helpers.
    pub fn product(&self, is_wanted: impl Fn(&Path) -> bool) -> FixedBitSet {
        let tests: Vec<PathBuf> =
            self.sources.iter().flat_map(|(file, source)| source.test_paths(file)).collect();
        let counts = |(file, line): &Line| {
            is_wanted(&self.root.join(file))
                && !self.sources[file].is_test(*line)
                && !tests.iter().any(|path| file.starts_with(path))
        };
        (0..self.regions.len()).filter(|&region| counts(&self.regions[region][0])).collect()
    }
}

impl Function {
    /// Most regions have no counter of their own, but a sum or a difference of others.
    fn value(
        &self,
        counter: Counter,
        own: &dyn Fn(u64) -> u64,
        known: &mut [Option<i128>],
    ) -> i128 {
        let (kind, index) = match counter.kind {
            CounterType::Zero => return 0,
            CounterType::ProfileInstrumentation => return own(counter.id).into(),
            CounterType::Expression(kind) => (kind, counter.id as usize),
        };
        if let Some(value) = known[index] {
            return value;
        }
        let [left, right] = [self.expressions[index].lhs, self.expressions[index].rhs]
            .map(|side| self.value(side, own, known));
        *known[index].insert(if kind == ExprKind::Add { left + right } else { left - right })
    }
}
