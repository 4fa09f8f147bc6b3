//! A telephone menu: two ways through it that must end in the same bookings.
//!
//! Stateful code becomes a function from a list of actions to what is left at the end. Each
//! relation then names a detour that cannot matter, and a `chain` takes several detours at once.

use std::collections::BTreeMap;

use mt_core::prelude::*;

use Action::{Cancel, Dial, Order, Repeat};

const PIN: u16 = 1234;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Generate)]
enum Service {
    Data,
    Minutes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Order(Service, u32),
    Cancel(Service, u32),
    /// Hears the last prompt again.
    Repeat,
    /// Hangs up, calls again and enters this PIN.
    Dial(u16),
}

type Account = BTreeMap<Service, u32>;

/// What a caller who is logged in does, and how many requests the exchange books at a time.
fn calls() -> impl Generator<Value = (Vec<Action>, usize)> {
    let action = (one_of([Order, Cancel]), any(), 1..10).map(|(act, service, n)| act(service, n));
    (vecs(action, ..10), 1..5)
}

#[metamorphic(name = failed_login, input = calls(),
    transform = (include_run(just([Dial(0), Dial(PIN)])), identity()))]
#[metamorphic(name = repeated, input = calls(),
    transform = (include_run(vecs(just(Repeat), 1..5)), identity()))]
#[metamorphic(name = cancelled, input = calls(),
    transform = (do_and_undo((any(), 1..10).map(|(s, n)| Order(s, n)), cancellation), identity()))]
#[metamorphic(name = two_calls, input = calls(), transform = (include(just(Dial(PIN))), identity()))]
#[metamorphic(name = reordered, input = calls(),
    transform = (swap_commuting(for_different_services), identity()))]
#[metamorphic(name = two_orders, input = calls(), transform = (split_action(in_two), identity()))]
#[metamorphic(name = any_batch, input = calls(), transform = (identity(), redraw(1..5)))]
// Not `failed_login`: a later step could land between its two logins, where the caller is locked out.
#[metamorphic(name = detours,
    chain = [repeated, cancelled, two_calls, reordered, two_orders, any_batch])]
fn account(actions: &[Action], batch: usize) -> Account {
    Exchange::default().serve(actions, batch)
}

/// A wrong PIN wipes the requests that still wait for their batch.
#[metamorphic(name = failed_login, input = calls(), should_fail,
    transform = (include_run(just([Dial(0), Dial(PIN)])), identity()))]
fn faulty_account(actions: &[Action], batch: usize) -> Account {
    Exchange { wipes_on_wrong_pin: true, ..Exchange::default() }.serve(actions, batch)
}

fn cancellation(order: &Action) -> Action {
    let Order(service, units) = *order else { unreachable!("only orders are drawn") };
    Cancel(service, units)
}

fn for_different_services(a: &Action, b: &Action) -> bool {
    matches!((a, b), (Order(s, _) | Cancel(s, _), Order(t, _) | Cancel(t, _)) if s != t)
}

fn in_two(action: &Action, rng: &mut Rng) -> Option<(Action, Action)> {
    let Order(service, units @ 2..) = *action else { return None };
    let first = rng.draw(1..units);
    Some((Order(service, first), Order(service, units - first)))
}

#[derive(Default)]
struct Exchange {
    account: Account,
    waiting: Vec<(Service, i64)>,
    prompts: Vec<&'static str>,
    locked_out: bool,
    wipes_on_wrong_pin: bool,
}

impl Exchange {
    fn serve(mut self, actions: &[Action], batch: usize) -> Account {
        for &action in actions {
            let prompt = self.answer(action);
            self.prompts.push(prompt);
            if self.waiting.len() >= batch {
                self.book();
            }
        }
        self.book();
        self.account
    }

    fn answer(&mut self, action: Action) -> &'static str {
        match action {
            Repeat => return self.prompts.last().unwrap_or(&"welcome"),
            Dial(pin) => self.locked_out = pin != PIN,
            _ if self.locked_out => {}
            Order(service, units) => self.waiting.push((service, units.into())),
            Cancel(service, units) => self.waiting.push((service, -i64::from(units))),
        }
        if self.locked_out && self.wipes_on_wrong_pin {
            self.waiting.clear();
        }
        if self.locked_out { "wrong PIN" } else { "choose a service" }
    }

    fn book(&mut self) {
        for (service, change) in self.waiting.drain(..) {
            let held = self.account.remove(&service).unwrap_or(0);
            if let Ok(units @ 1..) = u32::try_from(i64::from(held) + change) {
                self.account.insert(service, units);
            }
        }
    }
}
