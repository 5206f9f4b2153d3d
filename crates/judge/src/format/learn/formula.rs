//! The formulas that counts and bounds usually follow.

use crate::format::syntax::{self, Expression};
use std::sync::LazyLock;

/// The name by which a formula refers to the number of its line.
pub const LINE_NUMBER: &str = "i";

/// Formulas over two earlier values `a` and `b`, each with its price. The likeliest come first.
const TEMPLATES: [(usize, &str); 24] = [
    (0, "a"),
    (1, "a-1"),
    (2, "i"),
    (4, "a*b"),
    (5, "a+1"),
    (5, "2*a"),
    (5, "a+b"),
    (5, "i-1"),
    (5, "a-i+1"),
    (5, "a-i"),
    (6, "a*a"),
    (6, "2^a"),
    (7, "a*(a-1)/2"),
    (7, "3*a"),
    (7, "2^a-1"),
    (8, "a*(a-1)"),
    (8, "a+2"),
    (8, "a-2"),
    (8, "2*a-1"),
    (9, "2*a+1"),
    (9, "floor(a/2)"),
    (9, "a*(a+1)/2"),
    (9, "min(a, b)"),
    (9, "-a"),
];

static PARSED_TEMPLATES: LazyLock<[Formula; TEMPLATES.len()]> = LazyLock::new(|| {
    TEMPLATES.map(|(price, text)| Formula {
        price,
        expression: syntax::formula(text).expect("the templates have no mistake"),
    })
});

/// An expression that a count or a bound may follow.
#[derive(Clone)]
pub struct Formula {
    /// The less likely the formula is, the higher its price.
    pub price: usize,
    pub expression: Expression,
}

impl Formula {
    /// Every usual formula over these names, the likeliest first.
    pub fn all(names: &[&str]) -> Vec<Formula> {
        let mut all = Vec::new();
        for template in PARSED_TEMPLATES.iter() {
            if !template.uses("a") {
                all.push(template.clone());
                continue;
            }
            let has_two_operands = template.uses("b");
            for (index, first) in names.iter().enumerate() {
                let seconds = if has_two_operands { &names[index + 1..] } else { &[""] };
                all.extend(seconds.iter().map(|second| template.applied_to(first, second)));
            }
        }
        all
    }

    pub fn uses(&self, name: &str) -> bool {
        self.expression.names().contains(&name)
    }

    fn applied_to(&self, first: &str, second: &str) -> Formula {
        let mut formula = self.clone();
        formula.expression.rename(&|name| match name.as_str() {
            "a" => *name = first.into(),
            "b" => *name = second.into(),
            _ => {}
        });
        formula
    }
}
