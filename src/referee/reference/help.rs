//! `/help`.

use tallgrass_rules::ruleset::Card;

use crate::referee::Result;
use crate::referee::context::{Context, Reading};

const SECTIONS: [(&str, &str); 6] = [
    (
        "Battle",
        "/battle start meets a wild Pokémon, and gives you a starter if you have none. Add trainer to challenge a friend.\n\
         Then press the buttons, or type /move, /catch, /swap, /item, /run, /pass or /choose.\n\
         /battle status shows your buttons again.",
    ),
    (
        "At your own pace",
        "A choice that you give before your turn is queued in secret, and /battle unqueue takes it back.\n\
         /battle waiting lists your threads, /orders answers routine questions for you, and /away pauses your deadlines.",
    ),
    (
        "Your Pokémon",
        "/party, /bag and /trainer show and change what you have.\n\
         /sheet import takes the sheets that you already have, and /sheet new makes one.\n\
         /expedition start sets out to explore, alone or together.",
    ),
    (
        "The region",
        "/region show describes it, and /expedition start takes an area. /shop and /trade spend what you earn.\n\
         /progress evolves and ranks up, and /character keeps several trainers.",
    ),
    (
        "Look things up",
        "/dex knows species, moves, abilities, items, statuses, types and rules. /odds gives your chances. /roll rolls any dice.",
    ),
    (
        "Trust",
        "Every roll is public, numbered and provable. /audit rolls lists them, /audit verify checks them, and /battle export is for the forum.\n\
         /audit ledger says where each coin, item and Pokémon came from.",
    ),
];

const FOR_STAFF: &str = "/setup shapes the campaign, and /region import brings areas, a shop and rewards. /gm inbox lists what waits for you, and /gm also undoes, mends, gives and pays. /campaign export saves it all.";

pub async fn show(cx: &mut Context<Reading>) -> Result {
    let info = cx.rules().info();
    let game = format!("This channel plays {}.\n{}.", info.name, info.credit);
    let mut card = Card::new("Tallgrass").section("", game);
    for (heading, text) in SECTIONS {
        card = card.section(heading, text);
    }
    if let Some(round) = info.topics.first() {
        card = card.section(round.name, round.text);
    }
    cx.whisper(card.section("Staff", if cx.is_staff() { FOR_STAFF } else { "" }))
}
