//! What a duel's other side and the public can see, and whom a token can name.

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use sqlx::{Connection, SqliteConnection};
use tallgrass::model::{Block, Entry, Message, Press, RollFilter};
use tallgrass::referee::{
    Action, Adjustment, Configure, ExportFormat, ImportOptions, Look, OddsQuestion, Play, Referee,
    Ruling, Suggest, TranscriptFormat,
};
use tallgrass::store::Store;
use tallgrass_rules::battle::Line;

use crate::direct::Direct;
use crate::standin::Member;
use crate::table::*;

/// No name in these lists is a part of another, or of anything else that the bot says.
const MOVES: &str = "Roar, Whirlwind, Dragon Tail, Heal Bell, Aromatherapy, Knock Off, Thief, \
    Trick, Pluck, U-turn, Baton Pass, Earthquake, Mud Shot, Fake Out, Headbutt, Spore, Nuzzle, \
    Will-O-Wisp, Poison Fang, Pursuit, Explosion, Ember, Water Gun, Vine Whip, Gust, Scratch, \
    Pound, Slash, Surf, Crunch";
const ABILITIES: &str = "Levitate, Static, Drizzle, Inner Focus, Intimidate, Prankster";
const ITEMS: &str = "Lum Berry, Flame Orb, Red Card, Eject Button, Shed Shell, Leftovers";
const PRESSES: usize = 14;

/// A name, and the words that come before it when it acts.
type Secret = (String, &'static [&'static str]);

/// Two teams of three, as text, each with its secrets.
fn random_teams(moves_each: usize, rng: &mut StdRng) -> [(String, Vec<Secret>); 2] {
    let [mut moves, mut abilities, mut items] = [MOVES, ABILITIES, ITEMS].map(|list| {
        let mut names = list.split(", ").map(str::to_owned).collect_vec();
        names.shuffle(rng);
        names.into_iter()
    });
    ["Ruby", "Jade"].map(|team| {
        let (mut text, mut secrets) = (String::new(), Vec::<Secret>::new());
        for name in (1..=3).map(|place| format!("{team}{place}")) {
            let (ability, item) = (abilities.next().unwrap(), items.next().unwrap());
            let known = moves.by_ref().take(moves_each).collect_vec();
            let list = known.join(", ");
            text +=
                &format!("{name} (Mew) @ {item}\nLevel: 20\nAbility: {ability}\nMoves: {list}\n");
            secrets.push((name, &["sends out ", " for "]));
            secrets.push((ability, &["'s ", "shielded by ", "· "]));
            secrets.push((item, &["'s ", " its ", "now holds ", " from "]));
            secrets.extend(known.into_iter().map(|name| (name, &["uses "][..])));
        }
        (text, secrets)
    })
}

/// Everything that a player with staff rights can get the bot to show about their foe.
async fn pry(me: Direct<'_>, foe: Direct<'_>, guess: &str) -> String {
    let player = Some(foe.user);
    let rule = |ruling| Action::Rule {
        ruling,
        reason: "Prying".to_owned(),
    };
    let set = |player| Ruling::Set {
        player,
        pokemon: guess.to_owned(),
        adjustment: Adjustment {
            hp: Some(1),
            ..Adjustment::default()
        },
    };
    let (near_miss, no_move) = (Some(guess.to_owned()), Some("?".to_owned()));
    let probes = [
        Look::Status,
        Look::Waiting,
        Look::Party { player },
        Look::Trainer { player },
        Look::Sheet {
            player,
            pokemon: near_miss.clone(),
        },
        Look::ExportSheets {
            player,
            pokemon: None,
            bbcode: false,
        },
        Look::Release {
            player,
            pokemon: guess.to_owned(),
        },
        Look::Odds(OddsQuestion {
            target: near_miss,
            ..OddsQuestion::default()
        }),
        Look::Odds(OddsQuestion {
            attacker: Some(format!("{}1", guess[..4].to_lowercase())),
            move_name: no_move,
            ..OddsQuestion::default()
        }),
        Look::Transcript {
            battle: None,
            format: TranscriptFormat::Markdown,
        },
        Look::Rolls(RollFilter::default()),
        Look::Story { battle: None },
        Look::History { player },
        Look::History { player: None },
        Look::Export {
            battle: None,
            format: ExportFormat::Json,
        },
    ];
    let act = Ruling::ActForPlayer {
        player,
        choice: guess.to_owned(),
    };
    let rulings = [set(None), set(player), act].map(rule);
    let mut seen = String::new();
    for probe in probes.into_iter().map(Action::from).chain(rulings) {
        seen += &format!("{:?}", me.attempt(probe).await);
    }
    for what in [Suggest::PokemonHere, Suggest::AnyChoice] {
        seen += &me.referee.suggest(&me.call(), what, "").await.join(" ");
    }
    seen
}

