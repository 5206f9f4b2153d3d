//! Makes the variables and the blocks of the layout.

use super::terms::Lowering;
use crate::format::description::{
    Block, Description, Domain, Indices, Item, Meaning, Terminator, Tests, Variable,
};
use crate::format::interval::Interval;
use crate::format::syntax::{
    spelled_out, Element, Expression, Form, LayoutLine, Location, Mistake, Name, Notation,
    Predicate, Repeat, Rule, Set,
};
use crate::format::term::{Id, Term};

const MOST_NAMES: usize = 100;
const MOST_KINDS: usize = 50;

/// A count of the layout that is resolved only once the domains are known, since it may be the
/// length of a word.
struct Count<'a> {
    expression: &'a Expression,
    of: Counted,
    /// The first variable that comes later in the input than this count.
    first_unread: Id,
}

enum Counted {
    Lines(usize),
    Items(Id),
    Tests,
}

pub fn resolve(description: &mut Description, notation: &Notation) -> Result<(), Mistake> {
    let mut declarer = Declarer { description, counts: Vec::new() };
    for line in &notation.layout {
        match line {
            LayoutLine::Lines { location, count, kinds } => {
                declarer.block(*location, count.as_ref(), kinds)?
            }
            LayoutLine::Tests { location, repeat } => declarer.tests(*location, repeat)?,
        }
    }
    let counts = declarer.counts;
    if let Some(LayoutLine::Tests { location, .. }) = notation.layout.last() {
        return Err(location.mistake("expected the lines of a test after this one"));
    }
    if let Some(tests) = description.id_of("tests") {
        description.variables[tests].block = description.totals_block();
    }
    for rule in &notation.rules {
        give_domains(description, rule, notation)?;
    }
    counts.iter().try_for_each(|count| set_count(description, count))?;
    check_open_ends(description)
}

struct Declarer<'a, 'notation> {
    description: &'a mut Description,
    counts: Vec<Count<'notation>>,
}

impl<'notation> Declarer<'_, 'notation> {
    fn count(&mut self, expression: &'notation Expression, of: Counted) {
        let first_unread = self.description.variables.len();
        self.counts.push(Count { expression, of, first_unread });
    }

    fn add(&mut self, variable: Variable) -> Result<Id, Mistake> {
        if self.description.variables.len() >= MOST_NAMES {
            return Err(variable
                .location
                .mistake(format!("a layout has at most {MOST_NAMES} names")));
        }
        self.description.variables.push(variable);
        Ok(self.description.variables.len() - 1)
    }

    fn block(
        &mut self,
        location: Location,
        count: Option<&'notation Expression>,
        kinds: &'notation [Vec<Element>],
    ) -> Result<(), Mistake> {
        if kinds.len() > MOST_KINDS {
            return Err(location.mistake(format!("a line has at most {MOST_KINDS} kinds")));
        }
        if let Some(count) = count {
            self.count(count, Counted::Lines(self.description.blocks.len()));
        }
        let mut block = Block { location, count: None, kinds: Vec::new() };
        for elements in kinds {
            let mut items = Vec::new();
            for element in elements {
                items.push(self.item(element, count.is_some(), &items)?);
            }
            block.kinds.push(items);
        }
        self.description.blocks.push(block);
        Ok(())
    }

    fn item(
        &mut self,
        element: &'notation Element,
        is_repeated: bool,
        before: &[Item],
    ) -> Result<Item, Mistake> {
        let name = match element {
            Element::Keyword(word) => return Ok(Item::Keyword(word.clone())),
            Element::Value(name) | Element::List { name, .. } => name,
        };
        if let Some(known) = self.description.id_of(&name.text) {
            return self.shared(known, element, name, before);
        }
        let block = self.description.blocks.len();
        let scalar = Variable::scalar(name.text.clone(), name.location, Meaning::Given, block);
        let mut variable = Variable { is_repeated, ..scalar };
        let id = self.description.variables.len();
        match element {
            Element::List { first, last: Some(last), .. } => {
                self.count(last, Counted::Items(id));
                variable.list = Some(Indices { first: *first, last: Term::Constant(0) });
            }
            Element::List { first, last: None, .. } => {
                let name = format!("count({name})");
                self.add(Variable { name, meaning: Meaning::ListLength, ..variable.clone() })?;
                let last = Term::from(self.description.every(id)).plus(first - 1);
                variable.list = Some(Indices { first: *first, last });
            }
            Element::Keyword(_) | Element::Value(_) => {}
        }
        self.add(variable).map(Item::Variable)
    }

    /// The item for a name that is declared already. That is allowed only in another kind of the
    /// same line.
    fn shared(
        &self,
        id: Id,
        element: &Element,
        name: &Name,
        before: &[Item],
    ) -> Result<Item, Mistake> {
        let known = &self.description.variables[id];
        let is_in_another_kind =
            known.block == self.description.blocks.len() && !before.contains(&Item::Variable(id));
        if is_in_another_kind && known.list.is_none() && matches!(element, Element::Value(_)) {
            return Ok(Item::Variable(id));
        }
        let line = self.description.source[known.location.line - 1].number;
        Err(name
            .location
            .mistake(format!("expected a new name, since line {line} has {name} already")))
    }

    fn tests(&mut self, location: Location, repeat: &'notation Repeat) -> Result<(), Mistake> {
        if self.description.tests.is_some() {
            return Err(location.mistake("tests cannot have tests in them"));
        }
        let terminator = match repeat {
            Repeat::Counted(_) => Terminator::Counted,
            Repeat::Until(words) => Terminator::Line(words.clone()),
            Repeat::UntilTheEnd => Terminator::EndOfInput,
        };
        let mut count = Term::Constant(0);
        if let Repeat::Counted(expression) = repeat {
            self.line_of_the_count(expression)?;
            self.count(expression, Counted::Tests);
        } else {
            count = Term::scalar(self.add(Variable::scalar(
                "tests".into(),
                location,
                Meaning::Tests,
                0,
            ))?);
        }
        let first_block = self.description.blocks.len();
        self.description.tests = Some(Tests { first_block, count, terminator });
        Ok(())
    }

    /// Declares the line that holds T for `T tests`, unless an earlier line has T.
    fn line_of_the_count(&mut self, count: &Expression) -> Result<(), Mistake> {
        let Form::Name(name, subscripts) = &count.form else { return Ok(()) };
        if subscripts.is_empty() && name != "tests" && self.description.id_of(name).is_none() {
            let block = self.description.blocks.len();
            let id =
                self.add(Variable::scalar(name.clone(), count.location, Meaning::Given, block))?;
            let kinds = vec![vec![Item::Variable(id)]];
            self.description.blocks.push(Block { location: count.location, count: None, kinds });
        }
        Ok(())
    }
}

