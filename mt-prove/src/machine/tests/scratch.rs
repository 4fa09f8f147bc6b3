//! A program that rustc has compiled, with its IR.

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::llvm::Program;

pub struct Scratch {
    pub program: Program,
    folder: TempDir,
}

impl Scratch {
    pub fn new(code: &str, opt_level: u8) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("main.rs"), code).unwrap();
        let own = format!(
            "main.rs --edition=2024 --cap-lints=allow -Copt-level={opt_level} -Cdebug-assertions=on"
        );
        let standard =
            "- --crate-name=standard --crate-type=staticlib -Clto=fat -Cno-prepopulate-passes";
        for flags in [&own, standard] {
            let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
            rustc.args(flags.split(' ')).args(["--emit=llvm-ir,link", "-Ccodegen-units=1"]);
            let output = rustc.current_dir(&folder).stdin(Stdio::null()).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
        let [main, standard] = ["main.ll", "standard.ll"].map(|name| folder.path().join(name));
        Self { program: Program::new(main, standard, Vec::new()), folder }
    }

    pub fn output(&self) -> Vec<u8> {
        let output = Command::new(self.folder.path().join("main")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }
}
