//! The WebSocket over which Discord sends events.
//!
//! A session outlives its socket: events queue up for a RESUME. A bot that starts afresh has a
//! new session, so what was sent while it was down is lost, as it is on Discord.

use std::collections::{HashMap, VecDeque};

use axum::extract::ws::{CloseFrame, Message as Frame, Utf8Bytes, WebSocket};
use poise::serenity_prelude::GatewayIntents;
use serde_json::{Value, json};
use tokio::sync::mpsc::{self, UnboundedSender, WeakUnboundedSender};

use super::{
    BOT_ID, Id, TOKEN,
    state::{Shared, State, TIME_SHIFT, text},
};

const HEARTBEAT_INTERVAL_MS: u64 = 41_250;

mod op {
    pub const HEARTBEAT: u64 = 1;
    pub const IDENTIFY: u64 = 2;
    pub const PRESENCE: u64 = 3;
    pub const RESUME: u64 = 6;
    pub const INVALID_SESSION: u64 = 9;
    pub const HELLO: u64 = 10;
    pub const HEARTBEAT_ACK: u64 = 11;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identify {
    pub intents: GatewayIntents,
    pub shard: u64,
    pub shards: u64,
}

/// A way for the connection to break.
#[derive(Clone, Copy, Debug)]
pub enum Outage {
    /// Discord closes it with code 4000. The session can be resumed.
    Closed,
    /// It ends without a word. The session can be resumed.
    Cut,
    /// Discord closes it and forgets the session, along with any events that were missed.
    SessionLost,
}

/// What a socket's task is told to do. `None` is to hang up.
type Order = Option<Frame>;

struct Session {
    /// Its place in `Gateway::identifies`, which is also its id.
    number: usize,
    intents: GatewayIntents,
    sequence: u64,
    /// Events that no heartbeat has confirmed yet.
    backlog: VecDeque<(u64, Utf8Bytes)>,
    socket: Option<WeakUnboundedSender<Order>>,
}

impl Session {
    fn socket(&self) -> Option<UnboundedSender<Order>> {
        self.socket.as_ref()?.upgrade()
    }

    fn order(&self, order: Order) {
        if let Some(socket) = self.socket() {
            socket.send(order).ok();
        }
    }

    fn dispatch(&mut self, event: &str, data: &Value) {
        self.sequence += 1;
        let sequence = self.sequence;
        let frame = format!(r#"{{"op":0,"s":{sequence},"t":"{event}","d":{data}}}"#);
        let frame = Utf8Bytes::from(frame);
        self.order(Some(Frame::Text(frame.clone())));
        self.backlog.push_back((sequence, frame));
    }

    fn confirm(&mut self, sequence: u64) {
        let confirmed = self.backlog.partition_point(|event| event.0 <= sequence);
        self.backlog.drain(..confirmed);
    }
}

pub struct Gateway {
    pub recommended_shards: u64,
    pub identifies: Vec<Identify>,
    pub resumes: usize,
    sessions: HashMap<u64, Session>,
}

impl Gateway {
    pub fn new(recommended_shards: u64) -> Self {
        Self {
            recommended_shards,
            identifies: Vec::new(),
            resumes: 0,
            sessions: HashMap::new(),
        }
    }

    /// How many shards the bot says that it runs.
    fn shards(&self) -> u64 {
        self.identifies.last().map_or(1, |last| last.shards)
    }

    pub fn is_connected(&self, old_sessions: usize) -> bool {
        let is_live = |it: &Session| it.number >= old_sessions && it.socket().is_some();
        (0..self.shards()).all(|shard| self.sessions.get(&shard).is_some_and(is_live))
    }

    /// Sends an event to the shard that has the server, if the bot asked for its kind.
    pub fn dispatch(&mut self, guild: Id, event: &str, data: &Value) {
        let shard = (guild >> TIME_SHIFT) % self.shards();
        if let Some(session) = self.sessions.get_mut(&shard)
            && (event == "INTERACTION_CREATE" || session.intents.guilds())
        {
            session.dispatch(event, data);
        }
    }

