//! Notes the arguments that reach annotated functions, in the build of `cargo mt record` alone.
//!
//! Each function has a file with a line for each call: the choices of each parameter, between tabs.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs, thread};

use mt_protocol::variable;

use crate::choices::{Choice, Encoder, Recipe, Rng};
use crate::digest::short_digest;
use crate::generate::{DefaultGenerator, Generate, draw_content};
use crate::panics;

/// A process notes no more distinct calls of one function.
const MOST_CALLS: usize = 10_000;

/// Stands for an argument that cannot be turned into choices.
const UNKNOWN: &str = "?";

static NOTED: Mutex<BTreeMap<&str, BTreeSet<String>>> = Mutex::new(BTreeMap::new());

/// A value as a parameter has it, which stands for an input that `any()` can make.
pub trait Content {
    fn encode(&self, choices: &mut Encoder) -> Option<()>;
}

impl<T: Generate> Content for T {
    fn encode(&self, choices: &mut Encoder) -> Option<()> {
        self.__encode(choices)
    }
}

impl<T: Content> Content for [T] {
    fn encode(&self, choices: &mut Encoder) -> Option<()> {
        choices.list(&mut |list| {
            self.iter().try_for_each(|item| list.group(&mut |it| item.encode(it)))
        })
    }
}

macro_rules! borrowed {
    ($($Borrowed:ty: $owned:expr;)*) => {$(
        impl Content for $Borrowed {
            fn encode(&self, choices: &mut Encoder) -> Option<()> {
                $owned(self).__encode(choices)
            }
        }
    )*};
}
borrowed! {
    str: String::from;
    Path: PathBuf::from;
    &str: |text: &&str| String::from(*text);
    Option<&str>: |text: &Option<&str>| text.map(String::from);
}

/// Its own method applies where the type has [`Content`], and else that of [`NoContent`].
pub struct Argument<'a, T: ?Sized>(pub &'a T);

impl<T: Content + ?Sized> Argument<'_, T> {
    pub fn text(self) -> String {
        let encoded = Encoder::run(true, &mut |choices| self.0.encode(choices));
        encoded.map_or(UNKNOWN.into(), |it| Recipe::drawn(Choice::Group(vec![it])).to_string())
    }
}

pub trait NoContent: Sized {
    fn text(self) -> String {
        UNKNOWN.into()
    }
}

impl<T: ?Sized> NoContent for Argument<'_, T> {}

/// A call, which is noted once it has returned. One that panics is no source of a passing test.
pub struct Call {
    function: &'static str,
    line: Option<String>,
}

impl Call {
    pub fn new(function: &'static str, arguments: &dyn Fn() -> Vec<String>) -> Self {
        let noted =
            NOTED.lock().unwrap_or_else(PoisonError::into_inner).get(function).map(BTreeSet::len);
        let is_wanted = noted < Some(MOST_CALLS) && env::var_os(variable::TASK).is_none();
        Self { function, line: is_wanted.then(|| arguments().join("\t") + "\n") }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        let (Some(line), Some(path), false) =
            (self.line.take(), file_of(self.function), thread::panicking())
        else {
            return;
        };
        let mut noted = NOTED.lock().unwrap_or_else(PoisonError::into_inner);
        if noted.entry(self.function).or_default().insert(line.clone()) {
            let file = fs::File::options().create(true).append(true).open(path);
            file.and_then(|mut file| file.write_all(line.as_bytes())).expect("a call can be noted");
        }
    }
}

/// The distinct inputs that the parameters at these `positions` have had, in a fixed order.
pub fn sources<T>(
    function: &str,
    positions: &[usize],
    default: Option<DefaultGenerator<T>>,
) -> Vec<T> {
    let text = file_of(function).and_then(|path| fs::read_to_string(path).ok()).unwrap_or_default();
    let own = |line: &'_ str| {
        let fields: Vec<&str> = line.split('\t').collect();
        Some(
            positions
                .iter()
                .map(|&at| fields.get(at).copied())
                .collect::<Option<Vec<_>>>()?
                .join(" "),
        )
    };
    let decode = |text: String| {
        let (&DefaultGenerator { draw, encode }, mut rng) = (default.as_ref()?, Rng::new());
        let arguments = text.parse::<Recipe>().ok()?.choices;
        rng.record(Some(if positions.len() == 1 {
            arguments
        } else {
            Choice::Group(vec![arguments])
        }));
        panics::catch(|| draw_content(&mut rng, Some(DefaultGenerator { draw, encode }))).ok()
    };
    text.lines().filter_map(own).collect::<BTreeSet<_>>().into_iter().filter_map(decode).collect()
}

fn file_of(function: &str) -> Option<PathBuf> {
    Some(Path::new(&env::var_os(variable::RECORDING)?).join(short_digest(function)))
}