/// The lines of play in a post, which leave out what is only said about the teams.
fn played(post: &Message) -> String {
    let is_play = |entry: &&Entry| !matches!(entry, Entry::Rules(Line::NeedsRuling(_)));
    let lines = |block: &Block| match block {
        Block::Story(story) => story.entries.iter().filter(is_play).join("\n"),
        Block::Text(line) => line.clone(),
        _ => String::new(),
    };
    post.blocks.iter().map(lines).join("\n")
}

/// Presses one of the player's buttons, if the battle waits for them. Returns whether it does.
async fn press_any(player: Direct<'_>, rng: &mut StdRng) -> bool {
    let mut reply = player.attempt(Look::Status).await.private;
    while let Some(message) = reply {
        let mut options = message.menu.map_or(message.buttons, |menu| menu.options);
        options.retain(|it| !matches!(it.press, Press::Ahead { .. }));
        let Some(button) = options.choose(rng) else {
            break;
        };
        let answer = player.attempt(Action::Press(button.press.clone())).await;
        assert!(!answer.is_refusal, "{answer:?}");
        if matches!(button.press, Press::Choose { .. }) {
            return true;
        }
        reply = answer.private;
    }
    false
}

async fn random_duels_keep_their_secrets(game: &str, moves_each: usize) {
    let referee = Referee::seeded(Store::in_memory().await.unwrap(), 0);
    for seed in 1..=4 {
        let mut rng = StdRng::seed_from_u64(seed);
        let channel = seed.cast_signed();
        let players = [1, 2].map(|user| Direct::new(&referee, channel, 10 * channel + user, 0));
        let [red, blue] = players;
        red.act(Configure::Rules(game.to_owned())).await;
        let mut teams = random_teams(moves_each, &mut rng);
        for (player, (text, _)) in players.iter().zip(&teams) {
            let (text, options) = (text.clone(), ImportOptions::default());
            player.act(Play::ImportSheets { text, options }).await;
        }
        let challenge = red.act(Play::Challenge(blue.person())).await;
        let mut posts = vec![blue.press(&challenge, "Accept").await];
        for _ in 0..PRESSES {
            if red.attempt(Look::Status).await.is_refusal {
                break;
            }
            let (public, played) = (format!("{posts:?}"), posts.iter().map(played).join("\n"));
            let priers = [(blue, red, "Rubyy"), (red, blue, "Jadee")];
            for ((_, secrets), (me, foe, guess)) in teams.iter_mut().zip(priers) {
                secrets.retain(|(name, verbs)| {
                    !verbs
                        .iter()
                        .any(|verb| played.contains(&format!("{verb}{name}")))
                });
                let seen = pry(me, foe, guess).await + &public;
                for (name, _) in secrets {
                    assert!(!seen.contains(&*name), "seed {seed} shows {name}: {seen}");
                }
            }
            assert!(press_any(red, &mut rng).await || press_any(blue, &mut rng).await);
            posts = red.take_posts().await;
        }
        assert!(teams.iter().all(|(_, secrets)| !secrets.is_empty()));
    }
}

