use serde::Serialize;
use taquin_api::classic::Figures;

/// Makes CSV a row at a time. It works in memory, since the writer's own errors would hide a
/// closed pipe.
#[derive(Default)]
pub struct CsvRows {
    /// Whether there is a column for the board's number. The first row decides.
    numbered: Option<bool>,
}

#[derive(Serialize)]
struct NumberColumn {
    number: Option<u32>,
}

impl CsvRows {
    /// The row for `figures`, after the heading if it is the first.
    pub fn row(&mut self, mut figures: Figures) -> anyhow::Result<Vec<u8>> {
        let is_first = self.numbered.is_none();
        let mut csv = csv::WriterBuilder::new().has_headers(is_first).from_writer(Vec::new());
        let number = figures.number.take();
        if *self.numbered.get_or_insert(number.is_some()) {
            csv.serialize((figures, NumberColumn { number }))?;
        } else {
            csv.serialize(figures)?;
        }
        Ok(csv.into_inner()?)
    }
}
