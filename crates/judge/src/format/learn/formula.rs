//! The formulas that counts and bounds usually follow.

/// A formula over two earlier values `a` and `b`, and the line's number `i`.
pub struct Template {
    /// How unlikely it is.
    pub price: usize,
    text: &'static str,
    value: fn(i128, i128, i128) -> i128,
}

const fn template(
    price: usize,
    text: &'static str,
    value: fn(i128, i128, i128) -> i128,
) -> Template {
    Template { price, text, value }
}

/// No operand is larger, so that no formula overflows.
const LARGEST_OPERAND: i128 = 1 << 62;
const LARGEST_EXPONENT: i128 = 100;

fn power_of_two(exponent: i128) -> i128 {
    1 << exponent.clamp(0, LARGEST_EXPONENT)
}

/// The likeliest come first.
pub static TEMPLATES: [Template; 24] = [
    template(0, "<a>", |a, _, _| a),
    template(1, "<a>-1", |a, _, _| a - 1),
    template(2, "<i>", |_, _, i| i),
    template(4, "<a>*<b>", |a, b, _| a * b),
    template(5, "<a>+1", |a, _, _| a + 1),
    template(5, "2*<a>", |a, _, _| 2 * a),
    template(5, "<a>+<b>", |a, b, _| a + b),
    template(5, "<i>-1", |_, _, i| i - 1),
    template(5, "<a>-<i>+1", |a, _, i| a - i + 1),
    template(5, "<a>-<i>", |a, _, i| a - i),
    template(6, "<a>*<a>", |a, _, _| a * a),
    template(6, "2^<a>", |a, _, _| power_of_two(a)),
    template(7, "<a>*(<a>-1)/2", |a, _, _| a * (a - 1) / 2),
    template(7, "3*<a>", |a, _, _| 3 * a),
    template(7, "2^<a>-1", |a, _, _| power_of_two(a) - 1),
    template(8, "<a>*(<a>-1)", |a, _, _| a * (a - 1)),
    template(8, "<a>+2", |a, _, _| a + 2),
    template(8, "<a>-2", |a, _, _| a - 2),
    template(8, "2*<a>-1", |a, _, _| 2 * a - 1),
    template(9, "2*<a>+1", |a, _, _| 2 * a + 1),
    template(9, "floor(<a>/2)", |a, _, _| a.div_euclid(2)),
    template(9, "<a>*(<a>+1)/2", |a, _, _| a * (a + 1) / 2),
    template(9, "min(<a>, <b>)", |a, b, _| a.min(b)),
    template(9, "-<a>", |a, _, _| -a),
];

/// A template with its operands, each of which is known by a `T`.
#[derive(Clone, Copy)]
pub struct Formula<T> {
    pub template: &'static Template,
    operands: [Option<T>; 2],
}

impl<T: Copy> Formula<T> {
    /// Every formula over these operands, the likeliest first.
    pub fn all(operands: &[T]) -> Vec<Formula<T>> {
        let mut all = Vec::new();
        for template in &TEMPLATES {
            if !template.text.contains("<a>") {
                all.push(Formula { template, operands: [None, None] });
                continue;
            }
            for (index, &first) in operands.iter().enumerate() {
                if template.text.contains("<b>") {
                    let seconds = operands[index + 1..].iter();
                    all.extend(seconds.map(|&second| Formula {
                        template,
                        operands: [Some(first), Some(second)],
                    }));
                } else {
                    all.push(Formula { template, operands: [Some(first), None] });
                }
            }
        }
        all
    }

    pub fn operands(self) -> impl Iterator<Item = T> {
        self.operands.into_iter().flatten()
    }

    pub fn has_place(&self) -> bool {
        self.template.text.contains("<i>")
    }

    pub fn value(&self, value_of: impl Fn(T) -> Option<i128>, place: i128) -> Option<i128> {
        let [first, second] = self.operands.map(|operand| {
            operand
                .map_or(Some(0), &value_of)
                .filter(|value| value.saturating_abs() <= LARGEST_OPERAND)
        });
        Some((self.template.value)(first?, second?, place))
    }

    pub fn text(&self, name_of: impl Fn(T) -> String) -> String {
        let [first, second] =
            self.operands.map(|operand| operand.map(&name_of).unwrap_or_default());
        self.template.text.replace("<a>", &first).replace("<b>", &second).replace("<i>", "i")
    }
}
