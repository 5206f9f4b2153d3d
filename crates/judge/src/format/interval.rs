//! Arithmetic on ranges of whole numbers. A range of one number gives exact results, so the same
//! code checks a finished input and tells what is still possible in an unfinished one.

/// A step of a formula. Division rounds down, so a remainder is never negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    /// The absolute value of the difference.
    Distance,
}

/// How the left side of a comparison stands to the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Below,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Above,
}

/// The whole numbers from `least` to `most`. Arithmetic on them saturates at the ends of 128 bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub least: i128,
    pub most: i128,
}

impl Interval {
    pub const ALL: Interval = Interval::new(i128::MIN, i128::MAX);
    /// The interval with no numbers, which dividing by zero gives.
    pub const EMPTY: Interval = Interval::new(1, 0);

    pub const fn new(least: i128, most: i128) -> Interval {
        Interval { least, most }
    }

    pub const fn only(number: i128) -> Interval {
        Interval::new(number, number)
    }

    /// The interval between two numbers, in either order.
    pub fn between(first: i128, second: i128) -> Interval {
        Interval::new(first.min(second), first.max(second))
    }

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }

    /// Its only number, if it has just one.
    pub fn exact(self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }

    pub fn contains(self, number: i128) -> bool {
        self.least <= number && number <= self.most
    }

    /// The difference between its ends, which is one less than its size.
    pub fn span(self) -> u128 {
        self.most.abs_diff(self.least)
    }

    /// The number that is `offset` above its lower end, or else its upper end.
    pub fn nth(self, offset: u128) -> i128 {
        self.least.saturating_add_unsigned(offset).min(self.most)
    }

    pub fn nearest(self, number: i128) -> i128 {
        number.max(self.least).min(self.most)
    }

    pub fn intersection(self, other: Interval) -> Interval {
        Interval::new(self.least.max(other.least), self.most.min(other.most))
    }

    /// A range that holds every result of the operator on a number of this interval and one of the
    /// other.
    pub fn apply(self, operator: Operator, other: Interval) -> Interval {
        if self.is_empty() || other.is_empty() {
            return Interval::EMPTY;
        }
        match operator {
            Operator::Add => Interval::new(
                self.least.saturating_add(other.least),
                self.most.saturating_add(other.most),
            ),
            Operator::Subtract => Interval::new(
                self.least.saturating_sub(other.most),
                self.most.saturating_sub(other.least),
            ),
            Operator::Multiply => self.at_corners(other, i128::saturating_mul),
            Operator::Divide => self.divided(other),
            Operator::Remainder => self.remainder(other),
            Operator::Power => self.power(other),
            Operator::Min => Interval::new(self.least.min(other.least), self.most.min(other.most)),
            Operator::Max => Interval::new(self.least.max(other.least), self.most.max(other.most)),
            Operator::Distance => self.apply(Operator::Subtract, other).absolute(),
        }
    }

    fn absolute(self) -> Interval {
        Interval::new(self.nearest(0).saturating_abs(), self.least.saturating_abs().max(self.most))
    }

    /// The range of a function over two intervals, if the function has its extremes at their ends.
    fn at_corners(self, other: Interval, function: fn(i128, i128) -> i128) -> Interval {
        if let (Some(left), Some(right)) = (self.exact(), other.exact()) {
            return Interval::only(function(left, right));
        }
        let mut corners = [
            function(self.least, other.least),
            function(self.least, other.most),
            function(self.most, other.least),
            function(self.most, other.most),
        ];
        corners.sort_unstable();
        Interval::new(corners[0], corners[3])
    }

    fn divided(self, divisor: Interval) -> Interval {
        if divisor.exact() == Some(0) {
            Interval::EMPTY
        } else if divisor.contains(0) {
            Interval::ALL
        } else {
            self.at_corners(divisor, |left, right| {
                left.checked_div_euclid(right).unwrap_or(i128::MAX)
            })
        }
    }

    fn remainder(self, divisor: Interval) -> Interval {
        if divisor.exact() == Some(0) {
            return Interval::EMPTY;
        }
        if divisor.exact().is_some() && self.divided(divisor).exact().is_some() {
            return self.at_corners(divisor, i128::wrapping_rem_euclid);
        }
        let largest = divisor.least.saturating_abs().max(divisor.most.saturating_abs());
        Interval::new(0, largest - 1)
    }

    fn power(self, exponent: Interval) -> Interval {
        /// From this exponent on, the power of anything but -1, 0 and 1 is past 128 bits.
        const HIGHEST: i128 = 128;
        fn raised(base: i128, exponent: i128) -> i128 {
            base.saturating_pow(exponent.min(HIGHEST + exponent % 2) as u32)
        }
        let exponent = exponent.intersection(Interval::new(0, i128::MAX));
        if exponent.is_empty() {
            return Interval::EMPTY;
        } else if self.least >= 0 || (self.exact().is_some() && exponent.exact().is_some()) {
            return self.at_corners(exponent, raised);
        }
        let of_sizes = self.absolute().at_corners(exponent, raised);
        match exponent.exact() {
            Some(even) if even % 2 == 0 => of_sizes,
            Some(_) => self.at_corners(exponent, raised),
            None => Interval::new((-of_sizes.most).saturating_sub(1), of_sizes.most),
        }
    }
}

impl Relation {
    /// The relation that holds when the two sides are swapped.
    pub fn mirrored(self) -> Relation {
        match self {
            Relation::Below => Relation::Above,
            Relation::AtMost => Relation::AtLeast,
            Relation::AtLeast => Relation::AtMost,
            Relation::Above => Relation::Below,
            Relation::Equal | Relation::Unequal => self,
        }
    }

    /// A range that holds every number which is in this relation to some number of `right`.
    pub fn left_of(self, right: Interval) -> Interval {
        match self {
            _ if right.is_empty() => Interval::EMPTY,
            Relation::Below if right.most == i128::MIN => Interval::EMPTY,
            Relation::Above if right.least == i128::MAX => Interval::EMPTY,
            Relation::Below => Interval::new(i128::MIN, right.most - 1),
            Relation::AtMost => Interval::new(i128::MIN, right.most),
            Relation::Equal => right,
            Relation::Unequal => Interval::ALL,
            Relation::AtLeast => Interval::new(right.least, i128::MAX),
            Relation::Above => Interval::new(right.least + 1, i128::MAX),
        }
    }

    /// Whether the relation holds between some number of `left` and some number of `right`.
    pub fn may_hold(self, left: Interval, right: Interval) -> bool {
        let is_forced_equal = left == right && left.exact().is_some();
        let is_refuted = self == Relation::Unequal && is_forced_equal;
        !is_refuted && !self.left_of(right).intersection(left).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::Operator::*;
    use super::*;

    #[test]
    fn a_result_holds_the_result_of_every_two_numbers() {
        let ranges: Vec<Interval> = (-4..=4)
            .flat_map(|least| (least..=4).map(move |most| Interval::new(least, most)))
            .collect();
        for operator in [Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max, Distance] {
            for &left in &ranges {
                for &right in &ranges {
                    check_covers(left, operator, right);
                }
            }
        }
    }

    fn check_covers(left: Interval, operator: Operator, right: Interval) {
        let whole = left.apply(operator, right);
        for first in left.least..=left.most {
            for second in right.least..=right.most {
                let single = Interval::only(first).apply(operator, Interval::only(second));
                let is_covered = single.exact().is_some_and(|result| whole.contains(result));
                assert!(is_covered || single.is_empty(), "{left:?} {operator:?} {right:?}");
            }
        }
    }
}
