//! What happens around battles: expeditions, free rolls, settings and staff's rulings.

mod adjusting;
pub mod expeditions;
pub mod homebrew;
pub mod inbox;
pub mod privacy;
pub mod rolling;
pub mod rulings;
pub mod setup;
mod staging;
pub mod undo;
