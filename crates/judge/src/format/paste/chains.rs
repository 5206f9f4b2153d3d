//! Rewrites a statement's comparisons: several on one line, those of pairs, and those of absolute
//! values.

use super::names::{Declared, Names};
use super::punctuation::Refusal;
use super::token::{in_brackets, outside_brackets, split, text_of, Kind, Token};
use crate::format::syntax::two_numbers_or_one;

/// A chain of comparisons, such as `1 <= u, v <= N`. Each relation stands between two lists.
pub struct Chain<'a> {
    pub whole: &'a [Token],
    pub lists: Vec<Vec<&'a [Token]>>,
    pub relations: Vec<&'a str>,
}

impl<'a> Chain<'a> {
    pub fn new(whole: &'a [Token]) -> Chain<'a> {
        let mut chain = Chain { whole, lists: Vec::new(), relations: Vec::new() };
        let mut start = 0;
        for place in outside_brackets(whole).filter(|&place| whole[place].is_relation()) {
            chain.lists.push(split(&whole[start..place], &[","]));
            chain.relations.push(&whole[place].text);
            start = place + 1;
        }
        chain.lists.push(split(&whole[start..], &[","]));
        chain
    }

    /// The index among the chain's tokens of the comma after one item.
    fn comma_after(&self, list: usize, item: usize) -> usize {
        let items = self.lists[..list].iter().flatten().chain(&self.lists[list][..=item]);
        items.map(|item| item.len() + 1).sum::<usize>() - 1
    }

    /// The chain in the notation, with `A_i != A_j` and comparisons of pairs rewritten. `words` are
    /// the names that are no numbers.
    pub fn in_notation(&self, words: &[String]) -> String {
        let rewritten = self
            .as_distinct()
            .or_else(|| self.as_a_distance())
            .or_else(|| self.as_two_bounds(words));
        rewritten.unwrap_or_else(|| text_of(self.whole))
    }

    /// The parts of both sides, if the chain says that two values or two pairs differ.
    fn unequal_parts(&self) -> Option<[Vec<&'a [Token]>; 2]> {
        let ([left, right], ["!="]) = (&self.lists[..], &self.relations[..]) else { return None };
        let (&[left], &[right]) = (&left[..], &right[..]) else { return None };
        let parts = [left, right].map(|side| split(in_brackets(side).unwrap_or(side), &[","]));
        (parts[0].len() == parts[1].len()).then_some(parts)
    }

    /// Rewrites `(x_i, y_i) != (x_j, y_j)` as `(x, y) is distinct`.
    pub fn as_distinct(&self) -> Option<String> {
        let [left, right] = self.unequal_parts()?;
        let mut names = Vec::new();
        for pair in left.into_iter().zip(right) {
            let ([first], [second]) = pair else { return None };
            let are_two_places = matches!(
                [&first.subscripts()[..], &second.subscripts()[..]],
                [["i"], ["j"]] | [["j"], ["i"]]
            );
            names.push((first.text == second.text && are_two_places).then_some(&*first.text)?);
        }
        Some(format!("({}) is distinct", names.join(", ")))
    }

    /// Rewrites `(x, y) != (1, 1)` as `|x-(1)|+|y-(1)| > 0`.
    fn as_a_distance(&self) -> Option<String> {
        let [left, right] = self.unequal_parts().filter(|[left, _]| left.len() > 1)?;
        let distances = left
            .iter()
            .zip(right)
            .map(|(left, right)| format!("|{}-({})|", text_of(left), text_of(right)));
        Some(format!("{} > 0", distances.collect::<Vec<_>>().join("+")))
    }

    /// Rewrites `|A_i| <= 9` as `-(9) <= A_i <= 9`. With a lower bound above 0, the bars more
    /// likely mean a word's length.
    fn as_two_bounds(&self, words: &[String]) -> Option<String> {
        let (values, bound) = match &self.lists[..] {
            [values, bound] => (values, bound),
            [zero, values, bound] if text_of(zero[0]) == "0" && self.relations[0] == "<=" => {
                (values, bound)
            }
            _ => return None,
        };
        let relation = self.relations.last().filter(|relation| relation.starts_with('<'))?;
        let mut numbers = Vec::new();
        for value in values {
            let [opening, name, closing] = value else { return None };
            let is_a_number = opening.is("|") && closing.is("|") && !words.contains(&name.text);
            numbers.push(is_a_number.then(|| text_of(std::slice::from_ref(name)))?);
        }
        let &[bound] = &bound[..] else { return None };
        let bound = text_of(bound);
        Some(format!("-({bound}) {relation} {} {relation} {bound}", numbers.join(", ")))
    }
}

/// Splits a line into its rules. A comma may separate two rules, or list names within one.
pub fn separate<'a>(tokens: &'a [Token], names: &Names) -> Result<Vec<Chain<'a>>, Refusal> {
    let chain = Chain::new(tokens);
    for list in 1..chain.relations.len() {
        if let Some(item) = last_item_of_a_rule(&chain, list, names)? {
            let comma = chain.comma_after(list, item);
            let mut chains = vec![Chain::new(&tokens[..comma])];
            chains.extend(separate(&tokens[comma + 1..], names)?);
            return Ok(chains);
        }
    }
    Ok(vec![chain])
}