    pub fn interrupt(&mut self, outage: Outage) {
        for session in self.sessions.values_mut() {
            session.order(match outage {
                Outage::Closed => Some(close(4000, "Unknown error")),
                Outage::Cut => None,
                Outage::SessionLost => Some(close(4009, "Session timed out")),
            });
            session.socket = None;
        }
        if matches!(outage, Outage::SessionLost) {
            self.sessions.clear();
        }
    }
}

/// One socket. Its session holds the sender weakly, and so can tell when the socket is gone.
struct Connection {
    orders: UnboundedSender<Order>,
    shard: Option<u64>,
}

pub async fn serve(mut socket: WebSocket, shared: Shared) {
    let (orders, mut queue) = mpsc::unbounded_channel();
    let mut connection = Connection {
        orders,
        shard: None,
    };
    let hello = json!({"heartbeat_interval": HEARTBEAT_INTERVAL_MS});
    connection.send(control(op::HELLO, hello));
    loop {
        tokio::select! {
            order = queue.recv() => {
                let Some(frame) = order.flatten() else { break };
                if socket.send(frame).await.is_err() {
                    break;
                }
            }
            frame = socket.recv() => match frame {
                Some(Ok(Frame::Text(frame))) => connection.receive(&mut shared.lock(), &frame),
                Some(Ok(_)) => {}
                Some(Err(_)) | None => break,
            }
        }
    }
}

impl Connection {
    fn send(&self, frame: Frame) {
        self.orders.send(Some(frame)).ok();
    }

    fn receive(&mut self, state: &mut State, frame: &str) {
        let payload: Value = serde_json::from_str(frame).unwrap_or_default();
        let data = &payload["d"];
        match payload["op"].as_u64() {
            Some(op::HEARTBEAT) => {
                let sessions = &mut state.gateway.sessions;
                if let Some(session) = self.shard.and_then(|shard| sessions.get_mut(&shard)) {
                    session.confirm(data.as_u64().unwrap_or(0));
                }
                self.send(control(op::HEARTBEAT_ACK, Value::Null));
            }
            Some(op::IDENTIFY | op::RESUME)
                if text(&data["token"]).trim_start_matches("Bot ") != TOKEN =>
            {
                self.send(close(4004, "Authentication failed"));
            }
            Some(op::IDENTIFY) => self.identify(state, data),
            Some(op::RESUME) => self.resume(state, data),
            Some(op::PRESENCE) => {}
            _ => {
                let violation = format!("unknown gateway frame: {frame}");
                state.violations.push(violation);
                self.send(close(4001, "Unknown opcode"));
            }
        }
    }

    fn identify(&mut self, state: &mut State, data: &Value) {
        let intents = GatewayIntents::from_bits_truncate(data["intents"].as_u64().unwrap_or(0));
        let shard = data["shard"][0].as_u64().unwrap_or(0);
        let shards = data["shard"][1].as_u64().unwrap_or(1);
        if intents.is_privileged() {
            return self.send(close(4014, "Disallowed intents"));
        }
        if shard >= shards {
            return self.send(close(4010, "Invalid shard"));
        }
        let mut session = Session {
            number: state.gateway.identifies.len(),
            intents,
            sequence: 0,
            backlog: VecDeque::new(),
            socket: Some(self.orders.downgrade()),
        };
        let guilds = state.world.guilds_with_bot().map(|(&id, _)| id);
        let guilds = guilds.filter(|id| (id >> TIME_SHIFT) % shards == shard);
        let stub = |id: Id| json!({"id": id.to_string(), "unavailable": true});
        let ready = json!({
            "v": 10, "user": state.world.user_json(BOT_ID), "application": state.world.application_json(),
            "guilds": guilds.clone().map(stub).collect::<Vec<_>>(), "shard": [shard, shards],
            "session_id": session.number.to_string(),
            "resume_gateway_url": format!("ws://{}", state.address),
        });
        session.dispatch("READY", &ready);
        for guild in guilds.filter(|_| intents.guilds()) {
            session.dispatch("GUILD_CREATE", &state.world.guild_json(guild));
        }
        self.shard = Some(shard);
        state.gateway.sessions.insert(shard, session);
        state.gateway.identifies.push(Identify {
            intents,
            shard,
            shards,
        });
        state.readiness.send_replace(());
    }

    fn resume(&mut self, state: &mut State, data: &Value) {
        let number = text(&data["session_id"]).parse().ok();
        let mut sessions = state.gateway.sessions.iter_mut();
        let Some((&shard, session)) = sessions.find(|(_, it)| Some(it.number) == number) else {
            return self.send(control(op::INVALID_SESSION, json!(false)));
        };
        self.shard = Some(shard);
        session.socket = Some(self.orders.downgrade());
        session.confirm(data["seq"].as_u64().unwrap_or(0));
        for (_, missed) in &session.backlog {
            self.send(Frame::Text(missed.clone()));
        }
        session.dispatch("RESUMED", &json!({}));
        state.gateway.resumes += 1;
        state.readiness.send_replace(());
    }
}

fn control(op: u64, data: Value) -> Frame {
    Frame::text(json!({"op": op, "d": data}).to_string())
}

fn close(code: u16, reason: &'static str) -> Frame {
    let reason = reason.into();
    Frame::Close(Some(CloseFrame { code, reason }))
}
