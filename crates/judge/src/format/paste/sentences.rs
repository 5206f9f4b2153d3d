//! Reads a sentence as a row of stock phrases.

use super::names::Names;
use super::pattern::{in_syllables, is_made_of, Match};
use super::phrases::{Meaning, LETTER_PHRASES, OVER_ALL_TESTS, RULE_PHRASES};
use super::token::{formula, has_a_relation, in_brackets, split, text_of, tokens, Kind, Token};
use crate::format::syntax::{in_quotes, whole_number};
use std::cmp::Reverse;
use std::collections::HashSet;

/// The most tokens of a sentence. A longer one is no stock sentence, and trying it would take long.
const MOST_TOKENS: usize = 100;
const LIST_WORDS: [&str; 5] = [",", "and", "or", "과", "와"];

/// One thing that a sentence says.
#[derive(Clone)]
pub enum Saying {
    Rule(String),
    /// This name is a word, so some rule must give its length.
    Word(String),
    /// The edges are a graph of this kind.
    Edges(&'static str),
}

/// What the next phrase speaks of.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Subject {
    items: Vec<String>,
    /// Whether nothing has been said about the subject yet.
    is_new: bool,
}

/// Everything that a sentence says. Returns `None` unless all of it is understood.
pub fn understood(sentence: &[Token], names: &Names) -> Option<Vec<Saying>> {
    let tokens = in_syllables(sentence);
    let mut reader = Reader { tokens: &tokens, names, dead_ends: HashSet::new() };
    (tokens.len() <= MOST_TOKENS).then(|| reader.rest(0, Subject::default()))?
}

struct Reader<'a> {
    tokens: &'a [Token],
    names: &'a Names,
    dead_ends: HashSet<(usize, Subject)>,
}