/// Which item of a list between two relations ends a rule, if one does.
fn last_item_of_a_rule(
    chain: &Chain,
    list: usize,
    names: &Names,
) -> Result<Option<usize>, Refusal> {
    let items = &chain.lists[list];
    let is_a_number = |item: &[Token]| item.iter().all(|token| token.kind != Kind::Word);
    if let [only] = items[..] {
        // As in `N <= 100,100 <= M`.
        let groups = only
            .iter()
            .filter_map(|token| token.text.split_once(','))
            .find(|(_, after)| !after.starts_with('0'));
        return match groups.filter(|_| is_a_number(only)) {
            Some((before, after)) => Err(Refusal::new(two_numbers_or_one(before, after))),
            None => Ok(None),
        };
    }
    let earlier: Vec<&Token> =
        chain.lists[..list].iter().flatten().chain(&items[..1]).copied().flatten().collect();
    let repeats = |item: &[Token]| {
        let mut named = item
            .iter()
            .filter(|token| token.kind == Kind::Word && !token.is_one_of(&["sum", "count"]));
        named.any(|token| {
            earlier
                .iter()
                .any(|other| other.text == token.text && other.subscript == token.subscript)
        })
    };
    let direction = |relation: &str| relation.chars().next();
    let [before, after] = [chain.relations[list - 1], chain.relations[list]];
    let last = items.len() - 1;
    if is_a_number(items[0]) {
        return Ok(Some(0));
    } else if is_a_number(items[last]) {
        return Ok(Some(last - 1));
    } else if let Some(repeated) = items[1..].iter().position(|item| repeats(item)) {
        return Ok(Some(repeated));
    } else if last == 1 && (direction(before) != direction(after) || before == "!=") {
        return Ok(Some(0));
    } else if is_one_list(chain, list, names) {
        return Ok(None);
    }
    Err(Refusal::new(
        "does this comma list names, or begin another rule? Give each rule its own line",
    ))
}

/// Whether names between two relations surely share both, as in `1 <= K <= N, M <= 9`.
fn is_one_list(chain: &Chain, list: usize, names: &Names) -> bool {
    let declared = |list: usize| -> Vec<&Declared> {
        chain.lists[list].iter().flat_map(|item| names.all_in(item)).collect()
    };
    let own = declared(list);
    let before = declared(list - 1);
    let are_places = chain.lists[list].iter().all(|item| names.is_a_place(item));
    if before.is_empty() || are_places {
        return true;
    }
    let are_on_one_line = own.iter().all(|name| name.line == own[0].line);
    // In `x <= N, y <= M`, the first name is bounded by one that the input gives before it.
    let could_end_a_rule =
        list == 1 && own.first().is_some_and(|first| first.order < before[0].order);
    let could_be_two_ranges = list > 1 && list + 1 < chain.relations.len();
    are_on_one_line && !could_end_a_rule && !could_be_two_ranges
}
