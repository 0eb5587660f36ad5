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