impl Reader<'_> {
    /// What the sentence says from one token on. Longer phrases are tried first.
    fn rest(&mut self, start: usize, subject: Subject) -> Option<Vec<Saying>> {
        if start == self.tokens.len() {
            return (!subject.is_new).then(Vec::new);
        } else if !self.dead_ends.insert((start, subject.clone())) {
            return None;
        }
        let mut found: Vec<(Match, Meaning)> = Vec::new();
        for (pattern, meaning) in RULE_PHRASES.iter() {
            let matches = pattern
                .matches(&self.tokens[start..], &|slot, taken, next| self.slot(slot, taken, next));
            found.extend(matches.into_iter().map(|phrase| (phrase, *meaning)));
        }
        found.sort_by_key(|(phrase, _)| Reverse(phrase.length));
        found.into_iter().find_map(|(phrase, meaning)| {
            let (said, next_subject) = self.apply(meaning, &phrase, &subject)?;
            Some([said, self.rest(start + phrase.length, next_subject)?].concat())
        })
    }

    /// What one phrase says, and the subject after it.
    fn apply(
        &self,
        meaning: Meaning,
        phrase: &Match,
        subject: &Subject,
    ) -> Option<(Vec<Saying>, Subject)> {
        let new = |items: Vec<String>| {
            (!items.is_empty()).then(|| (Vec::new(), Subject { items, is_new: true }))
        };
        let said = match meaning {
            Meaning::Nothing => return Some((Vec::new(), subject.clone())),
            Meaning::Subject(text) if text.contains("<word>") => {
                return new(filled(text, phrase, &subject.items))
            }
            Meaning::Subject(_) | Meaning::TheOnlyList | Meaning::Sum(_) if subject.is_new => {
                return None
            }
            Meaning::Subject(text) => {
                return new(filled(&text.replace("<names>", "<it>"), phrase, phrase.slot("names")))
            }
            Meaning::TheOnlyList => {
                let [only] = self.names.with_many_values()[..] else { return None };
                return new(vec![only.name.clone()]);
            }
            Meaning::Sum(text) => return new(self.sums(text, phrase)),
            Meaning::Edges(kind) => vec![Saying::Edges(kind)],
            Meaning::Rules("<rule>") if !subject.is_new => {
                vec![Saying::Rule(phrase.slot("rule").concat())]
            }
            _ if subject.items.is_empty() => return None,
            Meaning::Rules("<rule>") => return None,
            Meaning::Rules(text) => rules(filled(text, phrase, &subject.items)),
            Meaning::Word(text) => {
                let words = filled("<word>", phrase, &subject.items).into_iter().map(Saying::Word);
                words.chain(rules(filled(text, phrase, &subject.items))).collect()
            }
            Meaning::Distinct => rules(self.distinct(&subject.items)?),
            Meaning::OneOf => {
                let each =
                    subject.items.iter().map(|item| self.one_of(item, phrase.slot("values")));
                rules(each.collect::<Option<Vec<_>>>()?.concat())
            }
        };
        Some((said, Subject { is_new: false, ..subject.clone() }))
    }

    fn has_many_values(&self, formula: &str) -> bool {
        self.names.all_in(&tokens(formula)).iter().any(|declared| !declared.ranges.is_empty())
    }

    /// The sums that a phrase speaks of. The notation's `sum` of a list is that of one test, so
    /// over all tests it is summed again.
    fn sums(&self, text: &str, phrase: &Match) -> Vec<String> {
        let is_over_all_tests = !phrase.slot("tests").is_empty();
        let summands = filled(text, phrase, &[phrase.slot("a"), phrase.slot("b")].concat());
        let sums = summands.into_iter().map(|summand| {
            if is_over_all_tests && self.has_many_values(&summand) {
                return format!("sum(sum({summand}))");
            }
            format!("sum({summand})")
        });
        sums.collect()
    }

    /// The rule that the subject's values are distinct. For several lists it returns `None`, since
    /// that could mean each by itself, all together, or item by item.
    fn distinct(&self, items: &[String]) -> Option<Vec<String>> {
        if let [only] = items {
            return Some(vec![format!("{only} is distinct")]);
        } else if items.iter().any(|item| self.has_many_values(item)) {
            return None;
        }
        Some(
            (1..items.len())
                .map(|later| format!("{} != {}", items[..later].join(", "), items[later]))
                .collect(),
        )
    }

    fn one_of(&self, item: &str, values: &[String]) -> Option<Vec<String>> {
        const MOST_GAPS: i128 = 20;
        let is_a_word = self.names.all_in(&tokens(item)).iter().any(|declared| declared.is_a_word);
        let numbers: Option<Vec<i128>> = values.iter().map(|value| whole_number(value)).collect();
        let Some(numbers) = numbers.filter(|_| !is_a_word) else {
            let words: Vec<String> =
                values.iter().map(|value| in_quotes(tokens(value)[0].unquoted())).collect();
            return Some(vec![format!("{item} in {}", words.join(", "))]);
        };
        let least = *numbers.iter().min()?;
        let most = *numbers.iter().max().filter(|most| most.saturating_sub(least) <= MOST_GAPS)?;
        let gaps = (least..most)
            .filter(|number| !numbers.contains(number))
            .map(|gap| format!("{item} != {gap}"));
        Some([format!("{least} <= {item} <= {most}")].into_iter().chain(gaps).collect())
    }

    fn slot(&self, slot: &str, taken: &[Token], next: Option<&Token>) -> Option<Vec<String>> {
        let ends_a_clause =
            next.is_none_or(|next| next.is_one_of(&[",", ".", "and"]) || !next.text.is_ascii());
        match slot {
            "a" | "b" => self.number(taken).map(|text| vec![text]),
            "last" if ends_a_clause => self.formula(taken).map(|text| vec![text]),
            "rule" if ends_a_clause && is_a_whole_comparison(taken) => {
                self.names.restored(taken).map(|rule| vec![text_of(&rule)])
            }
            "names" => items(taken, &[",", "and", "과", "와"])?
                .into_iter()
                .map(|item| self.named(item))
                .collect(),
            "letters" => items(taken, &LIST_WORDS)?
                .into_iter()
                .map(|item| self.letters(item))
                .collect::<Option<_>>()
                .or_else(|| classes(taken)),
            "classes" => self
                .letters(taken)
                .filter(|_| taken.len() > 1)
                .map(|set| vec![set])
                .or_else(|| classes(taken)),
            "values" if ends_a_clause => self.values(taken),
            "tests" => is_made_of(taken, &*OVER_ALL_TESTS).then(|| vec![text_of(taken)]),
            _ => None,
        }
    }

    fn formula(&self, taken: &[Token]) -> Option<String> {
        self.names
            .restored(taken)
            .filter(|restored| formula(restored).is_some())
            .map(|restored| text_of(&restored))
    }

    /// Reads a number, with Korean's words for ten thousand and for a hundred million.
    fn number(&self, taken: &[Token]) -> Option<String> {
        match taken {
            [digits, unit] if digits.kind == Kind::Number && unit.is("만") => {
                Some(format!("{}*10^4", digits.text))
            }
            [digits, unit] if digits.kind == Kind::Number && unit.is("억") => {
                Some(format!("{}*10^8", digits.text))
            }
            _ => {
                self.formula(taken).filter(|_| taken.iter().all(|token| token.kind != Kind::Quoted))
            }
        }
    }

    /// Reads a formula with a name in it, or a pair such as `(x_i, y_i)`.
    fn named(&self, item: &[Token]) -> Option<String> {
        let restored = self.names.restored(item)?;
        let parts = split(in_brackets(&restored).unwrap_or(&restored), &[","]);
        let is_named =
            |part: &&[Token]| formula(part).is_some() && !self.names.all_in(part).is_empty();
        match parts[..] {
            _ if !parts.iter().all(is_named) => None,
            [only @ [_]] => Some(text_of(only)),
            [only] if !only.iter().any(|token| token.is_one_of(&["+", "-"])) => Some(text_of(only)),
            _ => Some(format!("({})", text_of(in_brackets(&restored).unwrap_or(&restored)))),
        }
    }

    /// Reads one item of an alphabet.
    fn letters(&self, item: &[Token]) -> Option<String> {
        let start = item
            .iter()
            .take_while(|token| token.is_one_of(&["the", "letters", "characters"]))
            .count();
        match &item[start..] {
            [only] if self.is_a_constant(only) && only.unquoted().chars().count() == 1 => {
                Some(in_quotes(only.unquoted()))
            }
            [class @ .., from, first, to, last]
                if from.is("from") && to.is_one_of(&["to", "through"]) =>
            {
                classes(class).map(|_| format!("{}-{}", first.unquoted(), last.unquoted()))
            }
            _ => classes(item)?.pop(),
        }
    }

    /// Whether a token is a constant. A copy from a browser has no quotes, so a lone letter counts
    /// too, unless it is a name.
    fn is_a_constant(&self, token: &Token) -> bool {
        let is_a_letter =
            token.text.len() == 1 && token.subscript.is_none() && self.names.of(token).is_none();
        matches!(token.kind, Kind::Quoted | Kind::Number) || is_a_letter
    }

    /// Reads a choice of values, such as `0 or 1` or `{"a", "b"}`.
    fn values(&self, taken: &[Token]) -> Option<Vec<String>> {
        let listed = match taken {
            [opening, inside @ .., closing] if opening.is("{") && closing.is("}") => inside,
            _ => taken.iter().any(|token| token.is("or")).then_some(taken)?,
        };
        let values = items(listed, &LIST_WORDS)?.into_iter().map(|item| match item {
            [only] if self.is_a_constant(only) => Some(only.text.clone()),
            _ => whole_number(&text_of(item)).map(|number| number.to_string()),
        });
        values.collect()
    }
}

