//! `defaults`.

use mt_core::metamorphic;

use crate::{find, names, run};

#[metamorphic(name = own_input, input = 20..30, property = |n| n >= 40)]
#[metamorphic(defaults, input = 0..10, cases = 7, relation = greater(), given(k = 1..4_u32, unused = 0..9))]
#[metamorphic(name = grows, transform = |n| n + k)]
#[metamorphic(name = own_relation, transform = |n| n + 1, expect = |n| n + 2, relation = equal(), cases = 3)]
#[metamorphic(name = small, property = |n| n < 20)]
#[metamorphic(name = wrong, transform = |n| n * k, should_fail, cases = 1000)]
#[metamorphic(chain = [grows, own_relation])]
fn double(n: u32) -> u32 {
    2 * n
}

#[test]
fn defaults_make_no_test_and_serve_the_attributes_on_both_sides() {
    assert_eq!(
        names("defaults::double_metamorphic"),
        ["grows", "holds", "own_input", "own_relation", "small", "wrong"]
    );
    let cases = |name| run(&format!("defaults::double_metamorphic::{name}")).cases();
    assert_eq!(["own_input", "grows", "own_relation"].map(cases), [7, 7, 3]);
    assert_eq!(find("defaults::double_metamorphic::grows").relation(), "greater()");
}

#[test]
fn a_given_is_drawn_only_where_it_is_used() {
    let report = run("defaults::double_metamorphic::wrong").to_string();
    assert!(report.contains("k = 1") && !report.contains("unused"), "{report}");
}

#[metamorphic(defaults, transform = negate())]
#[metamorphic(name = even)]
#[metamorphic(name = itself, inverse = |size| size, input = 0..9)]
#[metamorphic(name = other, follow_up = |n| n.max(-n), input = -9..9)]
fn size(n: i8) -> i8 {
    n.wrapping_abs()
}

#[test]
fn a_form_is_inherited_only_by_a_relation_without_one() {
    let transform = |name| find(&format!("defaults::size_metamorphic::{name}")).transform();
    assert_eq!(["even", "itself", "other"].map(transform), ["negate()", "|size| size", "negate()"]);
}

struct Table<T>(Vec<T>);

#[metamorphic(defaults, types(T = u8), fixture(self = Table(vec![1, 2, 3])), cases = 50, skip_errors, with_state)]
impl<T: Copy + PartialEq> Table<T> {
    #[metamorphic(input = 0..9, inverse = item_at)]
    fn position(&self, item: T) -> Option<usize> {
        self.0.iter().position(|&own| own == item)
    }

    #[metamorphic(defaults, cases = 20)]
    #[metamorphic(transform = permute(), relation = equal())]
    #[metamorphic(name = own_fixture, fixture(self = Table(vec![])), property = |count| count == 0)]
    fn count(&self, items: &[T]) -> usize {
        items.iter().filter(|item| self.0.contains(item)).count()
    }

    #[metamorphic(property = |(len, items)| len == items.len())]
    fn halve(items: &mut Vec<T>) -> usize {
        items.truncate(items.len() / 2);
        items.len()
    }
}

fn item_at(at: usize) -> u8 {
    at as u8 + 1
}

#[test]
fn the_defaults_of_a_method_come_before_those_of_its_block() {
    assert_eq!(run("defaults::Table_count_metamorphic::own_fixture").cases(), 20);
    assert_eq!(run("defaults::Table_halve_metamorphic::holds").cases(), 50);
}
