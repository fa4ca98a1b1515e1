//! Replays each `$ taquin …` line in the manual's `console` blocks.

use std::{fs, path::Path, process::Command};

/// Whether `text` fits `pattern`, in which `[..]` and a line of `...` stand for anything.
fn fits(text: &str, pattern: &str) -> bool {
    let pattern = format!("\n{pattern}").replace("\n...\n", "[..]");
    let (text, pieces) = (format!("\n{text}"), pattern.split("[..]").collect::<Vec<_>>());
    let [first, middle @ .., last] = &pieces[..] else { return text == pattern };
    let inner = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    inner
        .and_then(|inner| {
            middle.iter().try_fold(inner, |rest, piece| Some(rest.split_once(piece)?.1))
        })
        .is_some()
}

#[test]
fn the_examples_print_what_the_manual_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.is_file()).chain([root.join("README.md")]);
    let text: String = pages.map(|page| fs::read_to_string(page).unwrap()).collect();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let examples: Vec<_> = blocks
        .flat_map(|block| block.split("\n$ "))
        .filter(|example| example.starts_with("taquin "))
        .collect();
    assert!(examples.len() > 20);
    for example in examples {
        let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
        let script = format!("taquin() {{ \"$0\" \"$@\"; }}; {line}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_taquin")]);
        let output = shell.env("TAQUIN_CACHE_DIR", crate::CACHE).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(fits(&printed, &format!("{expected}\n")), "$ {line}\n{printed}");
    }
}