fn give_domains(description: &mut Description, rule: &Rule, all: &Notation) -> Result<(), Mistake> {
    match &rule.predicate {
        Predicate::In { names, set } => {
            names.iter().try_for_each(|name| make_word(description, name, set, all))
        }
        Predicate::Chain { lists, .. } => {
            make_decimals(description, lists);
            Ok(())
        }
        Predicate::Is { .. } => Ok(()),
    }
}

fn make_word(
    description: &mut Description,
    name: &Name,
    set: &Set,
    all: &Notation,
) -> Result<(), Mistake> {
    let id = Lowering::new(description).look_up(name)?;
    let variable = &description.variables[id];
    if !variable.is_number() || !variable.is_given() {
        return Err(name.location.mistake(format!("another rule says already what {name} is")));
    }
    let domain = match set {
        Set::Words(words) => Domain::Choice(words.clone()),
        Set::Letters(alphabet) if has_length(description, id, all) => {
            let name = format!("|{name}|");
            let length = Variable {
                name,
                meaning: Meaning::Length(id),
                domain: Domain::INTEGER,
                ..variable.clone()
            };
            description.variables.push(length);
            Domain::Word { alphabet: alphabet.clone(), length: description.variables.len() - 1 }
        }
        Set::Letters(alphabet) => Domain::Letter(alphabet.clone()),
    };
    description.variables[id].domain = domain;
    Ok(())
}

/// The variable that an expression is some value of.
fn named(description: &Description, expression: &Expression) -> Option<Id> {
    let Form::Name(name, subscripts) = &expression.form else { return None };
    let whole = spelled_out(name, subscripts).and_then(|whole| description.id_of(&whole));
    whole.or(description.id_of(name))
}

fn has_length(description: &Description, id: Id, all: &Notation) -> bool {
    let lists = all.rules.iter().flat_map(|rule| match &rule.predicate {
        Predicate::Chain { lists, .. } => &lists[..],
        _ => &[],
    });
    let mut parts = lists.flatten().flat_map(Expression::parts);
    parts.any(|part| matches!(&part.form, Form::Bars(word) if named(description, word) == Some(id)))
}

