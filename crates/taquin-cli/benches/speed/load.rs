use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader},
    process::Stdio,
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use bytesize::ByteSize;
use serde_json::json;
use ureq::Agent;
use wait4::Wait4;

use crate::{boards, taquin};

/// Many clients at once on a server of its own, with hard and bad requests among the easy ones
#[derive(clap::Parser)]
pub struct Args {
    #[arg(long, default_value_t = 100)]
    clients: usize,
    #[arg(long, default_value = "1m", value_parser = humantime::parse_duration)]
    time: Duration,
}

pub fn run(args: Args) -> Result<()> {
    let requests = requests()?;
    let cache = tempfile::tempdir()?;
    let mut serve = taquin("serve --port 0 --no-open");
    let mut server = serve.env("TAQUIN_CACHE_DIR", cache.path()).stdout(Stdio::piped()).spawn()?;
    let printed = BufReader::new(server.stdout.take().context("no pipe")?).lines().next();
    let address = printed.context("no address")??;
    // The count and the slowest time, by kind of request and by outcome.
    let tally = Mutex::new(BTreeMap::<_, (u32, Duration)>::new());
    let end = Instant::now() + args.time;
    let client = |number: usize| {
        let agent: Agent =
            Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        let turns = requests.iter().cycle().skip(number).take_while(|_| Instant::now() < end);
        for (kind, path, body) in turns {
            let began = Instant::now();
            let url = format!("{address}{path}");
            let response =
                if body.is_empty() { agent.get(url).call() } else { agent.post(url).send(body) };
            let status =
                response.and_then(|mut it| it.body_mut().read_to_vec().map(|_| it.status()));
            let outcome =
                status.map_or_else(|error| error.to_string(), |status| status.to_string());
            let mut tally = tally.lock().expect("no client panics");
            let (count, slowest) = tally.entry((kind, outcome)).or_default();
            *count += 1;
            *slowest = began.elapsed().max(*slowest);
        }
    };
    thread::scope(|scope| {
        (0..args.clients).for_each(|number| _ = scope.spawn(move || client(number)))
    });
    server.kill()?;
    for ((kind, outcome), (count, slowest)) in tally.into_inner().expect("no client panics") {
        println!("{kind:<12}{outcome:<28}{count:>8}, the slowest in {slowest:.2?}");
    }
    println!("The server's peak memory: {}", ByteSize(server.wait4()?.rusage.maxrss));
    Ok(())
}

/// Each has a kind, a path and a body, which is empty for a page.
fn requests() -> Result<Vec<(&'static str, &'static str, String)>> {
    let board = |size| anyhow::Ok(boards(None, size, "last", 1)?.concat());
    let solve =
        |size, limit| anyhow::Ok(json!({ "board": board(size)?, "time_limit": limit }).to_string());
    Ok(vec![
        ("page", "/", String::new()),
        ("easy", "/api/solve", solve("4x4", "1s")?),
        ("hard", "/api/solve", solve("5x5", "10s")?),
        ("bad", "/api/solve", "[".repeat(50_000)),
        ("hard", "/api/solve", solve("7x7", "10s")?),
        (
            "explore",
            "/api/trace",
            json!({ "board": board("5x5")?, "algorithm": "bfs" }).to_string(),
        ),
        ("bad", "/api/solve", json!({ "board": "1 1/2 0" }).to_string()),
        ("hard", "/api/solve", solve("32x32", "10s")?),
        ("explore", "/api/compare", json!({ "board": board("4x4")? }).to_string()),
    ])
}
