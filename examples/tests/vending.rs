//! A model beside the system: walks of a vending machine's states are compared step by step, and
//! equivalent walks must end alike.

use mt_core::prelude::*;

const PRICE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Pay(u32),
    Buy,
    Refund,
}

/// The model is the credit alone.
fn step(credit: &mut u32, action: Action) -> u32 {
    *credit = match action {
        Action::Pay(coin) => *credit + coin,
        Action::Buy => *credit - PRICE,
        Action::Refund => 0,
    };
    *credit
}

/// `Buy` comes only where the credit allows it.
fn visits() -> impl Generator<Value = Vec<Action>> {
    let next = |credit: &mut u32, rng: &mut Rng| {
        let all = [Action::Pay(1), Action::Pay(2), Action::Refund, Action::Buy];
        let action = rng.draw(one_of(all[..3 + usize::from(*credit >= PRICE)].to_vec()));
        step(credit, action);
        action
    };
    walks(0, next, 1..20)
}

fn model(actions: Vec<Action>) -> Vec<u32> {
    actions.into_iter().scan(0, |credit, action| Some(step(credit, action))).collect()
}

fn in_small_coins(action: &Action, _: &mut Rng) -> Option<(Action, Action)> {
    (*action == Action::Pay(2)).then_some((Action::Pay(1), Action::Pay(1)))
}

#[metamorphic(name = like_the_model, input = visits(), follow_up = |actions| model(actions))]
#[metamorphic(name = small_coins, input = visits(), transform = split_action(in_small_coins), observe = |shown| shown.last().copied())]
fn displays(actions: &[Action]) -> Vec<u32> {
    machine(actions, true)
}

/// It keeps what was paid above the price with the last coin.
#[metamorphic(defaults, input = visits(), should_fail)]
#[metamorphic(name = like_the_model, follow_up = |actions| model(actions))]
#[metamorphic(name = small_coins, transform = split_action(in_small_coins), observe = |shown| shown.last().copied())]
fn faulty_displays(actions: &[Action]) -> Vec<u32> {
    machine(actions, false)
}

/// The system holds coins, and shows their sum after each action.
fn machine(actions: &[Action], gives_change: bool) -> Vec<u32> {
    let mut coins = Vec::new();
    let display = |action: &Action| {
        match *action {
            Action::Pay(coin) => coins.push(coin),
            Action::Refund => coins.clear(),
            Action::Buy => {
                let mut taken = 0;
                while taken < PRICE
                    && let Some(coin) = coins.pop()
                {
                    taken += coin;
                }
                coins.extend((gives_change && taken > PRICE).then_some(1));
            }
        }
        coins.iter().sum()
    };
    actions.iter().map(display).collect()
}
