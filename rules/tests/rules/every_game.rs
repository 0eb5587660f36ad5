//! What must hold for the sheets of every game.

use tallgrass_rules::dex::Dex;
use tallgrass_rules::ruleset::{Edit, Rules};

use crate::kit::{generated, read};

#[test]
fn an_awkward_nickname_stays_text_and_survives_export() {
    let nicknames = [
        "**@everyone** [x](https://example.com)",
        "[url=x]y[/url] [*] ```",
        "é🎲 (M) @ home",
        "Level: 5",
        "Move the Mew",
    ];
    for (rules, nickname) in itertools::iproduct!(Rules::all().collect::<Vec<_>>(), nicknames) {
        let sheet = generated(rules, "Pikachu", 1)
            .edited(&Edit::Rename(nickname.to_owned()), &Dex::builtin())
            .unwrap();

        assert!(!sheet.write_bbcode().contains("[url"), "{rules}");
        for text in [sheet.write(), sheet.write_bbcode()] {
            assert_eq!(
                read(rules, &text).profile(),
                sheet.profile(),
                "{rules}: {text}"
            );
        }
    }
}

#[test]
fn a_generated_sheet_that_is_read_back_has_nothing_to_review() {
    let dex = Dex::builtin();
    for rules in Rules::all() {
        for species in dex.all_species().step_by(20) {
            let sheet = read(rules, &generated(rules, &species.name, 1).write());
            assert_eq!(sheet.review(&dex), [""; 0], "{rules} {}", species.name);
        }
    }
}

#[test]
fn a_review_names_a_written_hp_and_an_ability_of_another_species() {
    let text = "Pikachu\nLevel: 5\nHP: 999\nAbility: Levitate\n- Tackle";
    assert_eq!(
        read("guild".parse().unwrap(), text).review(&Dex::builtin()),
        [
            "It has a line of its own: HP: 999.",
            "That gives it 999 HP in place of 50.",
            "Levitate is not an ability of Pikachu."
        ]
    );
}
