//! Writes the notation in one plain spelling, which reads back as the same.

use super::rule::has_a_range;
use super::tree::*;
use crate::format::interval::{Operator, Relation};
use std::fmt::{self, Display, Formatter};

fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Puts a text in quotes. It must not hold both kinds of quote.
pub fn in_quotes(text: &str) -> String {
    let quote = if text.contains('"') { '\'' } else { '"' };
    format!("{quote}{text}{quote}")
}

/// Writes a fixed word of the input as a layout has it, which is in quotes unless it is a number.
fn keyword(word: &str) -> String {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    // Only `tests until` can have such a word, and it needs no quotes there.
    let cannot_be_quoted = word.contains('"') && word.contains('\'');
    if is_number || cannot_be_quoted {
        return word.into();
    }
    in_quotes(word)
}

impl Display for Notation {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.layout.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out)?;
        self.rules.iter().try_for_each(|rule| writeln!(out, "{}", rule.predicate))
    }
}

impl Display for LayoutLine {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            LayoutLine::Lines { count, kinds, .. } => {
                if let Some(count) = count {
                    write!(out, "{count} lines: ")?;
                }
                out.write_str(&joined(kinds.iter().map(|kind| joined(kind, " ")), " | "))
            }
            LayoutLine::Tests { repeat: Repeat::Counted(count), .. } => {
                write!(out, "{count} tests")
            }
            LayoutLine::Tests { repeat: Repeat::Until(words), .. } => {
                write!(out, "tests until {}", joined(words.iter().map(|word| keyword(word)), " "))
            }
            LayoutLine::Tests { repeat: Repeat::UntilTheEnd, .. } => {
                out.write_str("tests until the end")
            }
        }
    }
}

impl Display for Element {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Element::Keyword(word) => out.write_str(&keyword(word)),
            Element::Value(name) => write!(out, "{name}"),
            Element::List { name, first, last } => {
                if *first < 0 {
                    write!(out, "{name}_{{{first}}} ...")?;
                } else {
                    write!(out, "{name}_{first} ...")?;
                }
                let Some(last) = last else { return Ok(()) };
                write!(out, " {name}{}", subscripts(std::slice::from_ref(last)))
            }
        }
    }
}

impl Display for Name {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl Display for Predicate {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Predicate::Chain { lists, relations } => {
                out.write_str(&joined(&lists[0], ", "))?;
                for (relation, list) in relations.iter().zip(&lists[1..]) {
                    write!(out, " {relation} {}", joined(list, ", "))?;
                }
                Ok(())
            }
            Predicate::In { names, set } => write!(out, "{} in {set}", joined(names, ", ")),
            Predicate::Is { subjects, property } => {
                let subjects = subjects.iter().map(|names| match &names[..] {
                    [name] => name.to_string(),
                    _ => format!("({})", joined(names, ", ")),
                });
                write!(out, "{} is {property}", joined(subjects, ", "))
            }
        }
    }
}

impl Display for Relation {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(match self {
            Relation::Below => "<",
            Relation::AtMost => "<=",
            Relation::Equal => "=",
            Relation::Unequal => "!=",
            Relation::AtLeast => ">=",
            Relation::Above => ">",
        })
    }
}

impl Display for Set {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&match self {
            Set::Letters(letters) => joined(alphabet_pieces(letters), " "),
            Set::Words(words) => joined(words.iter().map(|word| in_quotes(word)), ", "),
        })
    }
}

/// Writes an alphabet as ranges such as `a-z`, with the other letters in quotes.
fn alphabet_pieces(letters: &[char]) -> Vec<String> {
    const SHORTEST_RANGE: usize = 5;
    let is_next = |left: &char, right: &char| {
        left.is_alphanumeric() && right.is_alphanumeric() && *left as u32 + 1 == *right as u32
    };
    let mut pieces = Vec::new();
    let mut loose = String::new();
    for run in letters.chunk_by(is_next) {
        let is_range = run.len() >= SHORTEST_RANGE;
        let mixes_quotes = ['"', '\''].contains(&run[0]) && loose.contains(['"', '\'']);
        let would_be_misread = has_a_range(&format!("{loose}{}", run[0]));
        if (is_range || mixes_quotes || would_be_misread) && !loose.is_empty() {
            pieces.push(in_quotes(&std::mem::take(&mut loose)));
        }
        if is_range {
            pieces.push(format!("{}-{}", run[0], run[run.len() - 1]));
        } else {
            loose.extend(run);
        }
    }
    if !loose.is_empty() {
        pieces.push(in_quotes(&loose));
    }
    pieces
}

impl Display for Property {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Property::Distinct(within) => write!(out, "distinct{within}"),
            Property::Permutation(within) => write!(out, "a permutation{within}"),
            Property::Sorted => out.write_str("sorted"),
            Property::Symmetric => out.write_str("symmetric"),
            Property::Graph { kind, vertices } => write!(out, "{kind} on {vertices}"),
        }
    }
}

impl Display for Within {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(if *self == Within::Line { " in each line" } else { "" })
    }
}

