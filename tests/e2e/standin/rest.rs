//! The REST API's front door: routes, the token, request bodies, faults and refusals.

use std::{collections::HashMap, io};

use axum::{
    Json, Router,
    body::{Body, Bytes},
    extract::{self, DefaultBodyLimit, FromRequest, Multipart, Path, Query, WebSocketUpgrade},
    http::{Method, StatusCode, header},
    response::{IntoResponse, Response},
    routing::{any, get},
};
use serde_json::{Value, json};

use super::{
    BOT_ID, Fault, Id, Refusal, TOKEN, gateway,
    rate_limits::{Allowance, too_many_requests},
    refusal::Outcome,
    state::{Shared, State},
};

/// A kind of REST call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    Gateway,
    GatewayBot,
    CurrentUser,
    CurrentGuilds,
    Application,
    GetCommands,
    PutCommands,
    /// An interaction's first answer.
    Callback,
    /// Reading `@original` or a follow-up.
    GetReply,
    EditReply,
    DeleteReply,
    FollowUp,
    GetChannel,
    /// A message in a channel that answers no interaction.
    Post,
    ListMessages,
    GetMessage,
    EditMessage,
    DeleteMessage,
    CreateThread,
    AddThreadMember,
    /// Fetching an attachment from its URL.
    Download,
}

/// What a call's path names.
#[derive(Clone, Copy, Default)]
pub struct Target {
    pub interaction: Option<Id>,
    pub channel: Option<Id>,
    /// A message or an attachment. `@original` is `None`.
    pub item: Option<Id>,
}

pub struct Upload {
    /// The `n` of the part `files[n]`.
    pub index: Option<u64>,
    pub name: String,
    pub bytes: Bytes,
}

pub struct Request {
    pub method: Method,
    pub path: String,
    pub target: Target,
    pub query: HashMap<String, String>,
    pub body: Value,
    pub uploads: Vec<Upload>,
}

impl Request {
    pub fn number(&self, parameter: &str) -> Option<u64> {
        self.query.get(parameter)?.parse().ok()
    }
}

#[derive(Default)]
pub struct Traffic {
    counts: HashMap<Call, usize>,
    /// Every request so far, once a test has asked for that.
    pub record: Option<Vec<(Call, Request)>>,
    pub refusals: Vec<(Call, Refusal)>,
}

impl Traffic {
    pub fn count(&self, call: Call) -> usize {
        self.counts.get(&call).copied().unwrap_or(0)
    }
}

pub fn routes(shared: Shared) -> Router {
    let socket = async |extract::State(shared), upgrade: WebSocketUpgrade| {
        upgrade.on_upgrade(|socket| gateway::serve(socket, shared))
    };
    Router::new()
        .route("/", get(socket))
        .route("/{*path}", any(receive))
        .layer(DefaultBodyLimit::disable())
        .with_state(shared)
}

