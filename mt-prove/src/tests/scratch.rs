//! A crate of one file, which rustc and the prover can both read.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::request::Target;

pub struct Scratch {
    pub target: Target,
    folder: TempDir,
}

impl Scratch {
    pub fn new(code: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let (base, root) = (folder.path().to_owned(), folder.path().join("subjects.rs"));
        fs::write(&root, code).unwrap();
        let features = vec!["on".into()];
        let target =
            Target { root, base, features, debug_assertions: true, pointer_width: usize::BITS };
        Self { target, folder }
    }

    /// What a program prints whose `main` has these statements. They see the items of `code`, and
    /// `outcome`, which gives the `Debug` text of a closure's result, or `overflow`, or `panic`.
    pub fn output(&self, code: &str, statements: &str) -> String {
        let main = format!(
            r#"{code}
            fn outcome<T: std::fmt::Debug>(f: impl FnOnce() -> T + std::panic::UnwindSafe) -> String {{
                match std::panic::catch_unwind(f) {{
                    Ok(value) => format!("{{value:?}}"),
                    Err(payload) => match payload.downcast_ref::<&str>() {{
                        Some(message) if message.ends_with("with overflow") => "overflow".into(),
                        _ => "panic".into(),
                    }},
                }}
            }}
            fn main() {{ std::panic::set_hook(Box::new(|_| {{}})); {statements} }}"#
        );
        let (source, program) =
            (self.folder.path().join("main.rs"), self.folder.path().join("main"));
        fs::write(&source, main).unwrap();
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "--cap-lints=allow", "--cfg=test", r#"--cfg=feature="on""#]);
        let built = rustc.arg(&source).arg("-o").arg(&program).output().unwrap();
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
        String::from_utf8(Command::new(program).output().unwrap().stdout).unwrap()
    }
}
