use mt_core::metamorphic;

#[metamorphic(transform = negate(), concurrency = 8, fixture(log = Vec::new()))]
pub fn f(log: &mut Vec<i32>, x: i32) -> i32 {
    log.push(x);
    x
}

fn main() {}
