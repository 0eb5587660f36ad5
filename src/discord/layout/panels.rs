//! A message's blocks as embeds of any length, with all their text escaped.

use tallgrass_rules::battle::{Line, View};
use tallgrass_rules::ruleset::Card;
use tallgrass_rules::types::Type;

use super::part::{Attachment, Upload};
use crate::markup::Markup::Markdown;
use crate::model::{Block, Entry, LogId, Message, Portrait, Prompt, RollRow, ServerId, Story};
use crate::standings;

const GRASS_GREEN: u32 = 0x3F_A1_29;
const NEUTRAL: u32 = 0x80_84_8E;

#[derive(Debug, Clone, Default)]
pub struct Panel {
    /// Plain text.
    pub title: String,
    pub colour: Option<u32>,
    pub thumbnail: Option<String>,
    pub lines: Vec<PanelLine>,
    /// Plain text, which Discord shows as it is.
    pub footer: String,
    pub attachment: Option<Attachment>,
}

#[derive(Debug, Clone)]
pub struct PanelLine {
    pub markdown: String,
    /// The roll that it shows for the first time.
    pub roll: Option<(LogId, u32)>,
}

impl Panel {
    fn new(title: impl Into<String>, lines: impl IntoIterator<Item = String>) -> Self {
        let lines = lines
            .into_iter()
            .map(|markdown| PanelLine {
                markdown,
                roll: None,
            })
            .collect();
        Self {
            title: title.into(),
            lines,
            ..Self::default()
        }
    }

    fn text(text: &str) -> Self {
        Self::new("", text.lines().map(|line| Markdown.prose(line)))
    }
}

pub fn of(message: &Message, sprites: &str) -> Vec<Panel> {
    let mut panels = Vec::new();
    for block in &message.blocks {
        match block {
            Block::Text(text) => panels.push(Panel::text(text)),
            Block::Story(told) => panels.extend(story(told, message.is_aside(told), sprites)),
            Block::State {
                view,
                prompts,
                footer,
            } => {
                // A round that has only just begun is announced by the state's own title.
                let title = standings::title(view, message);
                if let Some(bare) =
                    (panels.iter()).rposition(|it| it.lines.is_empty() && it.title == title)
                {
                    panels.remove(bare);
                }
                panels.push(Panel {
                    footer: footer.clone(),
                    attachment: message.map_of(view).map(Attachment::Map),
                    ..state(title, view, prompts)
                });
            }
            Block::Card(shown) => panels.push(card(shown, sprites)),
            Block::Places { title, places } => {
                let lines = places
                    .iter()
                    .map(|(channel, text)| format!("<#{channel}> {}", Markdown.text(text)));
                panels.push(Panel::new(title, lines));
            }
            Block::Rolls {
                title,
                server,
                rows,
            } => panels.push(Panel::new(
                title,
                rows.iter().map(|row| roll_row(*server, row, message)),
            )),
            Block::Chart { text, chart } => {
                let attachment = Some(Attachment::Chart {
                    chart: chart.clone(),
                    description: text.clone(),
                });
                panels.push(Panel {
                    attachment,
                    ..Panel::text(text)
                });
            }
            Block::Names(_) | Block::RolePing(_) | Block::Picks(_) | Block::Scenery(_) => {}
            Block::Archive { name, file } => panels.push(Panel {
                attachment: Some(Attachment::Archive(name.clone(), file.clone())),
                ..Panel::default()
            }),
            Block::File(file) => panels.push(Panel {
                attachment: Some(Attachment::File(Upload::new(&file.name, file.text.clone()))),
                ..Panel::default()
            }),
        }
    }
    panels
}

/// Each move gets an embed in its type's colour, with its user's sprite.
fn story(story: &Story, is_aside: bool, sprites: &str) -> Vec<Panel> {
    let mut panels: Vec<Panel> = Vec::new();
    for entry in &story.entries {
        match entry {
            Entry::Rules(line @ Line::Round(_)) => panels.push(Panel::new(line.to_string(), [])),
            Entry::Rules(Line::Heading {
                text,
                kind,
                pokemon,
            }) => {
                let is_bare_round =
                    |last: &mut Panel| last.lines.is_empty() && last.colour.is_none();
                let round = panels
                    .pop_if(is_bare_round)
                    .map(|round| round.title + " · ")
                    .unwrap_or_default();
                let portrait = pokemon.and_then(|pokemon| story.portraits.get(pokemon.index()));
                panels.push(Panel {
                    colour: Some(kind.map_or(NEUTRAL, colour)),
                    thumbnail: portrait.and_then(|portrait| picture(portrait, sprites)),
                    ..Panel::new(round + text, [])
                });
            }
            _ => {
                if panels.is_empty() {
                    panels.push(Panel::default());
                }
                let roll = story.log.zip(entry.roll().map(|roll| roll.number));
                panels.last_mut().into_iter().for_each(|last| {
                    last.lines.push(PanelLine {
                        markdown: if is_aside {
                            Markdown.aside(entry)
                        } else {
                            Markdown.entry(entry)
                        },
                        roll,
                    })
                });
            }
        }
    }
    if let Some(last) = panels.last_mut() {
        last.footer.clone_from(&story.footer);
    }
    panels
}

