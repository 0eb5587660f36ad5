//! Tests of the map, in pixels and in words.

use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tallgrass_rules::battle::{Side, Square};
use tallgrass_rules::status::Status;

use super::{drawing::Grid, *};
use crate::picture::{
    Error,
    canvas::{Decoded, Ink, Rect},
};

fn square(column: u8, row: u8) -> Square {
    Square { column, row }
}

fn area(at: Square, span: u8) -> Rect {
    Grid::of(&duel()).area(at, span)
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
        " 1  +  .  . [O][O]",
        " 2 (S) +  . [O][O]",
        " 3  +  .  .  .  .",
        "",
        "(S) Sparky at A2, HP 20/20, PP 5/10  <- its turn",
        "[O] Onix at D1 (2 by 2), HP 5/20, PP 5/10",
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

fn marsh() -> Map {
    let mut scenery = Scenery::default();
    (scenery.walls, scenery.rough) = (vec![square(2, 0)], vec![square(1, 1), square(2, 1)]);
    scenery.trail = vec![square(2, 2), square(0, 1)];
    (scenery.statuses, scenery.in_range) = (vec![Statuses::empty(), Status::Burn.into()], vec![1]);
    Map::new(duel(), scenery)
}

#[test]
fn scenery_is_in_the_words_and_in_the_picture() {
    let expected = [
        "    A  B  C  D  E",
        " 1  +  . ###[O][O]",
        " 2 (S)~+~ ~ [O][O]",
        " 3  +  .  .  .  .",
        "",
        "(S) Sparky at A2, HP 20/20, PP 5/10  <- its turn",
        "[O] Onix at D1 (2 by 2), HP 5/20, PP 5/10, Burn, in range",
        " +  where Sparky can move",
        "### a wall",
        " ~  rough ground",
        "Last move: from C3 to A2",
    ];
    assert_eq!(marsh().text(), expected.join("\n"));
    let [plain, drawn] = [png(&duel()), marsh().png()].map(|file| Decoded::new(&file.unwrap()));
    let onix = area(square(3, 0), 2).inset(-6.0);
    for (place, ink) in [
        (area(square(2, 0), 1), Ink::Muted),
        (area(square(2, 1), 1), Ink::Brown),
        (area(square(2, 2), 1), Ink::Text),
        (onix, Ink::Red),
        (onix, Ink::Violet),
    ] {
        assert!(
            plain.count(place, ink) == 0 && drawn.count(place, ink) > 100,
            "{ink:?}"
        );
    }
}

#[test]
fn a_token_has_its_names_number_or_initial_and_both_where_that_is_not_enough() {
    let mut board = duel();
    let foe = |name: &str| Piece {
        name: name.into(),
        ..duel().pieces.remove(1)
    };
    board.pieces.extend(
        [
            "Wild Zubat 1",
            "Wild Zubat 2",
            "Rattata 2",
            "Oddish",
            "éclair",
        ]
        .map(foe),
    );
    let map = Map::new(board, Scenery::default());
    let marks = map.figures().into_iter().map(|it| it.mark).collect_vec();
    assert_eq!(marks, ["S", "On", "1", "Z2", "R2", "Od", "E"]);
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
         A1 and B3. S, blue side: Sparky at A2, HP 20/20, PP 5/10. O, orange side: Onix at D1 \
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
