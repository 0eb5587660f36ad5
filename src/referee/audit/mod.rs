//! Reading the record. Staff see their own server; players see their own rolls and battles.

mod access;
mod proofs;
mod rolls;
mod stories;
mod transcript;
