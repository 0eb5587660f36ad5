//! `/battle export`: a battle as a post for the forum, or as a page of its own.

use itertools::Itertools;
use tallgrass_rules::battle::Line;

use super::{access, stories};
use crate::markup::Markup;
use crate::model::{Block, Entry, File, LogId, Message};
use crate::proof::Page;
use crate::referee::battle::storage;
use crate::referee::context::{Context, Reading};
use crate::referee::text::counted;
use crate::referee::{Result, TranscriptFormat};
use crate::store::Log;

const FOR_A_THREAD: &str = "The battle with every roll, ready to paste into a thread.";
const FOR_A_BROWSER: &str = "The battle with every roll. Save it and open it in a browser, where it checks each die. It needs no network.";

pub async fn export(
    cx: &mut Context<Reading>,
    battle: Option<LogId>,
    format: TranscriptFormat,
) -> Result {
    let log = access::readable_log(cx, battle).await?;
    let rules = storage::load(cx, log.id).await?.row.rules;
    let title = format!("Battle {} · {}", log.id, rules.info().name);
    let steps = cx.tx.steps(log.id).await?;
    let (nonces, story): (Vec<_>, Vec<_>) = stories::tell(steps, |step| step.nonce.clone()).unzip();
    let story = cx.reveal(story).await?;
    let (advice, extension, text) = match format {
        TranscriptFormat::BbCode => (
            FOR_A_THREAD,
            "txt",
            post(title, story, &log, Markup::BbCode),
        ),
        TranscriptFormat::Markdown => (
            FOR_A_THREAD,
            "md",
            post(title, story, &log, Markup::Markdown),
        ),
        TranscriptFormat::Html => {
            let page = Page {
                title: &title,
                entries: &nonces.into_iter().zip(story).collect_vec(),
                commitment: &log.secret.commitment(),
                secret: log.revealed.then_some(log.secret),
            };
            (FOR_A_BROWSER, "html", page.to_html())
        }
    };
    let name = format!("battle-{}.{extension}", log.id);
    cx.whisper(Message::text(advice).and(Block::File(File { name, text })))
}

fn post(title: String, story: Vec<Entry>, log: &Log, markup: Markup) -> String {
    let mut proof = format!(
        "{} · commitment {}",
        counted(log.rolled, "roll"),
        log.secret.commitment()
    );
    if log.revealed {
        proof += &format!(" · secret {}", log.secret.to_hex());
    }
    let line = |entry: &Entry| {
        let gap = if matches!(entry, Entry::Rules(Line::Round(_))) {
            "\n"
        } else {
            ""
        };
        let line = markup.entry(entry) + "\n";
        match (markup, entry) {
            // Markdown joins lines that do not end in two spaces, and a quotation goes on to a blank one.
            (Markup::Markdown, Entry::Said { .. }) => line.replace('\n', "  \n") + "\n",
            (Markup::Markdown, _) => gap.to_owned() + &line.replace('\n', "  \n"),
            _ => gap.to_owned() + &line,
        }
    };
    let lines = story.iter().map(line).join("");
    let end = if markup == Markup::Markdown {
        "  \n"
    } else {
        "\n"
    };
    format!(
        "{}{end}{lines}{}{end}",
        markup.bold(&title),
        markup.text(&proof)
    )
}
