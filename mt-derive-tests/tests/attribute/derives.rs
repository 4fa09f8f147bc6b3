//! `#[derive(Generate)]` and `#[derive(Approx)]`.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use mt_core::Metric;
use mt_core::prelude::*;

#[derive(Clone, Debug, PartialEq, Generate)]
struct Person {
    #[generate(18..=65)]
    age: u8,
    #[generate(one_of(["Ann", "Bo"]))]
    name: String,
    #[generate((0..5).map(|n| n * 2))]
    shoes: u32,
    r#type: Unit,
}

#[derive(Clone, Debug, PartialEq, Generate)]
struct Unit;

#[test]
fn a_field_takes_its_own_generator() {
    let people: Vec<Person> = any().samples(1).take(500).collect();
    assert_eq!(
        people.iter().map(|person| person.age).collect::<BTreeSet<_>>(),
        (18..=65).collect()
    );
    assert_eq!(
        people.iter().map(|person| &*person.name).collect::<BTreeSet<_>>(),
        ["Ann", "Bo"].into()
    );
    assert_eq!(
        people.iter().map(|person| person.shoes).collect::<BTreeSet<_>>(),
        [0, 2, 4, 6, 8].into()
    );
}

struct NoGenerator;

#[derive(Generate)]
struct Generic<T, Tag, const N: usize> {
    set: BTreeSet<T>,
    row: [Option<T>; N],
    tag: PhantomData<Tag>,
}

#[test]
fn a_generic_type_asks_only_for_the_bounds_that_its_fields_need() {
    let mut values = any::<Generic<u8, NoGenerator, 2>>().samples(1).take(99);
    assert!(
        values
            .any(|value| value.set.len() > 1 && value.row[1].is_some() && value.tag == PhantomData)
    );
}

#[derive(Clone, Debug, PartialEq, Generate)]
enum Tree<T> {
    Node(Box<Tree<T>>, Box<Self>, Box<Self>),
    Leaf(T),
}

impl<T> Tree<T> {
    fn depth(&self) -> usize {
        match self {
            Self::Node(a, b, c) => 1 + a.depth().max(b.depth()).max(c.depth()),
            Self::Leaf(_) => 0,
        }
    }
}

#[test]
fn a_type_that_recurses_first_has_bounded_and_varied_depth() {
    let depths: BTreeSet<usize> =
        any::<Tree<u8>>().samples(1).take(2000).map(|tree| tree.depth()).collect();
    assert_eq!(depths, (0..=12).collect());
}

#[test]
fn depth_stays_bounded_while_shrinking() {
    for seed in 0..20 {
        let deep = |tree: Tree<bool>| {
            assert!(tree.depth() <= 12, "too deep");
            tree.depth() >= 2
        };
        let outcome = Check::new(any(), identity(), deep, Relation::new(|deep: &bool, _| !deep))
            .run_with(Settings::new().seed(seed));
        let leaf = "Leaf(false)";
        assert_eq!(
            outcome.source(),
            Some(&*format!("Node({leaf}, {leaf}, Node({leaf}, {leaf}, {leaf}))"))
        );
    }
}

#[derive(Debug, Generate)]
enum Statement {
    If(Box<Expression>, Box<Statement>, Box<Statement>),
    Block(Block),
}

#[derive(Debug, Generate)]
struct Block {
    statements: Vec<Statement>,
    value: Option<Box<Expression>>,
}

#[derive(Debug, Generate)]
enum Expression {
    Closure(Box<Statement>, Box<Statement>),
    Pair(Box<(Expression, Expression)>),
    Literal(Unit),
}

fn nodes(statement: &Statement) -> usize {
    fn in_expression(expression: &Expression) -> usize {
        1 + match expression {
            Expression::Closure(a, b) => nodes(a) + nodes(b),
            Expression::Pair(pair) => in_expression(&pair.0) + in_expression(&pair.1),
            Expression::Literal(Unit) => 0,
        }
    }
    1 + match statement {
        Statement::If(condition, a, b) => in_expression(condition) + nodes(a) + nodes(b),
        Statement::Block(block) => {
            block.statements.iter().map(nodes).sum::<usize>()
                + block.value.as_deref().map_or(0, in_expression)
        }
    }
}

#[test]
fn types_that_hold_each_other_stay_small() {
    let largest = any::<Statement>().samples(1).take(3000).map(|statement| nodes(&statement)).max();
    assert!(matches!(largest, Some(50..1000)), "{largest:?}");
}

#[derive(Clone, Debug, PartialEq, Generate)]
struct Endless(Box<Endless>);

#[test]
fn a_type_without_a_finite_value_is_an_error_and_no_stack_overflow() {
    let outcome = Check::new(any(), identity(), |_: Endless| 0, equal()).run();
    assert_eq!(outcome.verdict(), Verdict::Error);
    assert!(outcome.to_string().contains("never stops recursing"), "{outcome}");
}

#[derive(Approx)]
enum Shape<T> {
    Point,
    Circle { centre: (T, T), radius: T },
    Group(Vec<Shape<T>>, String),
}

#[test]
fn a_derived_distance_is_that_of_the_farthest_field() {
    let circle = |x, radius| Shape::Circle { centre: (x, 0.0), radius };
    let group = |shape, name: &str| Shape::Group(vec![Shape::Point, shape], name.into());
    let distance = |a: Shape<f64>, b| a.distance(&b, Metric::Absolute);
    assert_eq!(distance(group(circle(0.0, 1.0), "a"), group(circle(0.5, 3.0), "a")), 2.0);
    assert_eq!(distance(group(Shape::Point, "a"), group(Shape::Point, "b")), f64::INFINITY);
    assert_eq!(distance(Shape::Point, circle(0.0, 0.0)), f64::INFINITY);
}

#[derive(Debug, Generate)]
struct Bag<T>(#[generate(vecs(any(), 1..4))] Vec<T>);

#[test]
fn a_generic_field_may_draw_its_items_from_any() {
    assert!(any::<Bag<u8>>().samples(1).take(50).all(|bag| (1..4).contains(&bag.0.len())));
}
