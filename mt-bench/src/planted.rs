//! The experiments on the text tools of `examples`, each fault planted in a module of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use mt_bench::table;
use serde_json::Value;

use crate::tool::build_tool;

struct Fault {
    /// Such as `grep_03`.
    module: String,
    line: usize,
    source: String,
}

pub fn selection() {
    let shared = ["estimate", "table", "trials"]
        .map(|name| format!("#[path = {:?}] mod {name};", here().join(format!("src/{name}.rs"))));
    let driver = shared.concat() + "#[test] fn trials() { trials::run() }";
    let folder = write_crate("selection", &driver, "select = crate::trials::uniform(), ");
    let status = cargo(&folder)
        .args(["test", "--quiet", "--release", "--lib", "--", "--exact", "trials", "--nocapture"])
        .status();
    assert!(status.expect("cargo starts").success());
}

pub fn localisation() {
    let folder = write_crate("localisation", "", "");
    for flags in [&[][..], &["--mutants"]] {
        println!("\n## explain {}", flags.concat());
        let mut explain = Command::new(build_tool());
        explain.args(["explain", "--json", "--seed=1"]).args(flags).current_dir(&folder);
        let output = explain.stderr(Stdio::inherit()).output().expect("it starts");
        ranks(&serde_json::from_slice::<Vec<Value>>(&output.stdout).expect("explanations"));
    }
}

fn ranks(explanations: &[Value]) {
    table::heading(
        "The rank of the faulty line, ties at their worst",
        &["Fault", "Under each violated relation"],
    );
    let mut found: Vec<Vec<u64>> = Vec::new();
    for Fault { module, line, .. } in faults() {
        let own = explanations.iter().filter(|explanation| {
            explanation["test"].as_str().is_some_and(|test| test.starts_with(&module))
        });
        let ranks = own.map(|explanation| {
            let mut lines = explanation["lines"].as_array().into_iter().flatten();
            let faulty = lines.find(|suspect| suspect["line"] == line);
            faulty.and_then(|suspect| suspect["rank"].as_u64()).unwrap_or(u64::MAX)
        });
        let ranks = Vec::from_iter(ranks);
        table::row(&module, &[format!("{ranks:?}").replace(&u64::MAX.to_string(), "unranked")]);
        found.extend((!ranks.is_empty()).then_some(ranks));
    }

    table::heading(
        "How often the faulty line is near the top",
        &["Counting", "Of", "Top 1", "Top 5", "Top 10", "Median rank"],
    );
    let firsts = found.iter().map(|ranks| ranks[0]).collect();
    for (counting, ranks) in [
        ("each fault, by its first violated relation", firsts),
        ("each pair of a fault and a violated relation", found.concat()),
    ] {
        let within = [1, 5, 10].map(|top| {
            format!("{}%", 100 * ranks.iter().filter(|&&rank| rank <= top).count() / ranks.len())
        });
        table::row(
            counting,
            &[
                &[ranks.len().to_string()],
                &within[..],
                &[table::median(ranks).unwrap_or(0).to_string()],
            ]
            .concat(),
        );
    }
}

fn faults() -> Vec<Fault> {
    let examples = here().join("../examples");
    let list = fs::read_to_string(examples.join("faults.txt")).expect("the faults");
    let mut faults = Vec::new();
    for section in list.split("\n\n").filter(|section| !section.starts_with('#')) {
        let mut lines = section.lines();
        let tool = lines.next().unwrap_or_default().trim_matches(['[', ']']);
        let correct = fs::read_to_string(examples.join(format!("src/{tool}.rs"))).expect("a tool");
        for (number, line) in (1..).zip(lines) {
            let (right, wrong) = line.split_once(" ~> ").expect("a fault");
            let [(at, _)] = correct.match_indices(right).collect::<Vec<_>>()[..] else {
                panic!("`{right}` must stand once in {tool}")
            };
            faults.push(Fault {
                module: format!("{tool}_{number:02}"),
                line: correct[..=at].lines().count(),
                source: correct.replace(right, wrong),
            });
        }
    }
    faults
}

/// `keys` go into every attribute.
fn write_crate(name: &str, driver: &str, keys: &str) -> PathBuf {
    let folder = here().join("target").join(name);
    let write = |file: &str, text: &str| {
        // An unchanged file is not compiled again.
        if fs::read_to_string(folder.join(file)).ok().as_deref() != Some(text) {
            fs::create_dir_all(&folder)
                .and_then(|()| fs::write(folder.join(file), text))
                .expect("a file");
        }
    };
    let mut library = format!("#![allow(warnings)]\n{driver}\n");
    for Fault { module, source, .. } in faults() {
        write(
            &format!("{module}.rs"),
            &source.replace("#[metamorphic(", &format!("#[metamorphic({keys}")),
        );
        library += &format!("mod {module};\n");
    }
    write("lib.rs", &library);
    let dependency = format!("mt-core = {{ path = {:?} }}", here().join("../mt-core"));
    write(
        "Cargo.toml",
        &format!(
            "[package]\nname = 'planted'\nedition = '2024'\n[workspace]\n[lib]\npath = 'lib.rs'\n[profile.release]\nopt-level = 1\n[profile.release.package.mt-core]\nopt-level = 3\n[dependencies]\n{dependency}"
        ),
    );
    folder
}

fn here() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder);
    cargo
}
