use mt_core::prelude::*;

use crate::{follow_ups, reached};

#[test]
fn changes_of_case_leave_the_letters_that_would_not_come_back() {
    assert_eq!(reached(upper_case(), "aé1 ßıσǅ".into()), ["AÉ1 ßıσǅ"]);
    assert_eq!(reached(lower_case(), "AÉ1 İΣ\u{212a}".into()), ["aé1 İΣ\u{212a}"]);
    assert_eq!(reached(random_case(), "aßÉ".into()), ["AßÉ", "Aßé", "aßÉ", "aßé"]);
}

#[test]
fn respace_keeps_the_words_apart_and_changes_every_gap() {
    let texts = follow_ups(respace(), "a\u{a0}bc  d".into());
    assert!(texts.iter().all(|text| text.split_ascii_whitespace().eq(["a", "bc", "d"])));
    for piece in ["\ta", "a\n", " bc", "c\t", "d "] {
        assert!(texts.iter().any(|text| text.contains(piece)), "{piece:?}");
    }
}

#[test]
fn affixes_go_at_their_end() {
    assert_eq!(reached(prefix(one_of(["<", "("])), "x".into()), ["(x", "<x"]);
    assert_eq!(reached(suffix(strings("!", 1..=2)), "x".into()), ["x!", "x!!"]);
}

#[test]
fn permuted_words_leave_the_whitespace_in_place() {
    assert_eq!(reached(permute_words(), " ab\t\tc\n".into()), [" c\t\tab\n"]);
    assert_eq!(reached(permute_words(), " ".into()), [" "]);
}

#[test]
fn renamed_words_are_new_distinct_and_consistent() {
    for text in follow_ups(rename_words(["let", "b"]), "let a = x_1 + a * 2e3".into()) {
        let words: Vec<&str> = text.split(' ').collect();
        let (a, x) = (words[1], words[3]);
        assert_eq!(text, format!("let {a} = {x} + {a} * 2e3"));
        assert!(a != x && [a, x].iter().all(|new| !["a", "b", "let", "x_1"].contains(new)));
    }
}

#[test]
fn default_strings_often_have_words_to_permute() {
    let check = Check::new(any(), permute_words(), |text: String| text.len(), equal());
    let outcome = check.run_with(Settings::new().seed(1).cases(10_000));
    assert!(outcome.trivial() <= 6000, "{outcome}");
}
