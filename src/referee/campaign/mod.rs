//! What happens around battles: expeditions, free rolls, settings and staff's rulings.

mod adjusting;
mod expeditions;
mod homebrew;
mod privacy;
mod rolling;
mod rulings;
mod setup;
mod undo;
