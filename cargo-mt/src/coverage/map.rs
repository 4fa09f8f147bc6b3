//! From the counters of a test binary to regions and lines of the source.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fixedbitset::FixedBitSet;
use llvm_profparser::coverage::coverage_mapping::read_object_file;
use llvm_profparser::{Counter, CounterType, ExprKind, Expression, RegionKind, SourceLocation};
use mt_protocol::Task;

use super::source::Source;
use crate::job::Exit;
use crate::registry::Relation;

/// A file, from the root of the workspace, and a line in it.
pub type Line = (PathBuf, usize);

/// How often each region ran, for those that did.
pub type Counts = BTreeMap<usize, u64>;

/// The regions of all the binaries. One that several have, or one has for several types, is one.
pub struct CoverageMap {
    root: PathBuf,
    sources: BTreeMap<PathBuf, Source>,
    numbers: HashMap<(PathBuf, SourceLocation), usize>,
    /// The lines of code that each region touches.
    regions: Vec<Vec<Line>>,
    maps: HashMap<PathBuf, BinaryMap>,
}

/// One binary's functions, by the position of their first counter.
#[derive(Default)]
struct BinaryMap(BTreeMap<u64, Function>);

struct Function {
    counters: u64,
    expressions: Vec<Expression>,
    regions: Vec<(Counter, usize)>,
}

impl CoverageMap {
    /// Reads the binaries of the `relations`, for the files below `root` and outside `target`.
    pub fn new(root: &Path, target: &Path, relations: &[Relation]) -> Result<Self> {
        let mut coverage_map = Self {
            root: root.to_owned(),
            sources: BTreeMap::new(),
            numbers: HashMap::new(),
            regions: Vec::new(),
            maps: HashMap::new(),
        };
        for relation in relations {
            let program = &relation.binary.invocation.program;
            if !coverage_map.maps.contains_key(program) {
                let unreadable = || {
                    format!(
                        "cannot read the coverage of {}; update cargo-mt for this compiler",
                        program.display()
                    )
                };
                let map = coverage_map.read(relation, target).with_context(unreadable)?;
                coverage_map.maps.insert(program.clone(), map);
            }
        }
        Ok(coverage_map)
    }

    fn read(&mut self, relation: &Relation, target: &Path) -> Result<BinaryMap> {
        // After this task, the high half of each counter is its position.
        let exit = relation.job().task(Task::List).run()?;
        let profile = llvm_profparser::parse(exit.folder.path().join(Exit::PROFILE))?;
        let binary = read_object_file(
            &relation.binary.invocation.program,
            profile.version().context("the profile has no version")?,
        )?;

        let (mut map, mut files) = (BinaryMap::default(), HashMap::new());
        for function in &binary.cov_fun {
            let header = &function.header;
            let files: &Vec<PathBuf> = files
                .entry(header.filenames_ref)
                .or_insert_with(|| binary.get_files_from_id(header.filenames_ref));
            let regions = function
                .regions
                .iter()
                .filter(|region| region.kind == RegionKind::Code)
                .filter_map(|region| {
                    let file =
                        files.get(region.file_id).filter(|file| !file.starts_with(target))?;
                    Some((region.count, self.number(file, &region.loc)?))
                });
            let regions = regions.collect();
            let counts = profile
                .find_record_by_hash(header.name_hash)
                .map_or(&[][..], |record| &record.record.counts);
            // A crate that does not use its own inline function has a record of it without counters.
            if let Some(first) = counts.first().filter(|_| header.fn_hash != 0) {
                map.0.insert(
                    first >> 32,
                    Function {
                        counters: counts.len() as u64,
                        expressions: function.expressions.clone(),
                        regions,
                    },
                );
            }
        }
        Ok(map)
    }

    /// `None` for a region outside the workspace, or without code.
    fn number(&mut self, file: &Path, place: &SourceLocation) -> Option<usize> {
        let name = file.strip_prefix(&self.root).ok()?;
        let source = self.sources.entry(name.to_owned()).or_insert_with(|| Source::read(file));
        let lines: Vec<Line> = (place.line_start..=place.line_end)
            .filter(|&line| source.is_code(line))
            .map(|line| (name.to_owned(), line))
            .collect();
        if lines.is_empty() {
            return None;
        }
        Some(*self.numbers.entry((name.to_owned(), place.clone())).or_insert_with(|| {
            self.regions.push(lines);
            self.regions.len() - 1
        }))
    }

    /// `counts` has the position and the value of each counter that is not 0, in order.
    pub fn executed(&self, relation: &Relation, counts: &[(u64, u64)]) -> Counts {
        let BinaryMap(functions) = &self.maps[&relation.binary.invocation.program];
        let owners =
            counts.iter().filter_map(|(position, _)| functions.range(..=position).next_back());
        let mut executed = Counts::new();
        for (first, function) in BTreeMap::from_iter(owners) {
            let own = |id: u64| {
                let found = counts.binary_search_by_key(&(first + id), |(position, _)| *position);
                found.ok().filter(|_| id < function.counters).map_or(0, |index| counts[index].1)
            };
            let mut known = vec![None; function.expressions.len()];
            for &(counter, region) in &function.regions {
                if let Ok(count @ 1..) = u64::try_from(function.value(counter, &own, &mut known)) {
                    *executed.entry(region).or_default() += count;
                }
            }
        }
        executed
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
