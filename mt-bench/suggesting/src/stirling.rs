//! Stirling numbers of the second kind: the ways to split `n` items into `k` groups.

#[cfg_attr(test, mt_core::metamorphic(suggest, input = (0..=20, 0..=20)))]
pub fn stirling(n: usize, k: usize) -> u64 {
    if k > n {
        return 0;
    }
    let mut row = vec![0; k + 1];
    row[0] = 1;
    for items in 1..=n {
        for groups in (1..=k.min(items)).rev() {
            row[groups] = groups as u64 * row[groups] + row[groups - 1];
        }
        row[0] = 0;
    }
    row[k]
}
