//! Finds a problem by name, and puts it together from the places that know it: the flags, the
//! workspace, the built-in four and the library, in that order.

use super::cases::Stored;
use super::folder::{self, Library};
use super::helper::{Helpers, Role};
use super::workspace::Workspace;
use super::written::Written;
use super::{
    Answer, Attempt, Checker, Generated, Generator, Part, Parts, Problem, Reference, Reply,
};
use super::{Site, Standing, Stated, Structure, Validator};
use crate::base::error::{bail, Error, Result};
use crate::base::text::quoted;
use crate::base::Step;
use crate::build::{Language, Workshop};
use crate::builtin::{self, Rules};
use crate::check::compare::Comparison;
use crate::format::Format;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// The parts that the command line gives.
#[derive(Default)]
pub struct Given {
    pub cases: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub description: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub tolerance: Option<f64>,
}

pub struct Catalog {
    pub workshop: Arc<Workshop>,
    workspace: Option<Workspace>,
    library: Option<Library>,
    pub workspace_ids: Vec<String>,
    /// Those and the built-in ones.
    local_ids: Vec<String>,
}

impl Catalog {
    pub fn open(library: Option<PathBuf>, jobs: Option<usize>) -> Result<Catalog> {
        let workspace = Workspace::find();
        let workspace_ids = workspace.as_ref().map_or(Ok(Vec::new()), Workspace::problem_ids)?;
        let mut local_ids = workspace_ids.clone();
        local_ids.extend(builtin::ALL.iter().map(|rules| rules.id().to_string()));
        local_ids.sort();
        local_ids.dedup();
        let (library, workshop) =
            (library.map(Library::open).transpose()?, Workshop::new(jobs).into());
        Ok(Catalog { workshop, workspace, library, workspace_ids, local_ids })
    }

    pub fn has_workspace(&self) -> bool {
        self.workspace.is_some()
    }

    /// The problem whose crate the current folder is in.
    pub fn current(&self) -> Option<String> {
        self.workspace.as_ref()?.current_crate().filter(|id| self.workspace_ids.contains(id))
    }

    /// The ids that hold all these words, in themselves or in their titles.
    pub fn search(&self, words: &[String]) -> Vec<String> {
        let has_words = |id: &str, titles: &[Option<String>]| {
            let text =
                format!("{id} {}", titles.iter().flatten().cloned().collect::<Vec<_>>().join(" "));
            words.iter().all(|word| text.to_lowercase().contains(&word.to_lowercase()))
        };
        let in_library = |id: &str| folder::title(&self.library.as_ref()?.folder(id)?);
        let local = self.local_ids.iter().filter(|id| {
            let title = self.problem(id, &Given::default()).ok().and_then(|it| it.parts.title);
            has_words(id, &[title, in_library(id)])
        });
        let others = self.library.iter().flat_map(Library::ids).filter(|id| {
            self.local_ids.binary_search(id).is_err()
                && (words.is_empty() || has_words(id, &[in_library(id)]))
        });
        local.cloned().chain(others).collect()
    }

    /// The id that `name` is, or is the number of. A name with a `/` is the path of a folder.
    pub fn lookup(&self, name: &str) -> Result<Option<String>> {
        if name.contains(std::path::is_separator) {
            return match Path::new(name).is_dir() {
                true => Ok(Some(name.into())),
                false => bail!("there is no problem folder {name}"),
            };
        }
        let (name, suffix) = (name.to_lowercase(), format!("-{name}"));
        let local = |is_it: &dyn Fn(&String) -> bool| {
            self.local_ids.iter().filter(|id| is_it(id)).cloned().collect()
        };
        let library = self.library.as_ref();
        let places: [Vec<String>; 4] = [
            local(&|id| id.eq_ignore_ascii_case(&name)),
            Vec::from_iter(library.and_then(|it| it.folder(&name)).map(|_| name.clone())),
            local(&|id| id.ends_with(&suffix)),
            library.map(|it| it.numbered(&name)).unwrap_or_default(),
        ];
        match places.into_iter().find(|ids| !ids.is_empty()) {
            Some(ids) if ids.len() > 1 => bail!("{name:?} could be any of: {}", ids.join(", ")),
            ids => Ok(ids.and_then(|mut ids| ids.pop())),
        }
    }

