//! The battle as a web page. The test that opens it needs Chromium.

use std::path::Path;

use tokio::process::Command;

use crate::table::*;

const BROWSER: &str = "TALLGRASS_CHROMIUM";
/// A file for a picture of the page, as a phone shows it.
const SCREENSHOT: &str = "TALLGRASS_SCREENSHOT";
const HOSTILE: &str = "*Go!* </script><img src=x onerror=\"document.title='owned'\">";

/// The page of a finished battle, with the commitment that was posted and its number of rolls.
async fn exported() -> (String, String, i64) {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "<u>Rex").await;
    let start = fight(&ash, "Dummy").await;
    use_move(&ash, "Jab").with("say", HOSTILE).await;
    let export = || ash.slash("battle export").with("format", "html");
    let running = export().await;
    assert!(
        running.files[0]
            .text()
            .contains("<code id=\"secret\"></code>")
    );
    table.ruling("undo").await;
    use_move(&ash, "Jab").await;
    play_out(&[&ash], KNOCK_OUT).await;
    let page = export().await.files[0].text().to_owned();
    (
        page,
        word_after(&start, "commitment "),
        table.count("SELECT count(*) FROM rolls").await,
    )
}

#[tokio::test]
async fn the_page_holds_every_roll_and_peoples_text_as_text() {
    let (page, commitment, rolls) = exported().await;
    assert_eq!(page.matches("<p class=\"roll\"").count() as i64, rolls);
    assert!(page.contains(&commitment) && page.contains("<i>Go!</i> &lt;/script&gt;&lt;img"));
    assert!(!page.contains("<img") && !page.contains("<u>") && !page.contains("://"));
}

/// The page's body once its script has run, with this pasted into its field.
async fn opened(page: &str, pasted: &str, screenshot: Option<&Path>) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("battle.html");
    std::fs::write(
        &file,
        page.replace("<input ", &format!("<input value=\"{pasted}\" ")),
    )
    .unwrap();
    let mut browser = Command::new(std::env::var(BROWSER).unwrap_or("chromium".to_owned()));
    browser.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--window-size=500,1400",
        "--virtual-time-budget=10000",
        "--dump-dom",
    ]);
    browser.args(
        rustix::process::geteuid()
            .is_root()
            .then_some("--no-sandbox"),
    );
    browser.args(screenshot.map(|path| format!("--screenshot={}", path.display())));
    browser.arg(format!(
        "--user-data-dir={}",
        folder.path().join("profile").display()
    ));
    let output = browser.arg(format!("file://{}", file.display())).output();
    let dom = String::from_utf8(output.await.expect("Chromium").stdout).unwrap();
    dom.split("<script").next().unwrap().to_owned()
}

#[tokio::test]
#[ignore = "needs Chromium, on the PATH or in TALLGRASS_CHROMIUM"]
async fn in_a_browser_it_checks_each_die_and_a_changed_face_turns_its_roll_red() {
    let (page, commitment, rolls) = exported().await;

    let honest = opened(
        &page,
        &format!("commitment {}", commitment.to_uppercase()),
        None,
    )
    .await;
    assert!(
        honest.contains(&format!("All {rolls} rolls follow")),
        "{honest}"
    );
    assert_eq!(honest.matches("class=\"roll good\"").count() as i64, rolls);
    assert!(honest.contains("That commitment fits") && honest.contains("<title>Battle 1"));

    let face = regex::regex!(r#"class="face">(\d)"#)
        .captures_iter(&page)
        .nth(2)
        .unwrap();
    let (mut forged, face) = (page.clone(), face.get(1).unwrap());
    forged.replace_range(face.range(), if face.as_str() == "6" { "5" } else { "6" });
    let screenshot = std::env::var_os(SCREENSHOT);
    let caught = opened(
        &forged,
        &"0".repeat(64),
        screenshot.as_deref().map(Path::new),
    )
    .await;
    assert_eq!(caught.matches("class=\"roll bad\"").count(), 1, "{caught}");
    assert!(
        caught.contains(&format!("1 of the {rolls} rolls"))
            && caught.contains("not the commitment")
    );

    let shortened = regex::regex!(r#"<p class="roll".*\n"#).replace(&page, "");
    assert!(
        opened(&shortened, "", None)
            .await
            .contains("class=\"roll bad\"")
    );
}
