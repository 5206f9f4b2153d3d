//! The builds that are made from a source besides its plain one.

use super::c::freopen::without_guarded_freopen;
use super::rewrite::unbuffered;
use super::{BuildOptions, Built, Compiled, Program, Purpose, Room, Source, Workshop};
use crate::base::error::Result;
use crate::base::limits::MOST_STACK_MEGABYTES;

impl Workshop {
    /// Builds a source again with checks of memory and arithmetic, where the language and this
    /// machine have such a build.
    pub fn checked(&self, built: &Built) -> Option<Built> {
        built.source.language.compiler.checks?;
        let options = BuildOptions {
            purpose: Purpose::Checking,
            stack_megabytes: MOST_STACK_MEGABYTES,
            ..built.options.only(&built.notes.dialect)
        };
        self.build(&built.source, &options).ok()?.ok()
    }

    /// Builds a source as its author would at home, starting from the site's `options`. C and C++
    /// get `LOCAL` in place of the site's macros, and the headers beside them. They keep their
    /// standard streams.
    pub fn build_locally(
        &self,
        source: &Source,
        options: &BuildOptions,
    ) -> Result<Compiled<Built>> {
        let mut options = BuildOptions { is_local: true, flags: Vec::new(), ..options.clone() };
        if !source.language.is_c_or_cpp() {
            return self.build(source, &options);
        }
        options.marks = &["LOCAL"];
        let path = std::path::absolute(&source.path).unwrap_or_default();
        options.header_folders.extend(path.parent().map(Into::into));
        let compiled = without_guarded_freopen(&String::from_utf8_lossy(&source.compiled)).into();
        self.build(&Source { compiled, ..source.clone() }, &options)
    }

    /// Builds an edited copy of a source as the original was built. Returns `None` if it does not
    /// compile.
    pub fn variant(&self, original: &Built, edited: &Source) -> Result<Option<Built>> {
        Ok(self.build(edited, &original.options.only(&original.notes.dialect))?.ok())
    }

    /// A build's program with its output unbuffered. Returns `None` where the judge knows no way to
    /// do that.
    pub fn unbuffered(&self, built: &Built, room: Room) -> Result<Option<Program>> {
        let Source { path, language, text, .. } = &built.source;
        if let Some(variable) = language.unbuffering.variable {
            return Ok(Some(built.program(room).with_variable(variable)));
        }
        let edited = unbuffered(text, language);
        if edited == *text {
            return Ok(None);
        }
        let variant = self.variant(built, &Source::new(path, language, edited))?;
        Ok(variant.map(|variant| variant.program(room)))
    }

    /// Builds a source again, fit to run with another size of stack.
    pub fn with_stack(&self, built: &Built, stack_megabytes: u64) -> Result<Option<Built>> {
        Ok(self
            .build(&built.source, &BuildOptions { stack_megabytes, ..built.options.clone() })?
            .ok())
    }
}
