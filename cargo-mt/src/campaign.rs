//! Shares the cores among the relations for a time, by what each still yields.
//!
//! They take turns, each in a new process and on a stream of its own. So neither a crash nor a leak
//! outlasts a turn.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fs, mem, thread};

use anyhow::Result;
use indicatif::ProgressBar;
use mt_protocol::fuzzing::Progress;
use mt_protocol::{Task, file, variable};

use crate::outcome::Outcome;
use crate::registry::Relation;
use crate::shard::Shard;
use crate::{interrupt, pool, progress};

/// A relation's turns double in length, from the first of these to the second. That is also the
/// most that an interruption loses on each core.
const TURNS: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(10));
const SHORTEST_TURN: Duration = Duration::from_millis(100);

/// A relation whose latest turn found something gets so many times the time of another.
const FAVOUR: u32 = 4;

/// Where there is no terminal, progress is a line this often.
const LINES: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub enum Search {
    /// A relation that has failed takes no more turns.
    Plain,
    /// A turn starts from the corpus, and passes over the kinds of failure that earlier ones found.
    Guided,
}

pub struct Campaign<'a> {
    pub search: Search,
    pub relations: &'a [Relation],
    pub variables: &'a [(String, String)],
    pub shard: Option<Shard>,
    pub jobs: usize,
    pub time: Option<Duration>,
    /// The campaign ends once no relation has had a new feature or failure for this long.
    pub plateau: Option<Duration>,
    pub fail_fast: bool,
}

/// What has become of one relation.
#[derive(Default)]
pub struct RelationProgress {
    pub outcome: Option<Outcome>,
    pub features: u64,
    pub corpus: u64,
    turns: u32,
    /// The time that it has used or was given, less what a turn with a gain is let off.
    charged: Duration,
    is_over: bool,
}

struct State {
    search: Search,
    relations: Vec<RelationProgress>,
    /// The latest word of each turn that is running, by its relation and its number.
    running: BTreeMap<(usize, u32), Progress>,
    /// Those of the turns that have ended.
    cases: u64,
    started: Instant,
    last_gain: Instant,
    last_line: Instant,
    bar: ProgressBar,
}

struct Turn {
    relation: usize,
    number: u32,
    started: Instant,
    time: Duration,
    known: Vec<String>,
}

impl Campaign<'_> {
    /// After each turn, `keep` hears of all that relation's turns so far. An interruption is no error.
    pub fn run(
        &self,
        keep: &(dyn Fn(&Outcome) -> Result<()> + Sync),
    ) -> Result<Vec<RelationProgress>> {
        let now = Instant::now();
        let state = Mutex::new(State {
            relations: self.relations.iter().map(|_| RelationProgress::default()).collect(),
            running: BTreeMap::new(),
            cases: 0,
            started: now,
            last_gain: now,
            last_line: now,
            search: self.search,
            bar: progress::spinner("Searching"),
        });
        let lock = || state.lock().expect("no worker panicked");
        let ran = pool::on_threads(self.jobs, || {
            loop {
                let Some(turn) = self.next_turn(lock()) else {
                    // A turn that is running may yet put off the plateau.
                    if interrupt::is_raised() || lock().running.is_empty() {
                        return Ok(());
                    }
                    thread::sleep(SHORTEST_TURN / 4);
                    continue;
                };
                let outcome = self.take(&turn, &|folder| lock().hear(&turn, folder));
                let mut state = lock();
                let progress =
                    state.running.remove(&(turn.relation, turn.number)).unwrap_or_default();
                keep(state.end(&turn, progress, outcome?))?;
            }
        });
        if !interrupt::is_raised() {
            ran?;
        }
        Ok(mem::take(&mut lock().relations))
    }

    fn next_turn(&self, mut state: MutexGuard<'_, State>) -> Option<Turn> {
        let mut outcomes = state.relations.iter().flat_map(|own| &own.outcome);
        if interrupt::is_raised()
            || (self.fail_fast && outcomes.any(Outcome::has_unexpected_failure))
        {
            return None;
        }
        let limits = [(self.time, state.started), (self.plateau, state.last_gain)];
        let left = limits
            .iter()
            .filter_map(|(limit, since)| Some(limit.as_ref()?.saturating_sub(since.elapsed())));
        let left = left.min().unwrap_or(Duration::MAX);
        let waiting = state.relations.iter().filter(|own| !own.is_over).count().max(self.jobs);
        let fair = left / waiting as u32 * self.jobs as u32;

        // Each relation has one turn, however late.
        let is_due =
            |own: &RelationProgress| !own.is_over && (own.turns == 0 || left >= SHORTEST_TURN);
        let due = state.relations.iter_mut().enumerate().filter(|(_, own)| is_due(own));
        let (relation, own) = due.min_by_key(|(_, own)| own.charged)?;
        own.is_over = !self.relations[relation].entry.divisible;
        let longest = match (own.is_over, self.search) {
            (true, Search::Plain) => fair,
            (true, Search::Guided) => TURNS.1,
            (false, _) => TURNS.1.min(TURNS.0 * (1 << own.turns.min(8))),
        };
        let time = fair.min(longest).max(SHORTEST_TURN);
        (own.turns, own.charged) = (own.turns + 1, own.charged + time);
        let number = own.turns - 1;
        let known = own.outcome.as_ref().map(Outcome::steady_kinds).unwrap_or_default();
        state.running.insert((relation, number), Progress::default());
        Some(Turn { relation, number, started: Instant::now(), time, known })
    }

    fn take(&self, turn: &Turn, hear: &dyn Fn(&Path)) -> Result<Outcome> {
        let relation = &self.relations[turn.relation];
        let stream = self.shard.unwrap_or(Shard::WHOLE).part(turn.number);
        let job = relation.job().with(self.variables).set(variable::SHARD, stream).watch(hear);
        let task = match self.search {
            Search::Plain => Task::For(turn.time),
            Search::Guided => Task::Fuzz(turn.time, turn.known.clone()),
        };
        let exit = job.task(task).run()?;
        hear(exit.folder.path());
        Ok(Outcome::of(&relation.entry, &exit)?.of_shard(self.shard))
    }
}

