//! Reads what a checked build reports: the sanitizers of C and C++, and Rust's overflow checks.

/// What the checked build saw, and where in the user's file.
#[derive(Clone, PartialEq)]
pub struct Sighting {
    pub kind: Kind,
    pub line: Option<usize>,
    pub what: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Wrong whatever the output.
    BadAccess,
    /// Explains a crash, such as a null pointer or a division by zero.
    Undefined,
    /// Programs wrap on purpose, so this only ever explains a failure.
    Overflow,
}

pub const OPTIONS: &str = "ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:print_legend=0:\
    new_delete_type_mismatch=0:detect_stack_use_after_return=0:allocator_may_return_null=1:\
    verify_asan_link_order=0";

/// The signs in a report, what kind of fault each is, and its name where the report's is obscure.
const SIGNS: [(&str, Kind, &str); 15] = [
    ("out of bounds for type", Kind::BadAccess, ""),
    ("global-buffer-overflow", Kind::BadAccess, "an access outside a global array"),
    ("heap-buffer-overflow", Kind::BadAccess, "an access outside a vector or allocated array"),
    ("stack-buffer-", Kind::BadAccess, "an access outside a local array"),
    ("heap-use-after-free", Kind::BadAccess, "an access to memory that was freed or has moved"),
    ("double-free", Kind::BadAccess, "memory that is freed twice"),
    ("member access within null", Kind::Undefined, "a null pointer"),
    ("load of null", Kind::Undefined, "a read through a null pointer"),
    ("store to null", Kind::Undefined, "a write through a null pointer"),
    ("SEGV on unknown", Kind::Undefined, "an access far outside any array"),
    ("division by zero", Kind::Undefined, ""),
    ("without returning a value", Kind::Undefined, "this function ends with no return"),
    ("signed integer overflow", Kind::Overflow, ""),
    ("shift exponent", Kind::Overflow, ""),
    (" with overflow", Kind::Overflow, ""),
];

/// The gravest first, and otherwise in the order in which they happened.
pub fn sightings(stderr: &str, file: &str) -> Vec<Sighting> {
    let lines: Vec<&str> = stderr.lines().collect();
    let mut found = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        // A program's own prints must not be taken for a report.
        let (report, around) = match line.split_once("runtime error: ") {
            Some((_, report)) => (report, &lines[index..=index]),
            None if line.contains("==ERROR: ") => (*line, &lines[index..]),
            None if line.starts_with("attempt to ") => (*line, &lines[index.saturating_sub(1)..]),
            None => continue,
        };
        if let Some(&(_, kind, name)) = SIGNS.iter().find(|(sign, ..)| report.contains(sign)) {
            let line = around.iter().find_map(|text| line_in(text, file));
            found.push(Sighting {
                kind,
                line,
                what: if name.is_empty() { report } else { name }.into(),
            });
        }
    }
    found.sort_by_key(|sighting| sighting.kind);
    found
}

/// The number after `file:`, or after `file", line ` as Python has it.
pub fn line_in(text: &str, file: &str) -> Option<usize> {
    let rest = text.split_once(file)?.1;
    let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
