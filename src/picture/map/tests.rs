//! Tests of the map, in pixels and in words.

use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tallgrass_rules::battle::{Side, Square};

use super::{drawing::area, *};
use crate::picture::{
    Error,
    canvas::{Decoded, Ink},
};

fn square(column: u8, row: u8) -> Square {
    Square { column, row }
}

fn duel() -> Board {
    let sparky = Piece {
        name: "Sparky".into(),
        side: Side::First,
        at: square(0, 1),
        span: 1,
        hp: 20,
        max_hp: 20,
        pp: 5,
        max_pp: 10,
        has_turn: true,
    };
    let onix = Piece {
        name: "Onix".into(),
        side: Side::Second,
        at: square(3, 0),
        span: 2,
        hp: 5,
        has_turn: false,
        ..sparky.clone()
    };
    Board {
        columns: 5,
        rows: 3,
        pieces: vec![sparky, onix],
        reachable: vec![square(0, 0), square(1, 1), square(0, 2)],
    }
}

#[test]
fn the_terminal_shows_footprints_sides_and_reach() {
    let expected = [
        "    A  B  C  D  E",
        " 1  +  .  . [2][2]",
        " 2 (1) +  . [2][2]",
        " 3  +  .  .  .  .",
        "",
        "(1) Sparky at A2, HP 20/20, PP 5/10  <- its turn",
        "[2] Onix at D1 (2 by 2), HP 5/20, PP 5/10",
        " +  where Sparky can move",
    ];
    assert_eq!(text(&duel()), expected.join("\n"));
}

#[test]
fn every_square_of_the_picture_has_the_colour_of_what_is_on_it() {
    let picture = Decoded::new(&png(&duel()).unwrap());
    let inks = [
        (Ink::Blue, '1'),
        (Ink::Orange, '2'),
        (Ink::DarkGreen, '+'),
        (Ink::Panel, '.'),
    ];
    let seen = |column, row| {
        let pixels = |it: &&(Ink, char)| picture.count(area(square(column, row), 1), it.0);
        inks.iter().max_by_key(pixels).unwrap().1
    };
    let rows = [0, 1, 2].map(|row| String::from_iter((0..5).map(|column| seen(column, row))));
    assert_eq!(rows, ["+..22", "1+.22", "+...."]);

    let halo = |at, span| picture.count(area(at, span).inset(-4.0), Ink::Yellow);
    assert!(halo(square(0, 1), 1) > 0);
    assert_eq!(halo(square(3, 0), 2), 0);
}

#[test]
fn gauges_are_filled_in_proportion() {
    let picture = Decoded::new(&png(&duel()).unwrap());
    let pixels = |ink| picture.find(ink).len() as f64;
    let full = pixels(Ink::Green);
    assert!((pixels(Ink::Red) / full - 0.25).abs() < 0.01);
    // Two gauges of PP, each half full.
    assert!((pixels(Ink::Violet) / full - 1.0).abs() < 0.02);
}

#[test]
fn alt_text_says_what_the_picture_shows() {
    assert_eq!(
        alt_text(&duel()),
        "A field of 5 by 3 squares. It is the turn of Sparky, which can move to squares between \
         A1 and B3. 1, blue side: Sparky at A2, HP 20/20, PP 5/10. 2, orange side: Onix at D1 \
         (2 by 2), HP 5/20, PP 5/10."
    );
}

#[test]
fn odd_names_and_figures_stay_within_limits() {
    let mut rng = StdRng::seed_from_u64(1);
    let scraps = [
        "é",
        "e\u{301}",
        "ピカ",
        "👩‍👩‍👧",
        "\u{1b}[2J",
        "\n",
        "\u{202e}",
        "שלום",
        "\u{10ffff}",
    ];
    let mut board = duel();
    for _ in 0..20 {
        board.pieces.push(Piece {
            name: scraps.choose(&mut rng).unwrap().repeat(300),
            at: square(rng.random_range(0..40), rng.random()),
            span: rng.random_range(0..8),
            hp: rng.random(),
            max_hp: *[0, u32::MAX].choose(&mut rng).unwrap(),
            ..board.pieces[rng.random_range(0..2)].clone()
        });
    }
    let alt = alt_text(&board);
    assert!(alt.chars().count() <= 1024);
    let left_out = board.pieces.len() - alt.matches(" side: ").count();
    assert!(alt.ends_with(&format!("And {left_out} more.")), "{alt}");
    assert!(!text(&board).contains('\u{1b}'));
    assert!(png(&board).unwrap().len() < 500_000);
}

#[test]
fn a_field_that_cannot_be_labelled_is_refused() {
    let wide = Board {
        columns: 27,
        ..duel()
    };
    assert!(matches!(png(&wide), Err(Error::BoardSize(27, 3))));
}
