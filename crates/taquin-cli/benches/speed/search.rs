use std::{
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{boards, output, taquin};

/// Search time with the fastest tables, beside a baseline and on each number of threads
#[derive(clap::Parser)]
pub struct Args {
    /// A file of boards, one a line [default: random ones]
    #[arg(long)]
    boards: Option<PathBuf>,
    #[arg(long, default_value = "4x4")]
    size: String,
    #[arg(long, default_value = "last")]
    goal: String,
    /// Use at most this many boards
    #[arg(long, default_value_t = 1000)]
    count: usize,
    #[arg(long, value_delimiter = ',', default_value = "1")]
    threads: Vec<usize>,
    #[arg(long, default_value = "8GiB")]
    memory: String,
    /// A command that reads the boards, and prints each length and then {"nodes":…,"seconds":…}
    #[arg(long)]
    baseline: Option<String>,
    /// Save the answers in this folder, one file for each number of threads
    #[arg(long)]
    answers: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let Args { size, goal, memory, .. } = &args;
    let mut boards = boards(args.boards.as_deref(), size, goal, args.count)?;
    boards.truncate(args.count);
    output(&mut taquin(&format!("tables build {size} --goal {goal} --memory {memory}")))?;
    println!("\n{} boards of {size}, search alone", boards.len());

    let mut first: Option<Run> = None;
    let mut report = |name: &str, run: Run| {
        let rate = run.nodes / run.seconds / 1e6;
        let Run { seconds, nodes, .. } = &run;
        let first = first.get_or_insert_with(|| run.clone());
        let ratio = first.seconds / seconds;
        println!("{name:<12}{seconds:>10.3} s{nodes:>14} nodes{rate:>7.1} M/s{ratio:>7.2} x");
        ensure!(run.lengths == first.lengths, "the lengths differ");
        Ok(())
    };
    if let Some(command) = &args.baseline {
        report("baseline", baseline(command, &boards)?)?;
    }
    for &threads in &args.threads {
        let options = format!("--size {size} --goal {goal} --memory {memory} --threads {threads}");
        // Boards that arrive together would get a thread each.
        let answers = solve(&options, boards.chunks(if threads == 1 { boards.len() } else { 1 }))?;
        if let Some(folder) = &args.answers {
            let lines: String = answers.iter().map(|answer| format!("{answer}\n")).collect();
            std::fs::write(folder.join(format!("threads-{threads}.jsonl")), lines)?;
        }
        ensure!(answers.iter().all(|answer| answer["optimal"] == true), "a board is not proven");
        let column = |field| answers.iter().filter_map(move |answer| answer[field].as_f64());
        let nodes = column("nodes").sum();
        let seconds = column("seconds").sum();
        report(
            &format!("threads: {threads}"),
            Run { lengths: column("length").collect(), nodes, seconds },
        )?;
    }
    Ok(())
}

#[derive(Clone)]
struct Run {
    lengths: Vec<f64>,
    nodes: f64,
    seconds: f64,
}

fn piped(command: &mut Command) -> Result<Child> {
    Ok(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?)
}

fn baseline(command: &str, boards: &[String]) -> Result<Run> {
    let mut words = command.split_whitespace();
    let mut child = piped(Command::new(words.next().context("an empty command")?).args(words))?;
    child.stdin.take().context("no pipe")?.write_all(boards.concat().as_bytes())?;
    let text = String::from_utf8(child.wait_with_output()?.stdout)?;
    let (lengths, summary) = text.trim().rsplit_once('\n').context("no summary")?;
    let summary: Value = serde_json::from_str(summary)?;
    let (nodes, seconds) =
        summary["nodes"].as_f64().zip(summary["seconds"].as_f64()).context("no totals")?;
    Ok(Run { lengths: lengths.lines().map(str::parse).collect::<Result<_, _>>()?, nodes, seconds })
}

/// Sends each chunk of boards to one process, once the chunk before is answered.
fn solve(options: &str, chunks: std::slice::Chunks<String>) -> Result<Vec<Value>> {
    let mut child = piped(&mut taquin(&format!("solve --optimal --json {options}")))?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
    let mut lines = BufReader::new(output).lines();
    let mut answers = Vec::new();
    for chunk in chunks {
        std::thread::scope(|scope| {
            scope.spawn(|| input.write_all(chunk.concat().as_bytes()));
            for line in lines.by_ref().take(chunk.len()) {
                answers.push(serde_json::from_str(&line?)?);
            }
            anyhow::Ok(())
        })?;
    }
    drop(input);
    ensure!(child.wait()?.success(), "taquin failed");
    Ok(answers)
}
