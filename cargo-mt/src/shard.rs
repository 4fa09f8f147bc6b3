//! The disjoint streams of one seed.

use std::fmt;

use crate::flags::whole_number;

/// Disjoint stream `number` of `count`, from 1.
#[derive(Clone, Copy)]
pub struct Shard {
    pub number: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub fn parse(text: &str) -> Result<Self, String> {
        let shard = text.split_once('/').and_then(|(number, count)| {
            Some(Self { number: whole_number(number).ok()?, count: whole_number(count).ok()? })
        });
        let is_sound = |shard: &Self| {
            (1..=shard.count).contains(&shard.number) && shard.count <= u32::MAX.into()
        };
        shard.filter(is_sound).ok_or_else(|| "write i/n with i from 1 to n, such as 1/4".into())
    }

    /// Stream `index` of the many that this one splits into, which meet no other shard's.
    pub fn part(self, index: u32) -> Self {
        Self { number: self.number + u64::from(index) * self.count, count: self.count << 32 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_of_two_shards_never_meet() {
        let parts = |text| [0, 1, 2].map(|index| Shard::parse(text).unwrap().part(index).number);
        assert_eq!((parts("1/2"), parts("2/2")), ([1, 3, 5], [2, 4, 6]));
    }
}
