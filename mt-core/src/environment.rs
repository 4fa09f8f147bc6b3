//! Reads the `MT_*` variables.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use mt_protocol::{Task, variable};

use crate::digest::digest;
use crate::settings::{Method, Settings, Shard};

/// The variables that a generated test obeys. An empty one counts as unset.
#[derive(Debug, Default)]
pub(crate) struct Environment {
    pub settings: Settings,
    pub save: Option<bool>,
    pub report: Option<PathBuf>,
    pub ci: bool,
    pub task: Option<Task>,
    /// One message for each variable with a bad value.
    pub errors: Vec<String>,
}

impl Environment {
    pub fn read() -> Self {
        Self::parse(&|name| std::env::var_os(name))
    }

    /// Fresh on each run, but fixed by the test's name in CI.
    pub fn default_seed(&self, test: &str) -> u64 {
        if self.ci { digest(test) } else { RandomState::new().hash_one(()) }
    }

    fn parse(lookup: &dyn Fn(&str) -> Option<OsString>) -> Self {
        let mut reader = Reader { lookup, errors: Vec::new() };
        let settings = Settings {
            cases: reader.get(variable::CASES, "a whole number, such as 1000", whole_number),
            seed: reader.get(
                variable::SEED,
                "a decimal number below 2^64, such as 42",
                whole_number,
            ),
            time: reader.get(variable::TIME, "a number of seconds above 0, such as 30", seconds),
            shrink_time: reader.get(
                variable::SHRINK_TIME,
                "a number of seconds, such as 60",
                |text| Duration::try_from_secs_f64(text.parse().ok()?).ok(),
            ),
            replay: reader.text(variable::REPLAY),
            timeout: reader.get(
                variable::TIMEOUT,
                "a number of seconds above 0, such as 2.5",
                seconds,
            ),
            shard: reader.get(variable::SHARD, "i/n with i from 1 to n, such as 1/4", shard),
            select: reader.get(
                variable::SELECT,
                "random, uniform, adaptive, max_min or max_sum",
                method,
            ),
        };
        Self {
            settings,
            save: reader.get(variable::SAVE, "0 or 1", |text| {
                whole_number(text).filter(|&n| n <= 1).map(|n| n == 1)
            }),
            report: lookup(variable::REPORT).filter(|folder| !folder.is_empty()).map(PathBuf::from),
            ci: reader
                .text("CI")
                .is_some_and(|text| text != "0" && !text.eq_ignore_ascii_case("false")),
            task: reader
                .text(variable::TASK)
                .and_then(|text| task(text).map_err(|error| reader.errors.push(error)).ok()),
            errors: reader.errors,
        }
    }
}

struct Reader<'a> {
    lookup: &'a dyn Fn(&str) -> Option<OsString>,
    errors: Vec<String>,
}

impl Reader<'_> {
    fn text(&self, name: &str) -> Option<String> {
        let value = (self.lookup)(name)?;
        Some(value.to_string_lossy().trim().to_owned()).filter(|text| !text.is_empty())
    }

    fn get<T>(&mut self, name: &str, expected: &str, parse: fn(&str) -> Option<T>) -> Option<T> {
        let text = self.text(name)?;
        let value = parse(&text);
        if value.is_none() {
            self.errors.push(format!("{name} is {text:?}; set it to {expected}"));
        }
        value
    }
}

fn task(mut text: String) -> Result<Task, String> {
    if let Some(file) = text.strip_prefix(Task::IN_FILE) {
        text = std::fs::read_to_string(file)
            .map_err(|error| format!("cannot read {file}: {error}"))?;
    }
    text.parse::<Task>().map_err(|unknown| unknown.to_string())
}

fn whole_number(text: &str) -> Option<u64> {
    text.trim().replace('_', "").parse().ok()
}

fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse().ok()?).ok().filter(|time| !time.is_zero())
}

fn method(text: &str) -> Option<Method> {
    let name = text.trim_end_matches("()").replace('-', "_");
    [Method::Random, Method::Uniform, Method::MaxMin, Method::MaxSum, Method::Adaptive]
        .into_iter()
        .find(|method| method.name() == name)
}

fn shard(text: &str) -> Option<Shard> {
    let (number, count) = text.split_once('/')?;
    let (index, count) = (whole_number(number)?.checked_sub(1)?, whole_number(count)?);
    (index < count).then_some(Shard { index, count })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, value: &str) -> Environment {
        Environment::parse(&|asked| (asked == name).then(|| value.into()))
    }

    #[test]
    fn a_number_may_have_spaces_and_underscores() {
        for text in ["1000", "1_000", " 1000 "] {
            assert_eq!(with("MT_CASES", text).settings.cases, Some(1000));
        }
    }

    #[test]
    fn a_bad_value_is_an_error_that_names_its_variable() {
        let bad = [
            ("MT_CASES", "abc"),
            ("MT_CASES", "-1"),
            ("MT_SEED", "0x10"),
            ("MT_SEED", "18446744073709551616"),
            ("MT_SAVE", "2"),
            ("MT_SHARD", "0/2"),
            ("MT_SHARD", "3/2"),
            ("MT_SHARD", "2"),
            ("MT_SELECT", "best"),
            ("MT_TIME", "0"),
            ("MT_TIME", "30s"),
            ("MT_SHRINK_TIME", "-1"),
            ("MT_TIMEOUT", "0"),
            ("MT_TIMEOUT", "NaN"),
        ];
        for (name, value) in bad {
            let errors = with(name, value).errors;
            assert!(
                matches!(&errors[..], [error] if error.starts_with(name)),
                "{name}={value}: {errors:?}"
            );
        }
    }

    #[test]
    fn ci_is_off_when_it_is_empty_zero_or_false() {
        assert_eq!(
            ["", "0", "False", "1", "true"].map(|value| with("CI", value).ci),
            [false, false, false, true, true]
        );
    }
}
