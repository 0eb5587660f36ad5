//! What Discord says about the bot, for `tallgrass doctor`.

use poise::serenity_prelude::Permissions;

use super::Config;
use super::rest::{Rest, Server};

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

/// Fails if the bot could not log in, or would be sent no interactions.
pub async fn inspect(config: &Config) -> anyhow::Result<Inspection> {
    let rest = Rest::log_in(config).await?;
    check_endpoint(&rest)?;
    let lacks = |server: Server| {
        let held = if server.permissions.administrator() {
            NEEDED
        } else {
            server.permissions
        };
        (server.name, (NEEDED - held).get_permission_names())
    };
    Ok(Inspection {
        invite_link: invite_link(&rest),
        servers: rest.servers().await?.into_iter().map(lacks).collect(),
    })
}

pub(super) fn check_endpoint(rest: &Rest) -> anyhow::Result<()> {
    match rest.application.interactions_endpoint_url.as_deref() {
        None | Some("") => Ok(()),
        Some(address) => anyhow::bail!(
            "Discord sends every command to {address}, so the bot gets none. Clear the Interactions \
             Endpoint URL on the General Information page of your application"
        ),
    }
}

pub(super) fn invite_link(rest: &Rest) -> String {
    format!(
        "https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions={}",
        rest.application.id,
        NEEDED.bits()
    )
}
