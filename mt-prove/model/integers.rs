//! The methods of the integer types.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromIntError(());

fn fitting<T: Integer>(value: Z) -> Option<T> {
    if T::MIN as Z <= value && value <= T::MAX as Z { Some(trusted(value)) } else { None }
}

fn saturated<T: Integer>(value: Z) -> T {
    trusted(value.clamp(T::MIN as Z, T::MAX as Z))
}

impl<T: Primitive> T {
    pub fn from<U: Primitive>(value: U) -> T {
        value as T
    }

    pub fn into<U: Primitive>(self) -> U {
        self as U
    }
}

impl<T: Integer> T {
    pub const MIN: T = least();
    pub const MAX: T = greatest();
    pub const BITS: u32 = bits::<T>() as u32;

    pub fn abs_diff(self, other: T) -> Unsigned<T> {
        trusted((self as Z - other as Z).abs())
    }

    pub fn midpoint(self, other: T) -> T {
        trusted((self as Z + other as Z) / 2)
    }

    pub fn div_euclid(self, other: T) -> T {
        let quotient = self / other;
        if self % other < 0 { trusted(quotient as Z - (other as Z).signum()) } else { quotient }
    }

    pub fn rem_euclid(self, other: T) -> T {
        let rest = self % other;
        if rest < 0 { trusted(rest as Z + (other as Z).abs()) } else { rest }
    }

    pub fn pow(self, exponent: u32) -> T {
        (0..exponent).fold(1, |power, _| power * self)
    }

    pub fn checked_add(self, other: T) -> Option<T> {
        fitting(self as Z + other as Z)
    }

    pub fn saturating_add(self, other: T) -> T {
        saturated(self as Z + other as Z)
    }

    pub fn wrapping_add(self, other: T) -> T {
        (self as Z + other as Z) as T
    }

    pub fn overflowing_add(self, other: T) -> (T, bool) {
        (self.wrapping_add(other), self.checked_add(other).is_none())
    }

    pub fn checked_sub(self, other: T) -> Option<T> {
        fitting(self as Z - other as Z)
    }

    pub fn saturating_sub(self, other: T) -> T {
        saturated(self as Z - other as Z)
    }

    pub fn wrapping_sub(self, other: T) -> T {
        (self as Z - other as Z) as T
    }

    pub fn overflowing_sub(self, other: T) -> (T, bool) {
        (self.wrapping_sub(other), self.checked_sub(other).is_none())
    }

    pub fn checked_mul(self, other: T) -> Option<T> {
        fitting(self as Z * other as Z)
    }

    pub fn saturating_mul(self, other: T) -> T {
        saturated(self as Z * other as Z)
    }

    pub fn wrapping_mul(self, other: T) -> T {
        (self as Z * other as Z) as T
    }

    pub fn overflowing_mul(self, other: T) -> (T, bool) {
        (self.wrapping_mul(other), self.checked_mul(other).is_none())
    }

    pub fn checked_div(self, other: T) -> Option<T> {
        if other == 0 { None } else { fitting(self as Z / other as Z) }
    }

    pub fn saturating_div(self, other: T) -> T {
        saturated(self as Z / other as Z)
    }

    pub fn wrapping_div(self, other: T) -> T {
        (self as Z / other as Z) as T
    }

    pub fn checked_rem(self, other: T) -> Option<T> {
        self.checked_div(other).map(|_| self % other)
    }

    pub fn wrapping_rem(self, other: T) -> T {
        (self as Z % other as Z) as T
    }

    pub fn checked_neg(self) -> Option<T> {
        fitting(-(self as Z))
    }

    pub fn wrapping_neg(self) -> T {
        -(self as Z) as T
    }

    pub fn checked_pow(self, exponent: u32) -> Option<T> {
        (0..exponent).fold(Some(1), |power: Option<T>, _| power?.checked_mul(self))
    }

    pub fn wrapping_pow(self, exponent: u32) -> T {
        (0..exponent).fold(1, |power: T, _| power.wrapping_mul(self))
    }

    pub fn checked_shl(self, amount: u32) -> Option<T> {
        (amount < T::BITS).then(|| self << amount)
    }

    pub fn wrapping_shl(self, amount: u32) -> T {
        self << (amount % T::BITS)
    }

    pub fn checked_shr(self, amount: u32) -> Option<T> {
        (amount < T::BITS).then(|| self >> amount)
    }

    pub fn wrapping_shr(self, amount: u32) -> T {
        self >> (amount % T::BITS)
    }

    pub fn rotate_left(self, amount: u32) -> T {
        let (pattern, amount) = (self as Unsigned<T>, amount % T::BITS);
        (pattern << amount | pattern.wrapping_shr(T::BITS - amount)) as T
    }

    pub fn rotate_right(self, amount: u32) -> T {
        self.rotate_left(T::BITS - amount % T::BITS)
    }

    pub fn count_ones(self) -> u32 {
        (0..T::BITS).map(|bit| (self >> bit & 1) as u32).sum()
    }

    pub fn count_zeros(self) -> u32 {
        T::BITS - self.count_ones()
    }

    pub fn leading_zeros(self) -> u32 {
        (0..T::BITS).filter(|&bit| self as Unsigned<T> >> bit == 0).count() as u32
    }

    pub fn trailing_zeros(self) -> u32 {
        (0..T::BITS).filter(|&bit| self << bit == 0).count() as u32
    }

    pub fn try_from<U: Primitive>(value: U) -> Result<T, TryFromIntError> {
        fitting(value as Z).ok_or(TryFromIntError(()))
    }

    pub fn try_into<U: Primitive>(self) -> Result<U, TryFromIntError> {
        U::try_from(self)
    }
}

impl<T: Signed> T {
    pub fn abs(self) -> T {
        if self < 0 { -self } else { self }
    }

    pub fn unsigned_abs(self) -> Unsigned<T> {
        trusted((self as Z).abs())
    }

    pub fn signum(self) -> T {
        (self > 0) as T - (self < 0) as T
    }

    pub fn is_positive(self) -> bool {
        self > 0
    }

    pub fn is_negative(self) -> bool {
        self < 0
    }

    pub fn checked_abs(self) -> Option<T> {
        fitting((self as Z).abs())
    }

    pub fn saturating_abs(self) -> T {
        saturated((self as Z).abs())
    }

    pub fn wrapping_abs(self) -> T {
        (self as Z).abs() as T
    }

    pub fn saturating_neg(self) -> T {
        saturated(-(self as Z))
    }
}

impl<T: NeverNegative> T {
    pub fn is_multiple_of(self, other: T) -> bool {
        if other == 0 { self == 0 } else { self % other == 0 }
    }

    pub fn div_ceil(self, other: T) -> T {
        self / other + (self % other > 0) as T
    }

    pub fn is_power_of_two(self) -> bool {
        self != 0 && self & (self - 1) == 0
    }

    pub fn next_multiple_of(self, other: T) -> T {
        self + (other - self % other) % other
    }
}

impl u8 {
    pub fn is_ascii_digit(&self) -> bool {
        matches!(self, b'0'..=b'9')
    }

    pub fn is_ascii_lowercase(&self) -> bool {
        matches!(self, b'a'..=b'z')
    }

    pub fn is_ascii_uppercase(&self) -> bool {
        matches!(self, b'A'..=b'Z')
    }
}
