//! Digests the rules' source into their version, so that nobody has to remember to raise it.

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

fn main() -> std::io::Result<()> {
    let mut digest = Sha256::new();
    for entry in WalkDir::new("src").sort_by_file_name() {
        let entry = entry?;
        if entry
            .path()
            .extension()
            .is_some_and(|extension| extension == "rs")
        {
            // A checkout with other line endings holds the same rules.
            digest.update(std::fs::read_to_string(entry.path())?.replace('\r', ""));
        }
    }
    println!("cargo::rerun-if-changed=src");
    println!(
        "cargo::rustc-env=RULES_DIGEST={:.12}",
        format!("{:x}", digest.finalize())
    );
    Ok(())
}
