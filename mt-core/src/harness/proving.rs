//! Where the prover enters a test binary.

use crate::execute::prove;
use crate::registry::{Registration, TestBody};

/// Nothing calls it, so this has it compiled.
#[used]
static START: fn(&Registration) = start_proof;

fn start_proof(registration: &Registration) {
    let TestBody::Relation(bodies) = registration.__descriptor.body else { return };
    (bodies.whole)(&mut |subject| prove(subject));
}