fn route(method: &str, path: &str) -> Option<(Call, Target)> {
    let mut target = Target::default();
    let segments: Vec<_> = path.split('/').collect();
    let api = match (method, segments.as_slice()) {
        (_, ["api", "v10", api @ ..]) => api,
        ("GET", ["attachments", id, _name]) => {
            target.item = id.parse().ok();
            return Some((Call::Download, target));
        }
        _ => return None,
    };
    let ours = |application: &str| application.parse() == Ok(BOT_ID);
    let interaction = |token: &str| token.strip_prefix("token-")?.parse::<Id>().ok();
    let call = match (method, api) {
        ("GET", ["gateway"]) => Call::Gateway,
        ("GET", ["gateway", "bot"]) => Call::GatewayBot,
        ("GET", ["users", "@me"]) => Call::CurrentUser,
        ("GET", ["users", "@me", "guilds"]) => Call::CurrentGuilds,
        ("GET", ["oauth2", "applications", "@me"] | ["applications", "@me"]) => Call::Application,
        ("GET", ["applications", id, "commands"]) if ours(id) => Call::GetCommands,
        ("PUT", ["applications", id, "commands"]) if ours(id) => Call::PutCommands,
        ("POST", ["interactions", id, token, "callback"]) => {
            target.interaction = Some(interaction(token).filter(|&it| id.parse() == Ok(it))?);
            Call::Callback
        }
        (_, ["webhooks", id, token, rest @ ..]) if ours(id) => {
            target.interaction = Some(interaction(token)?);
            if let Some(message) = rest.get(1).filter(|&&it| it != "@original") {
                target.item = Some(message.parse().ok()?);
            }
            match (method, rest) {
                ("POST", []) => Call::FollowUp,
                ("GET", ["messages", _]) => Call::GetReply,
                ("PATCH", ["messages", _]) => Call::EditReply,
                ("DELETE", ["messages", _]) => Call::DeleteReply,
                _ => return None,
            }
        }
        (_, ["channels", id, rest @ ..]) => {
            target.channel = Some(id.parse().ok()?);
            target.item = rest.get(1).and_then(|id| id.parse().ok());
            match (method, rest) {
                ("GET", []) => Call::GetChannel,
                ("POST", ["messages"]) => Call::Post,
                ("GET", ["messages"]) => Call::ListMessages,
                ("GET", ["messages", _]) => Call::GetMessage,
                ("PATCH", ["messages", _]) => Call::EditMessage,
                ("DELETE", ["messages", _]) => Call::DeleteMessage,
                ("POST", ["threads"] | ["messages", _, "threads"]) => Call::CreateThread,
                ("PUT", ["thread-members", _]) => Call::AddThreadMember,
                _ => return None,
            }
        }
        _ => return None,
    };
    Some((call, target))
}

async fn receive(
    extract::State(shared): extract::State<Shared>,
    Path(path): Path<String>,
    Query(query): Query<HashMap<String, String>>,
    http: extract::Request,
) -> Response {
    let Some((call, target)) = route(http.method().as_str(), &path) else {
        let violation = format!("unknown route: {} /{path}", http.method());
        shared.lock().violations.push(violation);
        return Refusal::UNKNOWN_ROUTE.into_response();
    };
    let credentials = http.headers().get(header::AUTHORIZATION);
    let authorized = credentials.is_some_and(|given| *given == format!("Bot {TOKEN}"));
    let method = http.method().clone();
    // A body that cannot be read comes from a bot that was killed as it spoke.
    let Some((body, uploads)) = read_body(http).await else {
        return hang_up();
    };
    let request = Request {
        method,
        path,
        target,
        query,
        body,
        uploads,
    };
    let (fault, allowance) = match shared.lock().admit(call, target) {
        Ok(admitted) => admitted,
        Err(limited) => return *limited,
    };
    match fault {
        Some(Fault::RateLimit(wait)) => return too_many_requests(wait, false),
        Some(Fault::ServerError) => return Refusal::SERVER_ERROR.into_response(),
        Some(Fault::DropBefore) => return hang_up(),
        Some(Fault::Delay(delay)) => tokio::time::sleep(delay).await,
        _ => {}
    }
    let response = {
        let mut state = shared.lock();
        let response = state.respond(call, &request, authorized);
        if let Some(record) = &mut state.traffic.record {
            record.push((call, request));
        }
        response
    };
    match fault {
        Some(Fault::DropAfter) => return hang_up(),
        Some(Fault::DelayAnswer(delay)) => tokio::time::sleep(delay).await,
        _ => {}
    }
    (allowance.map(Allowance::headers), response).into_response()
}

async fn read_body(http: extract::Request) -> Option<(Value, Vec<Upload>)> {
    let parse = |bytes: &[u8]| serde_json::from_slice(bytes).unwrap_or_default();
    let kind = http.headers().get(header::CONTENT_TYPE);
    if !kind.is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
        let bytes = Bytes::from_request(http, &()).await.ok()?;
        return Some((parse(&bytes), Vec::new()));
    }
    let mut parts = Multipart::from_request(http, &()).await.ok()?;
    let (mut body, mut uploads) = (Value::Null, Vec::new());
    while let Some(part) = parts.next_field().await.ok()? {
        let digits = part.name()?.trim_matches(|c: char| !c.is_ascii_digit());
        let (index, name) = (digits.parse().ok(), part.file_name().map(str::to_owned));
        let bytes = part.bytes().await.ok()?;
        match name {
            Some(name) => uploads.push(Upload { index, name, bytes }),
            None => body = parse(&bytes),
        }
    }
    Some((body, uploads))
}

