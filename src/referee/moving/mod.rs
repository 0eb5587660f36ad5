//! Moving in from a spreadsheet, and moving a whole campaign.

mod campaign_file;
mod checks;
pub mod export;
pub mod import;
mod rows;
pub mod spreadsheet;

pub(crate) use campaign_file::MAX_CAMPAIGN_UPLOAD;
