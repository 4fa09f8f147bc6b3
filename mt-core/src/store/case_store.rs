//! The saved cases of one relation: `metamorphic-cases/<target>/<test>/<digest>.case`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::case_file::{self, Damage};
use super::files::{file_name, write_whole};
use super::target::Target;
use crate::choices::Recipe;
use crate::digest::short_digest;
use crate::execute::Trace;
use crate::sorting::sort_by;
use crate::source::{SavedCase, Token};

pub(crate) const FOLDER: &str = "metamorphic-cases";
const EXTENSION: &str = "case";

/// One file for each case, so that parallel tests and merged branches never write to the same one.
#[derive(Debug)]
pub(crate) struct CaseStore {
    package: PathBuf,
    /// The relation's folder, from the package's.
    pub folder: PathBuf,
    test: String,
    /// It starts the name of each new file, and so decides when its case runs.
    pub prefix: String,
}

impl CaseStore {
    pub fn new(target: &Target, test: &str) -> Self {
        let folder = Path::new(FOLDER).join(file_name(&target.label())).join(file_name(test));
        Self {
            package: target.folder.clone(),
            folder,
            test: test.to_owned(),
            prefix: String::new(),
        }
    }

    /// One of the folders of a corpus, which may serve a whole workspace.
    #[cfg(mt_fuzz)]
    pub fn in_corpus(root: &Path, target: &Target, test: &str) -> Self {
        let names = [&target.package, &target.label(), test].map(file_name);
        let folder = root.join(PathBuf::from_iter(names));
        Self { package: PathBuf::new(), folder, test: test.to_owned(), prefix: String::new() }
    }

    /// The cases in order of their names, and a warning for each file that cannot be read.
    pub fn load(&self) -> (Vec<SavedCase>, Vec<String>) {
        let entries = match fs::read_dir(self.package.join(&self.folder)) {
            Ok(entries) => entries,
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                return Default::default();
            }
            Err(error) => return (Vec::new(), vec![format!("{}: {error}", self.folder.display())]),
        };
        let mut paths: Vec<PathBuf> =
            entries.flatten().map(|entry| self.folder.join(entry.file_name())).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        sort_by(&mut paths, &Ord::cmp);

        let (mut cases, mut warnings) = (Vec::new(), Vec::new());
        for path in paths {
            let name = path.display().to_string();
            match fs::read(self.package.join(&path)).map(|bytes| case_file::read(&name, &bytes)) {
                Ok(Ok(case)) => cases.push(case),
                Ok(Err(Damage { line, fault })) => warnings.push(format!("{name}:{line}: {fault}")),
                // Another process has replaced it with its shrunk form.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => warnings.push(format!("{name}: {error}")),
            }
        }
        (cases, warnings)
    }

    /// Saves a case. Returns the name of its file, and whether that is new.
    pub fn save(
        &self,
        recipe: &Recipe,
        trace: &Trace,
        listed: Option<&Token>,
    ) -> io::Result<(String, bool)> {
        let text = case_file::write(&self.test, recipe, trace, listed);
        let holds_this_case = |path: &Path| {
            let stored = fs::read(path).ok().and_then(|bytes| case_file::read("", &bytes).ok());
            stored.is_some_and(|stored| {
                // Two listed sources may reduce to one form, and each runs in its own file's place.
                let is_of_another =
                    stored.listed.zip(listed).is_some_and(|(a, b)| a.source != b.source);
                stored.recipe.to_string() == recipe.to_string() && !is_of_another
            })
        };
        // A file of this name that was damaged or edited is the user's, so the case takes the next.
        let digest = self.prefix.clone() + &short_digest(&recipe.to_string());
        let (mut name, mut copies) = (format!("{digest}.{EXTENSION}"), 1);
        while self.path(&name).exists() {
            if holds_this_case(&self.path(&name)) {
                return Ok((name, false));
            }
            copies += 1;
            name = format!("{digest}-{copies}.{EXTENSION}");
        }
        write_whole(&self.path(&name), text.as_bytes()).map(|()| (name, true))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.package.join(&self.folder).join(name)
    }

    /// Removes a file that [`save`](Self::save) named, and the folders that this leaves empty.
    pub fn withdraw(&self, name: &str) {
        let _ = fs::remove_file(self.path(name));
        for folder in self.folder.ancestors().filter(|folder| folder.starts_with(FOLDER)) {
            let _ = fs::remove_dir(self.package.join(folder));
        }
    }
}
