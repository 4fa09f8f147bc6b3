//! A default run meets the literals of the function's own body.

use mt_core::{Settings, Verdict, metamorphic};

use crate::find;

#[metamorphic(defaults, property = |is_fine| is_fine, ignore)]
impl Faults {
    #[metamorphic(name = number)]
    fn number(n: i64) -> bool {
        [17, 4096, 1_000_003].contains(&n) || n != -918_273_645
    }

    #[metamorphic(name = second)]
    fn second(_: u32, n: u64) -> bool {
        n != 0xDEAD_BEEF
    }

    #[metamorphic(name = item)]
    fn item(xs: &[u32]) -> bool {
        !xs.contains(&86_400)
    }

    #[metamorphic(name = float)]
    fn float(x: f64) -> bool {
        x != 273.15
    }

    #[metamorphic(name = word)]
    fn word(text: &str) -> bool {
        !matches!(text, "yes" | "no" | "null") || text.len() < 4
    }

    #[metamorphic(name = among_words)]
    fn among_words(text: &str) -> bool {
        !text.split(' ').skip(1).any(|word| word == "DROP")
    }

    #[metamorphic(name = magic)]
    fn magic(bytes: &[u8]) -> bool {
        !bytes.starts_with(b"\x89PNG")
    }

    #[metamorphic(name = letter)]
    fn letter(c: char) -> bool {
        c != '\u{2603}'
    }
}

struct Faults;

#[test]
fn a_fault_at_a_literal_is_met_in_nearly_every_seed() {
    for name in ["number", "second", "item", "float", "word", "among_words", "magic", "letter"] {
        let relation = find(&format!("literals::Faults_{name}_metamorphic::{name}"));
        let finds = |seed: &u64| {
            relation.run_with(Settings::new().seed(*seed)).verdict() == Verdict::Violated
        };
        let found = (0..100).filter(finds).count();
        assert!(found >= 98, "{name}: {found}");
    }
}
