use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use console::style;
use serde::Serialize;
use taquin::{
    Goal, Move, Observer, Slide, Solution,
    classic::{self, Limit},
    notation::{Entry, Notation},
};
use taquin_api::{Answer, PuzzleReader, SearchResult, Verifier};

use super::{
    Args,
    picture::Seen,
    task::{BoardOutcome, Listing, MAX_LISTED_MOVES, Task},
};
use crate::{
    input::Item,
    output::{Monitor, Status, buffered, count, draw, duration, length, suggestion, write_json},
};

/// In a pipe, only so many unsolvable boards get a sentence each.
const MAX_EXPLAINED: usize = 10;
/// A wider board would wrap on a terminal.
const MAX_DRAWN_WIDTH: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Json,
    Piped,
    Terminal,
}

/// Prints the outcomes, and keeps the worst status among them.
pub struct Printer<'a> {
    out: BufWriter<Stdout>,
    args: &'a Args,
    task: &'a Task,
    monitor: &'a Monitor,
    style: Style,
    on_terminal: bool,
    status: Status,
    written: usize,
    unsolvable: usize,
    /// If the board came from a picture.
    pub seen: Option<Seen>,
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a Args, task: &'a Task, monitor: &'a Monitor) -> Self {
        let on_terminal = io::stdout().is_terminal();
        let text = if on_terminal { Style::Terminal } else { Style::Piped };
        let style = if args.json { Style::Json } else { text };
        Printer {
            out: buffered(),
            args,
            task,
            monitor,
            style,
            on_terminal,
            status: Status::Done,
            written: 0,
            unsolvable: 0,
            seen: None,
        }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn write(&mut self, item: &Item, outcome: &BoardOutcome) -> io::Result<()> {
        if self.on_terminal {
            self.monitor.clear();
        }
        let is_paragraph = self.style == Style::Terminal || self.args.all || self.args.show;
        if is_paragraph && self.written > 0 && self.style != Style::Json {
            writeln!(self.out)?;
        }
        let status = match (&item.entry, outcome) {
            (Ok(entry), BoardOutcome::Solved(solution, list)) => {
                self.solved(item, entry, solution, list.as_ref(), None)?
            }
            (Ok(entry), BoardOutcome::Searched(solution, report)) => {
                self.solved(item, entry, solution, None, Some(report))?
            }
            (Ok(entry), BoardOutcome::BestMoves(solution, best)) => {
                self.best_moves(item, entry, solution, best.as_deref())?
            }
            (Ok(entry), BoardOutcome::GaveUp(limit, result)) => {
                self.gave_up(item, entry, *limit, result)?
            }
            (Ok(entry), BoardOutcome::Taught(lesson)) => self.lesson(entry, lesson)?,
            (Ok(entry), BoardOutcome::Unsolvable) => self.unsolvable(item, entry)?,
            (_, BoardOutcome::Invalid(cause)) => self.invalid(item, cause)?,
            (Err(error), _) => self.invalid(item, &error.to_string())?,
        };
        self.status = self.status.max(status);
        self.written += 1;
        if self.on_terminal { self.flush() } else { Ok(()) }
    }

    /// Says that a picture shows no board.
    pub fn refuse(&mut self, cause: &str) -> io::Result<()> {
        self.write_verdict("invalid", || Answer::invalid(1, cause))?;
        self.flush()?;
        self.monitor.note(format_args!("error: {cause}"));
        self.status = Status::BadInput;
        Ok(())
    }

    /// Shows a board that must be checked against its picture.
    pub fn doubt(&mut self, entry: &Entry, note: &str) -> io::Result<()> {
        let size = entry.board.size();
        self.draw_start(entry)?;
        self.write_verdict("doubtful", || Answer::Doubtful {
            width: size.width(),
            height: size.height(),
        })?;
        self.flush()?;
        self.monitor.note(note);
        self.status = Status::BadInput;
        Ok(())
    }

    fn solved(
        &mut self,
        item: &Item,
        entry: &Entry,
        solution: &Solution,
        list: Option<&Listing>,
        textbook: Option<&classic::Report>,
    ) -> io::Result<Status> {
        let cut_short = list.is_some_and(|list| !list.complete);
        let at_limit = cut_short || (self.task.search.needs_proof() && !solution.is_optimal());
        let notation = Notation::from(self.args.moves);
        let write = |moves: &[Move]| entry.write_moves(notation, moves, &entry.board);
        let listed = list.map_or(&[][..], |list| &list.solutions);
        if self.style == Style::Json {
            let moves = listed.first().map_or(solution.moves(), |first| first);
            let mut found = SearchResult::found(entry, solution, write(moves));
            if let Some(report) = textbook {
                found = found.with_counts(report);
            }
            found.solutions = list.map(|_| listed.iter().map(|moves| write(moves)).collect());
            let answer = if at_limit { Answer::Limit(found) } else { Answer::Solved(found) };
            self.write_answer(&answer)?;
        } else {
            self.draw_start(entry)?;
            let alone = listed.is_empty().then_some(solution.moves());
            for moves in listed.iter().map(Vec::as_slice).chain(alone) {
                self.write_moves(entry, moves, &write(moves))?;
            }
            if self.style == Style::Terminal {
                writeln!(self.out, "{}", summary(solution, list, &self.task.reader))?;
            }
        }
        if !solution.is_optimal() {
            let bound = length(solution.lower_bound(), &self.task.reader);
            let length = length(solution.length(), &self.task.reader);
            let text = format!("{length}, not proven shortest; at least {bound} needed");
            self.note("note", item, &text)?;
        } else if cut_short {
            let mut text = "the list stopped".to_owned();
            if listed.len() * solution.length() >= MAX_LISTED_MOVES {
                text += &format!(" at its limit of {}", count(MAX_LISTED_MOVES, "move"));
            }
            self.note("note", item, &(text + "; there may be more solutions"))?;
        }
        Ok(if at_limit { Status::Limit } else { Status::Done })
    }

    fn best_moves(
        &mut self,
        item: &Item,
        entry: &Entry,
        solution: &Solution,
        best: Option<&[Slide]>,
    ) -> io::Result<Status> {
        let notation = self.args.moves.into();
        let moves = entry.write_moves(notation, solution.moves(), &entry.board);
        let found = SearchResult::found(entry, solution, moves);
        self.draw_start(entry)?;
        let Some(best) = best else {
            self.write_verdict("limit", || Answer::Limit(found.clone()))?;
            self.note("note", item, "the search stopped before the best moves were proven")?;
            return Ok(Status::Limit);
        };
        let found = found.with_best_moves(entry, best, notation);
        let names = found.best_moves.as_deref().unwrap_or_default();
        match self.style {
            Style::Json => self.write_answer(&Answer::Solved(found))?,
            Style::Piped => writeln!(self.out, "{}", names.join(" "))?,
            Style::Terminal => writeln!(
                self.out,
                "{}\n{}",
                style(names.join(" or ")).bold(),
                summary(solution, None, &self.task.reader)
            )?,
        }
        Ok(Status::Done)
    }

    /// A pipe gets only the moves, unless the boards are asked for.
    fn lesson(&mut self, entry: &Entry, lesson: &SearchResult) -> io::Result<Status> {
        let moves = lesson.moves.as_deref().unwrap_or_default();
        match self.style {
            Style::Json => {
                return self.write_answer(&Answer::Solved(lesson.clone())).map(|()| Status::Done);
            }
            Style::Piped if !self.args.show => {
                return writeln!(self.out, "{moves}").map(|()| Status::Done);
            }
            _ if entry.board.size().width() > MAX_DRAWN_WIDTH => {}
            _ => writeln!(self.out, "{}", draw(&entry.board, entry))?,
        }
        let mut shown = entry.clone();
        let verifier = Verifier { reader: &self.task.reader, notation: self.args.moves.into() };
        for (number, stage) in (1..).zip(lesson.stages.iter().flatten()) {
            let colon = if stage.moves.is_empty() { "" } else { ": " };
            writeln!(self.out, "{number}. {}{colon}{}", stage.title, style(&stage.moves).bold())?;
            if self.args.show && !stage.moves.is_empty() && !self.monitor.cancelled() {
                let moves =
                    verifier.moves(&shown, &stage.moves).expect("a stage's moves can be read");
                shown.board.play(&moves).expect("a stage's moves are legal");
                writeln!(self.out, "{}", draw(&shown.board, entry))?;
            }
        }
        writeln!(self.out, "{}", length(lesson.length.unwrap_or(0), &self.task.reader))?;
        Ok(Status::Done)
    }

    fn write_moves(&mut self, entry: &Entry, moves: &[Move], text: &str) -> io::Result<()> {
        match self.style {
            Style::Terminal if moves.is_empty() => {}
            Style::Terminal => writeln!(self.out, "{}", style(text).bold())?,
            _ => self.out.write_all(text.as_bytes()).and_then(|()| self.out.write_all(b"\n"))?,
        }
        if !self.args.show {
            return Ok(());
        }
        let mut board = entry.board.clone();
        let notation = Notation::from(self.args.moves);
        write!(self.out, "\nStart\n{}", draw(&board, entry))?;
        // After Ctrl-C the moves are already out, and a large board's frames would never end.
        let slides = self.task.reader.metric().split(moves);
        for (number, slide) in (1..).zip(slides).take_while(|_| !self.monitor.cancelled()) {
            let steps: Vec<_> = slide.moves().collect();
            let name = entry.write_moves(notation, &steps, &board);
            board.play(&steps).expect("a solution's moves are legal");
            write!(self.out, "\nMove {number}: {name}\n{}", draw(&board, entry))?;
        }
        if self.style == Style::Terminal { writeln!(self.out) } else { Ok(()) }
    }

    fn draw_start(&mut self, entry: &Entry) -> io::Result<()> {
        let fits = entry.board.size().width() <= MAX_DRAWN_WIDTH;
        if self.style == Style::Terminal && fits && !self.args.show {
            self.out.write_all(draw(&entry.board, entry).as_bytes())?;
        }
        Ok(())
    }

    fn gave_up(
        &mut self,
        item: &Item,
        entry: &Entry,
        limit: Limit,
        result: &SearchResult,
    ) -> io::Result<Status> {
        self.draw_start(entry)?;
        self.write_verdict("limit", || Answer::Limit(result.clone()))?;
        let nodes = count(result.nodes as usize, "node");
        let bound = length(result.lower_bound, &self.task.reader);
        let advice = result.suggestion.as_deref().unwrap_or_default();
        let text = format!("{limit} after {nodes}, with at least {bound} needed; {advice}");
        self.note("note", item, &text)?;
        Ok(Status::Limit)
    }

    fn unsolvable(&mut self, item: &Item, entry: &Entry) -> io::Result<Status> {
        self.draw_start(entry)?;
        self.write_verdict("unsolvable", || Answer::unsolvable(entry))?;
        self.unsolvable += 1;
        if self.unsolvable <= MAX_EXPLAINED || self.style == Style::Terminal {
            let goal = self.task.reader.goal_of(entry);
            let mut sentence = entry.explain_unsolvable(goal);
            if let Some(advice) = entry.likelier_blank(goal) {
                sentence += &format!(
                    " The greatest number may be meant as the blank: {}.",
                    suggestion(&advice)
                );
            }
            let option = |goal: &Goal| format!("--goal {goal}");
            let options: Vec<_> = Goal::reachable_from(&entry.board).iter().map(option).collect();
            let advice = format!(" If that is meant, add {}.", options.join(" or "));
            self.note("note", item, &(sentence + if options.is_empty() { "" } else { &advice }))?;
        } else if self.unsolvable == MAX_EXPLAINED + 1 {
            self.note("note", item, "also unsolvable; further such boards get no note")?;
        }
        Ok(Status::Failed)
    }

    fn invalid(&mut self, item: &Item, cause: &str) -> io::Result<Status> {
        self.write_verdict("invalid", || Answer::invalid(item.line(), cause))?;
        self.note("error", item, cause)?;
        Ok(Status::BadInput)
    }

    fn write_verdict(&mut self, word: &str, answer: impl Fn() -> Answer) -> io::Result<()> {
        match self.style {
            Style::Json => self.write_answer(&answer()),
            Style::Piped => writeln!(self.out, "{word}"),
            Style::Terminal => writeln!(self.out, "{}", style(word).red().bold()),
        }
    }

    fn write_answer(&mut self, answer: &Answer) -> io::Result<()> {
        #[derive(Serialize)]
        struct WithPicture<'a> {
            #[serde(flatten)]
            answer: &'a Answer,
            #[serde(flatten)]
            seen: &'a Seen,
        }
        match &self.seen {
            Some(seen) => write_json(&mut self.out, &WithPicture { answer, seen }),
            None => write_json(&mut self.out, answer),
        }
    }

    /// Flushes first, so that the note follows its answer where both streams meet.
    fn note(&mut self, kind: &str, item: &Item, text: &str) -> io::Result<()> {
        self.flush()?;
        self.monitor.note(format_args!("{kind}: {}{text}", item.place()));
        Ok(())
    }
}

fn summary(solution: &Solution, list: Option<&Listing>, reader: &PuzzleReader) -> String {
    if solution.length() == 0 {
        return style("already solved").green().to_string();
    }
    let proof = match solution.is_optimal() {
        true => style("proven shortest").green(),
        false => style("not proven shortest").yellow(),
    };
    let ways =
        list.filter(|list| list.complete).map(|list| count(list.solutions.len(), "solution"));
    let ways = ways.map_or(String::new(), |ways| ways + " of ");
    let length = length(solution.length(), reader);
    let time = duration(solution.elapsed());
    format!("{ways}{length}, {proof}, in {time}")
}