impl Display for GraphKind {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let is_graph = !self.is_tree;
        let words = [
            (is_graph && self.is_simple, "simple"),
            (is_graph && self.is_connected, "connected"),
            (self.is_directed, "directed"),
            (is_graph && self.is_acyclic, "acyclic"),
            (is_graph, "graph"),
            (self.is_tree, "tree"),
        ];
        let words = joined(words.iter().filter(|(is_so, _)| *is_so).map(|(_, word)| word), " ");
        write!(out, "{} {words}", if words.starts_with('a') { "an" } else { "a" })
    }
}

/// Writes every digit, as an input has it.
impl Display for Decimal {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if self.places == 0 {
            // Far quicker than for 128 bits.
            return match i64::try_from(self.units) {
                Ok(small) => small.fmt(out),
                Err(_) => self.units.fmt(out),
            };
        }
        let sign = if self.units < 0 { "-" } else { "" };
        let size = self.units.unsigned_abs();
        let one = 10u128.pow(self.places);
        write!(out, "{sign}{}.{:0width$}", size / one, size % one, width = self.places as usize)
    }
}

/// Whether a number is what a copy from a web page makes of a usual bound, as 105 is of 10^5.
pub fn may_have_lost_its_exponent(digits: &str) -> bool {
    matches!(digits.parse(), Ok(102..=109 | 1010..=1018 | 230..=232 | 260..=264))
}

/// Writes a number for a person: as `1e6` from a million up, and in brackets where it could be
/// taken for a power that has lost its exponent.
fn short_number(number: Decimal) -> String {
    const MOST_ZEROS: usize = 5;
    let text = number.to_string();
    if may_have_lost_its_exponent(text.trim_start_matches('-')) {
        return format!("({text})");
    }
    let head = text.trim_end_matches('0');
    let zeros = text.len() - head.len();
    if number.places > 0 || zeros <= MOST_ZEROS {
        return text;
    }
    format!("{head}e{zeros}")
}

/// How tightly an expression holds together, from loose to tight.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Additive,
    Multiplicative,
    Negated,
    Power,
    Atom,
}

impl Expression {
    fn binding(&self) -> Binding {
        match &self.form {
            Form::Binary(Operator::Add | Operator::Subtract, ..) => Binding::Additive,
            Form::Binary(Operator::Min | Operator::Max, ..) => Binding::Atom,
            Form::Binary(Operator::Power, ..) => Binding::Power,
            Form::Binary(..) => Binding::Multiplicative,
            Form::Negated(_) => Binding::Negated,
            _ => Binding::Atom,
        }
    }

    /// Writes the expression in brackets, unless it binds at least as tightly as `least`.
    fn as_operand(&self, least: Binding) -> String {
        match &self.form {
            Form::Sum(inner) => format!("sum({inner})"),
            _ if self.binding() < least => format!("({self})"),
            _ => self.to_string(),
        }
    }
}

fn subscripts(subscripts: &[Expression]) -> String {
    let text = joined(subscripts, ",");
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    match subscripts {
        [] => text,
        [_] if is_digits || (text.chars().count() == 1 && text.is_ascii()) => format!("_{text}"),
        _ => format!("_{{{text}}}"),
    }
}

impl Display for Expression {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match &self.form {
            Form::Number(number) => out.write_str(&short_number(*number)),
            Form::Text(text) => out.write_str(&in_quotes(text)),
            Form::Name(name, inner) => write!(out, "{name}{}", subscripts(inner)),
            Form::Negated(inner) => write!(out, "-{}", inner.as_operand(Binding::Negated)),
            Form::Bars(inner) => write!(out, "|{inner}|"),
            Form::Binary(operator, left, right) => out.write_str(&binary(*operator, left, right)),
            Form::Rounded(rounding, dividend, divisor) => {
                let word = if *rounding == Rounding::Down { "floor" } else { "ceil" };
                write!(out, "{word}({})", binary(Operator::Divide, dividend, divisor))
            }
            Form::Sum(inner) if inner.binding() == Binding::Atom => {
                write!(out, "sum {}", inner.as_operand(Binding::Atom))
            }
            Form::Sum(inner) => write!(out, "sum({inner})"),
            Form::Count(name, None) => write!(out, "count({name})"),
            Form::Count(name, Some(value)) => write!(out, "count({name}, {value})"),
        }
    }
}

fn binary(operator: Operator, left: &Expression, right: &Expression) -> String {
    let (least_left, sign, least_right) = match operator {
        Operator::Min => return format!("min({left}, {right})"),
        Operator::Max => return format!("max({left}, {right})"),
        Operator::Distance => return format!("|{}|", binary(Operator::Subtract, left, right)),
        Operator::Add => (Binding::Additive, "+", Binding::Multiplicative),
        Operator::Subtract => (Binding::Additive, "-", Binding::Multiplicative),
        Operator::Multiply => (Binding::Multiplicative, "*", Binding::Negated),
        Operator::Divide => (Binding::Multiplicative, "/", Binding::Negated),
        Operator::Remainder => (Binding::Multiplicative, " % ", Binding::Negated),
        Operator::Power => (Binding::Atom, "^", Binding::Negated),
    };
    format!("{}{sign}{}", left.as_operand(least_left), right.as_operand(least_right))
}
