//! The constants of an ICPC package, which its programs and flags name as `{{name}}`.

use std::sync::Arc;

/// A package's constants: each name, with the text that it stands for.
#[derive(Clone, Default)]
pub struct Constants(pub Arc<[(String, String)]>);

impl Constants {
    pub fn fill_in(&self, text: &str) -> String {
        let mut text = text.to_string();
        for (name, value) in self.0.iter() {
            text = text.replace(&["{{", name, "}}"].concat(), value);
        }
        text
    }
}
