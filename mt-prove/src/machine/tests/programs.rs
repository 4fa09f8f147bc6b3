//! Writes seeded functions that compile.

use fastrand::Rng;

pub const TYPES: [&str; 12] =
    ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "i128", "u128", "isize", "usize"];

const METHODS: [&str; 9] = [
    "wrapping_add",
    "wrapping_sub",
    "wrapping_mul",
    "saturating_add",
    "saturating_sub",
    "saturating_mul",
    "min",
    "max",
    "midpoint",
];

/// For a longer campaign, `PROGRAMS` says how many functions to write.
pub fn how_many(usual: u64) -> u64 {
    std::env::var("PROGRAMS").map_or(usual, |count| count.parse().unwrap())
}

pub struct Writer {
    rng: Rng,
    /// The types that it uses. The first is that of the parameters and the result.
    types: Vec<&'static str>,
    variables: Vec<(String, &'static str)>,
    in_loop: bool,
}

impl Writer {
    /// A function of `a` and `b`.
    pub fn function(name: &str, seed: u64, ty: &'static str, others: &[&'static str]) -> String {
        let mut rng = Rng::with_seed(seed);
        let types = vec![ty, ty, rng.choice(others).unwrap()];
        let variables = vec![("a".into(), ty), ("b".into(), ty)];
        let mut writer = Self { rng, types, variables, in_loop: false };
        let body: String = (0..4).map(|_| writer.statement(2)).collect();
        let result = writer.integer(ty, 2);
        format!(
            "fn {name}(mut a: {ty}, mut b: {ty}) -> {ty} {{
                let mut items = [a, b, 3];\n{body}{result} ^ a ^ items[1]\n}}\n"
        )
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.rng.usize(..all.len())]
    }

    fn ty(&mut self) -> &'static str {
        self.types[self.rng.usize(..self.types.len())]
    }

    fn block(&mut self, depth: u32) -> String {
        let visible = self.variables.len();
        let block = format!("{{\n{}{}}}", self.statement(depth), self.statement(depth));
        self.variables.truncate(visible);
        block
    }

    fn statement(&mut self, depth: u32) -> String {
        let (variable, own) = self.variables[self.rng.usize(..self.variables.len())].clone();
        let (ty, result) = (self.ty(), self.types[0]);
        match self.rng.u8(if depth == 0 { 0..8 } else { 0..12 }) {
            0 | 1 => {
                let (value, name) = (self.integer(ty, 2), format!("v{}", self.variables.len()));
                let written = if self.rng.bool() { format!(": {ty}") } else { String::new() };
                self.variables.push((name.clone(), ty));
                format!("let mut {name}{written} = {value};\n")
            }
            2 | 3 => format!("{variable} = {};\n", self.integer(own, 2)),
            4 => format!(
                "{variable} {}= {};\n",
                self.pick(&["+", "-", "^", "|"]),
                self.integer(own, 1)
            ),
            5 => format!("items[{}] = {};\n", self.index(), self.integer(result, 1)),
            6 if self.in_loop => {
                format!("if {} {{ {}; }}\n", self.truth(1), self.pick(&["break", "continue"]))
            }
            6 | 7 => format!("if {} {{ return {}; }}\n", self.truth(1), self.integer(result, 1)),
            8 | 9 => {
                format!("if {} {} else {}\n", self.truth(2), self.block(depth - 1), self.block(0))
            }
            kind => {
                let count = format!("({} as u8 % 4)", self.integer(ty, 1));
                let outer = std::mem::replace(&mut self.in_loop, true);
                let body = self.block(depth - 1);
                self.in_loop = outer;
                match kind {
                    10 => format!("for _ in 0..{count} {body}\n"),
                    _ => format!("{{ let mut n = {count}; while n > 0 {{ n -= 1; {body} }} }}\n"),
                }
            }
        }
    }

    /// Now and then it is out of bounds.
    fn index(&mut self) -> String {
        let ty = self.ty();
        format!("{} as usize % {}", self.integer(ty, 1), self.pick(&[3, 3, 3, 4]))
    }

    fn integer(&mut self, ty: &'static str, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            let variables = self.variables.iter().filter(|(_, own)| *own == ty);
            let variable = self.rng.choice(variables.collect::<Vec<_>>()).map(|it| it.0.clone());
            return match (variable, self.rng.u8(..8)) {
                (_, 0) => format!("{ty}::{}", self.pick(&["MIN", "MAX"])),
                (Some(variable), 3..) => variable,
                _ => self.pick(&[1, 2, 3, 7, 100, 127]).to_string(),
            };
        };
        let (a, b, other) = (self.integer(ty, depth), self.integer(ty, depth), self.ty());
        match self.rng.u8(..14) {
            0 | 1 => format!("({a} {} {b})", self.pick(&["+", "-", "*", "/", "%"])),
            2 | 3 => format!("({a} {} {b})", self.pick(&["&", "|", "^"])),
            4 => format!("({a} {} ({} & 9))", self.pick(&["<<", ">>"]), self.integer(other, depth)),
            5 | 6 => format!("{ty}::{}({a}, {b})", self.pick(&METHODS)),
            7 => format!("({a} as {ty}).checked_{}({b}).unwrap_or(5)", self.pick(&["mul", "div"])),
            8 | 9 => format!("({} as {ty})", self.integer(other, depth + 1)),
            10 => format!("(!{a})"),
            11 => format!("(if {} {{ {a} }} else {{ {b} }})", self.truth(depth)),
            12 => format!("(match {a} {{ 0 | 2 => {b}, x @ 3..=99 if x != 7 => x, _ => 1 }})"),
            _ => format!("(items[{}] as {ty})", self.index()),
        }
    }

    fn truth(&mut self, depth: u32) -> String {
        let ty = self.ty();
        if depth < 2 || self.rng.bool() {
            let (a, b) = (self.integer(ty, depth.min(1)), self.integer(ty, 0));
            return format!("({a} {} {b})", self.pick(&["<", "<=", "==", "!=", ">", ">="]));
        }
        let operator = self.pick(&["&&", "||", "^", "&", "==", "<"]);
        format!("({} {operator} !{})", self.truth(depth - 1), self.truth(depth - 1))
    }
}
