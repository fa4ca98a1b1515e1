//! Numbers that stand in rows and columns, in perspective.

use std::collections::BTreeMap;

use super::window::{Sighting, Window};
use crate::picture::{
    MAX_SIDE,
    image::{Point, distance},
    least_squares::LeastSquares,
    median,
};

/// A column and a row, counted from any one number.
pub type Site = [i32; 2];

/// How far a number may lie from its site, in tiles.
const TOLERANCE: f32 = 0.22;
/// The nearest neighbours of a number that are tried as a step to the right, and as one down.
const STEPS: usize = 2;

pub struct Lattice {
    pub members: BTreeMap<Site, Sighting>,
    /// The first number's position and height, which are the homography's origin and unit.
    origin: Window,
    homography: [f32; 8],
}

/// At most `count` lattices that share no number, those with the most different numbers first.
pub fn find(mut sightings: Vec<Sighting>, count: usize) -> Vec<Lattice> {
    let mut lattices = Vec::new();
    while lattices.len() < count {
        let mut best: Option<Lattice> = None;
        let mut tries = 0;
        for seed in &sightings {
            let is_member = best.as_ref().is_some_and(|best| best.has(seed));
            tries += usize::from(is_member);
            if is_member && tries > 8 {
                continue;
            }
            for lattice in Lattice::around(seed, &sightings) {
                if lattice.variety() > best.as_ref().map_or(2.2, Lattice::variety) {
                    best = Some(lattice);
                }
            }
        }
        let Some(best) = best else { break };
        sightings.retain(|sighting| !best.has(sighting));
        lattices.push(best);
    }
    lattices
}

impl Lattice {
    /// The lattices that grow from a number and two of its neighbours.
    fn around(seed: &Sighting, sightings: &[Sighting]) -> Vec<Lattice> {
        let Window { centre, height, .. } = seed.window;
        let is_peer = |other: &&Sighting| (0.62..1.6).contains(&(other.window.height / height));
        let peers = Vec::from_iter(sightings.iter().filter(is_peer));
        let offset = |other: &Sighting| [0, 1].map(|axis| other.window.centre[axis] - centre[axis]);
        let [across, down] = [0, 1].map(|axis| {
            let mut steps = peers.clone();
            steps.retain(|other| {
                let (along, aside) = (offset(other)[axis].abs(), offset(other)[1 - axis].abs());
                along > 1.15 * height && aside < 0.7 * along
            });
            steps.sort_by_key(|other| distance(other.window.centre, centre) as u32);
            steps.truncate(STEPS);
            steps
        });
        let mut lattices = Vec::new();
        for (right, below) in across.iter().flat_map(|a| down.iter().map(move |b| (*a, *b))) {
            let ([a, b], [c, d]) = (offset(right), offset(below));
            let (width, depth) = (a.hypot(b), c.hypot(d));
            if (a * c + b * d).abs() < 0.45 * width * depth && (0.4..2.5).contains(&(width / depth))
            {
                let sites = [[0, 0], [a.signum() as i32, 0], [0, d.signum() as i32]];
                let members = sites.into_iter().zip([*seed, *right, *below]).collect();
                let mut lattice = Lattice { members, origin: seed.window, homography: [0.0; 8] };
                lattice.grow(&peers);
                lattices.push(lattice);
            }
        }
        lattices
    }

    /// Takes in the numbers at the sites next to its own, or failing that a step further.
    fn grow(&mut self, peers: &[&Sighting]) {
        let mut reach = 1;
        while reach <= 2 {
            self.fit();
            let count = self.members.len();
            let known = Vec::from_iter(self.members.keys().copied());
            for site in self.sites(reach) {
                let is_near = |other: &Site| (0..2).all(|at| (other[at] - site[at]).abs() <= reach);
                if self.members.contains_key(&site) || !known.iter().any(is_near) {
                    continue;
                }
                let expected = self.window(site, 1.0);
                let found = peers.iter().find(|peer| self.admits(site, expected.centre, peer));
                self.members.extend(found.map(|&&found| (site, found)));
            }
            reach = if self.members.len() > count { 1 } else { reach + 1 };
        }
    }

