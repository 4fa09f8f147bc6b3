//! A drone in a simulated scene: the world has no favourite place or direction.
//!
//! There are many good ways around an obstacle, so no flight is the expected one. But turn or move
//! the whole scene, and the flight must turn or move with it. The light, an obstacle far away and
//! a group that stands for one obstacle must leave it as it was. Two flights are alike to a `Degree`,
//! and the report says how alike they were, also when the test passes.

use std::f64::consts::TAU;

use mt_core::prelude::*;

/// East and north, in metres.
type Point = [f64; 2];

const STEPS: usize = 40;
const SECONDS_PER_STEP: f64 = 0.25;
const TOP_SPEED: f64 = 2.0;

#[derive(Clone, Debug, PartialEq, Generate)]
struct Scene {
    #[generate(points())]
    start: Point,
    #[generate(points())]
    goal: Point,
    #[generate(vecs(points(), ..4))]
    obstacles: Vec<Point>,
    /// From dusk to noon.
    #[generate(0.1..1.0)]
    light: f64,
}

impl Scene {
    fn with(mut self, obstacles: impl IntoIterator<Item = Point>) -> Self {
        self.obstacles.extend(obstacles);
        self
    }

    fn map(self, f: impl Fn(Point) -> Point) -> Self {
        let obstacles = self.obstacles.into_iter().map(&f).collect();
        Self { start: f(self.start), goal: f(self.goal), obstacles, ..self }
    }
}

fn points() -> impl Generator<Value = Point> {
    (-8.0..8.0, -8.0..8.0).map(Point::from)
}

#[metamorphic(name = rotate, given(angle = 0.0..TAU), relation = alike, min_degree = 0.9,
    transform = |scene| scene.map(|p| turn(p, angle)),
    expect = |flight| flight.map(|p| turn(p, angle)))]
#[metamorphic(name = translate, given(offset = points()), relation = alike, min_degree = 0.9,
    transform = |scene| scene.map(|p| add(p, offset)),
    expect = |flight| flight.map(|p| add(p, offset)))]
#[metamorphic(name = light, given(light = 0.1..1.0), relation = alike, min_degree = 0.9,
    transform = |scene| Scene { light, ..scene })]
#[metamorphic(name = far_obstacle, given(angle = 0.0..TAU, distance = 30.0..99.0), relation = alike, min_degree = 0.9,
    transform = |scene| scene.with([turn([distance, 0.0], angle)]))]
#[metamorphic(name = same_group, relation = alike, min_degree = 0.9,
    transform = |scene| scene.clone().with(scene.obstacles))]
fn flight(scene: &Scene) -> [Point; STEPS] {
    fly(scene, &seen(scene), limited)
}

/// Its sensor counts each echo, weakens with the light, and takes what is out of range for near.
#[metamorphic(defaults, relation = alike, min_degree = 0.9, should_fail)]
#[metamorphic(name = light, given(light = 0.1..1.0), transform = |scene| Scene { light, ..scene })]
#[metamorphic(name = far_obstacle, given(angle = 0.0..TAU, distance = 30.0..99.0),
    transform = |scene| scene.with([turn([distance, 0.0], angle)]))]
#[metamorphic(name = same_group, transform = |scene| scene.clone().with(scene.obstacles))]
fn badly_sensed_flight(scene: &Scene) -> [Point; STEPS] {
    let echoes = scene.obstacles.iter().map(|obstacle| (obstacle.map(|d| d % 25.0), scene.light));
    fly(scene, &Vec::from_iter(echoes), limited)
}

/// Limits each axis by itself, and so is faster on a diagonal. Only a rotation can show that.
#[metamorphic(name = rotate, given(angle = 0.0..TAU), relation = alike, min_degree = 0.9,
    transform = |scene| scene.map(|p| turn(p, angle)),
    expect = |flight| flight.map(|p| turn(p, angle)), should_fail)]
fn faulty_flight(scene: &Scene) -> [Point; STEPS] {
    fly(scene, &seen(scene), |velocity| velocity.map(|v| v.clamp(-TOP_SPEED, TOP_SPEED)))
}

/// Fully alike if never more than 5 cm apart, and not at all from a metre.
fn alike(expected: [Point; STEPS], actual: [Point; STEPS]) -> Degree {
    let gaps = expected.into_iter().zip(actual).map(|(a, b)| length(between(a, b)));
    gaps.map(|gap| Degree::linear(gap, 0.05, 1.0)).fold(true.into(), Degree::and)
}

/// Each obstacle with its weight. Those that stand in one place share that of one.
fn seen(scene: &Scene) -> Vec<(Point, f64)> {
    let nearness = |a, b| (-length(between(a, b)).powi(2)).exp();
    let crowd =
        |obstacle| scene.obstacles.iter().map(|&other| nearness(obstacle, other)).sum::<f64>();
    scene.obstacles.iter().map(|&obstacle| (obstacle, 1.0 / crowd(obstacle))).collect()
}

fn limited(velocity: Point) -> Point {
    velocity.map(|v| v / (length(velocity) / TOP_SPEED).max(1.0))
}

/// The goal pulls and each obstacle pushes. Both do so smoothly: a hard choice between left and
/// right would let rounding send two sound flights to different sides.
fn fly(scene: &Scene, seen: &[(Point, f64)], limit: fn(Point) -> Point) -> [Point; STEPS] {
    let mut at = scene.start;
    std::array::from_fn(|_| {
        let pushes = seen.iter().map(|&(obstacle, weight)| {
            let away = between(obstacle, at);
            away.map(|d| 3.0 * weight * d * (-length(away).powi(2) / 4.0).exp())
        });
        let velocity = limit(pushes.fold(limit(between(at, scene.goal)), add));
        at = add(at, velocity.map(|v| v * SECONDS_PER_STEP));
        at
    })
}

fn turn([x, y]: Point, angle: f64) -> Point {
    let (sin, cos) = angle.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

fn between(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

fn length([x, y]: Point) -> f64 {
    x.hypot(y)
}
