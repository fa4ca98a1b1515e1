//! Fits the weights of the beam searches. docs/internals/large-boards.md lists the stages.

use std::io;

fn main() -> io::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let Some((folder, stages @ [_, ..])) = arguments.split_first() else {
        return Err(io::Error::other("usage: train FOLDER STAGE..."));
    };
    std::fs::create_dir_all(folder)?;
    for stage in stages {
        taquin::train(stage, folder.as_ref())?;
        println!("finished stage {stage}");
    }
    Ok(())
}
