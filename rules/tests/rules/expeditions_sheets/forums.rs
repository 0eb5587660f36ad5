//! Sheets as forums have them, with Pokérole 3.0's marks and ranks.

use itertools::Itertools;
use tallgrass_rules::expeditions::sheet::Rating;

use super::*;

const PLAIN: &str = "Flabébé\nRank: Beginner\nStrength 3/4\nDexterity 2\nVitality 1\nSpecial 2\nInsight 1\nMove: Tackle\nMove: Vine Whip\n";

#[test]
fn every_way_of_writing_it_gives_the_same_sheet() {
    let moves = "Move: Tackle\nMove: Vine Whip";
    for form in [
        PLAIN.replace("Beginner", "Rookie"),
        PLAIN.replace("3/4", "⬤⬤⦿⭘"),
        PLAIN.replace("3/4", "⬤⬤⬤⭘ 3/4"),
        PLAIN.replace(moves, "Moves: Tackle, Vine Whip"),
        PLAIN.replace(moves, "Moves:\n- Tackle\n- Vine Whip"),
        PLAIN.replace(moves, &format!("Moves: Tackle / Vine Whip\n{moves}")),
        PLAIN.replace(moves, &format!("Moves: 2/3\n{moves}")),
        PLAIN.replace('é', "e\u{301}"),
        PLAIN.lines().map(|line| format!("> {line}")).join("\n>\n"),
    ] {
        assert_eq!(read(&form), read(PLAIN), "{form}");
    }
    assert_eq!(read(PLAIN).score(Rating::Strength), 3);
}

#[test]
fn pokeroles_newer_ranks_are_read_as_ours() {
    let ranks = ["Standard", "Advanced", "Expert"];
    assert_eq!(
        ranks.map(|rank| read(&PLAIN.replace("Beginner", rank)).rank),
        [Rank::Amateur, Rank::Ace, Rank::Professional]
    );
}

#[test]
fn dots_are_never_miscounted_in_silence() {
    for (dots, cause) in [("⬤⬤⭘⭘ 3/4", "the dots say 2"), ("⬤⬤◐⭘", "Strength")] {
        let refusal = import(&PLAIN.replace("3/4", dots)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn money_and_items_above_a_sheet_get_a_note() {
    let imported = import(&format!("Money: 1500\nItems: 3 Potions\n\n{PLAIN}")).unwrap();
    assert_eq!(imported[0].sheet, read(PLAIN));
    let notes = imported[0].notes.join("\n");
    assert!(notes.contains("Lines 1 to 2 are above"), "{notes}");
}
