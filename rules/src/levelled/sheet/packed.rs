//! Showdown's packed format, which has a whole team on one line.

use itertools::Itertools;

use crate::dex::Dex;
use crate::ruleset::MAX_SHEETS;

const STATS: [&str; 6] = ["HP", "Atk", "Def", "SpA", "SpD", "Spe"];

/// The lines of the ordinary export that say the same, if `line` is packed.
pub(super) fn unpack(line: &str, dex: &Dex) -> Option<Vec<String>> {
    // A backup puts the team's format and name in front: `gen9ou]Rain|Pelipper||…`.
    let sets = line.split(']').skip_while(|part| !part.contains('|'));
    let sets = sets.filter(|set| !set.is_empty()).take(MAX_SHEETS + 1);
    let lines: Vec<_> = sets.map(|set| set_lines(set, dex)).collect::<Option<_>>()?;
    Some(lines.concat()).filter(|lines| !lines.is_empty())
}

fn set_lines(set: &str, dex: &Dex) -> Option<Vec<String>> {
    let [
        rest,
        level,
        shiny,
        ivs,
        gender,
        evs,
        nature,
        moves,
        ability,
        item,
        species,
        name,
    ] = set.rsplit('|').map(str::trim).next_array()?;
    let header = match (name, species) {
        ("", "") => return None,
        (only, "") | ("", only) => only.to_owned(),
        _ => format!("{name} ({species})"),
    };
    // Older teams give the ability's place among the species'.
    let species = dex.species_named(if species.is_empty() { name } else { species });
    let usual = species.map_or(&[][..], |species| &species.abilities);
    let placed = match ability {
        "0" => usual.first(),
        "1" => usual.get(1),
        "H" | "S" => usual.last(),
        _ => None,
    };
    let yes = |mark: &str| if mark.is_empty() { "" } else { "Yes" };
    let mut rest = rest.split(',');
    let [happiness, hidden_power, ball, gigantamax, dynamax, tera] =
        std::array::from_fn(|_| rest.next().unwrap_or_default());
    let fields = [
        ("Item", item),
        ("Ability", placed.map_or(ability, String::as_str)),
        ("Level", level),
        ("Gender", gender),
        ("EVs", &spread(evs)),
        ("IVs", &spread(ivs)),
        ("Nature", nature),
        ("Shiny", yes(shiny)),
        ("Happiness", happiness),
        ("Hidden Power", hidden_power),
        ("Pokeball", ball),
        ("Gigantamax", yes(gigantamax)),
        ("Dynamax Level", dynamax),
        ("Tera Type", tera),
        ("Moves", moves),
    ];
    let given = fields.into_iter().filter(|(_, value)| !value.is_empty());
    let lines = given.map(|(field, value)| format!("{field}: {value}"));
    Some([header].into_iter().chain(lines).collect())
}

/// `,252,,,4,` as `252 Atk / 4 SpD`.
fn spread(packed: &str) -> String {
    let given = (packed.split(',').zip(STATS)).filter(|(figure, _)| !figure.is_empty());
    given
        .map(|(figure, stat)| format!("{figure} {stat}"))
        .join(" / ")
}
