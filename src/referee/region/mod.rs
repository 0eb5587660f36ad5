//! The campaign's region: its file, its areas, and what is met in them.

pub mod areas;
pub mod atlas;
pub mod exploring;
pub mod file;

pub(crate) const SAMPLE_REGION: &str = include_str!("../../../sheets/region.toml");
