//! The manual: its Rust blocks, as the build script gathered them, and its links.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use mt_derive_tests::{Project, repository};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

include!(concat!(env!("OUT_DIR"), "/manual.rs"));

struct Page {
    /// The anchors that mdBook and the forges give the headings.
    anchors: Vec<String>,
    links: Vec<String>,
}

fn read(file: &Path) -> Page {
    let (text, mut heading) = (fs::read_to_string(file).unwrap(), None);
    let mut page = Page { anchors: Vec::new(), links: Vec::new() };
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                page.links.push(dest_url.into_string());
            }
            Event::Start(Tag::Heading { .. }) => heading = Some(String::new()),
            Event::Text(part) | Event::Code(part) => heading.iter_mut().for_each(|it| *it += &part),
            Event::End(TagEnd::Heading(_)) => {
                let anchor = heading.take().unwrap().to_lowercase().replace(' ', "-");
                page.anchors
                    .push(anchor.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""));
            }
            _ => {}
        }
    }
    page
}

fn pages() -> BTreeSet<PathBuf> {
    let files = Project::empty().files(repository().join("docs")).into_iter();
    files.filter(|file| file.extension().is_some_and(|extension| extension == "md")).collect()
}

#[test]
fn each_link_leads_to_a_file_and_a_heading_and_none_leaves_the_book() {
    let (readme, mut broken) = (repository().join("README.md"), Vec::new());
    for file in pages().iter().chain([&readme]) {
        for link in read(file).links.iter().filter(|link| !link.starts_with("https://")) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { file.clone() } else { file.with_file_name(path) };
            let folder = target.with_file_name("").canonicalize().unwrap_or_default();
            let is_in_book = folder.starts_with(repository().join("docs").canonicalize().unwrap());
            let is_there = target.exists()
                && (anchor.is_empty() || read(&target).anchors.contains(&anchor.into()));
            if !(is_there && (is_in_book || *file == readme)) {
                broken.push(format!("{}: {link}", file.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_summary_lists_each_page() {
    let summary = repository().join("docs/SUMMARY.md");
    let listed = read(&summary).links.into_iter().map(|link| summary.with_file_name(link));
    assert_eq!(BTreeSet::from_iter(listed.chain([summary.clone()])), pages());
}
