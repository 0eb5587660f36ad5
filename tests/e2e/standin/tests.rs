//! Tests of the stand-in itself: that serenity understands it, and that it can say no.

use std::{sync::Arc, time::Duration};

use poise::serenity_prelude::{
    self as serenity, ActionRowComponent, ChannelId, ClientBuilder, Context, CreateAttachment,
    CreateInteractionResponse, EventHandler, GatewayError, GatewayIntents, Http, HttpBuilder,
    Interaction, ResolvedValue,
};
use serde_json::{Value, json};
use tokio::sync::{Mutex, mpsc};

use crate::standin::{
    Action, Answer, BOT_ID, Call, Channel, Discord, Fault, Member, Outage, PATIENCE, Pending,
    Permissions, Ping, Server, TOKEN,
};

/// Hands each interaction to the test, which plays the bot's part by hand.
struct Forward(mpsc::UnboundedSender<Interaction>);

#[serenity::async_trait]
impl EventHandler for Forward {
    async fn interaction_create(&self, _: Context, interaction: Interaction) {
        self.0.send(interaction).ok();
    }
}

fn http(discord: &Discord, token: &str) -> Http {
    // The rate limiter ignores the proxy, so it must be off.
    HttpBuilder::new(token)
        .proxy(discord.url())
        .ratelimiter_disabled(true)
        .application_id(BOT_ID.into())
        .build()
}

async fn client(discord: &Discord, token: &str, handler: Forward) -> serenity::Client {
    let http = http(discord, token);
    let url = http.get_gateway().await.expect("the gateway's URL").url;
    let builder = ClientBuilder::new_with_http(http, GatewayIntents::GUILDS);
    let client = builder.event_handler(handler).await.expect("a client");
    *client.ws_url.lock().await = url;
    client
}

/// Discord's error code, or the HTTP status if there is none, or 0 for a lost connection.
fn code<T>(result: serenity::Result<T>) -> isize {
    match result {
        Err(serenity::Error::Http(serenity::HttpError::UnsuccessfulRequest(response))) => {
            let status = response.status_code.as_u16() as isize;
            Some(response.error.code)
                .filter(|&code| code > 0)
                .unwrap_or(status)
        }
        Err(serenity::Error::Http(serenity::HttpError::Request(_))) => 0,
        Err(other) => panic!("{other}"),
        Ok(_) => 200,
    }
}

struct Scene {
    discord: Discord,
    server: Server,
    ash: Member,
    http: Arc<Http>,
    events: Mutex<mpsc::UnboundedReceiver<Interaction>>,
}

impl Scene {
    async fn new() -> Self {
        Self::on(Discord::start().await).await
    }

    async fn on(discord: Discord) -> Self {
        discord.limit_routes(100, Duration::from_secs(1));
        let server = discord.server("Pallet Town");
        let (sender, events) = mpsc::unbounded_channel();
        let mut client = client(&discord, TOKEN, Forward(sender)).await;
        let http = client.http.clone();
        let option = |name, kind| json!({"name": name, "description": name, "type": kind});
        let mut options = [
            ("name", 3),
            ("rank", 4),
            ("trainer", 6),
            ("file", 11),
            ("in", 7),
        ]
        .map(|(name, kind)| option(name, kind));
        options[0]["autocomplete"] = json!(true);
        options[1]["choices"] = json!([{"name": "Starter", "value": 0}]);
        let mut start = option("start", 1);
        start["options"] = json!(options);
        let commands = json!([{"name": "battle", "description": "Battle", "options": [start]}]);
        assert_eq!(code(http.create_global_commands(&commands).await), 200);
        tokio::spawn(async move { client.start_autosharded().await });
        discord.connected().await;
        Self {
            ash: server.member("ash"),
            events: Mutex::new(events),
            discord,
            server,
            http,
        }
    }

    async fn receive(&self, action: Action) -> (Pending, Interaction) {
        let pending = action.send();
        let mut events = self.events.lock().await;
        let event = tokio::time::timeout(PATIENCE, events.recv()).await;
        (pending, event.ok().flatten().expect("an interaction"))
    }

    async fn callback(&self, event: &Interaction, kind: u8, data: Value) -> isize {
        let (id, token, body) = (
            event.id(),
            event.token(),
            json!({"type": kind, "data": data}),
        );
        code(
            self.http
                .create_interaction_response(id, token, &body, vec![])
                .await,
        )
    }

