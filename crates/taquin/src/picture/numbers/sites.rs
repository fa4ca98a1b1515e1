//! A close look at every site of a lattice.

use std::collections::BTreeMap;

use super::{
    lattice::{Lattice, Site},
    window::{Sighting, Window},
};
use crate::picture::{Picture, cheapest};

/// A number that is read with this probability needs no second look.
const PLAIN: f32 = 0.995;
/// Small changes of the window, over which a reading is averaged.
const JITTERS: [[f32; 3]; 5] = [
    [0.0, 0.0, 0.0],
    [-0.06, -0.04, 0.08],
    [0.06, 0.04, 0.08],
    [0.05, -0.04, -0.08],
    [-0.05, 0.04, -0.08],
];
/// Where else a number is looked for, if none is plain at its site.
const DETOURS: [[f32; 3]; 4] =
    [[-0.3, 0.0, 0.0], [0.3, 0.0, 0.0], [0.0, -0.2, 0.0], [0.0, 0.2, 0.0]];

/// What each site shows, up to one beyond the lattice's members. Numbers that are found on the way
/// join the lattice.
pub fn read(picture: &Picture, lattice: &mut Lattice) -> BTreeMap<Site, Sighting> {
    let mut seen = BTreeMap::new();
    loop {
        let share = lattice.number_height();
        let [first, last] = lattice.bounds(0);
        let mut is_larger = false;
        for site in lattice.sites(1) {
            if seen.contains_key(&site) {
                continue;
            }
            let is_inside = (0..2).all(|axis| (first[axis]..=last[axis]).contains(&site[axis]));
            let sighting = read_site(picture, lattice, site, share, is_inside);
            seen.insert(site, sighting);
            if sighting.clarity() > 0.8 {
                is_larger |= lattice.members.insert(site, sighting).is_none();
            }
        }
        if !is_larger {
            return seen;
        }
        lattice.fit();
    }
}

fn read_site(
    picture: &Picture,
    lattice: &Lattice,
    site: Site,
    share: f32,
    is_inside: bool,
) -> Sighting {
    let expected = lattice.window(site, share);
    // Following the network freely would lead to a neighbour, or to a letter of another size.
    let follow = |sighting: Sighting| {
        let height = sighting.window.height.clamp(0.8 * expected.height, 1.25 * expected.height);
        let is_near = lattice.admits(site, expected.centre, &sighting);
        let centre = if is_near { sighting.window.centre } else { expected.centre };
        Window { centre, height, ..expected }
    };
    let first = lattice.members.get(&site).copied().unwrap_or_else(|| expected.look(picture));
    if first.presence < 0.05 && !is_inside {
        return first;
    }
    let settle = |start: Sighting| {
        let window = follow(start);
        (window, window.look(picture))
    };
    let mut best = settle(first);
    if best.1.clarity() > PLAIN {
        return best.1;
    }
    if is_inside && best.1.clarity() < 0.9 {
        let others = DETOURS.map(|detour| settle(expected.moved(detour).look(picture)));
        best = cheapest(others.into_iter().chain([best]), |(_, seen)| -seen.clarity());
    }
    Sighting::mean(&JITTERS.map(|jitter| best.0.moved(jitter).look(picture)))
}
