//! The real `tallgrass` binary, run as an operator would run it.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{ExitStatus, Stdio},
};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;
use tokio::{
    process::{Child, Command},
    time::timeout,
};

use super::{Discord, PATIENCE, TOKEN, state::Shared};

const DATABASE: &str = "tallgrass.db";
const LOG: &str = "bot.log";
const LOG_LINES_ON_FAILURE: usize = 60;

/// A folder, its settings and at most one process, which is killed when this is dropped.
pub struct Bot {
    process: Option<Child>,
    folder: TempDir,
    settings: Vec<(String, String)>,
    shared: Shared,
}

impl Bot {
    /// A running bot with an empty database, ready for commands.
    pub async fn start(discord: &Discord) -> Self {
        let mut bot = Self::stopped(discord);
        bot.launch().await;
        bot
    }

    /// A bot that has not been launched, so that its settings or database can be prepared.
    pub fn stopped(discord: &Discord) -> Self {
        let bot = Self {
            process: None,
            folder: TempDir::new().expect("a temporary folder"),
            settings: Vec::new(),
            shared: discord.shared.clone(),
        };
        let database = format!("sqlite://{}", bot.database().display());
        bot.with_setting("DISCORD_TOKEN", TOKEN)
            .with_setting("DISCORD_PROXY", &discord.url())
            .with_setting("DATABASE_URL", &database)
    }

    /// Adds or replaces an environment variable.
    pub fn with_setting(mut self, name: &str, value: &str) -> Self {
        self.settings.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn database(&self) -> PathBuf {
        self.folder().join(DATABASE)
    }

    /// The binary with this bot's folder and settings, for `backup`, `doctor` and the like.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tallgrass"));
        command
            .args(arguments)
            .current_dir(self.folder())
            .env_clear()
            .envs(self.settings.iter().cloned())
            .stdin(Stdio::null())
            .kill_on_drop(true);
        command
    }

    /// Starts the process and waits until it is connected and has commands.
    pub async fn launch(&mut self) {
        if let Err(status) = self.try_launch().await {
            panic!("the bot stopped as it started, with {status}");
        }
    }

    /// As [`Bot::launch`], but gives the exit status of a bot that refuses to start.
    pub async fn try_launch(&mut self) -> Result<(), ExitStatus> {
        assert!(self.process.is_none(), "the bot is already running");
        let old_sessions = self.shared.lock().gateway.identifies.len();
        let path = self.folder().join(LOG);
        let log = || File::options().create(true).append(true).open(&path);
        let mut command = self.command(&["serve"]);
        command.stdout(log().expect("a log"));
        command.stderr(log().expect("a log"));
        let mut process = command.spawn().expect("the binary should run");
        tokio::select! {
            () = self.shared.until(|state| state.is_ready(old_sessions)) => {}
            status = process.wait() => return Err(status.expect("an exit status")),
            () = tokio::time::sleep(PATIENCE) => panic!("the bot never became ready"),
        }
        self.process = Some(process);
        Ok(())
    }

    /// Sends SIGTERM and waits for the exit.
    pub async fn terminate(&mut self) -> ExitStatus {
        let pid = Pid::from_raw(self.pid().cast_signed()).expect("a process id");
        kill_process(pid, Signal::TERM).expect("the signal should be sent");
        self.exit_status().await
    }

    /// Sends SIGKILL and waits until the process is gone.
    pub async fn kill(&mut self) {
        let mut process = self.process.take().expect("a running bot");
        let early_exit = process.try_wait().expect("the process's state");
        assert_eq!(early_exit, None, "the bot had already stopped by itself");
        process.kill().await.expect("the bot should die");
    }

    /// Kills the bot if it runs, and launches it again on the same database.
    pub async fn restart(&mut self) {
        if self.process.is_some() {
            self.kill().await;
        }
        self.launch().await;
    }

    /// Waits for the process to end.
    pub async fn exit_status(&mut self) -> ExitStatus {
        let mut process = self.process.take().expect("a running bot");
        let exit = timeout(PATIENCE, process.wait()).await;
        exit.expect("the bot should stop").expect("an exit status")
    }

    pub fn pid(&self) -> u32 {
        let pid = self.process.as_ref().and_then(Child::id);
        pid.expect("a running bot")
    }

    /// All that every run so far has written to stdout and stderr.
    pub fn log(&self) -> String {
        let bytes = fs::read(self.folder().join(LOG)).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let log = self.log();
            let lines: Vec<_> = log.lines().collect();
            let tail = &lines[lines.len().saturating_sub(LOG_LINES_ON_FAILURE)..];
            eprintln!("The end of the bot's log:\n{}", tail.join("\n"));
        }
    }
}
