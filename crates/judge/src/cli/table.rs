//! The table that `test` prints: a row for each case, and under it what went wrong.

use super::console::{cut, wrapped_to, WIDTH};
use super::excerpt::{self, Amount};
use super::report;
use crate::base::text::{self, counted, fingerprint};
use crate::check::verdict::Verdict;
use crate::problem::{Problem, Role, StoredCase};
use crate::run::{Run, Usage};
use crate::trial::{CleanRun, Doubt, Doubtful, Failure, Gap, Outcome};
use std::collections::{BTreeMap, HashMap};

const INDENT: usize = 6;
/// The width of the text under a row.
const DETAILS: usize = WIDTH - INDENT;
/// The width of the columns before a case's name.
const FIGURES: usize = 31;
const VERDICT_AND_TIME: usize = 14;
const UNJUDGED_LINES: usize = 20;
/// The largest passing input that is kept for one more run, which a larger one is not worth.
const LARGEST_PASSING: usize = 1 << 20;

/// What a row is counted as, in the order of the summary.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    NotJudged,
    SetAside,
    Got(Verdict),
}

impl Mark {
    fn label(self) -> &'static str {
        match self {
            Mark::NotJudged => "not judged",
            Mark::SetAside => "set aside",
            Mark::Got(verdict) => verdict.code(),
        }
    }
}

/// What is remembered of the rows so far.
pub struct Table<'a> {
    problem: &'a Problem,
    /// How much is shown of stderr, and of an output that is not judged.
    amount: Amount,
    marks: BTreeMap<Mark, usize>,
    pub most: Usage,
    pub first: Option<Failure>,
    /// An input that the program gets right.
    pub passing: Option<String>,
    /// The name of the first case with each kind of failure, by a fingerprint of that kind.
    shown: HashMap<u64, String>,
}

impl<'a> Table<'a> {
    pub const HEADING: &'static str = "  verdict      time      memory  case\n";

