//! An ordinary client of the glossary.

use mt_core::Generate;
use mt_domains::json::Json;
use serde_json::Value;

use crate::server::Glossary;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Clone, Debug, PartialEq, Generate)]
pub struct Query {
    /// A part of the term.
    #[generate(strings("aeiklmnos", ..3))]
    pub text: String,
    #[generate(just(None))]
    pub filter: Option<Filter>,
    #[generate(just(200))]
    pub page: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    Nouns,
    Others,
}

impl Glossary {
    /// An array of all the pages.
    pub fn pages(&self, Query { text, filter, page }: &Query) -> Result<Json> {
        let filter = filter.map_or(String::new(), |filter| format!("{filter:?}"));
        let (mut pages, mut after) = (Vec::new(), Some(String::new()));
        while let Some(cursor) = after {
            let answer = self.send("GET", &format!("/entries/{text}/{filter}/{page}/{cursor}"))?;
            after = answer["next"].as_str().map(String::from);
            pages.push(answer);
        }
        Ok(Json(pages.into()))
    }

    pub fn add_and_delete(&self, term: &str) -> Result<()> {
        let id = &self.send("POST", &format!("/entries/{term}"))?["id"];
        self.send("DELETE", &format!("/entries/{id}")).map(drop)
    }

    fn send(&self, method: &str, path: &str) -> Result<Value> {
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("http://{}{path}", self.address));
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        let mut response = agent.run(request.header("Connection", "close").body(())?)?;
        Ok(serde_json::from_reader(response.body_mut().as_reader())?)
    }
}