fn state(title: String, view: &View, prompts: &[Prompt]) -> Panel {
    let prompt = |prompt: &Prompt| {
        let due = prompt
            .due_at
            .map(|at| format!(" Deadline <t:{at}:R>."))
            .unwrap_or_default();
        format!(
            "{} {}{due}",
            Markdown.bold(&format!("{}:", prompt.trainer)),
            Markdown.text(&prompt.text)
        )
    };
    let gap = (!prompts.is_empty()).then(String::new);
    let lines = standings::lines(view, Markdown)
        .into_iter()
        .chain(gap)
        .chain(prompts.iter().map(prompt));
    Panel {
        colour: Some(GRASS_GREEN),
        ..Panel::new(title, lines)
    }
}

fn card(card: &Card, sprites: &str) -> Panel {
    let mut lines = Vec::new();
    for (heading, text) in &card.sections {
        lines.extend((!lines.is_empty()).then(String::new));
        lines.extend((!heading.is_empty()).then(|| Markdown.bold(heading)));
        lines.extend(text.lines().map(|line| Markdown.prose(line)));
    }
    Panel {
        colour: Some(card.kind.map_or(GRASS_GREEN, colour)),
        thumbnail: picture(
            &Portrait {
                number: card.number,
                image: card.image.clone(),
            },
            sprites,
        ),
        ..Panel::new(&card.title, lines)
    }
}

/// The player is named, since a mention in an embed is a bare id to a reader who has not met them.
fn roll_row(server: ServerId, row: &RollRow, message: &Message) -> String {
    let roll = Markdown.entry(&Entry::Rules(Line::Roll(row.roll.clone())));
    let void = row
        .voided
        .as_ref()
        .map(|why| format!("\n**Void.** {}", Markdown.text(why)))
        .unwrap_or_default();
    let player = row
        .player
        .and_then(|user| message.name_of(user))
        .map(|name| format!("{} · ", Markdown.text(name)))
        .unwrap_or_default();
    let log = if row.in_battle { "battle" } else { "dice log" };
    let link = match row.shown_in {
        Some((channel, message)) => {
            format!("[message](https://discord.com/channels/{server}/{channel}/{message})")
        }
        None => "not posted yet".to_owned(),
    };
    format!(
        "{roll}{void}\n-# {player}{log} {} · <t:{}:f> · {link}",
        row.log, row.at
    )
}

/// Discord fetches it. The bot never does.
fn picture(portrait: &Portrait, sprites: &str) -> Option<String> {
    let sprite = portrait
        .number
        .filter(|&number| number > 0)
        .map(|number| sprites.replace("{number}", &number.to_string()));
    let mut addresses = portrait
        .image
        .iter()
        .chain(&sprite)
        .filter_map(|address| url::Url::parse(address).ok());
    addresses
        .find(|address| ["http", "https"].contains(&address.scheme()))
        .map(String::from)
}

fn colour(kind: Type) -> u32 {
    match kind {
        Type::Normal => 0xA8_A7_7A,
        Type::Fire => 0xEE_81_30,
        Type::Water => 0x63_90_F0,
        Type::Electric => 0xF7_D0_2C,
        Type::Grass => 0x7A_C7_4C,
        Type::Ice => 0x96_D9_D6,
        Type::Fighting => 0xC2_2E_28,
        Type::Poison => 0xA3_3E_A1,
        Type::Ground => 0xE2_BF_65,
        Type::Flying => 0xA9_8F_F3,
        Type::Psychic => 0xF9_55_87,
        Type::Bug => 0xA6_B9_1A,
        Type::Rock => 0xB6_A1_36,
        Type::Ghost => 0x73_57_97,
        Type::Dragon => 0x6F_35_FC,
        Type::Dark => 0x70_57_46,
        Type::Steel => 0xB7_B7_CE,
        Type::Fairy => 0xD6_85_AD,
        Type::Typeless => NEUTRAL,
    }
}
