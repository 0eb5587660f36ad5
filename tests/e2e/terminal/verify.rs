//! `tallgrass verify` on an honest export, and on each way of doctoring one.

use serde_json::Value;

use super::{Output, Shell, sample};

fn exported_battle() -> Value {
    let arguments = [
        "play",
        "--sheet",
        &sample("expeditions/pikachu.txt"),
        "--opponent",
        "Onix",
        "--seed",
        "1",
    ];
    let screen = Shell::new()
        .type_into(&arguments, "move growl\nforfeit\nproof\n")
        .succeeds();
    serde_json::from_str(screen.lines().find(|line| line.starts_with('{')).unwrap()).unwrap()
}

fn verify(export: &Value, more: &[&str]) -> Output {
    let shell = Shell::new();
    shell.write("battle.json", export.to_string());
    shell.run(&[&["verify", "battle.json"], more].concat())
}

fn doctored(export: &Value, change: impl FnOnce(&mut Value)) -> Output {
    let mut copy = export.clone();
    change(&mut copy);
    verify(&copy, &[])
}

fn rolls(export: &mut Value) -> &mut Vec<Value> {
    export["rolls"].as_array_mut().unwrap()
}

#[test]
fn an_honest_export_verifies_against_its_own_commitment_alone() {
    let mut export = exported_battle();
    let commitment = export["commitment"].as_str().unwrap().to_owned();

    let verdict = verify(&export, &["--commitment", &commitment]).succeeds();

    assert!(
        verdict.contains(&commitment)
            && verdict.contains(&format!("all {} rolls", rolls(&mut export).len())),
        "{verdict}"
    );
    verify(&export, &["--commitment", &"0".repeat(64)]).fails_with("does not match the commitment");
}

#[test]
fn a_changed_missing_or_reordered_roll_is_named() {
    let mut export = exported_battle();
    let last = rolls(&mut export).len();
    let other_face = export["rolls"][1]["faces"][0].as_u64().unwrap() % 6 + 1;

    doctored(&export, |export| {
        export["rolls"][1]["faces"][0] = other_face.into()
    })
    .fails_with("Roll #2 was changed");
    doctored(&export, |export| {
        export["rolls"][1]["outcome"] = "9 successes".into()
    })
    .fails_with("Roll #2 was changed");
    doctored(&export, |export| export["rolls"][1]["void"] = true.into())
        .fails_with("Roll #2 was changed");
    doctored(&export, |export| export["rolls"][1]["sides"] = 0.into())
        .fails_with("Roll #2 was changed");
    doctored(&export, |export| {
        _ = export["rolls"][0]["faces"].as_array_mut().unwrap().pop()
    })
    .fails_with("Roll #1 was changed");
    doctored(&export, |export| _ = rolls(export).remove(1)).fails_with("Roll #2 is missing");
    doctored(&export, |export| _ = rolls(export).pop())
        .fails_with(&format!("Roll #{last} is missing"));
    doctored(&export, |export| rolls(export).swap(0, 1)).fails_with("Roll #1 is out of order");
}

#[test]
fn a_changed_outcome_or_secret_is_caught() {
    let export = exported_battle();

    doctored(&export, |export| {
        export["battle"]["outcome"] = "draw".into()
    })
    .fails_with("outcome was changed");
    doctored(&export, |export| export["secret"] = "00".repeat(32).into())
        .fails_with("does not match");
    doctored(&export, |export| export["secret"] = Value::Null).fails_with("secret is not out yet");
    doctored(&export, |export| *export = "nonsense".into())
        .fails_with("not the JSON that /audit export gives");
}

#[test]
fn a_replay_that_differs_under_other_rules_is_not_called_tampering() {
    let verdict = doctored(&exported_battle(), |export| {
        export["battle"]["rules_version"] = "0.0.1+old".into();
        export["rolls"][1]["outcome"] = "older words".into();
    });

    assert!(verdict.succeeds().contains("played under other rules"));
}

#[test]
fn a_record_of_dice_alone_verifies() {
    let verdict = doctored(&exported_battle(), |export| {
        export.as_object_mut().unwrap().remove("battle");
        for roll in rolls(export) {
            roll.as_object_mut()
                .unwrap()
                .retain(|field, _| ["number", "nonce", "sides", "faces"].contains(&field.as_str()));
        }
    });

    assert!(verdict.succeeds().contains("nothing was replayed"));
}
