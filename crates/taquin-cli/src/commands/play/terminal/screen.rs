use std::{env, io, mem::ManuallyDrop};

use ratatui::{
    DefaultTerminal,
    crossterm::{
        cursor::Show,
        event::{DisableMouseCapture, EnableMouseCapture},
        execute,
    },
    style::Color,
};

use super::{App, view};

/// The terminal in full-screen mode. It is given back however the game ends, a panic included.
pub struct Screen {
    /// Its own `drop` panics if the terminal has closed, and only shows the cursor otherwise.
    terminal: ManuallyDrop<DefaultTerminal>,
    colourless: bool,
}

impl Screen {
    pub fn open() -> io::Result<Screen> {
        let terminal = ratatui::try_init().inspect_err(|_| restore())?;
        let colourless = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let screen = Screen { terminal: ManuallyDrop::new(terminal), colourless };
        execute!(io::stdout(), EnableMouseCapture)?;
        Ok(screen)
    }

    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        self.terminal.draw(|frame| {
            view::draw(frame, app);
            if self.colourless {
                for cell in &mut frame.buffer_mut().content {
                    cell.set_fg(Color::Reset).set_bg(Color::Reset);
                }
            }
        })?;
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    _ = execute!(io::stdout(), DisableMouseCapture, Show);
    _ = ratatui::try_restore();
}
