//! What the stored forms of all modules share.

/// For `skip_serializing_if`, which keeps stored JSON small.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
