//! The flags that several commands share.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::Args;
use mt_protocol::variable;

/// Which relations a command is about. All but the filter mean what they do to `cargo test`.
#[derive(Args, Clone)]
pub struct Scope {
    /// Only the relations whose test name contains this
    pub filter: Option<String>,
    /// Only the relation whose test name is the filter
    #[arg(long, requires = "filter")]
    pub exact: bool,
    /// Also the relations that are marked `ignore`
    #[arg(long)]
    pub include_ignored: bool,

    #[command(flatten)]
    pub packages: Packages,
    #[command(flatten)]
    pub targets: Targets,
    #[command(flatten)]
    pub build: Build,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Package selection")]
pub struct Packages {
    /// Path to Cargo.toml
    #[arg(long, value_name = "PATH")]
    pub manifest_path: Option<PathBuf>,
    /// This package
    #[arg(short, long, value_name = "SPEC")]
    pub package: Vec<String>,
    /// All packages of the workspace
    #[arg(long, alias = "all")]
    pub workspace: bool,
    /// Not this package
    #[arg(long, value_name = "SPEC")]
    pub exclude: Vec<String>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Target selection")]
pub struct Targets {
    /// The library
    #[arg(long)]
    lib: bool,
    /// This binary
    #[arg(long, value_name = "NAME")]
    bin: Vec<String>,
    /// All binaries
    #[arg(long)]
    bins: bool,
    /// This example
    #[arg(long, value_name = "NAME")]
    example: Vec<String>,
    /// All examples
    #[arg(long)]
    examples: bool,
    /// This integration test
    #[arg(long, value_name = "NAME")]
    test: Vec<String>,
    /// All targets that have `test = true` (the default)
    #[arg(long)]
    tests: bool,
    /// This benchmark
    #[arg(long, value_name = "NAME")]
    bench: Vec<String>,
    /// All benchmarks
    #[arg(long)]
    benches: bool,
    /// All targets
    #[arg(long)]
    all_targets: bool,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Compilation")]
pub struct Build {
    /// Features to turn on, separated by commas or spaces
    #[arg(short = 'F', long)]
    pub features: Vec<String>,
    /// Turn on all features
    #[arg(long)]
    pub all_features: bool,
    /// Leave the default features off
    #[arg(long)]
    pub no_default_features: bool,
    /// Build with the release profile
    #[arg(short, long, conflicts_with = "profile")]
    release: bool,
    /// Build with this profile
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Build for this target, whose binaries must run on this machine
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<String>,
    /// The folder for all that is built
    #[arg(long, value_name = "DIR")]
    pub target_dir: Option<PathBuf>,
    /// Leave Cargo.lock as it is
    #[arg(long)]
    locked: bool,
    /// Do without the network
    #[arg(long)]
    offline: bool,
    /// Both --locked and --offline
    #[arg(long)]
    frozen: bool,
}

/// How relations are run. Each but `jobs` stands for the `MT_*` variable of its name.
#[derive(Args, Clone)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// The budget of generated cases for each relation
    #[arg(long, value_name = "N", value_parser = whole_number)]
    pub cases: Option<u64>,
    /// The seed
    #[arg(long, value_name = "N", value_parser = whole_number)]
    pub seed: Option<u64>,
    /// How sources are chosen
    #[arg(long, value_parser = ["random", "uniform", "adaptive", "max_min", "max_sum"])]
    pub select: Option<String>,
    /// How many tests run at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

/// As many as were asked for, or one for each core.
pub fn jobs(asked: Option<NonZeroUsize>) -> usize {
    asked.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

impl Scope {
    pub fn matches(&self, test: &str) -> bool {
        self.filter
            .as_deref()
            .is_none_or(|filter| if self.exact { test == filter } else { test.contains(filter) })
    }
}

impl Packages {
    pub fn arguments(&self) -> Vec<String> {
        let named = valued("package", &self.package).chain(valued("exclude", &self.exclude));
        switches([("workspace", self.workspace)]).chain(named).collect()
    }
}

impl Targets {
    pub fn arguments(&self) -> Vec<String> {
        let all = [
            ("lib", self.lib),
            ("bins", self.bins),
            ("examples", self.examples),
            ("tests", self.tests),
            ("benches", self.benches),
            ("all-targets", self.all_targets),
        ];
        let named = [
            ("bin", &self.bin),
            ("example", &self.example),
            ("test", &self.test),
            ("bench", &self.bench),
        ];
        switches(all)
            .chain(named.into_iter().flat_map(|(flag, names)| valued(flag, names)))
            .collect()
    }
}

impl Build {
    pub fn offline_flag(&self) -> Option<String> {
        (self.offline || self.frozen).then(|| "--offline".into())
    }

    /// Those that apply to a package that is not the user's.
    pub fn profile_flags(&self) -> Vec<String> {
        let values = valued("profile", &self.profile).chain(valued("target", &self.target));
        switches([("release", self.release)]).chain(values).chain(self.offline_flag()).collect()
    }

    /// All but `target_dir`, which differs from command to command.
    pub fn arguments(&self) -> Vec<String> {
        let on = [
            ("all-features", self.all_features),
            ("no-default-features", self.no_default_features),
            ("release", self.release),
            ("locked", self.locked),
            ("offline", self.offline),
            ("frozen", self.frozen),
        ];
        let values = valued("features", &self.features)
            .chain(valued("profile", &self.profile))
            .chain(valued("target", &self.target));
        switches(on).chain(values).collect()
    }
}

impl Running {
    pub fn jobs(&self) -> usize {
        jobs(self.jobs)
    }

    /// The same, with the seed 0 unless one is given, so that every run has the same cases.
    pub fn repeatable_variables(&self) -> Vec<(String, String)> {
        Self {
            seed: self.seed.or(read_variable(variable::SEED).is_none().then_some(0)),
            ..self.clone()
        }
        .variables()
    }

    /// The flags and variables that decide which cases run, as `MT_CASES=1 MT_SEED=2`.
    pub fn settings(&self) -> String {
        use variable::{CASES, SAVE, SEED, SELECT, SHARD, TIME, TIMEOUT};
        let inherited =
            [CASES, SAVE, SEED, SELECT, SHARD, TIME, TIMEOUT].into_iter().filter_map(|name| {
                Some((name.to_owned(), read_variable(name)?.to_string_lossy().into_owned()))
            });
        let all = BTreeMap::from_iter(inherited.chain(self.variables()));
        Vec::from_iter(all.iter().map(|(name, value)| format!("{name}={value}"))).join(" ")
    }

    pub fn variables(&self) -> Vec<(String, String)> {
        let number = |number: Option<u64>| number.map(|number| number.to_string());
        let all = [
            (variable::CASES, number(self.cases)),
            (variable::SEED, number(self.seed)),
            (variable::SELECT, self.select.clone()),
        ];
        all.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
    }
}

/// An empty variable counts as unset, as it does for a test.
pub fn read_variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

/// Seconds, or a number with `ms`, `s`, `m` or `h`.
pub fn duration(text: &str) -> Result<Duration, String> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds = units.into_iter().find_map(|(unit, seconds)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * seconds)
    });
    let time =
        seconds.filter(|&seconds| seconds > 0.0 && seconds < 1e9).map(Duration::from_secs_f64);
    time.ok_or_else(|| "write a time above 0, such as 30s, 10m or 2h".into())
}

pub fn whole_number(text: &str) -> Result<u64, String> {
    text.trim().replace('_', "").parse().map_err(|_| "write a whole number, such as 1000".into())
}

fn switches<const N: usize>(flags: [(&str, bool); N]) -> impl Iterator<Item = String> {
    flags.into_iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| format!("--{flag}"))
}

fn valued<'a>(
    flag: &'a str,
    values: impl IntoIterator<Item = &'a String>,
) -> impl Iterator<Item = String> {
    values.into_iter().map(move |value| format!("--{flag}={value}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_seconds_unless_it_has_a_unit() {
        let seconds =
            ["90", "1.5m", "2h", "250ms", "3s"].map(|text| duration(text).unwrap().as_secs_f64());
        assert_eq!(seconds, [90.0, 90.0, 7200.0, 0.25, 3.0]);
        assert!(
            ["", "0", "-1s", "soon", "1d", "inf", "NaN"].iter().all(|text| duration(text).is_err())
        );
    }
}
