//! Posts one button of every kind, each in a channel of its own, and leaves it unpressed.

use tallgrass::model::{Maybe, Message, RollFilter, UnixTime, UserId};
use tallgrass::referee::{Configure, GradeChoice, Look, Opposition, Play, Referee, UserAction};
use tallgrass_rules::battle::{Intent, Verb};
use tallgrass_rules::ruleset::Rules;

use crate::direct::Direct;

/// So long ago that every deadline has passed, whenever the sample is used.
const THEN: UnixTime = 1_700_000_000;
/// Enough for a second page of anything.
const MANY: usize = 30;

struct Sample<'a> {
    referee: &'a Referee,
    rows: Vec<String>,
}

/// A row for each button: its name, its channel, who may press it, and its id.
pub async fn post(referee: &Referee) -> String {
    let mut sample = Sample {
        referee,
        rows: Vec::new(),
    };
    sample.turns().await;
    sample.invitations().await;
    sample.plans().await;
    sample.campaign().await;
    sample.pages().await;
    sample.rows.concat()
}

impl<'a> Sample<'a> {
    async fn turns(&mut self) {
        for rules in Rules::all() {
            let ash = self.player(rules).await;
            self.keep(rules.info().name, ash, &fight(ash).await, "");
        }
        let secretive = Rules::all().find(|rules| rules.info().secret_choices);
        let ash = self.player(secretive.expect("such a game")).await;
        let misty = friend(ash).await;
        let challenge = ash.act(Play::Challenge(misty.person())).await;
        let duel = misty.press(&challenge, "Accept").await;
        self.keep("a duel's choices", ash, &duel, "Choose");
    }

    async fn invitations(&mut self) {
        let newcomer = self.newcomer();
        self.keep("a starter", newcomer, &fight(newcomer).await, "Squirtle");
        for (name, label) in [
            ("accept a challenge", "Accept"),
            ("decline a challenge", "Decline"),
        ] {
            let ash = self.player(Rules::default()).await;
            let misty = friend(ash).await;
            let challenge = ash.act(Play::Challenge(misty.person())).await;
            self.keep(name, misty, &challenge, label);
        }
        let ash = self.player(Rules::default()).await;
        fight(ash).await;
        let request = friend(ash).await.act(Play::Join).await;
        self.keep("admit a joiner", ash, &request, "Admit");
    }

    async fn plans(&mut self) {
        for (name, label) in [("hold, then throw", "Hold"), ("clear a queue", "Clear")] {
            let ash = self.player(Rules::default()).await;
            fight(ash).await;
            self.keep(name, ash, &ash.act(choose(Verb::Catch)).await, label);
        }
    }

    async fn campaign(&mut self) {
        let ash = self.player(Rules::default()).await;
        fight(ash).await;
        let misty = friend(ash).await;
        self.keep("a thread", misty, &fight(misty).await, "Open a thread");

        let ash = self.player(Rules::default()).await;
        fight(ash).await;
        self.keep("another battle", ash, &ash.act(Play::Forfeit).await, "");

        let ash = self.player(Rules::default()).await;
        self.keep("explore", ash, &ash.act(Play::StartExpedition).await, "");

        let ash = self.player(Rules::default()).await;
        let release = Look::Release {
            player: None,
            pokemon: "Boulder".to_owned(),
        };
        self.keep("release", ash, &ash.act(release).await, "Release");

        for (name, label) in [("approve", "Approve"), ("reject, with a reason", "Reject")] {
            let staff = self.newcomer();
            let moderated = Configure::Play {
                moderated: Some(true),
                approve_catches: None,
            };
            staff.act(moderated).await;
            let mut call = other(staff).call();
            call.manages_server = false;
            self.referee.perform(&call, boulder().into()).await;
            staff.take_posts().await;
            self.keep(name, staff, &staff.act(Look::ApprovalQueue).await, label);
        }
    }

    async fn pages(&mut self) {
        let by_player = RollFilter {
            player: Maybe(Some(UserId(1))),
            ..RollFilter::default()
        };
        let looks = [
            ("the box's next page", Look::Party { player: None }),
            ("the rolls' next page", Look::Rolls(by_player)),
            ("the story's next page", Look::Story { battle: None }),
            ("the history's next page", Look::History { player: None }),
        ];
        for (name, look) in looks {
            let ash = self.player(Rules::default()).await;
            for _ in 0..MANY {
                ash.act(boulder()).await;
            }
            fight(ash).await;
            ash.play_on().await;
            self.keep(name, ash, &ash.act(look).await, "Next");
        }
        let ash = self.player(Rules::default()).await;
        let first = fight(ash).await;
        ash.act(choose(Verb::Hold)).await;
        self.keep("an earlier step", ash, &first, "");
    }

    /// Someone in a channel where nothing has happened.
    fn newcomer(&self) -> Direct<'a> {
        Direct::new(self.referee, self.rows.len() as i64 + 100, 1, THEN)
    }

    async fn player(&self, rules: Rules) -> Direct<'a> {
        let player = self.newcomer();
        player.act(Configure::Rules(rules.to_string())).await;
        player.act(boulder()).await;
        player
    }

    fn keep(&mut self, name: &str, presser: Direct, message: &Message, label: &str) {
        let mut buttons = message.buttons.iter();
        let button = buttons.find(|button| button.label.starts_with(label));
        let id = &button
            .unwrap_or_else(|| panic!("{name}: {message:?}"))
            .press;
        let Direct { channel, user, .. } = presser;
        self.rows.push(format!("{name}\t{channel}\t{user}\t{id}\n"));
    }
}

fn other(player: Direct) -> Direct {
    Direct {
        user: UserId(2),
        ..player
    }
}

async fn friend(player: Direct<'_>) -> Direct<'_> {
    other(player).act(boulder()).await;
    other(player)
}

fn boulder() -> Play {
    Play::NewSheet {
        species: "Onix".to_owned(),
        grade: GradeChoice::default(),
        nickname: Some("Boulder".to_owned()),
    }
}

fn choose(verb: Verb) -> UserAction {
    let intent = Intent::bare(verb);
    Play::Choose { intent, say: None }.into()
}

async fn fight(player: Direct<'_>) -> Message {
    let chansey = Opposition {
        opponent: Some("Chansey".to_owned()),
        ..Opposition::default()
    };
    player.act(Play::StartBattle(chansey)).await
}
