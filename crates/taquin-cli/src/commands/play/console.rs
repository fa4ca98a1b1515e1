//! The game at a prompt.

use std::io::{self, Read, Write};

use taquin::{Move, game::Game, notation::Lines};

use super::{Dealer, words};
use crate::{
    input::MAX_LINE,
    output::{count, draw},
};

const HELP: &str = "\
up, down, left, right  move the blank (u, d, l, r for short)
undo, redo             take a move back, or make it again
hint                   suggest the next move
demoai                 print the solution and play it to the goal
restart                deal a new board
cheat                  set a board that is one move from the goal
help                   show this list
exit                   leave";

pub struct Console<W> {
    dealer: Dealer,
    game: Game,
    out: W,
}

impl<W: Write> Console<W> {
    pub fn new(dealer: Dealer, game: Game, out: W) -> Self {
        Console { dealer, game, out }
    }

    /// Obeys `input` to its end. With `echo`, each command is printed after its prompt, as a
    /// terminal would.
    pub fn run(mut self, input: impl Read, echo: bool) -> anyhow::Result<()> {
        let goal = words::goal(&self.dealer, &self.game);
        writeln!(self.out, "Reach {goal} by moving the blank. Type help for the commands.")?;
        self.show()?;
        let mut lines = Lines::new(input);
        loop {
            write!(self.out, "-> ")?;
            self.out.flush()?;
            let Some(line) = lines.read(MAX_LINE)? else { return Ok(writeln!(self.out)?) };
            let command = line.trim().to_lowercase();
            if echo {
                writeln!(self.out, "{}", command.escape_debug())?;
            }
            match command.as_str() {
                "exit" | "quit" => return Ok(()),
                command => self.obey(command)?,
            }
        }
    }

    fn obey(&mut self, command: &str) -> io::Result<()> {
        let named = |&step: &Move| command == words::direction(step) || command == step.to_string();
        if let Some(step) = Move::ALL.into_iter().find(named) {
            if self.game.slide(step) {
                return self.show();
            }
            return writeln!(
                self.out,
                "The blank is at a wall and cannot go {}.",
                words::direction(step)
            );
        }
        match command {
            "" => Ok(()),
            "undo" if self.game.undo() => self.show(),
            "redo" if self.game.redo() => self.show(),
            "undo" | "redo" => writeln!(self.out, "There is nothing to {command}."),
            "hint" | "demoai" if self.game.is_solved() => {
                writeln!(self.out, "The board is at the goal. Type restart for a new one.")
            }
            "hint" => self.hint(),
            "demoai" => self.demonstrate(),
            "restart" | "cheat" => {
                self.game =
                    if command == "cheat" { self.dealer.cheat() } else { self.dealer.deal() };
                self.show()
            }
            "help" | "?" => writeln!(self.out, "{HELP}"),
            _ => writeln!(self.out, "Unknown command. Try up, down, left, right, hint or help."),
        }
    }

    fn hint(&mut self) -> io::Result<()> {
        self.think()?;
        let Some(step) = self.game.hint() else { return Ok(()) };
        let slide = words::slide(&self.game, &self.dealer.entry, step);
        let direction = words::direction(step);
        let distance = self.distance();
        writeln!(self.out, "Hint: {direction} ({slide}), with {distance} to go.")
    }

    fn demonstrate(&mut self) -> io::Result<()> {
        self.think()?;
        let moves: Vec<Move> = self.game.route().collect();
        let letters: String = moves.iter().map(|step| step.letter()).collect();
        writeln!(self.out, "Solution in {}: {letters}", self.distance())?;
        for step in moves {
            self.game.slide(step);
            writeln!(self.out, "\n{}", words::direction(step))?;
            self.show()?;
        }
        Ok(())
    }

    fn distance(&self) -> String {
        let Some(distance) = self.game.remaining() else { return "some moves".to_owned() };
        let moves = count(distance.moves, "move");
        if distance.exact { moves } else { format!("at most {moves}") }
    }

    /// Answers all of the game's questions.
    fn think(&mut self) -> io::Result<()> {
        while let Some(board) = self.game.question().cloned() {
            let solution = self.dealer.solver.solve(&board).map_err(io::Error::other)?;
            self.game.learn(&board, &solution);
        }
        Ok(())
    }

    fn show(&mut self) -> io::Result<()> {
        let board = self.game.board();
        let entry = &self.dealer.entry;
        writeln!(self.out, "Step {}: {}", self.game.moves(), entry.write(board))?;
        write!(self.out, "{}", draw(board, entry))?;
        if self.game.is_solved() {
            self.think()?;
            writeln!(self.out, "{}", words::win(&self.game))?;
        }
        Ok(())
    }
}
