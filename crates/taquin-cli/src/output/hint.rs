use std::fmt::Display;

use taquin::Hint;

/// A note or an error of the library, followed by its hint in terms of the command line.
pub fn with_hint(message: impl Display, hint: Option<&Hint>) -> String {
    match hint {
        Some(Hint::BuildTables(size)) => {
            format!("{message}; run `taquin tables build {size}`, with the same --goal if any")
        }
        Some(Hint::ChooseCacheFolder) => {
            format!("{message}; set TAQUIN_CACHE_DIR to choose a folder")
        }
        Some(Hint::LimitTime) => {
            format!("{message}; press Ctrl-C, or add --time-limit, to get the best solution found")
        }
        _ => message.to_string(),
    }
}