/// Whether some tokens compare two sides. A comma at their end belongs to the sentence, as in ", and".
fn is_a_whole_comparison(tokens: &[Token]) -> bool {
    has_a_relation(tokens) && !tokens[0].is_relation() && !tokens[tokens.len() - 1].is(",")
}

/// Splits a list into its items, where ", and" is one separator. Returns `None` if a separator
/// begins or ends it.
fn items<'a>(list: &'a [Token], separators: &[&str]) -> Option<Vec<&'a [Token]>> {
    let mut items: Vec<&[Token]> = list.split(|token| token.is_one_of(separators)).collect();
    if list.iter().any(|token| token.is("(")) && list.iter().any(|token| token.is(")")) {
        items = split(list, separators);
    }
    let has_both_ends = !items.first()?.is_empty() && !items.last()?.is_empty();
    items.retain(|item| !item.is_empty());
    has_both_ends.then_some(items)
}

/// The set that some words such as "lowercase English letters" name.
fn classes(words: &[Token]) -> Option<Vec<String>> {
    let mut phrases = LETTER_PHRASES.iter();
    let (_, set) = phrases.find(|(pattern, _)| {
        pattern.matches(words, &|_, _, _| None).iter().any(|phrase| phrase.length == words.len())
    })?;
    Some(vec![set.to_string()])
}

/// Fills in a phrase's text, once for each item of its subject.
fn filled(text: &str, phrase: &Match, items: &[String]) -> Vec<String> {
    let mut text = text.to_string();
    for (slot, values) in &phrase.slots {
        text = text.replace(&format!("<{slot}>"), &values.join(" "));
    }
    items
        .iter()
        .map(|item| text.replace("<it>", item).replace("<word>", item.trim_matches('|')))
        .collect()
}

fn rules(texts: Vec<String>) -> Vec<Saying> {
    let all = texts.iter().map(|text| tokens(text)).collect::<Vec<_>>();
    let each = all.iter().flat_map(|text| split(text, &[";"])).filter(|rule| !rule.is_empty());
    each.map(|rule| Saying::Rule(text_of(rule))).collect()
}
