//! IR that this reader does not know, or that is undefined, stops the cases that come to it.

use std::fs;

use super::comparison::Subject;
use crate::llvm::Program;

const LAYOUT: &str = "e-m:e-i64:64-i128:128-n8:16:32:64-S128";

/// What stops a function of `i8 %a` and `i8 %b`, whose `lines` give `i8 %r`.
fn obstacle_under(layout: &str, lines: &str) -> Option<String> {
    let lines: String = lines.split("; ").map(|line| format!("  {line}\n")).collect();
    let text = format!(
        "target datalayout = \"{layout}\"\n@shared = global i8 0\n@fixed = constant i8 0\n\
        define i32 @probe_f(i8 %a, i8 %b) {{\nstart:\n{lines}  %w = zext i8 %r to i32\n  ret i32 %w\n}}\n"
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let program = Program::new(file.path().into(), file.path().into(), Vec::new());
    match program.function("probe_f") {
        Ok(_) => Subject::at_edges("f", "i8").obstacle(&program),
        Err(reason) => Some(reason.0),
    }
}

#[track_caller]
fn stops(reason: &str, all: &[&str]) {
    for lines in all {
        let obstacle = obstacle_under(LAYOUT, lines).unwrap_or_default();
        assert!(obstacle.contains(reason), "`{lines}` gives {obstacle:?}");
    }
}

#[test]
fn defined_code_is_not_stopped() {
    let all = [
        "%r = add i8 %a, %b, !newer !1",
        "%p = add nsw i8 %a, 1; %c = icmp eq i8 %a, 127; %r = select i1 %c, i8 0, i8 %p",
        "%p = alloca [2 x i8], align 1; %q = getelementptr i8, ptr %p, i8 %a; %r = load i8, ptr @fixed, align 1",
    ];
    for lines in all {
        assert_eq!(obstacle_under(LAYOUT, lines), None, "{lines}");
    }
}

#[test]
fn what_a_newer_llvm_might_write_is_not_guessed_at() {
    stops(
        "is not supported",
        &[
            "%r = average i8 %a, %b",
            "%r = add saturating i8 %a, %b",
            "%r = add i8 %a, %b, rounding up",
            "%c = icmp near i8 %a, %b; %r = zext i1 %c to i8",
            "%r = call i8 @llvm.clmul.i8(i8 %a, i8 %b)",
            "%r = call i8 @llvm.umin.i8(i8 negated %a, i8 %b)",
            "%r = call i8 @llvm.umin.i8(i8 %a, i8 %b) [ \"deopt\"() ]",
            "%r = add i8 %a, u0x1",
            "%r = bitcast b8 %a to i8",
        ],
    );
}

#[test]
fn another_layout_of_types_is_refused() {
    for layout in ["E-m:e-i64:64-i128:128", "e-m:e-p:32:32-i64:64-i128:128", "e-m:e"] {
        let reason = obstacle_under(layout, "%r = add i8 %a, %b");
        assert_eq!(
            reason.unwrap(),
            "a target that is not 64-bit and little-endian is not supported"
        );
    }
}

#[test]
fn each_broken_promise_is_poison() {
    stops(
        "a use of poison",
        &[
            "%r = add nsw i8 %a, %b",
            "%r = sub nuw i8 %a, %b",
            "%r = mul nsw i8 %a, 2",
            "%r = shl i8 1, %a",
            "%r = shl nuw i8 %a, 1",
            "%r = lshr exact i8 %a, 1",
            "%r = sdiv exact i8 %a, 3",
            "%r = or disjoint i8 %a, %b",
            "%x = zext nneg i8 %a to i16; %r = trunc i16 %x to i8",
            "%x = trunc nuw i8 %a to i1; %r = zext i1 %x to i8",
            "%x = icmp samesign ult i8 %a, %b; %r = zext i1 %x to i8",
            "%r = call i8 @llvm.cttz.i8(i8 %a, i1 true)",
            "%r = call i8 @llvm.abs.i8(i8 %a, i1 true)",
            "%r = select i1 poison, i8 1, i8 1",
            "%r = and i8 undef, %a",
            "%p = alloca [1 x i8], align 1; %r = load i8, ptr %p, align 1",
            "%p = alloca [2 x i8], align 2; store i8 %a, ptr %p, align 1; %x = load i16, ptr %p, align 2; %y = lshr i16 %x, 4; %r = trunc i16 %y to i8",
            "%q = getelementptr inbounds i8, ptr @fixed, i8 %a; %r = ptrtoint ptr %q to i8",
        ],
    );
}

#[test]
fn undefined_behaviour_is_found_where_it_happens() {
    stops(
        "undefined behaviour",
        &[
            "%x = udiv i8 1, %a; %r = add i8 0, 0",
            "%x = srem i8 %a, -1; %r = add i8 0, 0",
            "%q = getelementptr i8, ptr @fixed, i8 %a; %r = load i8, ptr %q, align 1",
            "%r = load i8, ptr null, align 1",
            "store i8 %a, ptr @fixed, align 1; %r = add i8 0, 0",
            "%p = alloca [4 x i8], align 2; %q = getelementptr i8, ptr %p, i8 1; store i16 0, ptr %q, align 2; %r = add i8 0, 0",
            "%c = icmp ne i8 %a, 7; call void @llvm.assume(i1 %c); %r = add i8 0, 0",
        ],
    );
    stops("outlives a case", &["%r = load i8, ptr @shared, align 1"]);
    stops("belongs to the system", &["%r = call i8 @getpid()"]);
}
