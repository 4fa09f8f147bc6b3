//! A glossary of 112 terms behind HTTP.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::net::SocketAddr;
use std::sync::Arc;
use std::thread;

use rusqlite::{Connection, Result, params};
use serde_json::{Value, json};
use tiny_http::{Response, Server};

/// The other client adds or deletes an entry after every so many requests.
const WRITES: u64 = 150;

#[derive(Clone, Copy, PartialEq)]
pub enum Bug {
    /// `kind <> 'noun'` is not true of an entry without a kind.
    LosesNulls,
    /// The next page starts below the last score, and so behind its ties.
    SkipsTies,
    FindsDeleted,
}

pub struct Glossary {
    pub address: SocketAddr,
    server: Arc<Server>,
}

impl Glossary {
    pub fn start(bug: Option<Bug>) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").expect("a port on loopback"));
        let glossary = Self {
            address: server.server_addr().to_ip().expect("an address"),
            server: server.clone(),
        };
        thread::spawn(move || serve(&server, bug).expect("valid SQL"));
        glossary
    }
}

impl Drop for Glossary {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn serve(server: &Server, bug: Option<Bug>) -> Result<()> {
    let database = Connection::open_in_memory()?;
    database.execute_batch(
        "CREATE TABLE entries(id INTEGER PRIMARY KEY, term, kind, score DEFAULT 0,
            added DEFAULT CURRENT_TIMESTAMP, is_deleted DEFAULT FALSE)",
    )?;
    let syllables = ["ka", "le", "mi", "no", "su", "ta", "ri"];
    for n in 0..112 {
        let term = [n % 7, n / 7 % 7, n / 49].map(|place| syllables[place]).concat();
        let kind = [Some("noun"), Some("verb"), Some("noun"), Some("adverb"), None][n % 5];
        database.execute(
            "INSERT INTO entries(term, kind, score) VALUES (?, ?, ?)",
            params![term, kind, n % 9],
        )?;
    }
    for (number, request) in (1..).zip(server.incoming_requests()) {
        if number % WRITES == 0 {
            database.execute("UPDATE entries SET is_deleted = NOT is_deleted WHERE id = 1", [])?;
        }
        let fails = BuildHasherDefault::<DefaultHasher>::new().hash_one(number).is_multiple_of(100);
        let path = Vec::from_iter(request.url().split('/').skip(2));
        let (status, mut answer) = match (request.method().as_str(), &path[..]) {
            _ if fails => (503, json!({})),
            ("GET", &[text, filter, page, after]) => {
                (200, list(&database, bug, [text, filter, page, after])?)
            }
            ("POST", [term]) => {
                database.execute("INSERT INTO entries(term) VALUES (?)", [term])?;
                (201, json!({"id": database.last_insert_rowid()}))
            }
            ("DELETE", [id]) => {
                database.execute("UPDATE entries SET is_deleted = TRUE WHERE id = ?", [id])?;
                (200, json!({}))
            }
            _ => (404, json!({})),
        };
        answer["request"] = number.into();
        // The client may be gone.
        let _ = request.respond(Response::from_string(answer.to_string()).with_status_code(status));
    }
    Ok(())
}

/// One page, by falling score. A cursor is the score and the id of the entry before it.
fn list(
    database: &Connection,
    bug: Option<Bug>,
    [text, filter, page, after]: [&str; 4],
) -> Result<Value> {
    let kind = match filter {
        "Nouns" => "kind = 'noun'",
        "Others" if bug == Some(Bug::LosesNulls) => "kind <> 'noun'",
        "Others" => "kind IS NOT 'noun'",
        _ => "TRUE",
    };
    let (score, id) = after.split_once('.').unwrap_or(("99", "0"));
    let mut statement = database.prepare_cached(&format!(
        "SELECT id, term, score, added FROM entries
        WHERE instr(term, ?1) AND {kind} AND (NOT is_deleted OR ?2)
            AND (score < 0 + ?3 OR (score = 0 + ?3 AND id > 0 + ?4 AND NOT ?5))
        ORDER BY score DESC, id LIMIT ?6"
    ))?;
    let values =
        params![text, bug == Some(Bug::FindsDeleted), score, id, bug == Some(Bug::SkipsTies), page];
    let item = |row: &rusqlite::Row<'_>| {
        let (id, term, score, added): (i64, String, i64, String) = row.try_into()?;
        Ok(json!({"id": id, "term": term, "score": score, "added": added}))
    };
    let items = statement.query_map(values, item)?.collect::<Result<Vec<_>>>()?;
    let last = items.last().filter(|_| items.len().to_string() == page);
    Ok(
        json!({"next": last.map(|last| format!("{}.{}", last["score"], last["id"])), "items": items}),
    )
}