    pub fn new(problem: &'a Problem, amount: Amount) -> Table<'a> {
        Table {
            problem,
            amount,
            marks: BTreeMap::new(),
            most: Usage::default(),
            first: None,
            passing: None,
            shown: HashMap::new(),
        }
    }

    pub fn has_all_passed(&self) -> bool {
        self.marks.keys().all(|&mark| mark == Mark::Got(Verdict::Correct))
    }

    pub fn has_unjudged(&self) -> bool {
        self.marks.contains_key(&Mark::NotJudged)
    }

    pub fn summary(&self) -> String {
        let passed = Mark::Got(Verdict::Correct);
        let cases = counted(self.marks.values().sum(), "case");
        let mut summary = format!("{} of {cases} passed", self.marks.get(&passed).unwrap_or(&0));
        for (mark, count) in self.marks.iter().filter(|(mark, _)| **mark != passed) {
            summary += &format!(", {count} {}", mark.label());
        }
        summary
    }

    pub fn row(&mut self, case: &StoredCase, outcome: Outcome) -> String {
        let name = report::by_its_end(&case.name, WIDTH - FIGURES - 2);
        match outcome {
            Outcome::Passed(clean) if clean.is_judged() => self.passed(case, &name, clean),
            Outcome::Passed(clean) => {
                let why =
                    clean.gap.map_or(String::new(), |gap| self.why_unjudged(&gap, &clean.input));
                self.unjudged(Mark::NotJudged, &name, &why) + &indented(&self.output(&clean.run))
            }
            Outcome::Failed(failure) => self.failed(case, name, failure),
            Outcome::SetAside(Doubtful { doubt, .. }) => {
                // Where two references that both work are at odds, the case is no test of anything.
                let is_a_dispute = matches!(doubt, Doubt::Disagreement { .. });
                let mark = if is_a_dispute { Mark::SetAside } else { Mark::NotJudged };
                self.unjudged(
                    mark,
                    &name,
                    &format!("it has no answer, and {}", with_advice(&doubt)),
                )
            }
            Outcome::Invalid(why) if case.answers.is_empty() => {
                let why = format!("it has no answer, and the input is invalid: {why}");
                self.unjudged(Mark::NotJudged, &name, &why)
            }
            Outcome::Invalid(why) => {
                let why = format!("the program fails it, but the input is invalid: {why}");
                self.unjudged(Mark::NotJudged, &name, &why)
            }
            Outcome::Faulty(Doubtful { doubt: Doubt::Case(why), .. }) => {
                self.unjudged(Mark::NotJudged, &name, &why)
            }
            Outcome::Faulty(Doubtful { doubt, input, dialogue, .. }) => {
                let why = with_input(&with_advice(&doubt), &input);
                let dialogue = dialogue.map(|run| excerpt::dialogue(&run, self.amount, DETAILS));
                self.unjudged(Mark::NotJudged, &name, &why)
                    + &indented(&dialogue.unwrap_or_default())
            }
        }
    }

    fn why_unjudged(&self, gap: &Gap, input: &str) -> String {
        match gap {
            Gap::NoChecker => self.problem.checker().err().map(|why| why.0).unwrap_or_default(),
            Gap::NoReference | Gap::NotWanted => {
                format!("it has no answer, and {}", self.problem.lacks(Role::Reference))
            }
            Gap::ReferenceTooSlow => "it has no answer, and the reference is too slow".into(),
            Gap::ReferenceCrashed(how) => {
                with_input(&format!("it has no answer, and the reference failed: {how}"), input)
            }
        }
    }

    fn unjudged(&mut self, mark: Mark, name: &str, why: &str) -> String {
        *self.marks.entry(mark).or_default() += 1;
        format!("  {:<FIGURES$}{name}\n{}", mark.label(), indented(&wrapped_to(why, DETAILS)))
    }

    fn output(&self, run: &Run) -> String {
        let lines = if self.amount == Amount::Whole { usize::MAX } else { UNJUDGED_LINES };
        format!("Output:\n{}{}", excerpt::lines(&run.stdout, 0..lines, DETAILS), self.stderr(run))
    }

    fn stderr(&self, run: &Run) -> String {
        excerpt::stderr(&run.stderr, self.amount, DETAILS)
    }

    fn figures(&mut self, verdict: Verdict, usage: Usage, name: &str) -> String {
        *self.marks.entry(Mark::Got(verdict)).or_default() += 1;
        self.most = self.most.most(usage);
        let time = usage.time.as_millis();
        let gap = VERDICT_AND_TIME - verdict.code().len();
        format!(
            "  {}{time:>gap$} ms{:>12}  {name}\n",
            report::verdict(verdict),
            report::memory(usage)
        )
    }

    fn passed(&mut self, case: &StoredCase, name: &str, clean: CleanRun) -> String {
        let mut text = self.figures(Verdict::Correct, clean.run.usage, name);
        if clean.is_checked_alone {
            text += &indented("(no answer file: judged by the checker alone)");
        } else if case.answers.is_empty() && !self.problem.parts.is_interactive {
            text += &indented(BY_THE_REFERENCE);
        }
        if self.amount == Amount::Whole {
            text += &indented(&self.stderr(&clean.run));
        }
        if self.passing.is_none() && clean.input.len() < LARGEST_PASSING {
            self.passing = Some(clean.input);
        }
        text
    }

    fn failed(&mut self, case: &StoredCase, name: String, failure: Failure) -> String {
        let verdict = failure.fault.verdict();
        let mut text = self.figures(verdict, failure.run.usage, &name);
        if case.answers.is_empty() && failure.answer.is_some() {
            text += &indented(BY_THE_REFERENCE);
        }
        let stderr = self.stderr(&failure.run);
        let crash = if verdict == Verdict::RuntimeError { &stderr } else { "" };
        // Rust names the thread in a panic by a number that is new each time.
        let gist: String = crash.lines().filter(|line| !line.starts_with("thread '")).collect();
        let first_alike = self.shown.entry(fingerprint((failure.fault.to_string(), gist)));
        let first_alike = first_alike.or_insert(name.clone());
        if *first_alike != name {
            return text + &indented(&cut(&format!("the same as {first_alike}"), DETAILS));
        }
        text += &indented(&wrapped_to(&report::fault(&failure), DETAILS));
        if self.first.is_some() {
            return text + &indented(crash);
        }
        text += &self.in_full(&failure);
        self.first = Some(failure);
        text
    }

    fn in_full(&self, failure: &Failure) -> String {
        let lines = if excerpt::fits(&failure.input, DETAILS) {
            0..excerpt::MOST_LINES
        } else {
            excerpt::GLIMPSE
        };
        let mut details = format!("Input:\n{}", excerpt::lines(&failure.input, lines, DETAILS));
        details += &excerpt::outputs(failure, self.amount, DETAILS);
        details += &self.stderr(&failure.run);
        let spaces = report::end_spaces(self.problem, &failure.input);
        for caveat in report::judging_advice(self.problem, failure).into_iter().chain(spaces) {
            details += &wrapped_to(&caveat, DETAILS);
        }
        for why in &failure.unvetted {
            details +=
                &wrapped_to(&format!("The case itself was not checked, since {why}"), DETAILS);
        }
        let picture = report::picture(self.problem, failure);
        indented(&details) + &picture + if picture.is_empty() { "" } else { "\n" }
    }
}

const BY_THE_REFERENCE: &str = "(no answer file: checked against the reference)";

fn with_advice(doubt: &Doubt) -> String {
    doubt.tolerance_advice().map_or(doubt.to_string(), |advice| format!("{doubt}. {advice}"))
}

fn with_input(why: &str, input: &str) -> String {
    format!("{why}\nInput:\n{}", excerpt::lines(input, excerpt::GLIMPSE, DETAILS).trim_end())
}

fn indented(text: &str) -> String {
    text::indented(text, INDENT)
}
