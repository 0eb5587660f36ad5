//! What Discord says about the bot, for `tallgrass doctor`.

use poise::serenity_prelude::{GuildPagination, Permissions};

use super::Config;
use super::rest::{Rest, patiently};

/// The most that Discord lists at once.
const SERVERS_PER_PAGE: u64 = 200;

const NEEDED: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::CREATE_PUBLIC_THREADS)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::READ_MESSAGE_HISTORY);

#[derive(Debug)]
pub struct Inspection {
    pub invite_link: String,
    /// Each server's name, with the permissions that the bot lacks there.
    pub servers: Vec<(String, Vec<&'static str>)>,
}

pub async fn inspect(config: &Config) -> anyhow::Result<Inspection> {
    let rest = Rest::log_in(config).await?;
    let (mut servers, mut after) = (Vec::new(), None);
    loop {
        let page = patiently(|| {
            rest.limited
                .get_guilds(after.map(GuildPagination::After), Some(SERVERS_PER_PAGE))
        })
        .await?;
        let is_last = page.len() < SERVERS_PER_PAGE as usize;
        after = page.last().map(|server| server.id);
        servers.extend(page.into_iter().map(|server| {
            let held = if server.permissions.administrator() {
                NEEDED
            } else {
                server.permissions
            };
            (server.name, (NEEDED - held).get_permission_names())
        }));
        if is_last {
            return Ok(Inspection {
                invite_link: invite_link(&rest),
                servers,
            });
        }
    }
}

pub(super) fn invite_link(rest: &Rest) -> String {
    format!(
        "https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions={}",
        rest.application,
        NEEDED.bits()
    )
}
