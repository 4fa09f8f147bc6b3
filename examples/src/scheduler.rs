//! Runs jobs by priority, in turns.
//!
//! The first job of the highest queue runs. One that uses up its quantum goes to the back of the
//! next queue down. When each job ends is hard to foresee, but it cannot depend on how time is
//! counted or cut up, nor on a job that came and went before any time passed.

use std::collections::VecDeque;

use mt_core::metamorphic;

const LEVELS: usize = 3;

/// One thing that the scheduler is told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// A job's number, its priority from 0 to 2, and its work. A number that is in use is refused.
    Submit(u8, usize, u32),
    /// Lets this much time pass.
    Run(u32),
    /// Moves a waiting job to the back of the next queue up.
    Raise(u8),
    /// Takes a job out of its queue.
    Suspend(u8),
    /// Puts a suspended job at the back of its queue.
    Resume(u8),
    /// Forgets a job.
    Cancel(u8),
}

struct Job {
    number: u8,
    level: usize,
    work: u32,
    used: u32,
}

#[derive(Default)]
struct Scheduler {
    quantum: u32,
    now: u32,
    queues: [VecDeque<Job>; LEVELS],
    suspended: Vec<Job>,
    finished: Vec<(u8, u32)>,
}

/// Each job and the time at which it ends, once all that are not suspended have.
#[metamorphic(name = finer_clock, input = inputs(), transform = tripled,
    expect = |ends| Vec::from_iter(ends.into_iter().map(|(job, time)| (job, 3 * time))),
    categories(jobs = jobs, levels = levels, time = time, moves = moves, long_job = long_job))]
#[metamorphic(name = split_time, input = inputs(), transform = (identity(), split_action(halves)),
    categories(jobs = jobs, levels = levels, time = time, moves = moves, long_job = long_job))]
#[metamorphic(name = passing_job, input = inputs(), transform = (identity(), include_run(passing_job())),
    categories(jobs = jobs, levels = levels, time = time, moves = moves, long_job = long_job))]
#[metamorphic(name = detour, input = inputs(), transform = with_detours,
    categories(jobs = jobs, levels = levels, time = time, moves = moves, long_job = long_job))]
pub fn schedule(quantum: u32, commands: &[Command]) -> Vec<(u8, u32)> {
    let mut scheduler = Scheduler { quantum, ..Scheduler::default() };
    for &command in commands {
        scheduler.obey(command);
    }
    let left = scheduler.queues.iter().flatten().map(|job| job.work).sum();
    scheduler.run(left);
    scheduler.finished
}

impl Scheduler {
    fn obey(&mut self, command: Command) {
        match command {
            Command::Submit(number, level, work) => {
                let mut known = self.queues.iter().flatten().chain(&self.suspended);
                if known.all(|job| job.number != number) {
                    self.queues[level].push_back(Job { number, level, work, used: 0 });
                }
            }
            Command::Run(time) => self.run(time),
            Command::Raise(number) => {
                if let Some(mut job) = self.take(number) {
                    job.level = (job.level + 1).min(LEVELS - 1);
                    self.queues[job.level].push_back(job);
                }
            }
            Command::Suspend(number) => {
                if let Some(job) = self.take(number) {
                    self.suspended.push(job);
                }
            }
            Command::Resume(number) => {
                if let Some(at) = self.suspended.iter().position(|job| job.number == number) {
                    let job = self.suspended.remove(at);
                    self.queues[job.level].push_back(job);
                }
            }
            Command::Cancel(number) => {
                self.take(number);
                self.suspended.retain(|job| job.number != number);
            }
        }
    }

    fn take(&mut self, number: u8) -> Option<Job> {
        self.queues.iter_mut().find_map(|queue| {
            let at = queue.iter().position(|job| job.number == number)?;
            queue.remove(at)
        })
    }

    fn run(&mut self, time: u32) {
        let end = self.now + time;
        while self.now < end {
            let Some(mut job) = self.queues.iter_mut().rev().find_map(VecDeque::pop_front) else {
                self.now = end;
                return;
            };
            let step = job.work.min(self.quantum - job.used).min(end - self.now);
            self.now += step;
            job.work -= step;
            job.used += step;
            if job.work == 0 {
                self.finished.push((job.number, self.now));
            } else if job.used == self.quantum {
                (job.level, job.used) = (job.level.saturating_sub(1), 0);
                self.queues[job.level].push_back(job);
            } else {
                self.queues[job.level].push_front(job);
            }
        }
    }
}

#[cfg(test)]
use relations::*;

#[cfg(test)]
mod relations {
    use std::collections::BTreeSet;

    use mt_core::prelude::*;

    use super::Command::{self, *};

    type Commands = Vec<Command>;

    pub fn inputs() -> impl Generator<Value = (u32, Commands)> {
        let command = from_fn(|rng| match rng.draw(one_of(0..10)) {
            0..4 => Submit(rng.draw(0..5), rng.draw(0..3), rng.draw(1..10)),
            4..6 => Run(rng.draw(1..10)),
            kind => [Raise, Suspend, Resume, Cancel][kind - 6](rng.draw(0..5)),
        });
        (1..5, vecs(command, 1..=10))
    }

    pub fn tripled(quantum: u32, commands: Commands) -> (u32, Commands) {
        let commands = commands.into_iter().map(|command| match command {
            Submit(job, level, work) => Submit(job, level, 3 * work),
            Run(time) => Run(3 * time),
            other => other,
        });
        (3 * quantum, commands.collect())
    }

    pub fn halves(command: &Command, rng: &mut Rng) -> Option<(Command, Command)> {
        let &Run(time) = command else { return None };
        let first = rng.draw(0..=time);
        Some((Run(first), Run(time - first)))
    }

    /// A job with a number of its own, which is moved about and then cancelled.
    pub fn passing_job() -> impl Generator<Value = Commands> {
        let moves = vecs(one_of([Raise(9), Suspend(9), Resume(9)]), 0..=2);
        (0..3, moves)
            .map(|(level, moves)| [&[Submit(9, level, 1)], &moves[..], &[Cancel(9)]].concat())
    }

    /// Each new job comes in one queue lower and is raised, or is suspended and resumed at once.
    pub fn with_detours(quantum: u32, commands: Commands) -> (u32, Commands) {
        let mut seen = BTreeSet::new();
        let commands = commands.into_iter().flat_map(|command| match command {
            Submit(job, ..) if !seen.insert(job) => vec![command],
            Submit(job, level @ 1.., work) if work % 2 == 0 => {
                vec![Submit(job, level - 1, work), Raise(job)]
            }
            Submit(job, ..) => vec![command, Suspend(job), Resume(job)],
            other => vec![other],
        });
        (quantum, commands.collect())
    }

    pub fn jobs(_: u32, commands: Commands) -> usize {
        commands.iter().filter(|command| matches!(command, Submit(..))).count().min(4)
    }

    pub fn levels(_: u32, commands: Commands) -> [bool; 3] {
        [0, 1, 2].map(|wanted| {
            commands
                .iter()
                .any(|command| matches!(command, Submit(_, level, _) if *level == wanted))
        })
    }

    pub fn time(_: u32, commands: Commands) -> usize {
        commands.iter().filter(|command| matches!(command, Run(_))).count().min(2)
    }

    pub fn moves(_: u32, commands: Commands) -> [bool; 4] {
        [Raise, Suspend, Resume, Cancel].map(|kind| (0..5).any(|job| commands.contains(&kind(job))))
    }

    pub fn long_job(quantum: u32, commands: Commands) -> bool {
        commands.iter().any(|command| matches!(command, Submit(.., work) if *work > quantum))
    }
}
