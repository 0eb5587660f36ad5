//! What can be typed after `tallgrass`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::{Args, Parser, Subcommand};
use tallgrass_rules::battle::Skill;
use tallgrass_rules::ruleset::{Grade, HouseRules, Rules};

use crate::model::ServerId;

/// A Discord bot that referees Pokémon battles and shows every roll.
///
/// With no command it runs the bot. Settings come from the environment or a .env file:
/// DISCORD_TOKEN, DATABASE_URL, DISCORD_PROXY, SPRITE_URL, ACTIONS_PER_MINUTE, BACKUP_DIR,
/// BACKUPS_KEPT and RUST_LOG.
#[derive(Debug, Parser)]
#[command(name = "tallgrass", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run the bot
    Serve,
    /// Play a battle or explore a region in the terminal, with no Discord
    Play(PlayOptions),
    /// Check and make sheets
    #[command(subcommand)]
    Sheet(SheetCommand),
    /// Check a region's file
    #[command(subcommand)]
    Region(RegionCommand),
    /// The chances of one use of a move, with no reaction, or of one throw of a ball
    Odds(OddsOptions),
    /// Play many battles between two sides that the bot plays
    Sim(SimOptions),
    /// Check a battle or a dice log that /audit export gave
    Verify {
        /// A .json or .json.gz file
        file: PathBuf,
        /// The other parts, in order, of an export that came in several
        more: Vec<PathBuf>,
        /// The commitment that the battle's first message showed
        #[arg(long, value_name = "HEX")]
        commitment: Option<String>,
    },
    /// Add to the dex, and see how much of it is automated
    #[command(subcommand)]
    Dex(DexCommand),
    /// Write a consistent copy of the database, even while the bot runs
    Backup { file: PathBuf },
    /// Delete all that is stored about a server, as /setup purge does, even while the bot runs
    Purge {
        /// Discord's id of the server
        server_id: ServerId,
    },
    /// Check the token, the database and the bot's permissions, and print the invite link
    Doctor,
    /// Print the reference of slash commands, in Markdown
    Commands,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, Subcommand)]
pub enum SheetCommand {
    /// Print a file's sheets in their canonical form, with notes on standard error
    Check {
        file: PathBuf,
        #[command(flatten)]
        rules: RulesOption,
    },
    /// Print a generated sheet
    New {
        species: String,
        #[command(flatten)]
        generation: Generation,
    },
}

#[derive(Debug, Subcommand)]
pub enum RegionCommand {
    /// Print a region in its canonical form, with notes on standard error
    Check {
        file: PathBuf,
        #[command(flatten)]
        rules: RulesOption,
    },
}

#[derive(Debug, Subcommand)]
pub enum DexCommand {
    /// Read a Pokérole-Data folder into the database, in place of any earlier import
    Import {
        folder: PathBuf,
        /// Where to write what became of each file
        #[arg(long, value_name = "FILE", default_value = "dex-import-report.txt")]
        report: PathBuf,
    },
    /// List the moves that are automated and those that need a ruling
    Coverage {
        #[command(flatten)]
        rules: RulesOption,
        #[arg(long)]
        json: bool,
    },
}

#[derive(Debug, Args)]
pub struct RulesOption {
    #[arg(long, value_name = "R", default_value_t, help = format!("The game: {}", itertools::join(Rules::all(), ", ")))]
    pub rules: Rules,
}

#[derive(Debug, Args)]
pub struct Generation {
    #[command(flatten)]
    game: RulesOption,
    /// The rank of a generated Pokémon, in a game with ranks
    #[arg(long, conflicts_with = "level")]
    pub rank: Option<String>,
    /// The level of a generated Pokémon, in a game with levels
    #[arg(long)]
    pub level: Option<u8>,
}

#[derive(Debug, Args)]
pub struct HouseRuleOptions {
    /// A house rule of the game. It can be given several times
    #[arg(long = "house-rule", value_name = "NAME=VALUE", value_parser = pair::<String>)]
    pub house_rules: Vec<(String, String)>,
}

