use std::{
    io::{self, Write},
    net::{Ipv4Addr, TcpListener},
};

use anyhow::Context;

use crate::{
    output::{Status, interrupt, note},
    server,
};

/// Browsers keep a saved game for one address, so the port is the same from run to run.
const USUAL_PORT: u16 = 8015;

/// Play, solve and explore in a browser, and serve the JSON API
///
/// The server listens on 127.0.0.1 only, and runs until it is interrupted.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  taquin serve --port 8080 --no-open")]
pub struct Args {
    /// The port; 0 is any free one [default: 8015, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let bind = |port| {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))
    };
    let listener = match args.port {
        Some(port) => bind(port)?,
        None => bind(USUAL_PORT).or_else(|_| bind(0))?,
    };
    let address = format!("http://{}", listener.local_addr()?);
    writeln!(io::stdout(), "{address}")?;
    note("Taquin is ready. Press Ctrl-C to stop.");
    if !args.no_open && open::that_detached(&address).is_err() {
        note("No browser could be started: open the address in yours.");
    }
    server::serve(listener)?;
    interrupt::request();
    Ok(Status::Interrupted)
}
