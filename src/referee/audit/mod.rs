//! Reading the record. Staff see their own server; players see their own rolls and battles.

mod access;
mod export_files;
mod proofs;
mod rolls;
mod stories;
mod transcript;