/// Gives the names in a comparison as many decimal places as its bounds have. In `0.00 <= x <= y <=
/// N`, `x` and `y` get two, and so does `x` in `x < 1.00`.
fn make_decimals(description: &mut Description, lists: &[Vec<Expression>]) {
    let Some(places) = lists.iter().flatten().filter_map(places_of_bound).max() else { return };
    let bounded = if lists.len() == 2 { lists } else { &lists[1..lists.len() - 1] };
    for expression in bounded.iter().flatten() {
        let Some(id) = named(description, expression) else { continue };
        let variable = &mut description.variables[id];
        if let (Domain::Number { places: own }, Meaning::Given) =
            (&mut variable.domain, &variable.meaning)
        {
            *own = places.max(*own);
        }
    }
}

fn places_of_bound(expression: &Expression) -> Option<u32> {
    match &expression.form {
        Form::Number(number) => Some(number.places),
        Form::Negated(inner) => places_of_bound(inner),
        _ => None,
    }
}

fn set_count(description: &mut Description, count: &Count) -> Result<(), Mistake> {
    let term = Lowering::new(description).whole(count.expression)?;
    check_count(description, count, &term)?;
    match count.of {
        Counted::Lines(block) => description.blocks[block].count = Some(term),
        Counted::Tests => {
            if let Some(tests) = &mut description.tests {
                tests.count = term;
            }
        }
        Counted::Items(id) => {
            let ids = [Some(id), description.variables[id].length()];
            for id in ids.into_iter().flatten() {
                if let Some(list) = &mut description.variables[id].list {
                    list.last = term.clone();
                }
            }
        }
    }
    Ok(())
}

/// Refuses a count that is not yet known when a reader gets to what it counts.
fn check_count(description: &Description, count: &Count, term: &Term) -> Result<(), Mistake> {
    let location = count.expression.location;
    let own_block = match count.of {
        Counted::Items(id) => Some(description.variables[id].block),
        Counted::Lines(_) | Counted::Tests => None,
    };
    for mention in term.mentions() {
        let variable = &description.variables[mention.variable];
        let is_read = match variable.meaning {
            Meaning::Given | Meaning::ListLength => mention.variable < count.first_unread,
            Meaning::Length(word) => word < count.first_unread && Some(variable.block) != own_block,
            Meaning::Tests | Meaning::Sum(_) | Meaning::Count { .. } => false,
        };
        if !is_read {
            return Err(
                location.mistake(format!("{} is not known yet at this point", variable.name))
            );
        }
    }
    let has_line = matches!(count.of, Counted::Items(id) if description.variables[id].is_repeated);
    let is_unknown_place =
        |part: &&Term| matches!(part, Term::Place(place) if *place > 0 || !has_line);
    if term.parts().iter().any(is_unknown_place) {
        return Err(location.mistake("expected a count that is one number here"));
    }
    let lowest = match count.of {
        Counted::Items(id) => {
            description.variables[id].list.as_ref().map_or(0, |list| list.first - 1)
        }
        Counted::Lines(_) | Counted::Tests => 0,
    };
    let possible = Interval::new(lowest, u32::MAX.into());
    if matches!(term, Term::Constant(number) if !possible.contains(*number)) {
        return Err(location.mistake(format!("expected a count from 0 to {}", possible.most)));
    }
    Ok(())
}

/// Refuses a layout in which it is unclear where a value ends. A text with spaces must end its
/// line, and only single words may follow an open list.
fn check_open_ends(description: &Description) -> Result<(), Mistake> {
    for kind in description.blocks.iter().flat_map(|block| &block.kinds) {
        let mut is_after_open_list = false;
        for (index, item) in kind.iter().enumerate() {
            let &Item::Variable(id) = item else { continue };
            let variable = &description.variables[id];
            let name = &variable.name;
            if variable.is_text() && (variable.list.is_some() || index + 1 < kind.len()) {
                let what = format!("{name} has spaces, so it must end its line");
                return Err(variable.location.mistake(what));
            } else if is_after_open_list && (variable.is_text() || variable.list.is_some()) {
                let what = "expected one value, after a list with no last index";
                return Err(variable.location.mistake(what));
            }
            is_after_open_list |= description.open_length(id).is_some();
        }
    }
    Ok(())
}
