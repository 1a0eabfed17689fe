//! How a quota is divided among its holders.

use nimcat::limits::{Quota, Share};

/// Takes units for `holder` until the quota refuses.
fn take_all(quota: &Quota<char>, holder: char) -> Vec<Share<char>> {
    let mut shares = Vec::new();
    while let Some(share) = quota.take_one(holder) {
        shares.push(share);
        assert!(shares.len() <= quota.limit(), "the quota gives more than its limit");
    }
    shares
}

#[test]
fn a_lone_client_gets_nine_tenths_or_all_of_a_very_small_limit_and_leaves_room_for_the_next() {
    for limit in 1..300 {
        let quota = Quota::new(limit);
        let held = take_all(&quota, 'a');
        if limit < 10 {
            assert_eq!(held.len(), limit);
        } else {
            assert!(10 * held.len() >= 9 * limit, "{} of {limit}", held.len());
            assert!(quota.take_one('b').is_some(), "{limit}");
        }
        drop(held);
        assert_eq!(quota.used(), 0);
    }
}

#[test]
fn a_greedy_client_gets_none_of_the_room_that_others_give_back() {
    let quota = Quota::new(1000);
    let greedy = take_all(&quota, 'a');
    assert_eq!(greedy.len(), 900);

    for _ in 0..3 {
        let others = take_all(&quota, 'b');
        assert_eq!(others.len(), 90);
        drop(others);
        assert!(quota.take_one('a').is_none());
    }
}

#[test]
fn one_share_may_be_as_large_as_the_limit_and_can_always_shrink() {
    let quota = Quota::new(1000);
    let mut first = quota.empty_share('a');
    assert!(!first.resize(1001));
    assert!(first.resize(1000));
    assert!(first.resize(800));

    // With a second share, the holder is limited to nine tenths in all.
    let mut second = quota.empty_share('a');
    assert!(!second.resize(101));
    assert!(second.resize(100));

    let mut other = quota.empty_share('b');
    assert!(other.resize(100));
    assert!(first.resize(799));
    assert_eq!(quota.used(), 999);
}
