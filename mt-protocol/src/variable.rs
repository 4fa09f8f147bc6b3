//! The environment variables that `cargo mt` sets or clears for a test.

/// How many cases to run.
pub const CASES: &str = "MT_CASES";

/// The root of the corpus, for [`Task::Fuzz`](crate::Task::Fuzz). It is not for users.
pub const CORPUS: &str = "MT_CORPUS";

/// The folder in which the build of `cargo mt record` notes calls. It is not for users.
pub const RECORDING: &str = "MT_RECORDING";

/// The token of the one case to run.
pub const REPLAY: &str = "MT_REPLAY";

/// The folder for result files, and for what a task writes.
pub const REPORT: &str = "MT_REPORT";

/// Whether to use saved cases: `0` or `1`.
pub const SAVE: &str = "MT_SAVE";

/// The seed of the run.
pub const SEED: &str = "MT_SEED";

/// The method that selects cases.
pub const SELECT: &str = "MT_SELECT";

/// Which of the seed's disjoint streams to run: `i/n`.
pub const SHARD: &str = "MT_SHARD";

/// The limit for shrinking one failure, in seconds.
pub const SHRINK_TIME: &str = "MT_SHRINK_TIME";

/// The [`Task`](crate::Task). Unlike the others, it is not for users.
pub const TASK: &str = "MT_TASK";

/// The budget of each relation, in seconds.
pub const TIME: &str = "MT_TIME";

/// The time limit of one case, in seconds.
pub const TIMEOUT: &str = "MT_TIMEOUT";
