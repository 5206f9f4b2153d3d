//! Parses the layout, which is the lines before the empty one.

use super::cursor::{Cursor, RESERVED};
use super::expression;
use super::tree::{
    spelled_out, Element, Expression, Form, LayoutLine, Location, Mistake, Name, Repeat,
};

const DOTS: &str = "...";

/// A word of a line, before those of one list are put together.
enum Piece {
    Keyword(String),
    Dots(Location),
    Name(Name, Vec<Expression>),
}

/// Parses the lines of a layout. A line with a mistake is left out, and its mistake is added to
/// `mistakes`.
pub fn parse(mut lines: Vec<Cursor>, mistakes: &mut Vec<Mistake>) -> Vec<LayoutLine> {
    // From the last line up, since dots on a line of their own stand for the lines above them.
    let mut layout = Vec::new();
    while let Some(mut line) = lines.pop() {
        let parsed = if is_only_dots(line) {
            Err(line.mistake("expected the last of these lines after the dots"))
        } else if lines.pop_if(|above| is_only_dots(*above)).is_some() {
            dotted_lines(line, &mut lines)
        } else {
            layout_line(&mut line)
        };
        match parsed {
            Ok(parsed) => layout.push(parsed),
            Err(mistake) => mistakes.push(mistake),
        }
    }
    layout.reverse();
    layout
}

fn is_only_dots(mut line: Cursor) -> bool {
    line.take(&[":", DOTS]) && line.is_at_end()
}

/// Reads `u_1 v_1`, dots and `u_M v_M` as one line of the layout. It takes the earlier of these
/// lines from `above`.
fn dotted_lines(last: Cursor, above: &mut Vec<Cursor>) -> Result<LayoutLine, Mistake> {
    let location = last.location();
    let Some((count, elements)) = numbered_line(last)? else {
        return Err(last.expected("a last line with subscripts, such as u_M v_M"));
    };
    while let Some((number, shown)) = above.pop().map(numbered_line).transpose()?.flatten() {
        if shown != elements {
            break;
        } else if number.whole_number() == Some(1) {
            return Ok(LayoutLine::Lines { location, count: Some(count), kinds: vec![elements] });
        }
    }
    Err(last.expected("the same line with the subscript 1 above the dots"))
}

/// The first subscript of a line such as `u_2 v_2`, and the line without it.
fn numbered_line(mut line: Cursor) -> Result<Option<(Expression, Vec<Element>)>, Mistake> {
    let pieces = pieces(&mut line)?;
    line.require_end("a name")?;
    let number = pieces.iter().find_map(|piece| match piece {
        Piece::Name(_, subscripts) => subscripts.first().cloned(),
        _ => None,
    });
    let Some(number) = number else { return Ok(None) };
    let elements = elements(&pieces, Some(&number))?;
    Ok(Some((number, elements)))
}

fn layout_line(line: &mut Cursor) -> Result<LayoutLine, Mistake> {
    let location = line.location();
    if line.take_word(&["tests"]) {
        return Ok(LayoutLine::Tests { location, repeat: terminator(line)? });
    }
    let mut after = *line;
    let mut count = None;
    if let Ok(number) = expression::parse(&mut after) {
        if after.take_word(&["tests"]) {
            after.require_end("the end of the line")?;
            return Ok(LayoutLine::Tests { location, repeat: Repeat::Counted(number) });
        }
        let mut colon = after;
        if after.take_word(&["lines"]) || (colon.take_word(&["line"]) && colon.take(&[":"])) {
            after.take_word(&["line"]);
            after.require(":")?;
            count = Some(number);
            *line = after;
        }
    }
    let place = Expression { location, form: Form::Name("i".into(), Vec::new()) };
    let mut kinds = Vec::new();
    while kinds.is_empty() || line.take(&["|"]) {
        kinds.push(elements(&pieces(line)?, count.as_ref().map(|_| &place))?);
    }
    if !line.is_at_end() {
        return Err(not_a_piece(*line));
    }
    Ok(LayoutLine::Lines { location, count, kinds })
}

fn terminator(line: &mut Cursor) -> Result<Repeat, Mistake> {
    if !line.take_word(&["until"]) {
        return Err(line.expected("until, or a count before the word tests"));
    }
    let mut after = *line;
    if after.take_word(&["the"]) && after.take_word(&["end"]) && after.is_at_end() {
        return Ok(Repeat::UntilTheEnd);
    }
    let mut words = Vec::new();
    while !line.is_at_end() {
        match line.quoted()? {
            Some(text) => words.extend(text.split_whitespace().map(String::from)),
            None => words.extend(line.bare_word().map(String::from)),
        }
    }
    if words.is_empty() {
        return Err(line.expected("the input's last line, such as 0 0, or the words \"the end\""));
    }
    Ok(Repeat::Until(words))
}

fn not_a_piece(mut line: Cursor) -> Mistake {
    let location = line.location();
    let mut predicate = line;
    if predicate.take(&["<", ">", "=", "!="])
        || (predicate.take_word(&["in", "is"]) && !predicate.is_at_end())
    {
        location.mistake("expected an empty line between the layout and the rules")
    } else if line.take_word(&RESERVED) {
        location.mistake("expected a name, and this is a word of the notation; choose another")
    } else {
        location.mistake("expected a name, a number or a keyword in quotes")
    }
}

