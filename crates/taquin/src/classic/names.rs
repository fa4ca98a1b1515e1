use super::SearchError;

/// The choice that has `text` as its name or as an alias, in either case.
pub(super) fn find<T: Copy>(
    text: &str,
    choices: impl Iterator<Item = T>,
    name: fn(T) -> &'static str,
    aliases: fn(T) -> &'static [&'static str],
) -> Result<T, SearchError> {
    let mut known = Vec::new();
    for choice in choices {
        let is_text = |name: &str| name.eq_ignore_ascii_case(text);
        if is_text(name(choice)) || aliases(choice).iter().copied().any(is_text) {
            return Ok(choice);
        }
        known.push(name(choice));
    }
    Err(SearchError::UnknownName { name: text.to_owned(), known })
}
