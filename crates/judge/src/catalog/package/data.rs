//! A package's test cases, and the flags that each one's group gives the validators.

use super::config::Config;
use crate::base::error::{Context, Result};
use crate::base::text::natural_order;
use crate::catalog::case_files::entries;
use crate::catalog::yaml::Yaml;
use crate::problem::{Constants, JuryNotes, Stored, StoredCase};
use std::path::Path;
use std::sync::Arc;

pub const FOLDER: &str = "data";
/// The folders of `data` that hold test cases. Its other folders hold what validators must refuse.
const GROUPS_OF_TESTS: [&str; 2] = ["sample", "secret"];
/// A group's settings, under their legacy name and their later one.
const SETTINGS_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
const OUTPUT_KEYS: [&str; 2] = ["output_validator_flags", "output_validator_args"];
const INPUT_KEYS: [&str; 2] = ["input_validator_flags", "input_validator_args"];
/// How deep groups are followed, which also ends a circle of links.
const MOST_LEVELS: usize = 8;

/// All the cases of a package.
pub struct Data {
    pub stored: Stored,
    /// The notes for the judge's own inputs. They are those of the last case, whose group is
    /// commonly the widest.
    pub usual_notes: Arc<JuryNotes>,
    usual_input_flags: Yaml,
    /// What a case needs that the judge does not give it, in words that can follow "it".
    pub obstacle: Option<String>,
    common_flags: Vec<String>,
    constants: Constants,
}

/// What a group or a case has set, or inherited.
#[derive(Clone, Default)]
struct Settings {
    output_flags: Yaml,
    input_flags: Yaml,
    has_arguments: bool,
}

impl Settings {
    fn changed_by(&self, file: &Path) -> Result<Settings> {
        let own = Yaml::read(file)?;
        let find = |keys: [&str; 2]| keys.iter().find_map(|key| own.get(key));
        Ok(Settings {
            output_flags: find(OUTPUT_KEYS).unwrap_or(&self.output_flags).clone(),
            input_flags: find(INPUT_KEYS).unwrap_or(&self.input_flags).clone(),
            has_arguments: own
                .get("args")
                .map_or(self.has_arguments, |own| !own.words().is_empty()),
        })
    }

    fn in_group(&self, folder: &Path) -> Result<Settings> {
        self.changed_by(&folder.join(SETTINGS_FILES[0]))?
            .changed_by(&folder.join(SETTINGS_FILES[1]))
    }
}

impl Data {
    pub fn read(package: &Path, config: &Config) -> Result<Data> {
        let common_flags = config.validator_flags();
        let mut data = Data {
            stored: Stored::default(),
            usual_notes: Arc::new(JuryNotes { flags: common_flags.clone() }),
            usual_input_flags: Yaml::default(),
            obstacle: None,
            common_flags,
            constants: config.constants(),
        };
        let folder = package.join(FOLDER);
        let settings = Settings::default().in_group(&folder)?;
        for name in GROUPS_OF_TESTS {
            if folder.join(name).is_dir() {
                data.add_group(&folder.join(name), name, &settings)?;
            }
        }
        Ok(data)
    }

    fn add_group(&mut self, folder: &Path, group: &str, inherited: &Settings) -> Result<()> {
        let settings = inherited.in_group(folder)?;
        // A broken link stays, so that it is reported.
        let mut all =
            entries(folder, |_| true).context(format!("cannot read {}", folder.display()))?;
        all.sort_by_cached_key(|entry| natural_order(&entry.name));
        for entry in all {
            let name = format!("{group}/{}", entry.name);
            if let Some(name) = name.strip_suffix(".in") {
                self.add_case(&entry.path, name, &settings)?;
            } else if name.ends_with(".ans")
                && entry.path.with_extension("in").symlink_metadata().is_err()
            {
                self.stored.strays.push(entry.path);
            } else if name.ends_with(".files") {
                self.obstacle = Some(format!("gives a program the files of {name}"));
            } else if entry.path.is_dir() && name.matches('/').count() < MOST_LEVELS {
                self.add_group(&entry.path, &name, &settings)?;
            }
        }
        Ok(())
    }

    fn add_case(&mut self, input: &Path, name: &str, inherited: &Settings) -> Result<()> {
        let settings = inherited.changed_by(&input.with_extension("yaml"))?;
        if settings.has_arguments {
            self.obstacle = Some(format!("gives a program arguments on the case {name}"));
        }
        let own_flags = settings.output_flags.get("flags").unwrap_or(&settings.output_flags);
        let flags = [self.common_flags.clone(), self.words_of(own_flags)].concat();
        self.usual_notes = Arc::new(JuryNotes { flags });
        self.usual_input_flags = settings.input_flags;
        let answer = input.with_extension("ans");
        self.stored.cases.push(StoredCase {
            name: name.into(),
            path: input.into(),
            answers: Vec::from_iter(answer.symlink_metadata().is_ok().then_some(answer)),
            maker: None,
            jury: Some(self.usual_notes.clone()),
        });
        Ok(())
    }

    /// The arguments of the input validator of this name. A map gives each validator its own.
    pub fn input_flags_of(&self, validator: &str) -> Vec<String> {
        let all = &self.usual_input_flags;
        let stem = validator.rsplit_once('.').map_or(validator, |(stem, _ending)| stem);
        let own = match all.text_of("name") {
            _ if all.entries.is_empty() => Some(all),
            Some(name) => all.get("flags").filter(|_| [validator, stem].contains(&name)),
            None => all.get(validator).or(all.get(stem)),
        };
        own.map_or(Vec::new(), |flags| self.words_of(flags))
    }

    fn words_of(&self, flags: &Yaml) -> Vec<String> {
        flags.words().iter().map(|word| self.constants.fill_in(word)).collect()
    }
}
