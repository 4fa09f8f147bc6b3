//! `#[actions]` with each of its keys.

use mt_core::{Returned, actions, metamorphic};

#[derive(Default)]
pub struct Stack<T>(Vec<T>);

#[actions(name = Step, types(T = u8), input(push = 0..10), skip(retain), crate = mt_core)]
impl<T> Stack<T> {
    pub fn push(&mut self, item: T) {
        self.0.push(item);
    }

    pub fn pop(&mut self) -> Option<T> {
        self.0.pop()
    }

    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        self.0.retain(keep);
    }
}

#[derive(Default)]
pub struct Counter(u64);

#[actions]
impl Counter {
    pub fn add_all(&mut self, amounts: &[u8]) -> u64 {
        self.0 += amounts.iter().map(|&amount| u64::from(amount)).sum::<u64>();
        self.0
    }
}

#[metamorphic(name = like_a_list, follow_up = |steps| {
    let mut model = std::collections::LinkedList::new();
    steps.into_iter().map(|step| match step {
        Step::Push(item) => Returned::new(&model.push_front(item % 10)),
        Step::Pop => Returned::new(&model.pop_front()),
    }).collect()
})]
#[metamorphic(name = any_order, transform = permute(), should_fail)]
pub fn history(steps: &[Step]) -> Vec<Returned> {
    let mut stack = Stack::default();
    steps.iter().map(|step| step.apply(&mut stack)).collect()
}

#[test]
fn an_action_is_named_after_its_method_and_reads_as_a_call() {
    let action = CounterAction::AddAll(vec![1, 2]);
    assert_eq!(format!("{:?}", action.clone()), "add_all(&[1, 2])");
    assert_eq!(action.apply(&mut Counter::default()), Returned::new(&3));
}
