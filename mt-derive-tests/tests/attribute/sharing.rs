//! `shared` fixtures.

use std::sync::Mutex;

use mt_core::metamorphic;

use crate::{names, run};

static BUILT: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn load(step: u32) -> u32 {
    BUILT.lock().unwrap().push(step);
    step
}

fn one() -> u32 {
    load(1)
}

#[metamorphic(defaults, input = 0..100, property = |sum, #[inputs] n| sum - n == *wanted)]
#[metamorphic(name = by_name, fixture(step = shared(one), wanted = 1))]
#[metamorphic(name = by_name_too, fixture(step = shared(self::one), wanted = 1))]
#[metamorphic(name = two, fixture(step = shared(|| load(2)), wanted = 2))]
#[metamorphic(name = two_too, fixture(step = shared(|| load(2)), wanted = 2))]
#[metamorphic(name = three, fixture(step = shared(|| load(3)), wanted = 3))]
fn advanced(step: &u32, wanted: u32, n: u32) -> u32 {
    let _ = wanted;
    n + step
}

#[metamorphic(types(N = 4 | 5), fixture(step = shared(|| load(N))), property = |step| step == N)]
fn generic<const N: u32>(step: &u32, _: u8) -> u32 {
    *step
}

#[test]
fn each_is_built_once_for_all_relations() {
    for module in ["sharing::advanced_metamorphic", "sharing::generic_metamorphic"] {
        names(module).iter().for_each(|name| drop(run(&format!("{module}::{name}"))));
    }
    let mut built = BUILT.lock().unwrap().clone();
    built.sort();
    assert_eq!(built, [1, 2, 3, 4, 5]);
}

mod own_name {
    fn shared(make: impl Fn() -> u8) -> u8 {
        make()
    }

    #[mt_core::metamorphic(fixture(step = shared(|| 7)), property = |step| step == 7)]
    fn wins(step: u8, _: u8) -> u8 {
        step
    }
}
