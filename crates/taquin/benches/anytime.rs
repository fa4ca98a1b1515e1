//! The length of solutions against the time limit.
//!
//! `cargo bench -p taquin --bench anytime -- [--limits 0.1,1] [--count N] [--seed N] [--threads N]
//! [--plot FILE.svg] [SET…]`. A set is a size such as `10x10`, for random boards from the seed, or
//! a file of boards. The goal is `last`, and limits are in seconds.

use std::{error::Error, fmt::Write, fs, path::Path, time::Duration};

use taquin::{Board, Goal, Solver, notation::Dialect, scramble::Scrambler};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// A set's name, and for each limit the ratio of its lengths to its Manhattan distances.
type Curve = (String, Vec<f64>);

fn main() -> Fallible<()> {
    let (mut limits, mut count, mut seed, mut plot) = (vec![0.01, 0.1, 1.0], 5, 1, None);
    let (mut solver, mut sets) = (Solver::new().cache_dir(None), Vec::new());
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(format!("{argument} needs a value"));
        match argument.as_str() {
            "--limits" => limits = value()?.split(',').map(str::parse).collect::<Result<_, _>>()?,
            "--count" => count = value()?.parse()?,
            "--seed" => seed = value()?.parse()?,
            "--threads" => solver = solver.threads(value()?.parse()?),
            "--plot" => plot = Some(value()?),
            _ => sets.push(argument),
        }
    }
    if sets.is_empty() {
        sets = ["5x5", "7x7", "10x10", "20x20"].map(String::from).into();
    }
    println!("| Boards | Limit | Mean length | Over Manhattan | Slowest |");
    println!("| --- | --- | --- | --- | --- |");
    let mut curves = Vec::new();
    for set in sets {
        let boards = boards(&set, count, seed).map_err(|error| format!("{set}: {error}"))?;
        let name = Path::new(&set).file_stem().unwrap_or_default().display().to_string();
        let ratios = limits.iter().map(|&limit| measure(&solver, &name, &boards, limit));
        let ratios = ratios.collect::<Fallible<_>>()?;
        curves.push((name, ratios));
    }
    if let Some(file) = plot {
        fs::write(file, svg(&limits, &curves)?)?;
    }
    Ok(())
}

fn boards(set: &str, count: usize, seed: u64) -> Fallible<Vec<Board>> {
    if let Ok(size) = set.parse() {
        let mut scrambler = Scrambler::new(Goal::Last.board(size)?, seed);
        return Ok((0..count).map(|_| scrambler.deal()).collect());
    }
    let entries = Dialect::new().reader(fs::File::open(set)?).take(count);
    entries.map(|entry| Ok(entry?.board)).collect()
}

fn manhattan(board: &Board) -> usize {
    let steps = |(cell, &tile): (usize, &u16)| {
        let home = usize::from(tile).checked_sub(1)?;
        let [from, to] = [cell, home].map(|cell| board.size().row_column(cell));
        Some(from.0.abs_diff(to.0) + from.1.abs_diff(to.1))
    };
    board.tiles().iter().enumerate().filter_map(steps).sum()
}

/// Solves and replays the boards, prints a row of the table, and returns its ratio.
fn measure(solver: &Solver, name: &str, boards: &[Board], limit: f64) -> Fallible<f64> {
    let solver = solver.clone().time_limit(Duration::try_from_secs_f64(limit)?);
    let (mut moves, mut slowest) = (0.0, Duration::ZERO);
    for board in boards {
        let (solution, mut replayed) = (solver.solve(board)?, board.clone());
        replayed.play(solution.moves())?;
        assert_eq!(replayed, Goal::Last.board(board.size())?);
        moves += solution.length() as f64;
        slowest = slowest.max(solution.elapsed());
    }
    let ratio = moves / boards.iter().map(manhattan).sum::<usize>() as f64;
    let (mean, slowest) = (moves / boards.len() as f64, slowest.as_secs_f64());
    println!("| {name} | {limit} s | {mean:.1} | {ratio:.3} | {slowest:.3} s |");
    Ok(ratio)
}

/// A line for each set, over a logarithmic axis of time.
fn svg(limits: &[f64], curves: &[Curve]) -> Fallible<String> {
    const COLOURS: [&str; 7] =
        ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
    let least = limits.iter().copied().fold(f64::MAX, f64::min);
    let span = limits.iter().map(|limit| (limit / least).ln()).fold(f64::EPSILON, f64::max);
    let halves = curves.iter().flat_map(|curve| &curve.1).map(|ratio| (2.0 * ratio).ceil() as u32);
    let top = halves.fold(3, u32::max);
    let x = |limit: f64| 60.0 + 420.0 * (limit / least).ln() / span;
    let y = |ratio: f64| 320.0 - 280.0 * (2.0 * ratio - 2.0) / f64::from(top - 2);
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 370" font-family="sans-serif" font-size="13">
<rect width="640" height="370" fill="#fff"/>
<text x="20" y="22">Moves over Manhattan distance</text>
<text x="270" y="362" text-anchor="middle">Time limit</text>
"##,
    );
    for ratio in (2..=top).map(|halves| f64::from(halves) / 2.0) {
        let y = y(ratio);
        writeln!(svg, r##"<path d="M60 {y:.0}H480" stroke="#ddd"/>"##)?;
        writeln!(svg, r#"<text x="50" y="{y:.0}" dy="4" text-anchor="end">{ratio:.1}</text>"#)?;
    }
    for &limit in limits {
        writeln!(
            svg,
            r#"<text x="{:.0}" y="340" text-anchor="middle">{limit} s</text>"#,
            x(limit)
        )?;
    }
    for (row, ((name, ratios), colour)) in curves.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let point = |(&limit, &ratio)| format!("{:.1},{:.1}", x(limit), y(ratio));
        let points = limits.iter().zip(ratios).map(point).collect::<Vec<_>>().join(" ");
        let (name, y) = (name.replace('&', "&amp;").replace('<', "&lt;"), 50 + 20 * row);
        let pen = format!(r#"fill="none" stroke="{colour}" stroke-width="2""#);
        writeln!(svg, r#"<polyline points="{points}" {pen}/><path d="M496 {y}h18" {pen}/>"#)?;
        writeln!(svg, r#"<text x="520" y="{y}" dy="4">{name}</text>"#)?;
    }
    Ok(svg + "</svg>\n")
}
