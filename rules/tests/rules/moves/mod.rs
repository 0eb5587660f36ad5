//! What moves do in every game. The expected results are the video games'.

mod interactions;
mod mechanisms;

use tallgrass_rules::ruleset::Rules;

use crate::kit::sparring::Sparring;

/// The same bout in each game.
fn bouts(pokemon: &[&str]) -> Vec<Sparring> {
    Rules::all()
        .map(|rules| Sparring::new(rules, pokemon))
        .collect()
}

fn bout(game: &str, pokemon: &[&str]) -> Sparring {
    Sparring::new(game.parse().unwrap(), pokemon)
}
