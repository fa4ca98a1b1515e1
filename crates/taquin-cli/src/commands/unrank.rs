use std::io::{self, Write};

use anyhow::{Context, anyhow, ensure};
use taquin::{
    Board, Size,
    notation::Lines,
    rank::{BigUint, unrank},
};

use super::rank::{MAX_ITEMS, terms};
use crate::output::{Status, buffered};

/// The ranks of 256x256 boards have up to 287,194 digits.
const MAX_DIGITS: usize = 300_000;

/// Give the board or the permutation that has a rank: the inverse Cantor expansion
#[derive(clap::Args)]
#[command(after_help = "Examples:
  taquin unrank 46233 --size 3x3
  taquin unrank 22 --length 4 --show")]
pub struct Args {
    /// The rank, from 0 [default: one on each line of standard input]
    #[arg(value_name = "RANK", allow_negative_numbers = true)]
    ranks: Vec<String>,

    /// The board's width and height, from 2x2 to 256x256
    #[arg(long, value_name = "WxH", default_value = "3x3")]
    size: Size,

    /// Give a permutation of 1 to N instead of a board
    #[arg(long, value_name = "N", conflicts_with = "size")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_ITEMS as i64))]
    length: Option<u32>,

    /// Show the sum term by term
    #[arg(long)]
    show: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut out = buffered();
    for rank in &args.ranks {
        write_order(&mut out, rank.trim(), &args)?;
    }
    let mut lines = args.ranks.is_empty().then(|| Lines::new(io::stdin()));
    while let Some(lines) = &mut lines {
        if !lines.is_ready() {
            out.flush()?;
        }
        let place = format!("line {}", lines.number() + 1);
        let Some(line) = lines.read(MAX_DIGITS).context(place.clone())? else { break };
        if !line.trim().is_empty() {
            write_order(&mut out, line.trim(), &args).context(place)?;
        }
    }
    out.flush()?;
    Ok(Status::Done)
}

fn write_order(out: &mut impl Write, text: &str, args: &Args) -> anyhow::Result<()> {
    ensure!(text.len() <= MAX_DIGITS, "a rank has a limit of {MAX_DIGITS} digits");
    let rank: BigUint = text.parse().map_err(|_| anyhow!("a rank is a whole number, from 0"))?;
    let length = args.length.map_or(args.size.cells(), |length| length as usize);
    let mut order = unrank(&rank, length).with_context(|| {
        let last =
            (length <= 36).then(|| format!(" = {}", (1..=length).product::<BigUint>() - 1u8));
        format!("the ranks of {length} items end at {length}! - 1{}", last.unwrap_or_default())
    })?;
    let line = if args.length.is_some() {
        order.iter_mut().for_each(|item| *item += 1);
        order.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
    } else {
        Board::new(args.size, order.iter().map(|&tile| tile as u16).collect())?.to_string()
    };
    if args.show {
        terms::write(out, &order)?;
    }
    Ok(writeln!(out, "{line}")?)
}