impl State {
    /// Counts a call, and says what goes wrong with it. One that is over a limit gets its answer.
    fn admit(
        &mut self,
        call: Call,
        target: Target,
    ) -> Result<(Option<Fault>, Option<Allowance>), Box<Response>> {
        *self.traffic.counts.entry(call).or_default() += 1;
        let global_wait = self.rate_limits.throttle(call, target);
        let allowance = self.rate_limits.spend(call, target);
        let route_wait = allowance.as_ref().and_then(Allowance::overdrawn_for);
        if let Some(wait) = global_wait.or(route_wait) {
            self.traffic.refusals.push((call, Refusal::RATE_LIMITED));
            let answer = too_many_requests(wait, global_wait.is_some());
            return Err(Box::new(
                (allowance.map(Allowance::headers), answer).into_response(),
            ));
        }
        let interactions = &mut self.interactions;
        let interaction = target.interaction.and_then(|id| interactions.get_mut(&id));
        let channel = interaction.as_ref().map(|it| it.origin.channel);
        let fault = self.faults.draw(call, channel.or(target.channel));
        if let (Some(Fault::ExpiredToken), Some(interaction)) = (fault, interaction) {
            interaction.expired = true;
        }
        Ok((fault, allowance))
    }

    fn respond(&mut self, call: Call, request: &Request, authorized: bool) -> Response {
        if call == Call::Download {
            let file = request.target.item.and_then(|id| self.files.get(&id));
            return file.cloned().ok_or(StatusCode::NOT_FOUND).into_response();
        }
        match self.perform(call, request, authorized) {
            Ok(Value::Null) => StatusCode::NO_CONTENT.into_response(),
            Ok(body) => Json(body).into_response(),
            Err(refusal) => {
                let breaches = refusal.breaches.iter();
                let violations = breaches.map(|breach| format!("{call:?}: {breach}"));
                self.violations.extend(violations);
                self.traffic.refusals.push((call, refusal.clone()));
                refusal.into_response()
            }
        }
    }

    fn perform(&mut self, call: Call, request: &Request, authorized: bool) -> Outcome {
        // An interaction's token is its own authority.
        if let Some(interaction) = request.target.interaction {
            return self.interaction_call(call, interaction, request);
        }
        if !authorized && call != Call::Gateway {
            return Err(Refusal::UNAUTHORIZED);
        }
        if let Some(channel) = request.target.channel {
            return self.channel_call(call, channel, request);
        }
        let url = format!("ws://{}", self.address);
        Ok(match call {
            Call::Gateway => json!({"url": url}),
            Call::GatewayBot => json!({
                "url": url, "shards": self.gateway.recommended_shards,
                "session_start_limit": {
                    "total": 1000, "reset_after": 86_400_000, "max_concurrency": 1,
                    "remaining": 1000_usize.saturating_sub(self.gateway.identifies.len()),
                },
            }),
            Call::CurrentUser => self.world.user_json(BOT_ID),
            Call::CurrentGuilds => self.world.guild_list_json(request)?,
            Call::Application => self.world.application_json(),
            Call::GetCommands => json!(self.commands),
            Call::PutCommands => self.register(&request.body)?,
            _ => unreachable!("{call:?} has a target"),
        })
    }
}

/// A body that fails at once makes the server close the socket before it has sent a byte.
fn hang_up() -> Response {
    let failure = Err::<Bytes, _>(io::Error::from(io::ErrorKind::ConnectionReset));
    Body::from_stream(futures_util::stream::iter([failure])).into_response()
}
