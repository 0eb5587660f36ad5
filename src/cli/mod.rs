//! The command line: the bot, play in a terminal, and the offline tools.

mod arguments;
mod backups;
mod chances;
mod dex;
mod environment;
mod operations;
mod play;
mod region;
mod screen;
mod sheets;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};

use crate::markup::Markup;
use arguments::{Arguments, Command, DexCommand, RegionCommand, SheetCommand};

pub fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever read the output has had enough, as `head` does.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            warn(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let command = Arguments::parse().command.unwrap_or(Command::Serve);
    environment::load()?;
    tokio::runtime::Runtime::new()
        .context("cannot start")?
        .block_on(async {
            match command {
                Command::Serve => operations::serve().await,
                Command::Play(options) => play::run(options).await,
                Command::Sheet(SheetCommand::Check { file, rules }) => {
                    sheets::check(&file, rules.rules).await
                }
                Command::Sheet(SheetCommand::New {
                    species,
                    generation,
                }) => sheets::new(&species, &generation).await,
                Command::Region(RegionCommand::Check { file, rules }) => {
                    region::check(&file, rules.rules).await
                }
                Command::Odds(options) => chances::odds(options).await,
                Command::Sim(options) => chances::simulate(options).await,
                Command::Verify {
                    file,
                    more,
                    commitment,
                } => operations::verify(&file, &more, commitment.as_deref()),
                Command::Dex(DexCommand::Import { folder, report }) => {
                    dex::import(&folder, &report).await
                }
                Command::Dex(DexCommand::Coverage { rules, json }) => {
                    dex::coverage(rules.rules, json).await
                }
                Command::Backup { file } => backups::back_up(&file).await,
                Command::Purge { server_id } => operations::purge(server_id).await,
                Command::Doctor => operations::doctor().await,
                Command::Commands => say(crate::discord::command_reference().trim_end()),
                Command::Completions { shell } => {
                    let mut script = Vec::new();
                    clap_complete::generate(
                        shell,
                        &mut Arguments::command(),
                        "tallgrass",
                        &mut script,
                    );
                    Ok(std::io::stdout().write_all(&script)?)
                }
            }
        })
}

/// Prints a line. Nothing in it can steer the terminal.
fn say(text: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(
        std::io::stdout(),
        "{}",
        Markup::Terminal.text(&text.to_string())
    )?)
}

/// The same, to standard error, where a failure has nobody left to be reported to.
fn warn(text: impl std::fmt::Display) {
    _ = writeln!(
        std::io::stderr(),
        "{}",
        Markup::Terminal.text(&text.to_string())
    );
}
