//! The tree as a picture that stands alone. Its text holds only numbers and our own words.

use std::io::{self, Write};

use taquin_api::classic::{Fate, Node, Tree};

use super::{facts::Searched, layout};

const MARGIN: f64 = 24.0;
const HEADER: f64 = 112.0;
const MIN_WIDTH: f64 = 560.0;
/// The room in a card above and below its board.
const CAPTION: f64 = 21.0;
const GAP: (f64, f64) = (12.0, 36.0);

/// The kinds of node that a drawing tells apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Solution,
    Expanded,
    Frontier,
    Discarded,
}

impl Look {
    pub fn of(node: &Node) -> Look {
        match node.fate {
            _ if node.on_path => Look::Solution,
            Fate::Expanded => Look::Expanded,
            Fate::Frontier => Look::Frontier,
            _ => Look::Discarded,
        }
    }

    /// The line's and the fill's.
    pub fn colours(self) -> (&'static str, &'static str) {
        match self {
            Look::Solution => ("#19705f", "#dcf3e8"),
            Look::Expanded => ("#5a6a70", "#efe5d2"),
            Look::Frontier => ("#24698c", "#e3f1fa"),
            Look::Discarded => ("#8c9498", "#fffbf3"),
        }
    }

    fn stroke(self) -> String {
        let rest = match self {
            Look::Solution => r#" stroke-width="3""#,
            Look::Discarded => r#" stroke-dasharray="4 3""#,
            _ => "",
        };
        format!(r#"stroke="{}"{rest}"#, self.colours().0)
    }

    fn card(self, width: f64, height: f64) -> String {
        let fill = self.colours().1;
        let stroke = self.stroke();
        let radius = (height / 4.0).min(9.0);
        format!(r#"<rect width="{width}" height="{height}" rx="{radius}" fill="{fill}" {stroke}/>"#)
    }
}

/// The sizes of a tile and of the card that holds a node.
struct Card {
    tile: f64,
    width: f64,
    height: f64,
}

pub fn write(out: &mut impl Write, searched: &Searched) -> io::Result<()> {
    let tree = &searched.tree;
    let card = Card::new(tree);
    let columns = layout::columns(tree);
    let span = columns.iter().copied().fold(0.0, f64::max) * (card.width + GAP.0) + card.width;
    let width = (span + 2.0 * MARGIN).max(MIN_WIDTH);
    let corner = |index: usize| {
        let x = (width - span) / 2.0 + columns[index] * (card.width + GAP.0);
        (x.round(), HEADER + tree.nodes[index].g as f64 * (card.height + GAP.1))
    };
    let lowest = (0..tree.nodes.len()).map(|index| corner(index).1).fold(0.0, f64::max);
    let height = lowest + card.height + MARGIN;

    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="system-ui, sans-serif" font-size="11" fill="#17303b">
<title>{}</title>
<rect width="{width}" height="{height}" fill="#fffbf3"/>"##,
        searched.method
    )?;
    header(out, searched)?;
    writeln!(out, r#"<g text-anchor="middle">"#)?;
    for (index, node) in tree.nodes.iter().enumerate() {
        let Some((parent, step)) = node.parent.zip(node.step) else { continue };
        let (from, top) = corner(parent);
        let (to, bottom) = corner(index);
        let from = from + card.width / 2.0;
        let to = to + card.width / 2.0;
        let top = top + card.height;
        let bend = top + GAP.1 / 2.0;
        let stroke = Look::of(node).stroke();
        writeln!(
            out,
            r#"<path d="M{from} {top}C{from} {bend} {to} {top} {to} {bottom}" fill="none" {stroke}/>"#
        )?;
        let beside = if to < from { to - 10.0 } else { to + 10.0 };
        writeln!(
            out,
            r#"<text x="{beside}" y="{}" font-style="italic">{step}</text>"#,
            bottom - 6.0
        )?;
    }
    for (index, node) in tree.nodes.iter().enumerate() {
        let (x, y) = corner(index);
        writeln!(out, r#"<g transform="translate({x} {y})">{}</g>"#, card.draw(tree, node))?;
    }
    writeln!(out, "</g>\n</svg>")
}

fn header(out: &mut impl Write, searched: &Searched) -> io::Result<()> {
    let method = searched.method;
    let outcome = searched.outcome();
    writeln!(out, r#"<g transform="translate({MARGIN} 0)" font-size="12">"#)?;
    writeln!(out, r#"<text y="32" font-size="17" font-weight="bold">{method}</text>"#)?;
    writeln!(out, r#"<text y="52">{outcome}</text>"#)?;
    let cut = searched.cut().unwrap_or_default();
    writeln!(out, r#"<text y="69">#n is the order of expansion. {cut}</text>"#)?;
    let looks = [Look::Solution, Look::Expanded, Look::Frontier, Look::Discarded];
    let names = ["solution", "expanded", "frontier", "discarded"];
    for (place, (look, name)) in looks.into_iter().zip(names).enumerate() {
        let x = place * 100;
        let swatch = look.card(14.0, 14.0);
        writeln!(
            out,
            r#"<g transform="translate({x} 80)">{swatch}<text x="20" y="11">{name}</text></g>"#
        )?;
    }
    writeln!(out, "</g>")
}

impl Card {
    fn new(tree: &Tree) -> Card {
        let digits = tree.nodes[0].tiles.iter().flatten().max().map_or(1, |n| n.to_string().len());
        let tile = (8 + 7 * digits.max(2)) as f64;
        let longest = tree.nodes.iter().map(|node| node.costs().len()).max().unwrap_or(0);
        let width = (tile * tree.width as f64).max(longest.max(11) as f64 * 6.5).ceil() + 18.0;
        Card { tile, width, height: tile * tree.height as f64 + 2.0 * CAPTION }
    }

    fn draw(&self, tree: &Tree, node: &Node) -> String {
        let look = Look::of(node);
        let middle = self.width / 2.0;
        let side = self.tile - 2.0;
        let mut svg = look.card(self.width, self.height);
        svg +=
            &format!(r#"<text x="{middle}" y="15" font-weight="bold">{}</text>"#, node.caption());
        let left = middle - self.tile * tree.width as f64 / 2.0 + 1.0;
        let ink = if look == Look::Discarded { "#8c9498" } else { "#1c3f4d" };
        for (cell, tile) in node.tiles.iter().enumerate() {
            let Some(tile) = tile else { continue };
            let x = left + (cell % tree.width) as f64 * self.tile;
            let y = CAPTION + 1.0 + (cell / tree.width) as f64 * self.tile;
            svg += &format!(
                r##"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="4" fill="{ink}"/><text x="{}" y="{}" fill="#fbf1dc">{tile}</text>"##,
                x + side / 2.0,
                y + side / 2.0 + 4.0,
            );
        }
        svg + &format!(r#"<text x="{middle}" y="{}">{}</text>"#, self.height - 7.0, node.costs())
    }
}
