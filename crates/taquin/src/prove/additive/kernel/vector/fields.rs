//! The bit fields of the words that describe a node.

use super::lanes::Lanes;

/// Some neighbouring bits of a word.
#[derive(Clone, Copy)]
pub(super) struct Field {
    shift: u32,
    bits: u32,
}

// A node's place word.
pub(super) const BLANK: Field = Field::lowest(5);
pub(super) const PAST_MIDWAY: Field = BLANK.next(1);
/// How many more moves the bound allows.
pub(super) const BUDGET: Field = PAST_MIDWAY.rest();

// A child's link word.
/// Its parent's place in the batch. Being lowest, it lets the whole word pick from the parents.
pub(super) const PARENT: Field = Field::lowest(6);
pub(super) const STEP: Field = PARENT.next(2);
/// A bit for each view ahead in which the child is pruned if its estimate rises.
pub(super) const MUST_FALL: Field = STEP.next(2);
/// A bit for each view behind. If any is set, the child is pruned unless one such estimate rises.
pub(super) const MUST_RISE: Field = MUST_FALL.next(2);
/// Its place word.
pub(super) const CHILD_PLACE: Field = MUST_RISE.rest();

// A group's state word.
pub(super) const DISTANCE: Field = Field::lowest(8);
/// The code of its tiles' order, which is the minor order and then the major one.
pub(super) const ORDER: Field = DISTANCE.next(16);
pub(super) const MINOR_ORDER: Field = DISTANCE.next(5);
pub(super) const MAJOR_ORDER: Field = MINOR_ORDER.next(11);
/// The minor order again, as the table of rotations splits it: a word, and a slot in that word.
pub(super) const MINOR_WORD: Field = DISTANCE.next(2);
pub(super) const MINOR_SLOT: Field = MINOR_WORD.next(3);
pub(super) const GROUP: Field = ORDER.rest();

// A byte that says how a group sees a cell.
pub(super) const IMAGE: Field = Field::lowest(5);
/// What to add to the image to make twice the number of its domino, or one more.
pub(super) const DOMINO_GAP: Field = IMAGE.next(3);

impl Field {
    pub const fn lowest(bits: u32) -> Field {
        Field { shift: 0, bits }
    }

    /// The field of `bits` bits above this one.
    const fn next(self, bits: u32) -> Field {
        Field { shift: self.shift + self.bits, bits }
    }

    /// The field of all the bits above this one.
    const fn rest(self) -> Field {
        self.next(u32::BITS - self.shift - self.bits)
    }

    #[inline(always)]
    pub const fn mask(self) -> u32 {
        u32::MAX >> (u32::BITS - self.bits) << self.shift
    }

    /// The word with `value` in this field and zeros elsewhere.
    #[inline(always)]
    pub const fn word(self, value: u32) -> u32 {
        value << self.shift
    }

    /// The same for each lane.
    #[inline(always)]
    pub fn put<L: Lanes>(self, values: L) -> L {
        values << L::splat(self.shift)
    }

    #[inline(always)]
    pub fn get<L: Lanes>(self, words: L) -> L {
        words >> L::splat(self.shift) & L::splat(self.mask() >> self.shift)
    }
}
