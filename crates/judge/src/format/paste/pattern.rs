//! Matches tokens against a phrase with choices and slots in it.
//!
//! In a pattern, `{is|are}` is one of these, `[a|an]` is one of these or nothing, and `<a>` is a slot.
//! Letter case does not count, and nor do the spaces of Korean and Japanese.

use super::token::{tokens, Kind, Token};

/// A phrase that tokens may match.
pub struct Pattern(Vec<Part>);

enum Part {
    Literal(String),
    Slot(&'static str),
    Choice(Vec<Pattern>),
}

/// One way in which a pattern matches the start of some tokens.
#[derive(Clone, Default)]
pub struct Match {
    pub length: usize,
    /// What each slot holds, in the notation.
    pub slots: Vec<(&'static str, Vec<String>)>,
}

/// A function that puts the tokens in a named slot into the notation, or returns `None` if they do
/// not fit the slot. It gets the token after them too.
pub type ReadSlot<'a> = &'a dyn Fn(&str, &[Token], Option<&Token>) -> Option<Vec<String>>;

impl Match {
    pub fn slot(&self, name: &str) -> &[String] {
        self.slots.iter().find(|(own, _)| *own == name).map_or(&[], |(_, texts)| texts)
    }
}

impl Pattern {
    pub fn new(mut text: &'static str) -> Pattern {
        Pattern::up_to_the_end_of_a_choice(&mut text)
    }

    fn up_to_the_end_of_a_choice(text: &mut &'static str) -> Pattern {
        let mut parts = Vec::new();
        loop {
            let (literal, rest) =
                text.split_at(text.find(['{', '[', '<', '|', '}', ']']).unwrap_or(text.len()));
            parts.extend(
                in_syllables(&tokens(literal)).into_iter().map(|token| Part::Literal(token.text)),
            );
            *text = rest;
            if let Some((slot, rest)) = text.strip_prefix('<').and_then(|slot| slot.split_once('>'))
            {
                parts.push(Part::Slot(slot));
                *text = rest;
            } else if text.starts_with(['{', '[']) {
                let mut choices =
                    Vec::from_iter(text.starts_with('[').then(|| Pattern(Vec::new())));
                while !text.starts_with(['}', ']']) {
                    *text = &text[1..];
                    choices.push(Pattern::up_to_the_end_of_a_choice(text));
                }
                *text = &text[1..];
                parts.push(Part::Choice(choices));
            } else {
                return Pattern(parts);
            }
        }
    }

    /// Every way in which the pattern matches the start of some tokens. They must have been through
    /// [`in_syllables`].
    pub fn matches(&self, tokens: &[Token], read_slot: ReadSlot) -> Vec<Match> {
        self.continuations(Match::default(), tokens, read_slot)
    }

    fn continuations(&self, start: Match, tokens: &[Token], read_slot: ReadSlot) -> Vec<Match> {
        let mut matches = vec![start];
        for part in &self.0 {
            matches = matches
                .into_iter()
                .flat_map(|so_far| part.continuations(so_far, tokens, read_slot))
                .collect();
        }
        matches
    }
}

impl Part {
    fn continuations(&self, so_far: Match, tokens: &[Token], read_slot: ReadSlot) -> Vec<Match> {
        let rest = &tokens[so_far.length..];
        match self {
            Part::Literal(text) => {
                let is_next = rest.first().is_some_and(|next| {
                    next.subscript.is_none() && next.unquoted().eq_ignore_ascii_case(text)
                });
                Vec::from_iter(is_next.then(|| Match { length: so_far.length + 1, ..so_far }))
            }
            Part::Choice(choices) => choices
                .iter()
                .flat_map(|choice| choice.continuations(so_far.clone(), tokens, read_slot))
                .collect(),
            Part::Slot(name) => {
                let filled = (1..=rest.len()).filter_map(|length| {
                    let texts = read_slot(name, &rest[..length], rest.get(length))?;
                    let slots = [&so_far.slots[..], &[(*name, texts)]].concat();
                    Some(Match { length: so_far.length + length, slots })
                });
                filled.collect()
            }
        }
    }
}

/// The tokens with a word of Korean or Japanese split into its letters.
pub fn in_syllables(tokens: &[Token]) -> Vec<Token> {
    let mut split = Vec::new();
    for token in tokens {
        if token.kind == Kind::Word && !token.text.is_ascii() {
            split.extend(
                token.text.chars().map(|letter| Token { text: letter.into(), ..token.clone() }),
            );
        } else {
            split.push(token.clone());
        }
    }
    split
}

/// Whether some tokens are nothing but these phrases. Each slot takes any one token.
pub fn is_made_of(tokens: &[Token], phrases: &[Pattern]) -> bool {
    let tokens = in_syllables(tokens);
    let mut is_reached = vec![false; tokens.len() + 1];
    is_reached[0] = true;
    for start in 0..tokens.len() {
        for phrase in phrases.iter().filter(|_| is_reached[start]).collect::<Vec<_>>() {
            for found in
                phrase.matches(&tokens[start..], &|_, taken, _| (taken.len() == 1).then(Vec::new))
            {
                is_reached[start + found.length] = true;
            }
        }
    }
    is_reached[tokens.len()]
}
