//! Follows the manual's links, and replays each `$ taquin …` line in the `console` blocks of today's
//! manual and the released one.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use pulldown_cmark::{Event, Options, Parser, Tag};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let parts = ["guide", "reference", "internals"].map(|part| root.join("docs").join(part));
    let manual = parts.iter().flat_map(|part| fs::read_dir(part).unwrap());
    let others = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", "tests/conformance/shell.md"];
    manual.map(|entry| entry.unwrap().path()).chain(others.map(|page| root.join(page))).collect()
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap().to_lowercase();
    let headings = Parser::new(&text)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Start(Tag::Heading { .. })));
    let is_dropped = |c: char| !c.is_alphanumeric() && !" -_".contains(c);
    headings.map(|(_, span)| text[span].replace(is_dropped, "").trim().replace(' ', "-")).collect()
}

#[test]
fn every_link_within_the_project_leads_somewhere() {
    let mut followed = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
            {
                let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
                let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
                let is_there = target.exists()
                    && (anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor));
                assert!(is_there, "{} links to {dest_url}", page.display());
                followed += 1;
            }
        }
    }
    assert!(followed > 100);
}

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
    let text: String = pages().iter().map(|page| fs::read_to_string(page).unwrap()).collect();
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

#[test]
fn every_help_has_an_example() {
    let mut commands = vec![Vec::<String>::new()];
    let mut seen = 0;
    while let Some(words) = commands.pop() {
        let args: Vec<_> = words.iter().map(String::as_str).chain(["--help"]).collect();
        let help = crate::run(&args).out;
        let examples = help.split_once("\nExample").unwrap_or_default().1;
        assert!(examples.contains(&format!("taquin {}", words.join(" "))), "{words:?}");
        let listed = help.split_once("Commands:\n").unwrap_or_default().1.lines();
        let listed =
            listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
        let names =
            listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
        commands.extend(names.map(|name| [&words[..], &[name.to_owned()]].concat()));
        seen += 1;
    }
    assert!(seen > 15);
}