#[tokio::test]
async fn random_guild_duels_name_nothing_before_it_has_acted() {
    random_duels_keep_their_secrets("guild", 4).await;
}

#[tokio::test]
async fn random_journeys_duels_name_nothing_before_it_has_acted() {
    random_duels_keep_their_secrets("journeys", 5).await;
}

async fn duellists(table: &Table, game: &str, teams: [&str; 2]) -> [Member; 2] {
    table.gm.slash("setup rules").with("rules", game).await;
    let players = ["red", "blue"].map(|name| table.server.member(name));
    for (player, team) in players.iter().zip(teams) {
        import(player, team).await;
    }
    players
}

#[tokio::test]
async fn odds_count_a_foes_ability_only_once_it_has_acted() {
    let table = Table::open().await;
    let teams = [
        "Diglett\n- Mud Shot",
        "Koffing\nAbility: Levitate\n- Tackle",
    ];
    let [red, blue] = duellists(&table, "guild", teams).await;
    duel(&red, &blue).await;
    let odds = || red.slash("odds").with("move", "Mud Shot");
    odds().await.assert_says("Hits 100.0%");
    blue.slash("hold").await;
    use_move(&red, "Mud Shot").await;
    odds().await.assert_says("Hits 0.0%");
}

#[tokio::test]
async fn a_typed_move_that_is_never_played_is_answered_in_private() {
    let table = Table::open().await;
    let frail = "Caterpie\nLevel: 1\n- Bug Bite\nWeedle\n- Tackle";
    let [red, blue] = duellists(&table, "guild", ["Onix\n- Tackle", frail]).await;
    duel(&red, &blue).await;
    use_move(&red, "Tackle").await;
    assert!(use_move(&blue, "Bug Bite").await.ephemeral);
    let round = table.latest(&red.channel).await;
    round
        .assert_says("Caterpie faints")
        .assert_lacks("Bug Bite");
}

#[tokio::test]
async fn a_journeys_team_is_unseen_before_the_duel_and_while_its_moves_are_changed() {
    let table = Table::open().await;
    let five = "Rex (Eevee)\nMoves: Tackle, Leer, Ember, Bite, Gust";
    let [red, blue] = duellists(&table, "journeys", [five, "Onix\n- Harden"]).await;
    let party = |viewer: &Member| viewer.slash("party").with("player", &red);
    table.refuses(party(&blue), "Only staff").await;

    let start = duel(&red, &blue).await;
    party(&table.gm).await.assert_says("Rex");
    let question = red.click(&start, "Choose").await;
    assert!(red.click(&question, "Change moves").await.ephemeral);
    for name in ["Gust", "Bite", "Ember"] {
        assert!(use_move(&red, name).await.assert_says("Rex").ephemeral);
    }
    assert!(use_move(&red, "Leer").await.ephemeral);
    table.latest(&red.channel).await.assert_says("red is ready");
    let public = red.channel.transcript();
    assert!(
        !["Rex", "Gust", "Leer"]
            .iter()
            .any(|name| public.contains(name)),
        "{public}"
    );
}