    pub fn unknown(&self, name: &str) -> Error {
        let mut known = self.local_ids.iter().take(8).cloned().collect::<Vec<_>>().join(", ");
        if self.local_ids.len() > 8 || self.library.is_some() {
            known += ", and more that `judge list` shows";
        }
        let hint =
            if self.library.is_none() { "; JUDGE_LIBRARY can name a library of more" } else { "" };
        Error(format!("unknown problem {name:?}; the problems are: {known}{hint}"))
    }

    /// An id that no place knows has only what is given.
    pub fn problem(&self, id: &str, given: &Given) -> Result<Problem> {
        let library = self.library.as_ref().and_then(|it| std::path::absolute(&it.root).ok());
        let helpers = Helpers { workshop: self.workshop.clone(), library, rules: Arc::default() };
        let (mut parts, mut site) = (given_parts(given, &helpers)?, Site::of(id));
        if id.contains(std::path::is_separator) {
            // `library/boj/2178` and `somewhere/boj-2178` are both Baekjoon's.
            let path = Path::new(id).canonicalize().unwrap_or_default();
            let names = path.iter().rev().take(2).map(|name| Site::of(&name.to_string_lossy()));
            site = names
                .into_iter()
                .find(|found| !std::ptr::eq(*found, Site::of("")))
                .unwrap_or(Site::of(""));
            parts = parts.or(folder::parts(Path::new(id), &helpers)?);
        }
        if let Some(workspace) =
            self.workspace.as_ref().filter(|_| self.workspace_ids.iter().any(|it| it == id))
        {
            parts = parts.or(workspace.parts(id, &helpers)?);
        }
        if let Some(rules) = builtin::find(id) {
            parts = with_built_in(parts, rules);
        }
        if let Some(folder) = self.library.as_ref().and_then(|it| it.folder(id)) {
            // Compiling a library's programs is not worth it for samples that pass.
            let vets_every_case = parts.stored.is_empty();
            parts = parts.or(Parts { vets_every_case, ..folder::parts(&folder, &helpers)? });
        }
        let stated = parts.limits.clone().and_then(Result::ok).unwrap_or(Stated::DEFAULT);
        let _ = helpers.rules.set((site, stated));
        let written = add_description(&mut parts, given);
        Ok(Problem { id: id.into(), site, parts, written })
    }
}

/// A description joins the parts of whatever place. A validator beside it is asked second.
fn add_description(parts: &mut Parts, given: &Given) -> Option<Arc<Written>> {
    let path = parts.description.clone()?;
    let written = Arc::new(Written::new(path, &parts.stored, parts.validator.take()));
    parts.validator = Some(written.clone());
    parts.structure = Some(written.clone());
    if given.generator.is_none() {
        parts.generators.push(written.clone());
    }
    Some(written)
}

fn given_parts(given: &Given, helpers: &Helpers) -> Result<Parts> {
    let helper = |file: &Option<PathBuf>, role: Role| {
        let new =
            |path: &PathBuf| Ok(helpers.of(role, vec![(path.clone(), Language::of_file(path)?)]));
        file.as_ref().map(new).transpose()
    };
    let tolerance =
        given.tolerance.map(|error| Arc::new(Comparison::Tolerance(error)) as Arc<dyn Checker>);
    let stored = given.cases.as_deref().map(Stored::list).transpose()?.unwrap_or_default();
    if let Some(folder) = given.cases.as_ref().filter(|_| stored.is_empty()) {
        return Err(stored.none_in(folder));
    }
    Ok(Parts {
        case_folder: given.cases.clone(),
        description: given.description.clone(),
        stored,
        generators: Vec::from_iter(helper(&given.generator, Role::Generator)?.map(|it| it as _)),
        validator: helper(&given.validator, Role::Validator)?.map(|it| it as _),
        references: Vec::from_iter(
            helper(&given.reference, Role::Reference(Standing::BruteForce))?.map(|it| it as _),
        ),
        checker: helper(&given.checker, Role::Checker)?.map(|it| it as _).or(tolerance).map(Ok),
        vets_every_case: true,
        ..Parts::default()
    })
}

