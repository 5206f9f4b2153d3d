//! What a Java source must be called, and which of its classes to run.

use super::row::Naming;
use crate::build::tokens::{is_name_character, tokens, Syntax};

/// Finds the public class, which `javac` wants the file named after, and the class with `main`.
pub fn names(source: &str) -> Naming {
    let tokens: Vec<&str> = tokens(source, Syntax::LIKE_C).iter().map(|token| token.text).collect();
    let mut package = String::new();
    let mut public_class = None;
    let mut with_main: Vec<String> = Vec::new();
    // For each open brace, the class that it opens, if any.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let mut declared = None;
    let mut is_public = false;

    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", ref path @ ..] if scopes.is_empty() => {
                package =
                    path.iter().copied().take_while(|&part| part != ";").chain(["."]).collect();
            }
            ["public", ..] if scopes.is_empty() => is_public = true,
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                if name.starts_with(is_name_character) && (at == 0 || tokens[at - 1] != ".") =>
            {
                declared = Some(name);
                if std::mem::take(&mut is_public) {
                    public_class = Some(name);
                }
            }
            ["void", "main", "(", ref rest @ ..] if takes_strings(rest) => {
                let classes: Option<Vec<&str>> = scopes.iter().copied().collect();
                with_main.extend(classes.map(|classes| classes.join("$")));
            }
            ["{", ..] => scopes.push(declared.take()),
            ["}", ..] => drop(scopes.pop()),
            _ => {}
        }
    }

    let preferred = [public_class, Some("Main"), Some("Solution")];
    let main_class = (preferred.into_iter().flatten())
        .find(|name| with_main.iter().any(|class| class == name))
        .or(with_main.first().map(String::as_str));
    Naming {
        file: format!("{}.java", public_class.unwrap_or("Main")),
        main_class: main_class.map(|class| format!("{package}{class}")),
    }
}

fn takes_strings(parameters: &[&str]) -> bool {
    parameters.iter().take_while(|&&token| token != ")").any(|&token| token == "String")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_file_name_and_the_main_class() {
        let cases = [
            ("public class Main { MAIN }", "Main.java", Some("Main")),
            ("class Solution { MAIN }", "Main.java", Some("Solution")),
            (
                "package a.b ;\nimport x.*; public final class 미로 { MAIN }",
                "미로.java",
                Some("a.b.미로"),
            ),
            ("class Node { public int x; } public class B { MAIN }", "B.java", Some("B")),
            (
                "public class Outer { static class Inner { MAIN } }",
                "Outer.java",
                Some("Outer$Inner"),
            ),
            ("class Test { MAIN } class Main { MAIN }", "Main.java", Some("Main")),
            ("class A { void main() {} } class B { MAIN }", "Main.java", Some("B")),
            ("// public class X\n/* package y; */ class A { MAIN }", "Main.java", Some("A")),
            (r#"class A { char c = '{'; String s = "\"}"; MAIN }"#, "Main.java", Some("A")),
            ("class A { record P(int x) {} Object o = A.class; MAIN }", "Main.java", Some("A")),
            ("public class A { }", "A.java", None),
            ("class A { /* never closed", "Main.java", None),
        ];
        for (source, file, main_class) in cases {
            let source = source.replace("MAIN", "public static void main(String[] a) {}");
            let expected = Naming { file: file.into(), main_class: main_class.map(String::from) };
            assert_eq!(names(&source), expected, "{source}");
        }
    }
}