    async fn post(&self, channel: &Channel, body: Value) -> isize {
        code(
            self.http
                .send_message(channel.id.into(), vec![], &body)
                .await,
        )
    }
}

fn row(components: impl IntoIterator<Item = Value>) -> Value {
    json!({"type": 1, "components": Vec::from_iter(components)})
}

fn button(label: &str, id: &str) -> Value {
    json!({"type": 2, "style": 1, "label": label, "custom_id": id})
}

fn menu(entries: usize) -> Value {
    let entry = |n| json!({"label": format!("Item {n}"), "value": format!("v{n}")});
    json!({"type": 3, "custom_id": "bag", "options": Vec::from_iter((0..entries).map(entry))})
}

#[tokio::test]
async fn serenity_reads_a_command_and_its_reply_carries_files() {
    let scene = Scene::new().await;
    let thread = scene.server.forum("routes").thread("Route 1");
    let oak = scene.server.admin("oak").in_channel(&thread);
    let action = oak.slash("battle start").with("rank", "Starter");
    let action = action.with("trainer", &scene.ash).with("in", &thread);
    let action = action.with_file("file", "my sheet.txt", "Pikachu");
    let (pending, event) = scene.receive(action).await;

    let command = event.as_command().unwrap();
    assert!(
        command
            .member
            .as_ref()
            .unwrap()
            .permissions
            .unwrap()
            .manage_guild()
    );
    let ResolvedValue::SubCommand(options) = command.data.options().remove(0).value else {
        panic!("no subcommand");
    };
    let values: Vec<_> = options.into_iter().map(|option| option.value).collect();
    use ResolvedValue::{Attachment, Channel, Integer, User};
    let [
        Integer(0),
        User(user, Some(_)),
        Channel(channel),
        Attachment(file),
    ] = values[..]
    else {
        panic!("{values:?}");
    };
    assert_eq!((user.name.as_str(), channel.id.get()), ("ash", thread.id));
    assert_eq!(file.download().await.unwrap(), b"Pikachu");

    let map = CreateAttachment::bytes(*b"PNG", "map.png").description("A field");
    let message = serenity::CreateInteractionResponseMessage::new().add_file(map);
    let response = CreateInteractionResponse::Message(message.content("Go!"));
    command
        .create_response(&scene.http, response)
        .await
        .unwrap();
    let reply = pending.reply().await;
    assert_eq!(reply.files[0].text(), "PNG");
    assert_eq!(reply.files[0].alt_text.as_deref(), Some("A field"));
    assert_eq!(thread.transcript(), "Go!");
}

