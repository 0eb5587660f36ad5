//! A stored sheet can come back in a file that someone has edited.

use itertools::Itertools;
use serde_json::{Value, json};
use tallgrass_rules::battle::{Entrant, Setup};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::items::Health;
use tallgrass_rules::ruleset::{Edit, Grade, Rules, Sheet};
use tallgrass_rules::simulation::Simulation;

/// The path of every value in it.
fn paths(value: &Value, at: String) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        Value::Array(list) => (0..).map(|it: u32| it.to_string()).zip(list).collect(),
        _ => Vec::new(),
    };
    let below = children
        .into_iter()
        .flat_map(|(key, it)| paths(it, format!("{at}/{key}")));
    below.chain([at.clone()]).collect()
}

#[test]
fn a_sheet_with_any_value_at_its_extreme_is_refused_or_plays_to_an_end() {
    let dex = Dex::builtin();
    let extremes = json!([0, -128, 127, 255, 65535, u32::MAX, "", []]);
    for (rules, species) in Rules::all().cartesian_product(["Beedrill", "Gengar", "Dratini"]) {
        let sound = rules
            .generate(&dex, species, Grade(rules.info().scale.last().0 / 2))
            .unwrap();
        let (stored, mut played) = (serde_json::to_value(&sound).unwrap(), 0);
        for (path, extreme) in paths(&stored, String::new())
            .iter()
            .cartesian_product(extremes.as_array().unwrap())
        {
            let mut edited = stored.clone();
            *edited.pointer_mut(path).unwrap() = extreme.clone();
            let Ok(sheet) = serde_json::from_value::<Sheet>(edited) else {
                continue;
            };
            _ = (
                sheet.write(),
                sheet.card(),
                sheet.review(&dex),
                sheet.unspent_points(&dex),
            );
            _ = (
                sheet.pool("Dex+Athletic", Health::default()),
                sheet.edited(&Edit::Evolve(None), &dex),
            );
            let [one, other] = [&sheet, &sound].map(|it| vec![Entrant::wild(it.clone())]);
            if let Ok(simulation) = Simulation::new(rules, &Setup::new(one, other), 1) {
                assert_eq!(simulation.run(0..5).battles(), 5, "{path} = {extreme}");
                played += 1;
            }
        }
        assert!(
            played > 20,
            "{rules}: only {played} edits of {species} were played"
        );
    }
}