/// Adds the built-in parts behind those that the user has.
fn with_built_in(mut parts: Parts, rules: &'static dyn Rules) -> Parts {
    let built_in = Arc::new(BuiltIn {
        rules,
        has_last_word: parts.validator.is_none()
            && parts.description.is_none()
            && parts.references.is_empty(),
        users_reference: parts.references.drain(..).next(),
    });
    let mut all_limits =
        env!("BUILT_IN_LIMITS").split(';').filter_map(|entry| entry.split_once('='));
    let limits =
        all_limits.find(|(id, _)| *id == rules.id()).and_then(|(_, text)| Stated::parse(text));
    parts.or(Parts {
        title: Some(rules.title().into()),
        limits: limits.map(Ok),
        generators: vec![built_in.clone()],
        validator: Some(built_in.clone()),
        references: vec![built_in.clone()],
        structure: Some(built_in),
        picture: Some(Box::new(|input, focus| {
            rules.draw(input, focus).map_err(|why| why.to_string())
        })),
        vets_every_case: true,
        ..Parts::default()
    })
}

struct BuiltIn {
    rules: &'static dyn Rules,
    /// Whether its generator's cases need no second look.
    has_last_word: bool,
    /// It must agree with the built-in one.
    users_reference: Option<Arc<dyn Reference>>,
}

impl Part for BuiltIn {
    fn prepare(&self) -> Result<()> {
        self.users_reference.as_ref().map_or(Ok(()), |reference| reference.prepare())
    }
}

impl Generator for BuiltIn {
    fn seed(&self, of_run: u64, turn: usize) -> u64 {
        builtin::case_seed(of_run, turn)
    }

    fn generate(&self, seed: u64) -> Result<Generated> {
        let (family, sample) = self.rules.generate(seed);
        let answer = self.has_last_word.then_some(sample.answer);
        Ok(Generated { source: family.into(), input: sample.input, answer, story: None })
    }
}

impl Validator for BuiltIn {
    fn validate(&self, input: &str) -> Reply<()> {
        Ok(self.rules.validate(input).map_err(|why| why.to_string()))
    }

    fn tidy(&self, input: &str) -> Reply<String> {
        Ok(self.rules.tidy(input).map_err(|why| why.to_string()))
    }

    fn needs_no_build(&self) -> bool {
        true
    }
}

impl Structure for BuiltIn {
    fn steps(&self) -> Result<Vec<Step>> {
        let rules = self.rules;
        let step = |are_smaller: bool| -> Step {
            Box::new(move |input, from, count| {
                (from..).zip(rules.proposals(input, are_smaller, from..from + count)).collect()
            })
        };
        Ok(vec![step(true), step(false)])
    }

    fn format(&self) -> Result<Option<Arc<Format>>> {
        Ok(None)
    }

    fn outdoes_samples(&self) -> bool {
        true
    }
}

impl Reference for BuiltIn {
    fn name(&self) -> String {
        self.users_reference.as_ref().map_or("the built-in reference".into(), |users| users.name())
    }

    fn standing(&self) -> Standing {
        Standing::Proven
    }

    fn answer(&self, input: &str, patience: Duration) -> Result<Attempt> {
        let own = self.rules.answer(input);
        let Some(users) = &self.users_reference else {
            return Ok(match own {
                Ok(text) => Attempt::Answered(Answer { text, was_easy: true }),
                Err(why) => Attempt::Crashed(why.to_string()),
            });
        };
        let attempt = users.answer(input, patience)?;
        if let (Attempt::Answered(answer), Ok(own)) = (&attempt, own) {
            if !answer.text.split_whitespace().eq(own.split_whitespace()) {
                bail!(
                    "the reference disagrees with the built-in one: it says {}, not {}, for the \
                     input {}",
                    quoted(answer.text.trim_end()),
                    quoted(own.trim_end()),
                    quoted(input.trim_end())
                );
            }
        }
        Ok(attempt)
    }
}
