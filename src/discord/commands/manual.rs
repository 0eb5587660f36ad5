//! The command reference, written from the commands themselves.

use itertools::Itertools;

use super::Command;

const INTRODUCTION: &str = "# Commands

Written by `tallgrass commands`. Options in bold are required. [Players](players.md) and
[staff](staff.md) each have a guide.
";

/// `docs/commands.md`.
pub fn reference() -> String {
    let rows = super::all()
        .iter()
        .flat_map(|command| rows("", command))
        .join("");
    format!("{INTRODUCTION}\n| Command | What it does | Options |\n| --- | --- | --- |\n{rows}")
}

fn rows(parent: &str, command: &Command) -> Vec<String> {
    let name = format!("{parent}{}", command.name);
    if !command.subcommands.is_empty() {
        return command
            .subcommands
            .iter()
            .flat_map(|child| rows(&format!("{name} "), child))
            .collect();
    }
    let mut options = command.parameters.iter().map(|option| {
        let emphasis = if option.required { "**" } else { "" };
        let choices = option.choices.iter().map(|choice| &choice.name).join(", ");
        let choices = if choices.is_empty() {
            choices
        } else {
            format!(" ({choices})")
        };
        format!(
            "{emphasis}`{}`{emphasis}{choices}: {}",
            option.name,
            option.description.as_deref().unwrap_or_default()
        )
    });
    vec![format!(
        "| `/{name}` | {} | {} |\n",
        command.description.as_deref().unwrap_or_default(),
        options.join("<br>")
    )]
}
