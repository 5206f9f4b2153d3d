//! A description for each form of the notation, with inputs on both sides of its rules. In all of
//! these texts, ` / ` stands for a line break.

use judge::format::{Format, MadeInput, Size, Stream};
use std::sync::Arc;
use std::time::Duration;

/// A description, one input that it takes, and some that it refuses, each with a part of its reason.
pub struct Form {
    pub layout: &'static str,
    pub rules: &'static str,
    pub valid: &'static str,
    pub invalid: &'static [(&'static str, &'static str)],
}

impl Form {
    pub fn text(&self) -> String {
        format!("{}\n{}", broken(self.layout), broken(self.rules))
    }
}

pub fn broken(text: &str) -> String {
    text.replace(" / ", "\n") + "\n"
}

pub const FORMS: &[Form] = &[
    Form {
        layout: "T tests / N Q / A_1 ... A_N / Q lines: l r",
        rules: "1 <= T <= 1e3 / 1 <= N, Q <= 2e4 / 1 <= A_i <= 1e9 / 1 <= l <= r <= N / \
            sum N <= 2e4  // over all tests / sum Q <= 20,000",
        valid: "2 / 2 1 / 5 6 / 1 2 / 1 1 / 7 / 1 1",
        invalid: &[
            ("1 / 2 1 / 5 0 / 1 2", "line 3, \"5 0\", breaks the rule `1 <= A_i <= 1e9`: A_2 is 0"),
            ("1 / 2 1 / 5 6 / 2 1", "line 4, \"2 1\", breaks the rule `1 <= l <= r <= N`"),
            ("1 / 2 1 / 5 / 1 2", "A has 1 value, and must have 2"),
            ("1 / 2 1 / 5 6 7 / 1 2", "1 value too many"),
            ("1 / 2 2 / 5 6 / 1 2", "it ends before line 2 of `Q lines: l r`"),
            ("1 / 1 1 / 5 / 1 1 / 9", "line 5, \"9\", comes after the input's end"),
            ("1 / 1 1 / 05 / 1 1", "A is \"05\", and must be a plain whole number"),
        ],
    },
    Form {
        layout: "T tests / N M",
        rules: "1 ≤ T ≤ 5 / 1 ≤ N, M ≤ 2×10^1 / sum N*M = 24 / N % 2 = 0 / N ≠ M",
        valid: "2 / 2 3 / 6 3",
        invalid: &[("2 / 2 3 / 6 2", "sum(N*M) is 18"), ("1 / 3 8", "N % 2 = 0")],
    },
    Form {
        layout: "N / P_2 … P_N / B_0 B_1 ... B_{N-1}",
        rules: "1 <= N <= 3000 / 1 <= P_i < i / −5 <= B <= 10^4 / B_i < B_{i+1} / B_0 = 1",
        valid: "3 / 1 2 / 1 4 5",
        invalid: &[("3 / 2 1 / 1 4 5", "P_2 is 2"), ("2 / 1 / 1 1", "B_0 is 1 and B_1 is 1"), ("1 /  / 2", "B_0 = 1")],
    },
    Form {
        layout: "N / N lines: k x_1 ... x_k",
        rules: "1 <= N <= 100 / 0 <= k <= N / 1 <= x <= N / x is distinct in each line / sum k <= 500",
        valid: "2 / 2 2 1 / 1 1",
        invalid: &[("2 / 2 1 1 / 0", "1 comes twice")],
    },
    Form {
        layout: "M N H / N*H lines: A_1 ... A_M",
        rules: "1 <= M, N, H <= 30 / M*N*H <= 5000 / -1 <= A <= 1 / count(A, 0) >= 3 / count(A, -1) <= 2",
        valid: "2 1 2 / 0 0 / 0 1",
        invalid: &[("2 1 2 / 0 0 / 1 1", "count(A, 0) is 2")],
    },
    Form {
        layout: "N / N lines: A_1 ... A_i",
        rules: "1 <= N <= 100 / 0 <= A_i <= i",
        valid: "3 / 1 / 2 0 / 3 3 3",
        invalid: &[("2 / 2 / 1 1", "A_{1,1} is 2"), ("2 / 1 / 1", "must have 2")],
    },
    Form {
        layout: "N / N lines: A_1 ... A_N",
        rules: "2 <= N <= 40 / 0 <= A <= 100 / A is symmetric / A_{i,i} = 0",
        valid: "2 / 0 7 / 7 0",
        invalid: &[("2 / 0 7 / 6 0", "is symmetric"), ("2 / 0 7 / 7 1", "A_{2,2} is 1")],
    },
    Form {
        layout: "N M / N lines: G / r c",
        rules: "2 <= N, M <= 100 / G in \".#SE\" / |G| = M / count(G, \"S\") = 1 / count(G, \"E\") = 1 / \
            G_{N,M} = \".\" / 1 <= r <= N / 1 <= c <= M / G_{r,c} != \"#\"",
        valid: "2 3 / S#E / .#. / 2 1",
        invalid: &[
            ("2 2 / SE / S. / 1 1", "count(G, \"S\") is 2"),
            ("2 2 / SE / .# / 1 1", "G_{2,2} is \"#\""),
            ("2 2 / SE / x. / 1 1", "G has \"x\""),
            ("2 2 / SE / ... / 1 1", "|G| is 3"),
            ("2 2 / SE / #. / 2 1", "G_{2,1} is \"#\""),
        ],
    },
    Form {
        layout: "N Q / Q lines: 1 x v | 2 l r | 3 l r v",
        rules: "1 <= N, Q <= 5000 / 1 <= x <= N / -9 <= v <= 9 / 1 <= l < r <= N",
        valid: "3 3 / 1 3 -9 / 2 1 2 / 3 2 3 0",
        invalid: &[("3 1 / 4 1 1", "none of these kinds"), ("3 1 / 2 2 2", "l < r")],
    },
    Form {
        layout: "Q / Q lines: \"push\" x | \"pop\"",
        rules: "1 <= Q <= 1000 / 1 <= x <= 100000 / x is distinct",
        valid: "3 / push 5 / pop / push 6",
        invalid: &[("1 / push", "x is missing"), ("2 / push 1 / push 1", "line 3")],
    },
    Form {
        layout: "N M / u_1 v_1 w_1 / u_2 v_2 w_2 / ⋮ / u_M v_M w_M",
        rules: "2 <= N <= 2000 / 1 <= M <= min(5000, N(N-1)/2) / 1 <= w_i <= 9 / (u, v) is a simple connected graph on N",
        valid: "3 3 / 1 2 1 / 3 2 1 / 1 3 9",
        invalid: &[
            ("3 2 / 1 2 1 / 2 1 1", "line 3, \"2 1 1\""),
            ("3 2 / 1 2 1 / 3 3 1", "joins a vertex to itself"),
            ("3 1 / 1 2 1", "not connected"),
            ("3 2 / 1 2 1 / 2 4 1", "v_2 is 4"),
        ],
    },
    Form {
        layout: "H W / A_{1,1} ... A_{1,W} / : / A_{H,1} ... A_{H,W}",
        rules: "1 <= H, W <= 30 / A is a permutation",
        valid: "2 2 / 4 1 / 2 3",
        invalid: &[("2 2 / 4 1 / 2 5", "A_{2,2} is 5"), ("1 2 / 1 1", "comes twice")],
    },
    Form {
        layout: "N / N-1 lines: u v",
        rules: "1 <= N <= 3000 / 0 <= u < v <= N-1 / (u, v) is a tree on N",
        valid: "3 / 0 2 / 1 2",
        invalid: &[("4 / 0 1 / 1 2 / 0 2", "closes a cycle")],
    },
    Form {
        layout: "N / N-1 lines: u v",
        rules: "2 <= N <= 3000 / v = i+1 / (u, v) is a directed tree on N",
        valid: "3 / 3 2 / 1 3",
        invalid: &[("3 / 1 3 / 1 2", "v_1 is 3")],
    },
    Form {
        layout: "N M / M lines: a b",
        rules: "1 <= N <= 50 / 0 <= M <= 2000 / (a, b) is a simple directed acyclic graph on N",
        valid: "3 3 / 3 1 / 1 2 / 3 2",
        invalid: &[("3 3 / 3 1 / 1 2 / 2 3", "has a cycle")],
    },
    Form {
        layout: "N M / M lines: a b",
        rules: "1 <= N <= 50 / 0 <= M <= 3000 / (a, b) is a simple directed graph on N",
        valid: "2 2 / 1 2 / 2 1",
        invalid: &[("2 2 / 1 2 / 1 2", "comes twice")],
    },
    Form {
        layout: "N M / M lines: a b",
        rules: "1 <= N <= 1e9 / 0 <= M <= 2000 / (a, b) is an acyclic graph on N",
        valid: "9 2 / 1 2 / 8 9",
        invalid: &[("9 2 / 1 2 / 2 1", "closes a cycle")],
    },
    Form {
        layout: "N K / K lines: x y",
        rules: "1 <= N <= 30 / 1 <= K <= 1000 / 1 <= x, y <= N / (x, y) is distinct",
        valid: "2 4 / 1 1 / 1 2 / 2 1 / 2 2",
        invalid: &[("2 2 / 1 2 / 1 2", "1 2 comes twice")],
    },
    Form {
        layout: "N S / P_1 ... P_N / A_1 ... A_N",
        rules: "1 <= N <= 2000 / 1 <= S <= 1e6 / 0 <= P < N / P is a permutation / 1 <= A <= 1000 / A is sorted / sum A = S",
        valid: "2 7 / 1 0 / 3 4",
        invalid: &[("2 7 / 1 0 / 4 3", "is sorted"), ("2 8 / 1 0 / 3 4", "sum A is 7 and S is 8")],
    },
    Form {
        layout: "S / T / N / N lines: W c",
        rules: "S, T in \"ACGT\" / 1 <= |T| <= |S| <= 1000 / S != T / 1 <= N <= 300 / W in a-z A-Z / |W| <= 50 / \
            sum |W| <= 2000 / W is distinct / c in \"yes\", \"no\"",
        valid: "ACG / AC / 2 / ab yes / Ab no",
        invalid: &[("A / AC / 1 / a no", "|T| is 2"), ("A / A / 1 / a no", "S != T"), ("A / C / 1 / a maybe", "one of its words")],
    },
    Form {
        layout: "tests until the end / L",
        rules: "L in a-z \" \" / 1 <= |L| <= 80 / L_1 != \" \"",
        valid: "to be  or / not ",
        invalid: &[("a, b", "L has \",\"")],
    },
    Form {
        layout: "tests until 0 0 / N M / N lines: x",
        rules: "0 <= N, M <= 50 / 0.00 <= x <= 100.00 / tests <= 30",
        valid: "1 0 / 0.05 / 0 3 / 0 0",
        invalid: &[("1 0 / 0.5 / 0 0", "a number with 2 places"), ("1 0 / 100.01 / 0 0", "x_1 is 100.01"), ("0 1", "without the line \"0 0\"")],
    },
    Form {
        layout: "N K L M",
        rules: "1 <= N <= 99 / 0 <= K < ceil(N/2) / floor(N/2) <= L <= (N+1)/2 / 0 <= M < N(N+1)/2 / \
            M <= min(2*N,1,000)",
        valid: "5 2 2 10",
        invalid: &[("4 2 2 0", "K is 2"), ("5 2 1 0", "L is 1"), ("5 2 4 0", "L is 4")],
    },
    Form {
        layout: "2 tests / a b c",
        rules: "-2^127 <= a <= 2^127-1 / 1 <= b < 10^30 / c in \"+-\"",
        valid: "-170141183460469231731687303715884105728 1 + / 170141183460469231731687303715884105727 9 -",
        invalid: &[("170141183460469231731687303715884105728 1 + / 1 1 +", "up to 128 bits"), ("1 1 ++ / 1 1 +", "one letter")],
    },
    Form {
        layout: "A_1 ... 0 / x_1 y_1 x_2 y_2",
        rules: "1 <= count(A) <= 500 / 1 <= A <= 99 / 0 <= x_1 < x_2 <= 9 / 0 <= y_1, y_2 <= 9 / |y_1 - y_2| >= 3",
        valid: "5 6 7 0 / 1 9 2 6",
        invalid: &[("5 6 / 1 9 2 6", "\"0\" is missing"), ("5 0 / 1 9 2 7", "y_1 is 9")],
    },
    Form {
        layout: "N / N lines: l r / K / A_1 ... A_{2^K}",
        rules: "1 <= N <= 200 / 1 <= l <= r <= 10^5 / r_i < l_{i+1} / 0 <= K <= 10 / 0 <= A <= 1",
        valid: "2 / 1 1 / 2 9 / 1 / 0 1",
        invalid: &[("2 / 1 2 / 2 9 / 0 / 1", "r_1 is 2 and l_2 is 2")],
    },
];

/// The inputs of a search that hears nothing back.
pub fn stream(format: &Arc<Format>, seed: u64) -> impl Iterator<Item = MadeInput> {
    let mut stream = Stream::new(format.clone(), seed, Duration::MAX);
    std::iter::from_fn(move || stream.next_input().unwrap_or_else(|why| panic!("{why}")))
}

/// Tiny inputs, and one in five of a middle size. Some may be the same.
pub fn small(format: &Format) -> impl Iterator<Item = MadeInput> + '_ {
    (0..).map(|seed| {
        let size = if seed % 5 == 4 { Size::Middle } else { Size::Tiny };
        format.generate_of(size, 0, seed).unwrap_or_else(|why| panic!("{why}"))
    })
}
