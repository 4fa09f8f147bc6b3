//! Floating-point choices: their domains, and how round a value is.

/// A floating-point value and the domain that it was drawn from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Float {
    pub value: f64,
    pub domain: FloatDomain,
}

/// The values from `min` to `max` in the total order, in which -0.0 precedes 0.0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FloatDomain {
    pub min: f64,
    pub max: f64,
    /// Whether NaN belongs to the domain too.
    pub nan: bool,
    /// Whether only the values of `f32` belong to it.
    pub single: bool,
}

/// More decimal places than this cannot be scaled to a whole number exactly.
const MAX_PLACES: u32 = 22;

impl PartialEq for Float {
    fn eq(&self, other: &Self) -> bool {
        self.value.to_bits() == other.value.to_bits() && self.domain == other.domain
    }
}

impl FloatDomain {
    pub const ALL: Self =
        Self { min: f64::NEG_INFINITY, max: f64::INFINITY, nan: true, single: false };

    pub fn without_max(self) -> Self {
        let max =
            if self.single { (self.max as f32).next_down().into() } else { self.max.next_down() };
        Self { max, ..self }
    }

    /// The nearest member of the domain.
    #[inline]
    pub fn admit(&self, value: f64) -> f64 {
        let value = if self.single { value as f32 as f64 } else { value };
        if value > self.min && value < self.max {
            value
        } else if value.is_nan() {
            if self.nan { f64::NAN } else { self.origin() }
        } else if value.total_cmp(&self.min).is_le() {
            self.min
        } else if value.total_cmp(&self.max).is_ge() {
            self.max
        } else {
            value
        }
    }

    /// The simplest member: the one nearest zero among those with the fewest decimal places.
    pub fn origin(&self) -> f64 {
        if self.min <= 0.0 && self.max >= 0.0 {
            return self.admit(0.0);
        }
        let nearest = if self.min > 0.0 { self.min } else { self.max };
        for places in 0..=MAX_PLACES {
            let scale = 10f64.powi(places as i32);
            for whole in [(nearest * scale).floor(), (nearest * scale).ceil()] {
                let value = if self.single { (whole / scale) as f32 as f64 } else { whole / scale };
                if (self.min..=self.max).contains(&value) {
                    return value;
                }
            }
        }
        nearest
    }
}

impl Float {
    /// The number of decimal places that `Debug` needs to show a finite value.
    pub fn places(&self) -> u32 {
        if self.value.fract() == 0.0 || !self.value.is_finite() {
            return 0;
        }
        let text = if self.domain.single {
            (self.value as f32).to_string()
        } else {
            self.value.to_string()
        };
        text.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32)
    }

    /// How far along its domain the value is, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        let [value, min, max] = [self.value, self.domain.min, self.domain.max]
            .map(|x| x.clamp(f64::MIN, f64::MAX) / 2.0);
        if value.is_nan() { 0.5 } else { (value - min) / (max - min) }
    }

    /// Orders values from simple to complex: whole numbers by size, then ever longer fractions,
    /// then the infinities, then NaN.
    pub fn rank(&self) -> u128 {
        let class = if self.value.is_finite() { self.places() } else { u32::MAX };
        let size = self.value.abs().to_bits() << 1 | u64::from(self.value.is_sign_negative());
        u128::from(class) << 64 | u128::from(size)
    }
}