#[derive(Debug, Args)]
pub struct PlayOptions {
    #[command(flatten)]
    pub generation: Generation,
    #[command(flatten)]
    pub house: HouseRuleOptions,
    /// A file with your own Pokémon's sheets, in place of a starter
    #[arg(long, value_name = "FILE")]
    pub sheet: Option<PathBuf>,
    /// The species to meet. By default, a roll on the encounter table
    #[arg(long, value_name = "SPECIES")]
    pub opponent: Option<String>,
    /// How many, for a pack
    #[arg(long)]
    pub count: Option<u8>,
    /// A file with the team of a trainer to fight instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["opponent", "count"])]
    pub rival: Option<PathBuf>,
    /// How well that trainer plays: list, sensible or expert
    #[arg(long, requires = "rival", default_value_t = Skill::Sensible)]
    pub skill: Skill,
    /// Explore a region instead: the one in FILE, or else the small one that comes with Tallgrass
    #[arg(long, value_name = "FILE", conflicts_with_all = ["opponent", "count", "rival", "rank", "level"])]
    pub region: Option<Option<PathBuf>>,
    /// The area to set out for. By default, the region's first
    #[arg(long, conflicts_with_all = ["opponent", "count", "rival", "rank", "level"])]
    pub area: Option<String>,
    /// Makes the dice repeat from one run to the next
    #[arg(long)]
    pub seed: Option<u64>,
}

#[derive(Debug, Args)]
pub struct OddsOptions {
    /// A sheet file or a species
    pub attacker: String,
    /// A sheet file or a species
    pub defender: String,
    /// A move on the attacker's sheet, or any other from the dex
    #[arg(long = "move", value_name = "NAME", required_unless_present = "ball")]
    pub move_name: Option<String>,
    /// A ball to throw at the defender instead
    #[arg(long, value_name = "NAME", conflicts_with = "move_name")]
    pub ball: Option<String>,
    #[command(flatten)]
    pub generation: Generation,
    #[command(flatten)]
    pub house: HouseRuleOptions,
    /// A stat change, such as attack=+1. It can be given several times
    #[arg(long, value_name = "STAT=N", value_parser = pair::<i8>)]
    pub attacker_stage: Vec<(String, i8)>,
    /// A stat change, such as defense=-1. It can be given several times
    #[arg(long, value_name = "STAT=N", value_parser = pair::<i8>)]
    pub defender_stage: Vec<(String, i8)>,
    /// By default, all of it
    #[arg(long, value_name = "HP")]
    pub defender_hp: Option<u32>,
    /// It can be given several times
    #[arg(long, value_name = "STATUS")]
    pub defender_status: Vec<String>,
    #[arg(long)]
    pub weather: Option<String>,
    #[arg(long)]
    pub terrain: Option<String>,
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct SimOptions {
    /// A species, or a file with one sheet or a team
    pub a: String,
    /// A species, or a file with one sheet or a team
    pub b: String,
    #[command(flatten)]
    pub generation: Generation,
    #[command(flatten)]
    pub house: HouseRuleOptions,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    pub battles: u64,
    /// The same seed gives the same result, whatever the number of threads
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// How well each side plays, as in expert,list. The skills are list, sensible and expert
    #[arg(long, value_name = "A,B", value_parser = two_skills, default_value = "list,list")]
    pub skills: [Skill; 2],
    /// Each team has two Pokémon out
    #[arg(long)]
    pub doubles: bool,
    /// By default, one for each core
    #[arg(long)]
    pub threads: Option<NonZeroUsize>,
    #[arg(long)]
    pub json: bool,
}

fn two_skills(typed: &str) -> Result<[Skill; 2]> {
    let (first, second) = (typed.split_once(','))
        .ok_or_else(|| anyhow!("give one for each side, as in expert,list"))?;
    Ok([first.parse()?, second.parse()?])
}

impl Generation {
    pub fn rules(&self) -> Rules {
        self.game.rules
    }

    pub fn grade(&self) -> Result<Grade> {
        let scale = self.rules().info().scale;
        Ok(scale
            .read(self.rank.as_deref(), self.level)
            .map_err(|why| anyhow!(why))?
            .unwrap_or(scale.first()))
    }
}

impl HouseRuleOptions {
    pub fn read(&self, rules: Rules) -> Result<HouseRules> {
        let mut house_rules = HouseRules::default();
        for (name, value) in &self.house_rules {
            house_rules.set(rules.info(), name, value)?;
        }
        Ok(house_rules)
    }
}

fn pair<T: std::str::FromStr>(text: &str) -> Result<(String, T), &'static str> {
    let pair = text
        .split_once('=')
        .and_then(|(name, value)| Some((name.to_owned(), value.trim().parse().ok()?)));
    pair.ok_or("write a name, then =, then its value")
}
