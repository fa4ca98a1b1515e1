//! The tree in Graphviz's language. Its labels hold only numbers and our own words.

use std::io::{self, Write};

use super::{facts::Searched, svg::Look};

pub fn write(out: &mut impl Write, searched: &Searched) -> io::Result<()> {
    let tree = &searched.tree;
    let cut = searched.cut().unwrap_or_default();
    writeln!(out, "digraph search {{")?;
    writeln!(out, r#"  label="{}\n{}\n{cut}"; labelloc=t;"#, searched.method, searched.outcome())?;
    writeln!(out, "  ordering=out; node [shape=box, fontname=monospace];")?;
    for (index, node) in tree.nodes.iter().enumerate() {
        let width = node.tiles.iter().flatten().max().map_or(1, |tile| tile.to_string().len());
        let pad = |row: &Vec<String>| {
            row.iter().map(|tile| format!("{tile:>width$}")).collect::<Vec<_>>().join(" ")
        };
        let board = tree.rows(node).iter().map(pad).collect::<Vec<_>>().join(r"\n");
        let look = Look::of(node);
        let pen = if node.on_path { 3 } else { 1 };
        let (line, fill) = look.colours();
        let dashed = if look == Look::Discarded { ",dashed" } else { "" };
        writeln!(
            out,
            r#"  n{index} [label="{}\n{board}\n{}", style="rounded,filled{dashed}", color="{line}", fillcolor="{fill}", penwidth={pen}];"#,
            node.caption(),
            node.costs(),
        )?;
        if let Some((parent, step)) = node.parent.zip(node.step) {
            writeln!(
                out,
                r#"  n{parent} -> n{index} [label=" {step}", color="{line}", penwidth={pen}];"#
            )?;
        }
    }
    writeln!(out, "}}")
}
