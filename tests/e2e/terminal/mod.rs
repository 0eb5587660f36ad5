//! The command line, with no Discord and no token.

mod chances;
mod play;
mod region;
mod sheets;
mod verify;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// An empty folder in which to run the binary.
struct Shell(TempDir);

struct Output {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

fn sample(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("sheets")
        .join(name)
        .display()
        .to_string()
}

impl Shell {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &[&str]) -> Output {
        self.type_into(arguments, "")
    }

    fn type_into(&self, arguments: &[&str], input: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tallgrass"));
        command
            .args(arguments)
            .env_clear()
            .current_dir(self.0.path());
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Output {
            code: output.status.code(),
            stdout,
            stderr,
        }
    }
}

impl Output {
    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.succeeds()).unwrap()
    }

    #[track_caller]
    fn fails_with(self, why: &str) {
        assert!(
            self.code == Some(1) && self.stderr.contains(why),
            "{:?}: {}",
            self.code,
            self.stderr
        );
    }
}

#[test]
fn the_command_reference_in_the_manual_is_that_of_the_commands() {
    let written = Shell::new().run(&["commands"]).succeeds();
    assert!(
        written == include_str!("../../../docs/commands.md"),
        "run: cargo run -- commands > docs/commands.md"
    );
}

#[test]
fn there_are_completions_and_a_version() {
    assert!(
        Shell::new()
            .run(&["completions", "bash"])
            .succeeds()
            .contains("--attacker-stage")
    );
    assert!(
        Shell::new()
            .run(&["--version"])
            .succeeds()
            .contains(env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn only_the_rules_crate_names_a_game() {
    let mut folders = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    while let Some(path) = folders.pop() {
        let Ok(source) = std::fs::read_to_string(&path) else {
            folders.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        };
        // Discord's own word for a server is guild, so that one is looked for as a game is named.
        let named = regex::regex!(
            r#"\b(Expeditions|Journeys|Tactics)\b|"(expeditions|guild|journeys|tactics)"|_rules::(expeditions|guild|journeys|tactics|levelled)"#
        );
        assert_eq!(
            named.find(&source).map(|name| name.as_str()),
            None,
            "in {}",
            path.display()
        );
    }
}
