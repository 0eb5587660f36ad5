//! A person in a channel, and what Discord's app lets them do there.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{
    Action, Channel, Id, Message, Modal, Ping, Role,
    action::Payload,
    commands::Argument,
    interactions::{Input, Kind, Origin},
    limits::component,
    message::by_label,
};

#[derive(Clone)]
pub struct Member {
    pub id: Id,
    /// Where they type.
    pub channel: Channel,
}

impl Member {
    /// The same person in another channel of the server.
    pub fn in_channel(&self, channel: &Channel) -> Self {
        assert_eq!(
            channel.server, self.channel.server,
            "a channel of another server"
        );
        Self {
            id: self.id,
            channel: channel.clone(),
        }
    }

    pub fn with_role(self, role: Role) -> Self {
        let mut state = self.channel.shared.lock();
        let members = &mut state.world.guild_mut(self.channel.server).members;
        members.entry(self.id).or_default().push(role.id);
        drop(state);
        self
    }

    pub fn ping(&self) -> Ping {
        Ping::User(self.id)
    }

    /// Runs a command, given without its slash: `"battle start"`.
    pub fn slash(&self, command: &str) -> Action {
        self.command(Kind::Command, command)
    }

    /// Runs a command with any `data`, as a newer or an outdated app might send it.
    pub fn slash_raw(&self, data: Value) -> Action {
        Action::new(
            &self.channel,
            self.origin(Kind::Command),
            Payload::Ready(data),
        )
    }

    /// Asks for suggestions, having typed this much into an option.
    pub fn autocomplete(&self, command: &str, option: &str, typed: &str) -> Action {
        let action = self.command(Kind::Autocomplete, command);
        action.with(option, Argument::Typing(typed.to_owned()))
    }

    /// Clicks the button with this label, or else the only one whose label starts so. The message
    /// may be an old copy, as on a screen that has not caught up.
    #[track_caller]
    pub fn click(&self, message: &Message, label: &str) -> Action {
        match message.button(label) {
            Some(button) if !button.disabled && !button.custom_id.is_empty() => {
                self.click_id(message, &button.custom_id)
            }
            _ => panic!("no single live button {label:?} on:\n{message:?}"),
        }
    }

    /// Sends a click with any `custom_id`, whether or not the message has such a button.
    #[track_caller]
    pub fn click_id(&self, message: &Message, custom_id: &str) -> Action {
        let data = json!({"component_type": component::BUTTON, "custom_id": custom_id});
        self.component(message, data)
    }

    /// Picks entries by their labels, from the first menu that has them all.
    #[track_caller]
    pub fn select(&self, message: &Message, labels: &[&str]) -> Action {
        let menus = message.menus.iter();
        let mut usable = menus.filter(|menu| !menu.disabled && menu.picks.contains(&labels.len()));
        let data = usable.find_map(|menu| {
            let values: Option<Vec<_>> = labels.iter().map(|it| menu.value_of(it)).collect();
            Some(json!({
                "component_type": component::STRING_SELECT,
                "custom_id": menu.custom_id, "values": values?,
            }))
        });
        let Some(data) = data else {
            panic!("no menu takes {labels:?} on:\n{message:?}");
        };
        self.component(message, data)
    }

    /// Fills inputs by their labels and submits. The others keep what the bot put in them.
    #[track_caller]
    pub fn submit(&self, modal: &Modal, values: &[(&str, &str)]) -> Action {
        assert_eq!(modal.origin.user, self.id, "somebody else's form");
        let inputs = &modal.inputs;
        let input_id = |label| match by_label(inputs, |input| &input.label, label) {
            Some(input) => &input.custom_id,
            None => panic!("no single input {label:?} in {inputs:?}"),
        };
        let typed: Vec<_> = values.iter().map(|it| (input_id(it.0), it.1)).collect();
        let row = |input: &Input| {
            let value = typed.iter().find(|(id, _)| **id == input.custom_id);
            let value = value.map_or(input.value.as_str(), |it| it.1);
            let length = value.chars().count();
            let fits = input.length.contains(&length) || (length == 0 && !input.required);
            assert!(fits, "{length} characters do not fit {input:?}");
            json!({"type": component::ROW, "components": [
                {"type": component::TEXT_INPUT, "custom_id": input.custom_id, "value": value},
            ]})
        };
        let rows: Value = inputs.iter().map(row).collect();
        let origin = Origin {
            kind: Kind::ModalSubmit,
            ..modal.origin.clone()
        };
        let data = json!({"custom_id": modal.custom_id, "components": rows});
        Action::new(&self.channel, origin, Payload::Ready(data))
    }

    fn origin(&self, kind: Kind) -> Origin {
        Origin {
            kind,
            user: self.id,
            channel: self.channel.id,
            message: None,
        }
    }

    fn command(&self, kind: Kind, path: &str) -> Action {
        let payload = Payload::Command(path.to_owned(), Vec::new());
        Action::new(&self.channel, self.origin(kind), payload)
    }

    #[track_caller]
    fn component(&self, message: &Message, data: Value) -> Action {
        let state = self.channel.shared.lock();
        let private = &state.world.users[&self.id].private_messages;
        let can_see = state.world.channels[&message.channel].guild == self.channel.server
            && (!message.ephemeral || private.binary_search(&message.id).is_ok());
        assert!(can_see, "this member cannot see:\n{message:?}");
        let Some(current) = state.messages.get(&message.id) else {
            panic!("this message was deleted:\n{message:?}");
        };
        let origin = Origin {
            kind: Kind::Component,
            user: self.id,
            channel: message.channel,
            message: Some(Arc::clone(current)),
        };
        Action::new(&self.channel, origin, Payload::Ready(data))
    }
}
