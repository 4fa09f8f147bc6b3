//! A mean, and how far it can be trusted.

use std::fmt;

#[derive(Clone, Copy)]
pub struct Estimate {
    pub mean: f64,
    /// Half the width of the 95% interval.
    pub margin: f64,
}

impl Estimate {
    /// From independent values: 30 or more, for the approximation of Student's t to hold.
    pub fn of(values: &[f64]) -> Self {
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance =
            values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Self { mean, margin: (1.96 + 2.4 / (count - 1.0)) * (variance / count).sqrt() }
    }

    /// Whether the 95% interval of the difference lies below 0.
    pub fn is_below(self, other: Self) -> bool {
        other.mean - self.mean > self.margin.hypot(other.margin)
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = f.precision().unwrap_or(2);
        write!(f, "{:.digits$} ± {:.digits$}", self.mean, self.margin)
    }
}
