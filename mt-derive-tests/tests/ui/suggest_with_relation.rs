use mt_core::metamorphic;

#[metamorphic(suggest, relation = approx(1e-9))]
fn double(x: f64) -> f64 {
    2.0 * x
}

fn main() {}
