//! Reads boards on a thread of its own, while those before them are being answered.

use std::{
    iter,
    sync::mpsc::{self, Receiver},
    thread,
};

use super::{Item, sources::Boards};

/// Each chunk is all that had arrived, up to one buffer of text. At most two wait to be taken.
pub fn chunks(mut boards: Boards) -> Receiver<anyhow::Result<Vec<Item>>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    // It is never joined, since it may be waiting for input that does not come.
    thread::spawn(move || {
        while let Some(first) = boards.next() {
            let ready = iter::from_fn(|| boards.next_ready());
            let chunk = first.map(|first| iter::once(first).chain(ready).collect());
            if sender.send(chunk).is_err() {
                break;
            }
        }
    });
    receiver
}
