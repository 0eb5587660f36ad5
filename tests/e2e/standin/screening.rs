//! What Discord refuses in a message that keeps every limit. A bot cannot foresee these, so they
//! do not fail the test.

use super::{
    Refusal,
    posting::Draft,
    state::{items, text},
};

#[derive(Default)]
pub struct Screening {
    pub filters: Vec<Filter>,
    /// Without Embed Links a message loses its embeds, in place of being refused.
    pub drops_embeds: bool,
}

pub struct Filter {
    pub word: String,
    pub reads_files: bool,
    pub refusal: Refusal,
}

impl Screening {
    pub fn judge(&self, draft: Draft) -> Result<(), Refusal> {
        for (index, embed) in items(&draft.body["embeds"]).iter().enumerate() {
            if !has_sound_host(text(&embed["thumbnail"]["url"])) {
                let field = format!("embeds.{index}.thumbnail.url");
                return Err(Refusal::INVALID_BODY.at(field, "Not a well formed URL."));
            }
        }
        match self.filters.iter().find(|filter| filter.catches(draft)) {
            Some(filter) => Err(filter.refusal.clone()),
            None => Ok(()),
        }
    }
}

impl Filter {
    fn catches(&self, draft: Draft) -> bool {
        let mut files = draft.uploads.iter().filter(|_| self.reads_files);
        draft.body.to_string().contains(&self.word)
            || files.any(|file| String::from_utf8_lossy(&file.bytes).contains(&self.word))
    }
}

fn has_sound_host(address: &str) -> bool {
    let host = address.split('/').nth(2);
    host.is_none_or(|host| host.contains('.') && !host.contains('_'))
}
