//! Ctrl-C: a request to stop, so that the best solution so far can still be printed.

use std::{
    io::{self, IsTerminal},
    process,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use signal_hook::{consts::SIGINT, flag, low_level};

/// The exit status of an interrupted program.
pub const INTERRUPTED: u8 = 130;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// There is nothing to save, so Ctrl-C ends the program at once.
static IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C only asks the program to stop.
pub fn catch() -> io::Result<()> {
    if dies_of_the_signal() {
        flag::register_conditional_default(SIGINT, Arc::clone(&IDLE))?;
    } else {
        flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), Arc::clone(&IDLE))?;
    }
    flag::register(SIGINT, Arc::clone(&REQUESTED))?;
    #[cfg(unix)]
    blocked_output::watch()?;
    Ok(())
}

/// Records a Ctrl-C that came by another way, such as a key in the full-screen game.
pub fn request() {
    REQUESTED.store(true, SeqCst);
}

pub fn is_requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// Runs `wait`, during which Ctrl-C ends the program. Gives `None` if it has already come.
pub fn while_idle<T>(wait: impl FnOnce() -> T) -> Option<T> {
    IDLE.store(true, SeqCst);
    let result = (!is_requested()).then(wait);
    IDLE.store(false, SeqCst);
    result
}

/// Ends the program after Ctrl-C.
pub fn exit() -> ! {
    if dies_of_the_signal() {
        _ = low_level::emulate_default_handler(SIGINT);
    }
    process::exit(INTERRUPTED.into())
}

/// A shell leaves a loop only if its child dies of the signal. Away from a terminal the parent is
/// more likely a program, which is promised an ordinary exit status.
fn dies_of_the_signal() -> bool {
    cfg!(unix) && io::stderr().is_terminal()
}

/// A write to a full pipe outlasts the signal, so the program would never see the request.
#[cfg(unix)]
mod blocked_output {
    use std::{io, os::fd::AsFd, thread, time::Duration};

    use console::Term;
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use signal_hook::{consts::SIGINT, iterator::Signals};

    /// A reader that takes nothing for this long is not waited for.
    const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 500_000_000 };
    const CHECK_EVERY: Duration = Duration::from_millis(50);

    pub fn watch() -> io::Result<()> {
        let mut signals = Signals::new([SIGINT])?;
        thread::Builder::new().stack_size(64 << 10).spawn(move || {
            signals.forever().next();
            while !is_blocked(io::stderr()) {
                if is_blocked(io::stdout()) {
                    clear_progress();
                    break;
                }
                thread::sleep(CHECK_EVERY);
            }
            super::exit()
        })?;
        Ok(())
    }

    fn is_blocked(stream: impl AsFd) -> bool {
        poll(&mut [PollFd::new(&stream, PollFlags::OUT)], Some(&PATIENCE)) == Ok(0)
    }

    fn clear_progress() {
        let terminal = Term::stderr();
        if terminal.is_term() {
            _ = terminal.clear_line();
        }
    }
}
