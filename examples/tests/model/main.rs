//! A published neural network, run in process: nobody knows the right embedding of a review, but a
//! typo or another name should hardly move it.
//!
//! The first run downloads 90 MB with `curl`. Run with `--features model`.

#![cfg(feature = "model")]

mod network;

use mt_core::prelude::*;
use mt_domains::data::csv_column;
use mt_domains::text::{contractions, cosine, swap_names, top_overlap, typo};
use network::Network;

#[metamorphic(defaults, fixture(network = shared(Network::load)), batch = 16, max_rate = 0.25,
    input = none(), sources = csv_column("tests/model/reviews.csv", "text"), seed = 1)]
#[metamorphic(transform = typo(), relation = cosine(0.5))]
#[metamorphic(transform = contractions(), relation = cosine(0.95))]
#[metamorphic(transform = swap_names(), relation = cosine(0.6))]
#[metamorphic(transform = upper_case(), relation = cosine(0.99))]
#[metamorphic(name = neighbours, transform = contractions(), observe = |it| network.topics_near(&it), relation = top_overlap(3, 2))]
fn embed(network: &Network, texts: &[String]) -> Vec<Vec<f32>> {
    network.embed(texts)
}

/// Its clean-up of the text takes each capital for noise.
#[metamorphic(defaults, fixture(network = shared(Network::load)), batch = 16, max_rate = 0.25,
    input = none(), sources = csv_column("tests/model/reviews.csv", "text"), seed = 1)]
#[metamorphic(transform = contractions(), relation = cosine(0.9))]
#[metamorphic(transform = upper_case(), relation = cosine(0.99), should_fail)]
fn faulty_embed(network: &Network, texts: &[String]) -> Vec<Vec<f32>> {
    network.embed(&Vec::from_iter(texts.iter().map(|text| text.replace(char::is_uppercase, ""))))
}

/// With no rate and no batch, the units that fire guide the search. `cargo mt fuzz --plateau` ends it
/// once no new one does.
#[metamorphic(name = covered, fixture(network = shared(Network::load)), input = strings("aeinrst ", 1..20),
    time = Duration::from_secs(60), cases = 20, transform = respace(), relation = cosine(0.999))]
fn embed_one(network: &Network, text: String) -> Vec<f32> {
    network.embed(&[text]).remove(0)
}