#[tokio::test]
async fn a_chat_of_suggestions_menus_buttons_and_forms() {
    let scene = Scene::new().await;
    let ash = &scene.ash;
    let (pending, event) = scene
        .receive(ash.autocomplete("battle start", "name", "pid"))
        .await;
    assert_eq!(
        event
            .as_autocomplete()
            .unwrap()
            .data
            .autocomplete()
            .unwrap()
            .value,
        "pid"
    );
    scene
        .callback(
            &event,
            8,
            json!({"choices": [{"name": "Pidgey", "value": "16"}]}),
        )
        .await;
    assert_eq!(pending.reply().await.choices()[0].name, "Pidgey");

    let (pending, event) = scene.receive(ash.slash("battle start")).await;
    scene.callback(&event, 5, json!({"flags": 64})).await;
    let edit = json!({"components": [row([menu(2)]), row([button("Name it · free", "name")])]});
    let edited = scene
        .http
        .edit_original_interaction_response(event.token(), &edit, vec![]);
    edited.await.unwrap();
    let offer = pending.reply().await;
    assert!(offer.deferred && offer.ephemeral && ash.channel.history().is_empty());

    let (pending, event) = scene.receive(ash.select(&offer, &["Item 1"])).await;
    let picked = &event.as_message_component().unwrap().data.kind;
    assert_eq!(format!("{picked:?}"), r#"StringSelect { values: ["v1"] }"#);
    scene
        .callback(&event, 7, json!({"content": "Picked"}))
        .await;
    assert!(matches!(pending.reply().await.answer, Answer::Update(it) if it.id == offer.id));

    let (pending, event) = scene.receive(ash.click(&offer, "Name it")).await;
    let input = json!({"type": 4, "style": 1, "custom_id": "n", "label": "Nickname"});
    let form = json!({"custom_id": "form", "title": "Name it", "components": [row([input])]});
    scene.callback(&event, 9, form.clone()).await;
    let submit = ash.submit(pending.reply().await.modal(), &[("Nickname", "Sparky")]);
    let (_, event) = scene.receive(submit).await;
    let typed = &event.as_modal_submit().unwrap().data.components[0].components[0];
    assert!(
        matches!(typed, ActionRowComponent::InputText(it) if it.value == Some("Sparky".into()))
    );
    assert_eq!(scene.callback(&event, 9, form).await, 50035);
    assert_eq!(scene.discord.take_violations().len(), 1);
}

#[tokio::test]
async fn each_limit_admits_its_edge_and_refuses_one_more() {
    fn words(length: usize) -> String {
        "é".repeat(length)
    }
    fn buttons(count: usize) -> impl Iterator<Item = Value> {
        (0..count).map(|n| button("Go", &n.to_string()))
    }
    type Body = fn(usize) -> Value;
    let limits: [(usize, Body); 11] = [
        (2000, |n| json!({"content": words(n)})),
        (25, |n| json!({"content": "Hi", "nonce": words(n)})),
        (10, |n| json!({"embeds": vec![json!({"title": "Hi"}); n]})),
        (4096, |n| json!({"embeds": [{"description": words(n)}]})),
        (
            6000,
            |n| json!({"embeds": [{"description": words(4000)}, {"footer": {"text": words(n - 4000)}}]}),
        ),
        (
            1024,
            |n| json!({"embeds": [{"fields": [{"name": "Hi", "value": words(n)}]}]}),
        ),
        (5, |n| json!({"components": [row(buttons(n))]})),
        (
            5,
            |n| json!({"components": Vec::from_iter(buttons(n).map(|it| row([it])))}),
        ),
        (
            80,
            |n| json!({"components": [row([button(&words(n), "id")])]}),
        ),
        (
            1,
            |n| json!({"components": [row(vec![button("Go", "same"); n])]}),
        ),
        (25, |n| json!({"components": [row([menu(n)])]})),
    ];
    let scene = Scene::new().await;
    let general = &scene.server.general;
    for (most, body) in limits {
        assert_eq!(scene.post(general, body(most)).await, 200, "{most}");
        assert_eq!(scene.post(general, body(most + 1)).await, 50035, "{most}");
        assert_eq!(scene.discord.take_violations().len(), 1, "{most}");
    }
    assert_eq!(scene.post(general, json!({"content": " "})).await, 50006);
    let shouted = json!([{"name": "Battle", "description": "Battle"}]);
    assert_eq!(
        code(scene.http.create_global_commands(&shouted).await),
        50035
    );
    assert_eq!(scene.discord.take_violations().len(), 2);
    assert_eq!(general.history().len(), limits.len());
}

#[tokio::test]
#[should_panic(expected = "unknown route: GET /api/v10/channels/1/pins")]
async fn a_violation_fails_the_test() {
    let discord = Discord::start().await;
    http(&discord, TOKEN).get_pins(ChannelId::new(1)).await.ok();
}

#[tokio::test]
#[should_panic(expected = "does not fit")]
async fn a_value_outside_the_choices_fails_the_test() {
    let scene = Scene::new().await;
    scene.ash.slash("battle start").with("rank", "Wizard").await;
}

#[tokio::test]
async fn pings_follow_discords_defaults() {
    let scene = Scene::new().await;
    let (ash, general) = (&scene.ash, &scene.server.general);
    let content = format!("<@{}> <@&7> @here", ash.id);
    let (pending, event) = scene.receive(ash.slash("battle start")).await;
    scene.callback(&event, 4, json!({"content": content})).await;
    assert_eq!(pending.reply().await.pings, [ash.ping()]);
    for (allowed, pings) in [
        (Value::Null, vec![ash.ping(), Ping::Role(7), Ping::Everyone]),
        (json!({"roles": ["7"]}), vec![Ping::Role(7)]),
        (json!({"parse": []}), vec![]),
    ] {
        scene
            .post(
                general,
                json!({"content": content, "allowed_mentions": allowed}),
            )
            .await;
        assert_eq!(general.latest().unwrap().pings, pings);
    }
}

#[tokio::test]
async fn a_lost_answer_can_be_told_from_a_lost_call() {
    let scene = Scene::new().await;
    let (discord, general) = (&scene.discord, &scene.server.general);
    let (_, event) = scene.receive(scene.ash.slash("battle start")).await;
    let original = async || {
        code(
            scene
                .http
                .get_original_interaction_response(event.token())
                .await,
        )
    };
    let answer = async || scene.callback(&event, 4, json!({"content": "One"})).await;
    discord.fail_next(1, &[Call::Callback], Fault::DropBefore);
    discord.fail_next(1, &[Call::Callback], Fault::DropAfter);
    assert_eq!((answer().await, original().await), (0, 10015));
    assert_eq!((answer().await, original().await), (0, 200));
    assert_eq!(answer().await, 40060);
    discord.fail_next(1, &[Call::GetReply], Fault::ExpiredToken);
    assert_eq!((original().await, original().await), (50027, 50027));

    for &fault in Fault::NETWORK {
        general.fail_next(1, &[Call::Post], fault);
    }
    for expected in [429, 500, 0, 0, 200] {
        let body = json!({"content": "Two", "nonce": "2", "enforce_nonce": true});
        assert_eq!(scene.post(general, body).await, expected);
    }
    assert_eq!(general.transcript(), "One\n\nTwo");
}

#[tokio::test]
async fn a_late_callback_is_refused() {
    let scene = Scene::new().await;
    let delay = Fault::Delay(Duration::from_millis(3050));
    scene.discord.fail_next(1, &[Call::Callback], delay);
    let (pending, event) = scene.receive(scene.ash.slash("battle start")).await;
    assert_eq!(scene.callback(&event, 5, Value::Null).await, 10062);
    assert!(pending.try_reply(PATIENCE).await.is_none());
}

#[tokio::test]
async fn closed_channels_refuse_posts() {
    let scene = Scene::new().await;
    let route = scene.server.category("Kanto").channel("route-1");
    let thread = route.thread("Battle");
    let post = async || {
        scene
            .post(&thread, json!({"embeds": [{"title": "Hi"}]}))
            .await
    };
    thread.archive();
    let (seen, status) = tokio::join!(thread.wait_for(|it| it.text() == "Hi"), post());
    assert_eq!((seen.channel, status), (thread.id, 200));
    route.deny_bot(Permissions::EMBED_LINKS);
    assert_eq!(post().await, 50013);
    thread.lock();
    assert_eq!(post().await, 160_005);
    route.delete();
    assert_eq!(post().await, 10003);
}

#[tokio::test]
async fn a_route_is_limited_in_each_channel_apart() {
    let scene = Scene::new().await;
    scene.discord.limit_routes(1, Duration::from_secs(600));
    let post = async |channel| scene.post(channel, json!({"content": "Hi"})).await;
    let (general, other) = (&scene.server.general, &scene.server.channel("other"));
    assert_eq!(post(general).await, 200);
    assert_eq!(post(general).await, 429);
    assert_eq!(post(other).await, 200);
}

#[tokio::test]
async fn missed_events_are_replayed_to_the_right_shard() {
    let scene = Scene::on(Discord::with_shards(2).await).await;
    let misty = scene.discord.server("Cerulean City").member("misty");
    for (outage, member) in [(Outage::Closed, &scene.ash), (Outage::Cut, &misty)] {
        scene.discord.drop_gateway(outage);
        let (pending, event) = scene.receive(member.slash("battle start")).await;
        assert_eq!(event.id(), pending.interaction);
        scene.discord.connected().await;
    }
    assert_eq!(scene.discord.resumes(), 4);
    let shards: Vec<_> = scene
        .discord
        .identifies()
        .iter()
        .map(|it| it.shard)
        .collect();
    assert_eq!(shards, [0, 1]);
}

#[tokio::test]
async fn a_wrong_token_is_refused_twice_over() {
    let discord = Discord::start().await;
    let mut client = client(&discord, "wrong", Forward(mpsc::unbounded_channel().0)).await;
    assert_eq!(code(client.http.get_current_user().await), 401);
    let stopped = tokio::time::timeout(PATIENCE, client.start())
        .await
        .unwrap();
    assert!(matches!(
        stopped,
        Err(serenity::Error::Gateway(
            GatewayError::InvalidAuthentication
        ))
    ));

    let http = http(&discord, TOKEN);
    let server = discord.server("Pallet Town");
    server.deny_bot(Permissions::EMBED_LINKS);
    assert!(
        !http.get_guilds(None, None).await.unwrap()[0]
            .permissions
            .embed_links()
    );
    assert_eq!(
        http.get_current_application_info().await.unwrap().id,
        BOT_ID
    );
}
