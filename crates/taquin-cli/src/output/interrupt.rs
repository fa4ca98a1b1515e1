use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use signal_hook::{consts::SIGINT, flag};

/// Turns Ctrl-C into a request to stop, except while there is nothing to save.
#[derive(Default)]
pub struct Interrupt {
    requested: Arc<AtomicBool>,
    idle: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn catch() -> io::Result<Interrupt> {
        let interrupt = Interrupt::default();
        flag::register_conditional_shutdown(SIGINT, 130, Arc::clone(&interrupt.idle))?;
        flag::register(SIGINT, Arc::clone(&interrupt.requested))?;
        Ok(interrupt)
    }

    pub fn is_requested(&self) -> bool {
        self.requested.load(SeqCst)
    }

    /// Runs `wait`, during which Ctrl-C ends the program. Gives `None` if it has already come.
    pub fn while_idle<T>(&self, wait: impl FnOnce() -> T) -> Option<T> {
        self.idle.store(true, SeqCst);
        let result = (!self.is_requested()).then(wait);
        self.idle.store(false, SeqCst);
        result
    }
}
