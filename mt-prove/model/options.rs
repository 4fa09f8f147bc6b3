//! `Option` and `Result`.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Option<T> {
    None,
    Some(T),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Result<T, E> {
    Ok(T),
    Err(E),
}

impl<T> Option<T> {
    pub fn is_some(&self) -> bool {
        matches!(self, Some(_))
    }

    pub fn is_none(&self) -> bool {
        !self.is_some()
    }

    pub fn is_some_and(self, test: fn(T) -> bool) -> bool {
        self.map_or(false, test)
    }

    pub fn is_none_or(self, test: fn(T) -> bool) -> bool {
        self.map_or(true, test)
    }

    pub fn unwrap(self) -> T {
        self.unwrap_or_else(|| panic!())
    }

    pub fn expect(self, message: &str) -> T {
        self.unwrap_or_else(|| panic!("{}", message))
    }

    pub fn unwrap_or(self, default: T) -> T {
        self.unwrap_or_else(|| default)
    }

    pub fn unwrap_or_else(self, default: fn() -> T) -> T {
        if let Some(value) = self { value } else { default() }
    }

    pub fn map<U>(self, change: fn(T) -> U) -> Option<U> {
        Some(change(self?))
    }

    pub fn map_or<U>(self, default: U, change: fn(T) -> U) -> U {
        if let Some(value) = self { change(value) } else { default }
    }

    pub fn and_then<U>(self, change: fn(T) -> Option<U>) -> Option<U> {
        change(self?)
    }

    pub fn filter(self, keep: fn(&T) -> bool) -> Self {
        if keep(&self?) { self } else { None }
    }

    pub fn or(self, other: Self) -> Self {
        if self.is_some() { self } else { other }
    }

    pub fn or_else(self, other: fn() -> Self) -> Self {
        if self.is_some() { self } else { other() }
    }

    pub fn zip<U>(self, other: Option<U>) -> Option<(T, U)> {
        Some((self?, other?))
    }

    pub fn ok_or<E>(self, error: E) -> Result<T, E> {
        self.map_or(Err(error), Ok)
    }

    pub fn as_ref(&self) -> Option<&T> {
        same(*self)
    }
}

impl<T: Clone> Option<&T> {
    pub fn copied(self) -> Option<T> {
        same(self)
    }

    pub fn cloned(self) -> Option<T> {
        same(self)
    }
}

impl<T, E> Result<T, E> {
    pub fn is_ok(&self) -> bool {
        matches!(self, Ok(_))
    }

    pub fn is_err(&self) -> bool {
        !self.is_ok()
    }

    pub fn ok(self) -> Option<T> {
        if let Ok(value) = self { Some(value) } else { None }
    }

    pub fn unwrap(self) -> T {
        self.ok().unwrap()
    }

    pub fn expect(self, message: &str) -> T {
        self.ok().expect(message)
    }

    pub fn unwrap_or(self, default: T) -> T {
        self.ok().unwrap_or(default)
    }

    pub fn map<U>(self, change: fn(T) -> U) -> Result<U, E> {
        Ok(change(self?))
    }

    pub fn map_err<F>(self, change: fn(E) -> F) -> Result<T, F> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(change(error)),
        }
    }

    pub fn and_then<U>(self, change: fn(T) -> Result<U, E>) -> Result<U, E> {
        change(self?)
    }
}