#[tokio::test]
async fn what_staff_do_to_a_secret_team_is_posted_without_its_names() {
    let table = Table::open().await;
    let gm = &table.gm;
    gm.slash("setup play").with("mode", "moderated").await;
    let teams = [
        "Rex (Eevee)\n- Tackle\nFido (Eevee)\n- Bite",
        "Onix\n- Harden",
    ];
    let [red, _] = duellists(&table, "guild", teams).await;
    for name in ["Rex", "Fido"] {
        assert!(
            table
                .ruling("approve")
                .with("pokemon", name)
                .await
                .assert_says(name)
                .ephemeral
        );
    }
    table
        .ruling("give")
        .with("player", &red)
        .with("species", "Snorlax")
        .await;
    let hurt = || {
        table
            .ruling("set")
            .with("player", &red)
            .with("pokemon", "Fido")
    };
    hurt().with("hp", 9).await;
    let starters = duel(&red, &table.server.member("new")).await;
    table.server.member("new").click(&starters, "Pikachu").await;
    assert!(hurt().with("hp", 5).await.ephemeral);

    table
        .latest(&red.channel)
        .await
        .assert_says("red's Pokémon 2 takes 4");
    let public = red.channel.transcript();
    assert!(
        public.contains("approved red's Pokémon (new sheet)"),
        "{public}"
    );
    assert!(
        !public.contains("Fido") && !public.contains("Snorlax"),
        "{public}"
    );
    gm.slash("audit history")
        .await
        .assert_says("approved red's Fido");
}

#[tokio::test]
async fn staff_in_a_duel_cannot_review_their_foes_sheets_until_it_ends() {
    let table = Table::open().await;
    let gm = &table.gm;
    let [red, _] = duellists(&table, "guild", ["Rex (Eevee)\n- Tackle"; 2]).await;
    import(gm, "Onix\n- Harden").await;
    gm.slash("setup play").with("mode", "moderated").await;
    red.slash("sheet edit")
        .with("pokemon", "Rex")
        .with("learn", "Bite")
        .await;
    let card = gm.slash("gm approve").await;
    duel(&red, gm).await;
    gm.slash("gm approve").await.assert_says("Nothing waits");
    let rejection = with_reason(gm, gm.click(&card, "Reject"), "No").await;
    table.refuses(rejection, "in a duel against them").await;
    red.slash("battle forfeit").await;
    gm.slash("gm approve").await.assert_says("Bite");
}

/// A trainer in another campaign, and the token that stands for them.
async fn stranger_token(table: &Table) -> String {
    let stranger = table.server.member("giovanni");
    adopt(
        &stranger.in_channel(&table.server.channel("lair")),
        "Persian",
    )
    .await;
    let id = table
        .count("SELECT id FROM trainers WHERE name = 'giovanni'")
        .await;
    format!("\u{E000}{id}\u{E000}")
}

#[tokio::test]
async fn no_text_from_a_person_passes_for_a_trainers_token() {
    let table = Table::with_dummy().await;
    let own = table
        .count("SELECT id FROM trainers WHERE name = 'oak'")
        .await;
    let tokens = format!("{} \u{E000}{own}\u{E000}", stranger_token(&table).await);
    let ash = table.server.member("ash");
    let hex = TAP.replace("1 damage.", &format!("1 damage. Summons {tokens}."));
    for (action, echo) in [
        (import(&ash, &sheet("Rex the Eevee", &[&hex])), "Summons"),
        (ash.slash("move").with("name", "Tap"), "Summons"),
        (ash.slash("dex").with("name", &tokens), "There is no"),
        (
            ash.slash("roll").with("dice", "1d6").with("say", &tokens),
            "1d6",
        ),
    ] {
        let reply = action.await;
        reply
            .assert_says(echo)
            .assert_lacks("giovanni")
            .assert_lacks("oak");
    }
}

#[tokio::test]
async fn a_token_in_a_sheet_that_was_stored_earlier_names_nobody_of_another_campaign() {
    let table = Table::open().await;
    let token = stranger_token(&table).await;
    let ash = table.server.member("ash");
    let hex = TAP.replace("1 damage.", "1 damage. Summons WHOM.");
    import(&ash, &sheet("Rex the Eevee", &[&hex])).await;
    let url = format!("sqlite://{}", table.bot.database().display());
    let mut database = SqliteConnection::connect(&url).await.unwrap();
    let forge = sqlx::query("UPDATE pokemon SET sheet = replace(sheet, 'WHOM', ?)");
    forge.bind(token).execute(&mut database).await.unwrap();
    use_move(&ash, "Tap").await.assert_says("Summons Someone");
}
