use tallgrass_rules::dex::Dex;
use tallgrass_rules::expeditions::sheet::Rank;
use tallgrass_rules::ruleset::GameSheet;

use super::{generated, read};

#[test]
fn written_figures_altered_moves_and_excesses_are_each_named() {
    let mut sheet = generated("Pikachu", Rank::Starter);
    let (hp, name) = (sheet.max_hp(), sheet.moves[0].name.clone());
    sheet.written.hp = Some(40);
    sheet.moves[0].priority = 3;
    sheet.moves[1].name = "Doom".to_owned();
    let review = read(&sheet.write()).review(&Dex::builtin());
    assert_eq!(
        review,
        [
            format!("Written on the sheet: HP 40 in place of {hp}."),
            format!("{name} is altered: Priority 3 in place of 0."),
            "Doom is not in the dex.".to_owned(),
            "Not on Pikachu's list of moves by Starter rank: Doom.".to_owned(),
        ]
    );
}