fn pieces(line: &mut Cursor) -> Result<Vec<Piece>, Mistake> {
    let mut pieces = Vec::new();
    while let Some(piece) = piece(line)? {
        pieces.push(piece);
        // A statement's sentence has them, though the input does not.
        line.take(&[","]);
    }
    if pieces.is_empty() {
        return Err(not_a_piece(*line));
    }
    Ok(pieces)
}

fn piece(line: &mut Cursor) -> Result<Option<Piece>, Mistake> {
    let location = line.location();
    if line.take(&[DOTS]) {
        return Ok(Some(Piece::Dots(location)));
    } else if let Some(name) = line.name() {
        let subscripts = expression::subscripts(line)?;
        if !subscripts.is_empty() && line.touches(|sign| "+-*/^".contains(sign)) {
            return Err(line.mistake(format!(
                "expected a space, or braces around the whole subscript, as in {name}_{{N-1}}"
            )));
        }
        return Ok(Some(Piece::Name(name, subscripts)));
    } else if let Some(text) = line.quoted()? {
        if text.contains(char::is_whitespace) {
            return Err(location.mistake("expected one word; give each keyword its own quotes"));
        }
        return Ok(Some(Piece::Keyword(text)));
    }
    let mut after = *line;
    let sign = if after.take(&["-"]) { "-" } else { "" };
    let Some(digits) = after.digits() else { return Ok(None) };
    if after.touches(char::is_alphabetic) {
        return Err(after.expected("a space"));
    }
    *line = after;
    Ok(Some(Piece::Keyword(format!("{sign}{digits}"))))
}

/// Groups a line's pieces into keywords, values and lists. `number` is the subscript that stands
/// for the line's own number, where it may have one.
fn elements(pieces: &[Piece], number: Option<&Expression>) -> Result<Vec<Element>, Mistake> {
    let mut elements = Vec::new();
    let mut rest = pieces;
    while let Some(first) = rest.first() {
        let run = &rest[..list_length(rest)];
        elements.push(match first {
            Piece::Keyword(word) => Element::Keyword(word.clone()),
            Piece::Dots(location) => {
                return Err(location.mistake("expected a list, as in A_1 ... A_N"))
            }
            Piece::Name(name, subscripts) if run.len() == 1 => value(name, subscripts, number)?,
            Piece::Name(name, _) => list(name, run, number)?,
        });
        rest = &rest[run.len()..];
    }
    Ok(elements)
}

/// How many pieces at the start belong together.
fn list_length(pieces: &[Piece]) -> usize {
    let Piece::Name(first, subscripts) = &pieces[0] else { return 1 };
    let belongs = |piece: &&Piece| match piece {
        Piece::Name(name, subscripts) => name == first && !subscripts.is_empty(),
        Piece::Dots(_) => true,
        Piece::Keyword(_) => false,
    };
    let run = &pieces[..pieces.iter().take_while(belongs).count()];
    // `S_x S_y` are two names.
    let is_numbered = subscripts.last().is_some_and(|index| !index.has_names());
    if is_numbered || run.iter().any(|piece| matches!(piece, Piece::Dots(_))) {
        return run.len().max(1);
    }
    1
}

fn value(
    name: &Name,
    subscripts: &[Expression],
    number: Option<&Expression>,
) -> Result<Element, Mistake> {
    if subscripts.len() == 1 && subscripts.first() == number {
        return Ok(Element::Value(name.clone()));
    }
    match spelled_out(&name.text, subscripts) {
        Some(text) => Ok(Element::Value(Name { text, location: name.location })),
        None => Err(name.location.mistake("expected a plain name, or a list such as A_1 ... A_N")),
    }
}

fn list(name: &Name, run: &[Piece], number: Option<&Expression>) -> Result<Element, Mistake> {
    let mut indices = Vec::new();
    for piece in run {
        let Piece::Name(shown, subscripts) = piece else { continue };
        indices.push(match &subscripts[..] {
            [index] => index,
            [line, index] if Some(line) == number => index,
            _ => return Err(shown.location.mistake("expected one subscript, as in A_1 ... A_N")),
        });
    }
    let Some(first) = indices[0].whole_number().filter(|first| i32::try_from(*first).is_ok())
    else {
        return Err(indices[0].location.mistake("expected the list's first index, such as 1"));
    };
    let last = match run.last() {
        Some(Piece::Dots(_)) => None,
        _ => indices.last().map(|last| without_subscript(last, number)),
    };
    Ok(Element::List { name: name.clone(), first, last })
}

/// Drops the line's own number from an expression's subscripts, since on line `i`, `k_i` is that
/// line's `k`.
fn without_subscript(expression: &Expression, number: Option<&Expression>) -> Expression {
    let form = match &expression.form {
        Form::Name(name, subscripts) if subscripts.len() == 1 && subscripts.first() == number => {
            Form::Name(name.clone(), Vec::new())
        }
        Form::Binary(operator, left, right) => Form::Binary(
            *operator,
            without_subscript(left, number).into(),
            without_subscript(right, number).into(),
        ),
        other => other.clone(),
    };
    Expression { location: expression.location, form }
}