impl State {
    fn hear(&mut self, turn: &Turn, folder: &Path) {
        let text = fs::read_to_string(folder.join(file::PROGRESS)).unwrap_or_default();
        let Some(progress) = Progress::read(&text) else { return };
        let earlier =
            self.running.insert((turn.relation, turn.number), progress).unwrap_or_default();
        if progress.new_features > earlier.new_features {
            self.last_gain = Instant::now();
        }
        let own = &mut self.relations[turn.relation];
        (own.features, own.corpus) = (own.features.max(progress.features), progress.corpus);
        self.show();
    }

    fn show(&mut self) {
        let cases = self.cases + self.running.values().map(|running| running.cases).sum::<u64>();
        let outcomes = self.relations.iter().flat_map(|own| &own.outcome);
        let features = match self.search {
            Search::Plain => String::new(),
            Search::Guided => format!(
                "{} features, the last new one {}s ago, ",
                self.relations.iter().map(|own| own.features).sum::<u64>(),
                self.last_gain.elapsed().as_secs(),
            ),
        };
        let message = format!(
            "{:.0} cases a second, {features}{} failed",
            cases as f64 / self.started.elapsed().as_secs_f64(),
            outcomes.filter(|outcome| outcome.has_unexpected_failure()).count(),
        );
        if self.bar.is_hidden() && self.last_line.elapsed() >= LINES {
            self.last_line = Instant::now();
            eprintln!("searching for {}s: {message}", self.started.elapsed().as_secs());
        }
        self.bar.set_message(message);
    }

    /// Returns the relation's outcome so far.
    fn end(&mut self, turn: &Turn, progress: Progress, outcome: Outcome) -> &Outcome {
        self.cases += progress.cases.max(outcome.cases);
        self.show();
        let own = &mut self.relations[turn.relation];
        // A failure ends a turn early.
        let used = turn.started.elapsed().min(turn.time);
        own.charged -= turn.time - if progress.new_features > 0 { used / FAVOUR } else { used };
        // The time that went to shrinking says nothing of what the search still yields.
        if outcome.steady_kinds().iter().any(|kind| !turn.known.contains(kind)) {
            self.last_gain = Instant::now();
        }
        // What has no kind cannot be passed over, and would end each turn.
        own.is_over |= outcome.verdict.is_failure()
            && (self.search == Search::Plain || outcome.should_fail || outcome.kinds().is_empty());
        let sum = own.outcome.take().into_iter().chain([outcome]).reduce(Outcome::merge);
        own.outcome.insert(sum.expect("there is a turn"))
    }
}
