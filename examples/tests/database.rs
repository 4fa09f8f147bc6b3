//! Database queries, on SQLite: logic says which queries must agree, whatever the table holds.
//!
//! Equivalent conditions select the same rows. And since a condition in SQL is true, false or null,
//! `p`, `NOT p` and `p IS NULL` divide a table among them. The fault is in our own query builder,
//! not in SQLite. Run with `--features sqlite`.

#![cfg(feature = "sqlite")]

use mt_core::prelude::*;
use rusqlite::Connection;

use Condition::{And, Compare, IsNull, Not, Or, True};

type Row = (Option<i8>, Option<i8>);

#[derive(Clone, Debug, PartialEq, Generate)]
enum Condition {
    True,
    Compare(
        #[generate(one_of(["a", "b"]))] &'static str,
        #[generate(one_of(["=", "<", ">=", "<>"]))] &'static str,
        #[generate(one_of(["0", "1", "a", "b"]))] &'static str,
    ),
    Not(Box<Condition>),
    IsNull(Box<Condition>),
    And(Box<Condition>, Box<Condition>),
    Or(Box<Condition>, Box<Condition>),
}

fn tables() -> impl Generator<Value = Vec<Row>> {
    let cell = one_of([Some(0), Some(1), Some(2), None]);
    vecs((cell.clone(), cell), ..8)
}

#[metamorphic(name = three_ways, fixture(db = open()), input = (tables(), just(True)), cases = 300,
    given(p: Condition = any()), relation = partition(),
    transform = [|t, _| (t, p), |t, _| (t, not(p)), |t, _| (t, IsNull(p.into()))])]
#[metamorphic(name = equivalent, fixture(db = open()), input = (tables(), any()), cases = 300,
    transform = |t, p| (t, rewritten(p)), relation = same_elements())]
fn select(db: &Connection, table: &[Row], condition: &Condition) -> Vec<Row> {
    query(db, table, &sql(condition, |p| format!("NOT {p}")))
}

/// Writes `NOT p` as `p IS NOT TRUE`, which would be the same in a logic without null.
#[metamorphic(name = three_ways, fixture(db = open()), input = (tables(), just(True)), should_fail,
    given(p: Condition = any()), relation = partition(),
    transform = [|t, _| (t, p), |t, _| (t, not(p)), |t, _| (t, IsNull(p.into()))])]
#[metamorphic(name = equivalent, fixture(db = open()), input = (tables(), any()), should_fail,
    transform = |t, p| (t, rewritten(p)), relation = same_elements())]
fn faulty_select(db: &Connection, table: &[Row], condition: &Condition) -> Vec<Row> {
    query(db, table, &sql(condition, |p| format!("{p} IS NOT TRUE")))
}

/// De Morgan's laws, commutativity and double negation all hold with null.
fn rewritten(condition: Condition) -> Condition {
    let negated = |p: Box<Condition>| Box::new(not(rewritten(*p)));
    match condition {
        And(p, q) => not(Or(negated(q), negated(p))),
        Or(p, q) => not(And(negated(q), negated(p))),
        Not(p) => not(rewritten(*p)),
        IsNull(p) => IsNull(negated(p)),
        True | Compare(..) => not(not(condition)),
    }
}

fn not(condition: Condition) -> Condition {
    Not(condition.into())
}

fn sql(condition: &Condition, negation: fn(String) -> String) -> String {
    let part = |p| format!("({})", sql(p, negation));
    match condition {
        True => "TRUE".into(),
        Compare(left, operator, right) => format!("{left} {operator} {right}"),
        Not(p) => negation(part(p)),
        IsNull(p) => format!("{} IS NULL", part(p)),
        And(p, q) => format!("{} AND {}", part(p), part(q)),
        Or(p, q) => format!("{} OR {}", part(p), part(q)),
    }
}

/// The index lets equivalent conditions take different plans.
fn open() -> Connection {
    let db = Connection::open_in_memory().unwrap();
    db.execute_batch("CREATE TABLE t (a INTEGER, b INTEGER); CREATE INDEX by_a ON t (a)").unwrap();
    db
}

fn query(db: &Connection, table: &[Row], condition: &str) -> Vec<Row> {
    // Dropping the transaction rolls it back, so every call finds the fixture empty.
    let db = db.unchecked_transaction().unwrap();
    for &row in table {
        db.execute("INSERT INTO t VALUES (?, ?)", row).unwrap();
    }
    let mut select = db.prepare(&format!("SELECT a, b FROM t WHERE {condition}")).unwrap();
    select.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect()
}
