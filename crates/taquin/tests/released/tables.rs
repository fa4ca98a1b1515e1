use std::{fs, path::Path, sync::Mutex};

use taquin::{Goal, Observer, Progress, Solver, TableCache};

const SMALL_TABLE: &str = "4x4-blank0-tiles8888";

fn solver_in(folder: &Path) -> Solver {
    Solver::new().cache_dir(Some(folder.to_owned()))
}

/// Builds tables, and compares them with a list of names and checksums. A table whose bits are the
/// same as the release's shows that the release's still means the same.
fn assert_built_alike(sets: &[(&str, Goal, u64)], checksums: &str) {
    let folder = tempfile::tempdir().unwrap();
    for (size, goal, mebibytes) in sets {
        let solver = solver_in(folder.path()).goal(goal.clone()).memory(mebibytes << 20);
        solver.build_tables(size.parse().unwrap(), &()).unwrap();
    }
    let cache = TableCache::new(folder.path().to_owned());
    cache.list().unwrap().iter().for_each(|table| cache.verify(table).unwrap());
    assert!(!checksums.is_empty());
    for line in checksums.lines() {
        let (name, checksum) = line.split_once(' ').unwrap();
        let file = fs::read(folder.path().join(format!("{name}.v1.table"))).expect(name);
        let checksum = u64::from_str_radix(checksum, 16).unwrap();
        assert_eq!(file[..16], [*b"taquin/1", checksum.to_le_bytes()].concat(), "{name}");
    }
}

#[test]
fn small_tables_are_built_bit_for_bit_as_they_were() {
    let sets = [
        ("4x3", Goal::Last, 64),
        ("6x2", Goal::Last, 64),
        ("4x4", Goal::Last, 16),
        ("4x4", Goal::Snail, 16),
        ("5x3", Goal::Last, 16),
        ("6x3", Goal::Last, 64),
    ];
    assert_built_alike(&sets, include_str!("fixtures/small-tables.txt"));
}

#[test]
#[ignore = "builds 800 MB of tables; run it after changing their layout"]
fn large_tables_are_built_bit_for_bit_as_they_were() {
    let sets = [("4x4", Goal::Last, 1024), ("5x5", Goal::Last, 1024)];
    assert_built_alike(&sets, include_str!("fixtures/large-tables.txt"));
}

#[test]
fn a_table_file_is_used_without_being_rebuilt() {
    #[derive(Default)]
    struct Built(Mutex<Vec<String>>);
    impl Observer for Built {
        fn progress(&self, progress: Progress<'_>) {
            if let Progress::Building { name, .. } = progress {
                self.0.lock().unwrap().push(name.to_owned());
            }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let table = include_bytes!("fixtures/4x4-blank0-tiles8888.v1.table");
    fs::write(folder.path().join(format!("{SMALL_TABLE}.v1.table")), table).unwrap();

    let korfs_first = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".parse().unwrap();
    let solver = solver_in(folder.path()).goal(Goal::First).memory(16 << 20);
    let built = Built::default();
    let solution = solver.solve_with(&korfs_first, &built).unwrap();
    assert_eq!((solution.length(), solution.is_optimal()), (57, true));
    let was_built = |name: &str| built.0.lock().unwrap().iter().any(|it| it == name);
    assert!(was_built("4x4-blank0-tiles76"), "the rest of its set was needed");
    assert!(!was_built(SMALL_TABLE));
}
