//! A table of values by [`Key`], which is made once and may hold several under one key.
//!
//! Its rows lie in one list, sorted into buckets by a few bits of their keys. If there are four
//! buckets and `starts` is `[0, 2, 2, 3, 5]`, the first has rows 0 and 1, and the second has none.
//! That takes far less room than a hash map of lists, and is made without moving anything twice.

use super::words::Key;

#[derive(Debug)]
pub(super) struct KeyTable<V> {
    rows: Vec<(Key, V)>,
    /// The place of each bucket's first row, and then the number of rows.
    starts: Vec<u32>,
}

impl<V: Copy> KeyTable<V> {
    /// The values of one key keep their order.
    pub fn new(unsorted: &[(Key, V)]) -> Self {
        // With two rows to a bucket, a search seldom reads more than one line of the cache.
        let buckets = unsorted.len() / 2 + 1;
        let mut starts = vec![0; buckets + 1];
        for (key, _) in unsorted {
            starts[key.bucket(buckets)] += 1;
        }
        for bucket in 1..starts.len() {
            starts[bucket] += starts[bucket - 1];
        }
        // Each count is now its bucket's end. Filling it from there leaves the count at its start.
        let mut rows = unsorted.to_vec();
        for &(key, value) in unsorted.iter().rev() {
            let start = &mut starts[key.bucket(buckets)];
            *start -= 1;
            rows[*start as usize] = (key, value);
        }
        Self { rows, starts }
    }

    #[inline]
    pub fn get(&self, key: Key) -> impl Iterator<Item = V> {
        let bucket = key.bucket(self.starts.len() - 1);
        let rows = &self.rows[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
        rows.iter().filter(move |(own, _)| *own == key).map(|&(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_has_its_own_values_in_order() {
        let key = |number: usize| Key::of(&format!("word {number}"));
        let rows: Vec<_> = (0..300).map(|value| (key(value % 100), value)).collect();
        let table = KeyTable::new(&rows);
        for number in 0..100 {
            assert_eq!(
                Vec::from_iter(table.get(key(number))),
                [number, number + 100, number + 200]
            );
        }
        assert_eq!(table.get(key(100)).count(), 0);
        assert_eq!(KeyTable::<usize>::new(&[]).get(key(0)).count(), 0);
    }
}
