use proptest::prelude::*;
use taquin::rank::{BigUint, digits, rank, unrank};

use crate::seeded;

#[test]
fn known_ranks() {
    assert_eq!(digits(&[4, 3, 1, 2]), Some(vec![3, 2, 0, 0]));
    assert_eq!(rank(&[4, 3, 1, 2]), Some(22u8.into()));
    assert_eq!(rank(&[1, 2, 3, 4, 5, 6, 7, 8, 0]), Some(46233u32.into()));
    assert_eq!(rank(&[1, 2, 1]), None);
}

#[test]
fn ranks_count_the_orders_alphabetically() {
    let orders: Vec<_> = (0..720u32).map(|rank| unrank(&rank.into(), 6).unwrap()).collect();
    assert!(orders.is_sorted_by(|a, b| a < b));
    assert_eq!(unrank(&720u32.into(), 6), None);
}

#[test]
fn the_last_order_of_25_has_rank_25_factorial_less_one() {
    let last: BigUint = "15511210043330985983999999".parse().unwrap();
    assert_eq!(rank(&Vec::from_iter((0..25).rev())), Some(last));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn rank_and_unrank_are_inverses(
        order in (0..70usize).prop_flat_map(|length| Just(Vec::from_iter(0..length)).prop_shuffle()),
    ) {
        let place = rank(&order).unwrap();
        prop_assert_eq!(&unrank(&place, order.len()).unwrap(), &order);
    }
}
