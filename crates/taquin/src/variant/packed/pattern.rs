//! A goal in terms of colours: either the real goal, or a coarser one that a table is about.

use super::{
    graph::{Cells, count_places, transposed},
    ranking::{count_orders, without},
    table::words_for_a_place,
};
use crate::{Metric, Size};

/// What a cell must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Want {
    Blank,
    Colour(u8),
    Any,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    pub size: Size,
    pub metric: Metric,
    /// By cell.
    pub wants: Vec<Want>,
    /// The number of tiles of each colour.
    pub counts: Vec<u8>,
}

/// A goal in which some classes have become one colour. Whatever solves the real goal solves this
/// one, so its distances are lower bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Colouring {
    pub pattern: Pattern,
    /// The colour of each class.
    pub colours: Vec<u8>,
    /// Whether the pattern is about the transposed board.
    pub is_transposed: bool,
}

impl Colouring {
    /// Merges the classes of `goal` that are in the same one of `groups`. Colourings that differ
    /// only by transposition or by the colours' numbers get the same pattern, and share a table.
    pub fn new(goal: &Pattern, groups: &[u8]) -> Colouring {
        let [plain, image] = [false, true].map(|is_transposed| {
            let want =
                |cell| goal.wants[if is_transposed { transposed(goal.size, cell) } else { cell }];
            Colouring::numbered(
                goal,
                groups,
                (0..goal.wants.len()).map(want).collect(),
                is_transposed,
            )
        });
        if image.pattern.wants < plain.pattern.wants { image } else { plain }
    }

    /// Numbers the colours in the order in which `wants` first asks for them.
    fn numbered(
        goal: &Pattern,
        groups: &[u8],
        mut wants: Vec<Want>,
        is_transposed: bool,
    ) -> Colouring {
        let mut met = Vec::new();
        let mut colour_of = |group: u8| {
            let known = met.iter().position(|&other| other == group);
            known.unwrap_or_else(|| {
                met.push(group);
                met.len() - 1
            }) as u8
        };
        for want in &mut wants {
            if let Want::Colour(class) = *want {
                *want = Want::Colour(colour_of(groups[usize::from(class)]));
            }
        }
        let colours: Vec<_> = groups.iter().map(|&group| colour_of(group)).collect();
        let mut counts = vec![0; met.len()];
        for (&colour, count) in colours.iter().zip(&goal.counts) {
            counts[usize::from(colour)] += count;
        }
        Colouring { pattern: Pattern { wants, counts, ..*goal }, colours, is_transposed }
    }
}

impl Pattern {
    /// The number of orders of the tiles.
    pub fn orders(&self) -> u64 {
        count_orders(&self.counts)
    }

    /// The number of nodes in its graph.
    pub fn nodes(&self) -> u64 {
        self.orders().saturating_mul(count_places(self.size, self.metric) as u64)
    }

    /// The number of `u32`s in its table.
    pub fn table_words(&self) -> usize {
        words_for_a_place(self) as usize * count_places(self.size, self.metric)
    }

    pub fn is_met_by(&self, board: &Cells) -> bool {
        self.wants.iter().zip(board).all(|(want, &tile)| match *want {
            Want::Blank => tile.is_none(),
            Want::Colour(colour) => tile == Some(colour),
            Want::Any => true,
        })
    }

    /// Visits every board that meets it.
    pub fn for_each_solved(&self, visit: &mut dyn FnMut(&Cells)) {
        self.complete(&mut Vec::new(), &self.spare(), visit);
    }

    /// Spells out the whole goal, such as `4x2-mtm-0aabb___-abb`: a letter for each colour, `_` for
    /// any, and at the end the tiles that are left for those cells.
    pub fn name(&self) -> String {
        let letter = |colour: u8| char::from(b'a' + colour);
        let mut name = format!("{}-{}-", self.size, self.metric);
        name.extend(self.wants.iter().map(|want| match *want {
            Want::Blank => '0',
            Want::Colour(colour) => letter(colour),
            Want::Any => '_',
        }));
        if self.wants.contains(&Want::Any) {
            name.push('-');
            for (colour, &count) in (0..).zip(&self.spare()[..self.counts.len()]) {
                name.extend(std::iter::repeat_n(letter(colour), count.into()));
            }
        }
        name
    }

    /// How many tiles of each colour no cell asks for, and lastly how many blanks.
    fn spare(&self) -> Vec<u8> {
        let mut spare = [&self.counts[..], &[1]].concat();
        for want in &self.wants {
            match *want {
                Want::Blank => spare[self.counts.len()] -= 1,
                Want::Colour(colour) => spare[usize::from(colour)] -= 1,
                Want::Any => {}
            }
        }
        spare
    }

    fn complete(&self, board: &mut Cells, spare: &[u8], visit: &mut dyn FnMut(&Cells)) {
        let Some(&want) = self.wants.get(board.len()) else { return visit(board) };
        let mut go_on = |tile, spare: &[u8]| {
            board.push(tile);
            self.complete(board, spare, visit);
            board.pop();
        };
        match want {
            Want::Blank => go_on(None, spare),
            Want::Colour(colour) => go_on(Some(colour), spare),
            Want::Any => {
                for choice in 0..spare.len() {
                    if let Some(rest) = without(spare, choice) {
                        go_on((choice < self.counts.len()).then_some(choice as u8), &rest);
                    }
                }
            }
        }
    }
}
