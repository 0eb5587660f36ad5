//! Reading the record. Staff see their own server; players see their own rolls and battles.

mod access;
mod export_files;
pub mod ledger;
pub mod proofs;
pub mod rolls;
pub mod stories;
pub mod transcript;