    /// Whether a number lies near enough to a site, which is at `centre`.
    pub fn admits(&self, site: Site, centre: Point, number: &Sighting) -> bool {
        let gap = distance(centre, number.window.centre);
        gap < 4.0 * number.window.height && gap < TOLERANCE * self.pitch(site)
    }

    /// Fits the homography to the members.
    pub fn fit(&mut self) {
        // A few numbers close together cannot show perspective.
        let mut fit = LeastSquares::new([1e-6, 1e-6, 1e-6, 1e-6, 1e-6, 1e-6, 4.0, 4.0]);
        for (site, member) in &self.members {
            let [i, j] = site.map(|at| at as f32);
            let [x, y] = [0, 1].map(|axis| {
                (member.window.centre[axis] - self.origin.centre[axis]) / self.origin.height
            });
            fit.observe([i, j, 1.0, 0.0, 0.0, 0.0, -i * x, -j * x], x, member.presence);
            fit.observe([0.0, 0.0, 0.0, i, j, 1.0, -i * y, -j * y], y, member.presence);
        }
        self.homography = fit.solve();
    }

    /// The position in the picture of a column and a row, which need not be whole.
    pub fn point(&self, [i, j]: Point) -> Point {
        let [a, b, c, d, e, f, g, h] = self.homography;
        let scale = self.origin.height / (1.0 + g * i + h * j).max(0.1);
        let [x, y] = self.origin.centre;
        [x + (a * i + b * j + c) * scale, y + (d * i + e * j + f) * scale]
    }

    /// The window on a site, for a number that is `share` of a tile high.
    pub fn window(&self, site: Site, share: f32) -> Window {
        let steps = self.steps(site);
        let lengths = steps.map(|step| distance(step, [0.0; 2]).max(1e-3));
        let axes = [0, 1].map(|axis| steps[axis].map(|at| at / lengths[axis]));
        Window { centre: self.point(site.map(|at| at as f32)), height: share * lengths[1], axes }
    }

    /// The usual height of a number, in tiles.
    pub fn number_height(&self) -> f32 {
        let share = |(&site, member): (&Site, &Sighting)| {
            member.window.height / self.window(site, 1.0).height
        };
        median(self.members.iter().map(share))
    }

    /// The first and the last column and row of the members, with this many more to each side.
    pub fn bounds(&self, margin: i32) -> [Site; 2] {
        let along = |axis: usize| self.members.keys().map(move |site| site[axis]);
        let limit = MAX_SIDE as i32;
        [
            [0, 1].map(|axis| (along(axis).min().unwrap_or(0) - margin).max(-limit)),
            [0, 1].map(|axis| (along(axis).max().unwrap_or(0) + margin).min(limit)),
        ]
    }

    /// The sites within those bounds.
    pub fn sites(&self, margin: i32) -> Vec<Site> {
        let [first, last] = self.bounds(margin);
        (first[1]..=last[1]).flat_map(|j| (first[0]..=last[0]).map(move |i| [i, j])).collect()
    }

    /// The steps to the next column and to the next row.
    fn steps(&self, site: Site) -> [Point; 2] {
        let [i, j] = site.map(|at| at as f32);
        [[0.5, 0.0], [0.0, 0.5]].map(|[right, down]| {
            let ends = [-1.0, 1.0].map(|sign| self.point([i + sign * right, j + sign * down]));
            [0, 1].map(|axis| ends[1][axis] - ends[0][axis])
        })
    }

    fn pitch(&self, site: Site) -> f32 {
        let [across, down] = self.steps(site).map(|step| distance(step, [0.0; 2]));
        (across * down).sqrt()
    }

    fn has(&self, sighting: &Sighting) -> bool {
        self.members.values().any(|member| member.window.centre == sighting.window.centre)
    }

    /// How many different numbers it has, less a little for its holes and its shear. A lattice
    /// along a board's diagonals has the same numbers as the right one.
    fn variety(&self) -> f32 {
        let mut numbers = [0.0_f32; 100];
        for member in self.members.values() {
            numbers[member.number()] = numbers[member.number()].max(member.clarity());
        }
        let holes = self.sites(0).len().saturating_sub(self.members.len());
        let [[a, b], [c, d]] = self.window([0, 0], 1.0).axes;
        numbers.iter().sum::<f32>() - 0.12 * holes as f32 - (a * c + b * d).abs()
    }
}
