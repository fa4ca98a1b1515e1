use taquin::Metric;

/// `--metric`.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Counting {
    /// What counts as one move: stm, a single tile, or mtm, any number of tiles in one line
    #[arg(long, value_name = "stm|mtm", default_value_t)]
    pub metric: Metric,
}
