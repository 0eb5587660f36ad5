//! The bot's requests, against Discord's own description of its API.

use std::collections::HashSet;
use std::path::Path;

use boon::{Compiler, Draft, Schemas};
use serde_json::{Value, json};

use super::{roll, settled};
use crate::standin::{Call, Fault, Permissions, Request};
use crate::table::{Table, fight, use_move};

const DOCUMENT: &str = "urn:discord";
/// Discord's documents have media channels, and its description leaves them out.
const MEDIA_CHANNEL: u8 = 16;

struct Description {
    paths: Value,
    compiler: Compiler,
    schemas: Schemas,
}

impl Description {
    fn load() -> Self {
        let folder = std::env::var("TALLGRASS_REFERENCE").unwrap();
        let text = std::fs::read(Path::new(&folder).join("discord-openapi.json")).unwrap();
        let mut document: Value = serde_json::from_slice(&text).unwrap();
        let kinds = &mut document["components"]["schemas"]["ChannelTypes"]["oneOf"];
        let kinds = kinds.as_array_mut().unwrap();
        if kinds.iter().all(|kind| kind["const"] != MEDIA_CHANNEL) {
            kinds.push(json!({"const": MEDIA_CHANNEL}));
        }
        let (paths, mut compiler) = (document["paths"].clone(), Compiler::new());
        compiler.set_default_draft(Draft::V2020_12);
        compiler.add_resource(DOCUMENT, document).unwrap();
        Self {
            paths,
            compiler,
            schemas: Schemas::new(),
        }
    }

    /// The route that a path belongs to. `@me` is a route of its own before it is an id.
    fn route(&self, path: &str) -> Option<String> {
        let fits = |route: &&String| {
            let pairs = itertools::Itertools::zip_longest(route.split('/'), path.split('/'));
            pairs.map(|pair| pair.both()).all(|pair| {
                pair.is_some_and(|(wanted, given)| wanted == given || wanted.starts_with('{'))
            })
        };
        let routes = self.paths.as_object()?.keys().filter(fits);
        routes
            .min_by_key(|route| route.matches('{').count())
            .cloned()
    }

    fn check(&mut self, request: &Request) -> Result<(), String> {
        let path = request.path.trim_start_matches("api/v10");
        let route = self.route(path).ok_or("no such route")?;
        let method = request.method.as_str().to_lowercase();
        let operation = self.paths[&route]
            .get(&method)
            .ok_or("no such method")?
            .clone();
        let segment = route
            .replace('/', "~1")
            .replace('{', "%7B")
            .replace('}', "%7D");
        let place = format!("{DOCUMENT}#/paths/{segment}/{method}");
        for (name, text) in &request.query {
            let mut known = operation["parameters"].as_array().into_iter().flatten();
            let index = known
                .position(|it| it["name"] == *name)
                .ok_or("no such parameter")?;
            let schema = format!("{place}/parameters/{index}/schema");
            // A query has no types.
            self.validate(&schema, &json!(text))
                .or_else(|_| self.validate(&schema, &text.parse().unwrap_or_default()))?;
        }
        if operation["requestBody"].is_null() && request.body.is_null() {
            return Ok(());
        }
        let schema = format!("{place}/requestBody/content/application~1json/schema");
        self.validate(&schema, &request.body)
    }

    fn validate(&mut self, schema: &str, value: &Value) -> Result<(), String> {
        let schema = self.compiler.compile(schema, &mut self.schemas).unwrap();
        let verdict = self.schemas.validate(value, schema);
        verdict.map_err(|error| format!("{error:#}"))
    }
}

/// Has the bot make every kind of call, with every kind of body.
async fn every_request() -> Vec<(Call, Request)> {
    let mut table = Table::with_dummy().await;
    table.discord.take_requests();
    table.bot.restart().await;
    table.bot.command(&["doctor"]).output().await.unwrap();
    let (ash, general) = (table.player("ash", "Rex").await, &table.server.general);

    ash.autocomplete("battle start", "opponent", "Pi").await;
    ash.slash("sheet import").await.modal();
    ash.slash("sheet export").await;
    ash.slash("help").await;
    for _ in 0..11 {
        roll(&ash).await;
    }
    ash.click(&*ash.slash("audit rolls").await, "Next").await;
    ash.slash("audit dice").await;
    roll(&ash.in_channel(&general.private_thread("Hideout"))).await;
    fight(&ash, "Dummy").await;
    let misty = table.server.member("misty");
    misty
        .click(&*fight(&misty, "Dummy").await, "Open a thread")
        .await;
    settled(&table.bot).await;

    let mut intruder = super::database(&table.bot).await;
    sqlx::Executor::execute(&mut intruder, "BEGIN IMMEDIATE")
        .await
        .unwrap();
    let mut deferred = roll(&ash).send();
    deferred.acknowledged().await;
    drop(intruder);
    deferred.reply().await;
    settled(&table.bot).await;

    table.discord.drop_forbidden_embeds();
    general.deny_bot(Permissions::EMBED_LINKS);
    table
        .discord
        .fail_next(1, &[Call::Callback], Fault::ExpiredToken);
    use_move(&ash, "Tap").send();
    general.wait_for(|post| !post.files.is_empty()).await;
    settled(&table.bot).await;
    table.discord.take_requests()
}

#[tokio::test]
#[ignore = "needs discord-openapi.json in the folder named by TALLGRASS_REFERENCE"]
async fn every_kind_of_request_fits_discords_openapi_description() {
    let mut requests = every_request().await;
    requests.retain(|(call, _)| *call != Call::Download);
    let mut description = Description::load();

    for (call, request) in &requests {
        if let Err(why) = description.check(request) {
            panic!(
                "{call:?} {}: {why}\n{:.2000}",
                request.path,
                request.body.to_string()
            );
        }
    }

    let seen: HashSet<_> = requests.iter().map(|(call, _)| *call).collect();
    let made = [
        Call::Application,
        Call::PutCommands,
        Call::Gateway,
        Call::GatewayBot,
        Call::CurrentGuilds,
        Call::Callback,
        Call::GetReply,
        Call::EditReply,
        Call::FollowUp,
        Call::GetChannel,
        Call::Post,
        Call::EditMessage,
        Call::CreateThread,
    ];
    assert_eq!(seen, made.into());
    let answers = requests.iter().filter(|(call, _)| *call == Call::Callback);
    let answers: HashSet<_> = answers
        .filter_map(|(_, it)| it.body["type"].as_u64())
        .collect();
    assert_eq!(answers, [4, 5, 7, 8, 9].into());

    let (_, post) = requests
        .iter_mut()
        .find(|(call, _)| *call == Call::Post)
        .unwrap();
    post.body["embeds"][0]["color"] = json!("green");
    assert!(description.check(post).is_err(), "the check cannot fail");
}
