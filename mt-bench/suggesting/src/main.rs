//! Prints the table of `docs/measurements/suggesting.md`. Name functions as arguments to measure only those.
//!
//! Each function becomes a crate of its own in turn, so that a mutant builds quickly.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Instant;
use std::{env, fs, io};

const HOME: &str = env!("CARGO_MANIFEST_DIR");
const ATTRIBUTE: &str = "#[cfg_attr(test, mt_core::metamorphic(";

/// The search, the check for false alarms and the mutants never see the same cases.
const SEEDS: [&str; 3] = ["1", "2", "3"];

#[derive(Default)]
struct Row {
    relations: usize,
    false_alarms: usize,
    mutants: usize,
    killed: usize,
    violated: usize,
}

fn main() -> io::Result<()> {
    let wanted: Vec<String> = env::args().skip(1).collect();
    let modules = include_str!("lib.rs").lines();
    let names = modules.filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';'));
    let subject = Subject::new()?;
    println!(
        "| Function | Search | Relations | False alarms | Mutants | Killed | By a violation |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut rows = Vec::new();
    for name in names.filter(|name| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        let (seconds, row) = subject.measure(name)?;
        println!("| `{name}` | {seconds:.1} s | {} |", row.cells());
        rows.push(row);
    }
    let sum = |count: fn(&Row) -> usize| rows.iter().map(count).sum();
    let total = Row {
        relations: sum(|row| row.relations),
        false_alarms: sum(|row| row.false_alarms),
        mutants: sum(|row| row.mutants),
        killed: sum(|row| row.killed),
        violated: sum(|row| row.violated),
    };
    println!("| All | | {} |", total.cells());
    println!(
        "\nMore than 20% killed: {} of {}. By a violation alone: {}.",
        sum(|row| usize::from(row.killed * 5 > row.mutants)),
        rows.len(),
        sum(|row| usize::from(row.violated * 5 > row.mutants)),
    );
    Ok(())
}

impl Row {
    fn cells(&self) -> String {
        let Self { relations, false_alarms, mutants, killed, violated } = *self;
        let [killed, violated] = [killed, violated]
            .map(|count| format!("{count} ({:.0}%)", 100.0 * count as f64 / mutants as f64));
        format!("{relations} | {false_alarms} | {mutants} | {killed} | {violated}")
    }
}

/// The crate that holds one function at a time.
struct Subject(PathBuf);

impl Subject {
    fn new() -> io::Result<Self> {
        let folder = Path::new(HOME).join("target/subject");
        fs::create_dir_all(folder.join("src"))?;
        let manifest = include_str!("../Cargo.toml").replace("../..", "../../../..");
        fs::write(folder.join("Cargo.toml"), manifest + "\n[profile.dev]\ndebug = false\n")?;
        fs::copy(Path::new(HOME).join("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(Self(folder))
    }

    /// The seconds that the search took, and what its relations are worth.
    fn measure(&self, name: &str) -> io::Result<(f64, Row)> {
        let code = fs::read_to_string(format!("{HOME}/src/{name}.rs"))?;
        self.build(&code)?;
        let started = Instant::now();
        let page = text(self.cargo("test --lib -- --nocapture", SEEDS[0]).output()?);
        let seconds = started.elapsed().as_secs_f64();
        fs::write(self.0.join(format!("{name}.txt")), &page)?;
        let lines = page.lines().map(str::trim);
        let attributes: Vec<&str> = lines.filter(|line| line.starts_with(ATTRIBUTE)).collect();

        let marker = code.lines().find(|line| line.starts_with(ATTRIBUTE));
        let marker = marker.ok_or_else(|| io::Error::other(format!("{name} is not marked")))?;
        self.build(&code.replace(marker, &attributes.join("\n")))?;
        let run = text(self.cargo("test --lib", SEEDS[1]).env("MT_CASES", "100000").output()?);
        let passes = |attribute: &&str| {
            let name = attribute[ATTRIBUTE.len()..].split([' ', ',']).nth(2).unwrap_or_default();
            run.contains(&format!("::{name} ... ok"))
        };
        let sound: Vec<&str> = attributes.iter().copied().filter(passes).collect();
        let false_alarms = attributes.len() - sound.len();
        if false_alarms > 0 {
            eprintln!("{run}");
            self.build(&code.replace(marker, &sound.join("\n")))?;
        }
        Ok((seconds, Row { relations: attributes.len(), false_alarms, ..self.mutate()? }))
    }

    fn mutate(&self) -> io::Result<Row> {
        let mut command = self.cargo("mutants --in-place --timeout=60 -- --lib", SEEDS[2]);
        // All the relations run at once, so that a mutant which hangs them costs one wait.
        command.env("MT_TIMEOUT", "1").env("MT_TASK", "verdict").env("RUST_TEST_THREADS", "12");
        let output = command.output()?;
        // It exits with 2 if a mutant survived, and with 3 if one timed out.
        if !matches!(output.status.code(), Some(0 | 2 | 3)) {
            return Err(io::Error::other(text(output)));
        }
        let folder = self.0.join("mutants.out");
        let count = |file| fs::read_to_string(folder.join(file)).map(|text| text.lines().count());
        let killed = count("caught.txt")? + count("timeout.txt")?;
        let mut violated = 0;
        for log in fs::read_dir(folder.join("log"))? {
            let log = fs::read(log?.path())?;
            violated += usize::from(String::from_utf8_lossy(&log).contains("relation violated"));
        }
        Ok(Row { mutants: killed + count("missed.txt")?, killed, violated, ..Row::default() })
    }

    fn build(&self, code: &str) -> io::Result<()> {
        fs::write(self.0.join("src/lib.rs"), code)?;
        let output = self.cargo("test --lib --no-run", "").output()?;
        if output.status.success() { Ok(()) } else { Err(io::Error::other(text(output))) }
    }

    fn cargo(&self, arguments: &str, seed: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command.env("MT_SEED", seed).env("MT_SAVE", "0").env("CARGO_TARGET_DIR", "target");
        command
    }
}

fn text(output: Output) -> String {
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}
