//! A package that has `mt-core` under another name, and a relation in each kind of target.

#[derive(Clone, Debug, PartialEq, mt::Generate, mt::Approx)]
#[generate(crate = mt)]
#[approx(crate = mt)]
pub struct Length(#[generate(0.0..9.0)] f64);

#[mt::metamorphic]
impl Length {
    #[mt::metamorphic(crate = mt, transform = swap_args(), relation = approx(1e-9))]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

#[cfg(feature = "usual")]
#[mt::metamorphic(crate = mt, transform = reverse())]
#[mt::metamorphic(transform = permute())]
pub fn usual(xs: &[u8]) -> usize {
    xs.len()
}

#[cfg(feature = "extra")]
#[mt::metamorphic(crate = mt, transform = reverse())]
pub fn extra(xs: &[u8]) -> usize {
    xs.len()
}
