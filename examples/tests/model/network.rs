//! all-MiniLM-L6-v2 (Apache-2.0, by Sentence Transformers), in Xenova's ONNX export, on the runtime `rten`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use mt_domains::commands::run;
use rten::{Model, Value};
use rten_text::Tokenizer;

const NAME: &str = "Xenova/all-MiniLM-L6-v2";
const TOPICS: [&str; 8] = ["food", "hotel", "film", "book", "delivery", "phone", "music", "train"];

/// A unit of the last layer counts as fired above this.
const THRESHOLD: f32 = 1.0;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

thread_local! {
    /// It cannot be shared between threads.
    static TOKENIZER: Tokenizer = Tokenizer::from_file(download("tokenizer.json").unwrap()).unwrap();
}

pub struct Network {
    model: Model,
    topics: Vec<Vec<f32>>,
}

impl Network {
    pub fn load() -> Self {
        let model = Model::load_file(download("onnx/model.onnx").unwrap()).unwrap();
        let network = Self { model, topics: Vec::new() };
        Self { topics: network.embed(&TOPICS.map(String::from)), ..network }
    }

    /// The mean of each text's tokens in the last layer.
    pub fn embed(&self, texts: &[String]) -> Vec<Vec<f32>> {
        let tokens = Vec::from_iter(texts.iter().map(|text| tokens(text)));
        let ([_, length, units], values) = self.last_layer(&tokens).unwrap();
        for (place, _) in values.iter().enumerate().filter(|&(_, &value)| value > THRESHOLD) {
            if place / units % length < tokens[place / units / length].len() {
                mt_core::reached(place % units);
            }
        }
        let mean = |(values, tokens): (&[f32], &Vec<u32>)| {
            let unit = |unit| values[unit..].iter().step_by(units).take(tokens.len()).sum::<f32>();
            (0..units).map(|place| unit(place) / tokens.len() as f32).collect()
        };
        values.chunks(length * units).zip(&tokens).map(mean).collect()
    }

    /// The nearest first.
    pub fn topics_near(&self, embedding: &[f32]) -> Vec<&'static str> {
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let nearness =
            self.topics.iter().map(|topic| dot(topic, embedding) / dot(topic, topic).sqrt());
        let mut ranked = Vec::from_iter(nearness.zip(TOPICS));
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, topic)| topic).collect()
    }

    fn last_layer(&self, tokens: &[Vec<u32>]) -> Result<([usize; 3], Vec<f32>)> {
        let length = tokens.iter().map(Vec::len).max().unwrap_or(0);
        let input = |name, each: fn(u32) -> i32| -> Result<_> {
            let padded = |text: &Vec<u32>| {
                Vec::from_iter((0..length).map(|at| text.get(at).map_or(0, |&id| each(id))))
            };
            let value = Value::from_shape(
                [tokens.len(), length],
                Vec::from_iter(tokens.iter().flat_map(padded)),
            )?;
            Ok((self.model.node_id(name)?, value.into()))
        };
        let inputs = vec![
            input("input_ids", |id| id as i32)?,
            input("attention_mask", |_| 1)?,
            input("token_type_ids", |_| 0)?,
        ];
        let [output] =
            self.model.run_n(inputs, [self.model.node_id("last_hidden_state")?], None)?;
        Ok(output.into_shape_vec()?)
    }
}

fn tokens(text: &str) -> Vec<u32> {
    // `rten-text` 0.27 counts the `##` of each word piece into its offset, and panics past the end.
    let padded = text.to_owned() + &"  ".repeat(text.len());
    TOKENIZER.with(|it| it.encode(padded.as_str(), None).unwrap().into_token_ids())
}

/// A file of the model, which is kept in the target folder.
fn download(file: &str) -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let path = folder.join(format!("{NAME}/{file}").replace('/', "-"));
    if !path.exists() {
        let (part, url) = (
            tempfile::NamedTempFile::new_in(folder)?,
            format!("https://huggingface.co/{NAME}/resolve/main/{file}"),
        );
        let output = run(
            Command::new("curl").args(["-sSfL", "--retry", "3", &url, "-o"]).arg(part.path()),
            "",
            Duration::from_secs(600),
        )?;
        if output.status != Some(0) {
            return Err(format!("cannot download {url}: {output:?}").into());
        }
        part.persist(&path)?;
    }
    Ok(path)
}
