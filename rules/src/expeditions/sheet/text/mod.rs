//! The forum's sheet as text.
//!
//! People paste it through editors that lose its tabs and add markup, so reading leans on the
//! labels and not on the layout: `markup` cleans the lines, `split` finds each Pokémon, `fields`
//! cuts lines into labelled values, and `read` makes a sheet of those.

mod fields;
mod markup;
mod read;
mod split;
mod values;
mod write;

pub(super) use fields::Label;
use markup::lines;
pub(super) use read::read;
pub(super) use values::{MAX_FIGURE, assign};
pub(crate) use values::{image, one_of, score, target, whole_number};
pub(super) use write::{Style, dots, write};
