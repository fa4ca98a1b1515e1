//! Whatever happens to a cached table, the damage is noticed and the answer is right.
#![no_main]

use std::{fs, path::PathBuf, sync::LazyLock};

use libfuzzer_sys::fuzz_target;
use taquin::{Board, Solver, TableCache};
use tempfile::TempDir;

struct Fixture {
    folder: TempDir,
    files: Vec<(PathBuf, Vec<u8>)>,
    board: Board,
    length: usize,
}

/// With this little memory the solver uses the smallest set, which is rebuilt in a moment.
fn solver(folder: &TempDir) -> Solver {
    Solver::new().threads(1).memory(3 << 20).cache_dir(Some(folder.path().to_owned()))
}

static FIXTURE: LazyLock<Fixture> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let board: Board = "9 5 11/2 8 0/4 7 10/1 3 6".parse().unwrap();
    let without_tables = Solver::new().memory(0).cache_dir(None).solve(&board).unwrap();
    solver(&folder).build_tables(board.size(), &()).unwrap();
    let tables = TableCache::new(folder.path().to_owned()).list().unwrap();
    let paths = tables.iter().map(|table| folder.path().join(format!("{}.v1.table", table.name)));
    let files = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
    Fixture { folder, files, board, length: without_tables.length() }
});

fuzz_target!(|input: (u8, u8, u16, u16, &[u8])| {
    let Fixture { folder, files, board, length } = &*FIXTURE;
    let (victim, source, from, cut, patch) = input;
    let [(path, good), (_, source)] =
        [victim, source].map(|at| &files[usize::from(at) % files.len()]);
    let mut bad = source.clone();
    let from = usize::from(from).min(bad.len());
    bad.splice(from..bad.len().min(from + usize::from(cut)), patch.iter().copied());
    fs::write(path, &bad).unwrap();

    let cache = TableCache::new(folder.path().to_owned());
    let is_sound = cache.list().unwrap().iter().all(|table| cache.verify(table).is_ok());
    assert_eq!(is_sound, bad == *good);
    let solver = solver(folder);
    solver.prepare(board.size(), 100_000, &());
    let solution = solver.solve(board).unwrap();
    assert_eq!((solution.length(), solution.lower_bound()), (*length, *length));
    assert!(fs::read(path).unwrap() == *good, "the table is repaired");
});
