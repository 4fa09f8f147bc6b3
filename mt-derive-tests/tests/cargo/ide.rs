//! Asks a real rust-analyzer, over the language server protocol, what it offers to run.

use std::env;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use mt_derive_tests::Project;
use serde_json::{Value, json};

const LIBRARY: &str = "\
use mt_core::metamorphic;

#[metamorphic(transform = permute())]
#[inline]
#[mt_core::metamorphic(name = backwards, transform = reverse())]
#[cfg_attr(test, metamorphic(transform = duplicate(), relation = at_least()))]
pub fn len(xs: &[u8]) -> usize {
    xs.len()
}

pub struct Ruler;

#[metamorphic]
impl Ruler {
    #[metamorphic(transform = negate())]
    pub fn size(n: i8) -> u8 {
        n.unsigned_abs()
    }
}
";

#[test]
#[ignore = "needs rust-analyzer; RUST_ANALYZER names it if it is not on the path"]
fn each_attribute_has_one_lens_that_runs_its_test() {
    let project = Project::new("in-an-ide", LIBRARY);
    project.manifest("", "in-an-ide", "[dependencies]\nmt-core = { path = MT_CORE }");
    let lenses = Server::start(&project).lenses("src/lib.rs");

    let mut offered = Vec::new();
    for lens in lenses.as_array().unwrap() {
        let command = &lens["command"];
        if !command["title"].as_str().unwrap().ends_with(" Test") {
            continue;
        }
        let words = |list: &str| {
            serde_json::from_value::<Vec<String>>(command["arguments"][0]["args"][list].clone())
                .unwrap()
        };
        let output = project
            .command("cargo")
            .args(words("cargoArgs"))
            .arg("--")
            .args(words("executableArgs"))
            .output()
            .unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
        offered.push((
            lens["range"]["start"]["line"].as_u64().unwrap() + 1,
            words("executableArgs").remove(0),
        ));
    }
    offered.sort();
    let expected = [
        (3, "len_metamorphic::permute"),
        (5, "len_metamorphic::backwards"),
        (6, "len_metamorphic::duplicate"),
        (15, "Ruler_size_metamorphic::negate"),
    ];
    assert_eq!(offered, expected.map(|(line, test)| (line, test.to_owned())));
}

struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
    root: String,
}

impl Server {
    /// Returns once the server has loaded the project and its macros.
    fn start(project: &Project) -> Self {
        let program = env::var("RUST_ANALYZER").unwrap_or_else(|_| "rust-analyzer".into());
        let mut process = project
            .command(&program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("rust-analyzer starts");
        let output = BufReader::new(process.stdout.take().unwrap());
        let root = format!("file://{}", project.path().display()).replace(' ', "%20");
        let mut server = Self { process, output, root };

        let experimental = json!({"serverStatusNotification": true, "commands": {"commands": ["rust-analyzer.runSingle"]}});
        let options = json!({"checkOnSave": false, "cachePriming": {"enable": false}});
        server.request("initialize", json!({"rootUri": server.root, "capabilities": {"experimental": experimental}, "initializationOptions": options}));
        server.send(json!({"method": "initialized", "params": {}}));
        server.wait_for(|message| {
            message["method"] == "experimental/serverStatus"
                && message["params"]["quiescent"] == true
        });
        server
    }

    fn lenses(&mut self, file: &str) -> Value {
        self.request(
            "textDocument/codeLens",
            json!({"textDocument": {"uri": format!("{}/{file}", self.root)}}),
        )
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        /// The protocol's code for "the project changed meanwhile; ask again".
        const CONTENT_MODIFIED: i64 = -32801;
        loop {
            self.send(json!({"id": method, "method": method, "params": params}));
            let mut reply = self.wait_for(|message| message["id"] == method);
            if reply["error"]["code"] != CONTENT_MODIFIED {
                assert!(reply["error"].is_null(), "{reply}");
                return reply["result"].take();
            }
        }
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        write!(
            self.process.stdin.as_mut().unwrap(),
            "Content-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
    }

    fn wait_for(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let headers: Vec<String> = self
                .output
                .by_ref()
                .lines()
                .map(Result::unwrap)
                .take_while(|line| !line.is_empty())
                .collect();
            let length = headers
                .iter()
                .find_map(|header| header.strip_prefix("Content-Length: ")?.parse().ok());
            let mut body = vec![0; length.expect("rust-analyzer is still running")];
            self.output.read_exact(&mut body).unwrap();
            let message = serde_json::from_slice(&body).unwrap();
            if wanted(&message) {
                return message;
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
