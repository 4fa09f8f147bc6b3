//! A stranger's first steps, from the README alone: with a git URL, and with the published packages.

#![cfg(unix)]

use mt_derive_tests::{Project, code_blocks, repository};

fn readme_block(language: &str) -> String {
    code_blocks("README.md", language).remove(0)
}

/// By its name, `discover` expects this to be symmetric.
const DISTANCE: &str = "pub fn distance(a: u8, b: u8) -> u8 { a.saturating_sub(b) }";

/// A test that needs `mt-domains`, and through that `mt-process`.
const DOMAINS: &str = r#"
#[mt_core::metamorphic(input = strings("ab", 2..9), transform = mt_domains::text::typo(), cases = 30)]
fn count(text: &str) -> usize {
    let limit = std::time::Duration::from_secs(60);
    mt_domains::commands::run(&mut std::process::Command::new("cat"), text, limit).unwrap().stdout.len()
}"#;

/// `source` is the manifest's `git = ..` or the like, and `install` says the same to `cargo install`.
fn adopt(project: &Project, source: &str, install: &str) {
    let dependencies = readme_block("toml").replace("git = \"<this repository's URL>\"", source);
    project.manifest("", "similar", &dependencies).write("src/lib.rs", readme_block("rust"));

    let run = project.run("MT_SEED=1 cargo test").fails();
    assert!(run.text.contains(&readme_block("text")), "{}", run.text);
    project.run(run.row("replay")).fails().says("replayed from a token");

    let quickly = "--debug --config profile.dev.package.mt-prove.opt-level=0";
    project.run(&format!("cargo install {quickly} --root tools {install}")).passes();
    let tool = |line| project.run(&format!("PATH=\"$PWD/tools/bin:$PATH\" cargo mt {line}"));
    tool("list").passes().says("jaro_metamorphic::swap_args");
    tool("run").fails().says("violated");
    tool("discover").fails().says("for functions, add --suggest");
    project.write("src/lib.rs", readme_block("rust") + DISTANCE);
    tool("discover --cases 1000").passes().says("the order of the two arguments does not matter");
    project.run("rm -r metamorphic-cases").passes();
    tool("fuzz --fail-fast").fails().says("violated");

    project.manifest("", "similar", &dependencies.replace("=0.10.0", "0.11"));
    project.run("cargo test").passes().says("1 passed");
    tool("run").passes().says("held");

    let domains = format!("mt-domains = {{ {source}, features = ['commands', 'text'] }}");
    project.manifest("", "similar", &(dependencies + &domains)).write("tests/domains.rs", DOMAINS);
    project.run("cargo test --test domains").passes().says("1 passed");
}

#[test]
#[ignore = "takes minutes, needs git, and tests the latest commit"]
fn the_readme_works_with_a_git_url_and_with_packages() {
    let url = format!("file://{}", repository().display());
    adopt(
        &Project::empty(),
        &format!("git = {url:?}"),
        &format!("--locked --git '{url}' cargo-mt"),
    );

    let project = Project::empty();
    let manifest = repository().join("Cargo.toml");
    let names = [
        "cargo-mt",
        "mt-core",
        "mt-discover",
        "mt-domains",
        "mt-macros",
        "mt-process",
        "mt-protocol",
        "mt-prove",
        "mt-syntax",
    ];
    let packing = format!(
        "cargo package --no-verify --allow-dirty --target-dir . --manifest-path {manifest:?} -p {}",
        names.join(" -p ")
    );
    project.run(&packing).passes();
    project.run("cd package && for file in *.crate; do tar xf $file; done").passes();

    // The patches stand in for a registry that has the packages.
    let version = env!("CARGO_PKG_VERSION");
    let patches = names[1..].iter().map(|name| format!("{name}.path = 'package/{name}-{version}'"));
    let config = format!("[patch.crates-io]\n{}", Vec::from_iter(patches).join("\n"));
    project.write(".cargo/config.toml", config);
    adopt(
        &project,
        &format!("version = '={version}'"),
        &format!("--path package/cargo-mt-{version}"),
    );

    // With no `mt-core` beside the tool or in the manifest, it must not take the registry's.
    project.manifest("", "similar", "[dependencies]\nstrsim = '0.11'");
    project.run("tools/bin/cargo-mt discover").fails().says("cannot find the sources of mt-core");
}

#[test]
#[ignore = "needs the registry"]
fn a_crate_can_have_a_later_inventory() {
    let project = Project::empty();
    let dependencies = "[dependencies]\ninventory = '0.3.27'\nstrsim = '0.11'
        [dev-dependencies]\nmt-core = { path = MT_CORE, default-features = false }";
    project.manifest("", "uncapped", dependencies).write("src/lib.rs", readme_block("rust"));
    project.run("cargo test").passes().says("1 passed");
}
