//! Refuses a comparison whose meaning depends on whether `/` rounds.
//!
//! The notation's division rounds down, and a statement's is exact. For `K <= N/2` that comes to the
//! same. For `K < N/2` it does not, as N = 5 and K = 2 show.

use crate::format::interval::{Operator, Relation};
use crate::format::syntax::{Expression, Form, Mistake};

/// What rounding a value down does to the comparison that it is in.
#[derive(Clone, Copy, PartialEq)]
enum RoundingDown {
    IsHarmless,
    Matters,
}

/// Refuses a comparison if it matters whether a division in it rounds. `places` is the most decimal
/// places that either side has.
pub fn require_plain_rounding(
    left: &Expression,
    relation: Relation,
    right: &Expression,
    places: u32,
) -> Result<(), Mistake> {
    use RoundingDown::{IsHarmless, Matters};
    let [on_the_left, on_the_right] = match relation {
        _ if places > 0 => [Matters, Matters],
        Relation::AtMost | Relation::Above => [Matters, IsHarmless],
        Relation::AtLeast | Relation::Below => [IsHarmless, Matters],
        Relation::Equal | Relation::Unequal => [Matters, Matters],
    };
    let unclear = unclear_division(left, on_the_left).or(unclear_division(right, on_the_right));
    let Some(division) = unclear else { return Ok(()) };
    Err(division.location.mistake(format!(
        "is {division} rounded? Write floor({division}) or ceil({division}). If it is exact, multiply \
         both sides, as in 2*K < N for K < N/2"
    )))
}

fn unclear_division(expression: &Expression, rounding: RoundingDown) -> Option<&Expression> {
    use RoundingDown::Matters;
    let Form::Binary(operator, left, right) = &expression.form else {
        let is_name = matches!(expression.form, Form::Name(..));
        let mut operands = expression.operands().into_iter().filter(|_| !is_name);
        return operands.find_map(|operand| unclear_division(operand, Matters));
    };
    let [on_the_left, on_the_right] = match operator {
        Operator::Divide if rounding == Matters && !divides_exactly(left, right) => {
            return Some(expression)
        }
        Operator::Min | Operator::Max => [rounding, rounding],
        Operator::Add if !has_a_division(left) => [Matters, rounding],
        Operator::Add | Operator::Subtract | Operator::Divide => [rounding, Matters],
        _ => [Matters, Matters],
    };
    unclear_division(left, on_the_left).or_else(|| unclear_division(right, on_the_right))
}

fn has_a_division(expression: &Expression) -> bool {
    expression.parts().iter().any(|part| matches!(part.form, Form::Binary(Operator::Divide, ..)))
}

/// Whether a division is known to leave no remainder, as with `6/2` and `N(N-1)/2`.
fn divides_exactly(dividend: &Expression, divisor: &Expression) -> bool {
    let Some(divisor) = divisor.whole_number() else { return false };
    if let Some(dividend) = dividend.whole_number() {
        return dividend.checked_rem(divisor) == Some(0);
    }
    let Form::Binary(Operator::Multiply, first, second) = &dividend.form else { return false };
    let Form::Binary(Operator::Add | Operator::Subtract, same, step) = &second.form else {
        return false;
    };
    divisor == 2 && same == first && step.whole_number() == Some(1)
}
