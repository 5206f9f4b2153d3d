//! Descriptions in the ways that statements write them. The texts are made up for these tests.

use crate::support::forms::{broken, FORMS};
use judge::format::{Description, Format};

const LIST: &str = "N K / A_1 ... A_N";
const LIST_BOUNDS: &str = "1 <= N, K, A <= 99";
const EDGES: &str = "N M / M lines: u v w";
const EDGES_BOUNDS: &str = "2 <= N <= 9 / 1 <= M, w <= 99 / 1 <= u, v <= N";

/// Descriptions as they may be pasted, each with the same in the plain notation.
pub const PASTED: &[(&str, &str)] = &[
    (
        r"Constraints /  / - $1 \leq N \leq 2 \times 10^5$ / - $|A _ i| \le 10^{9}\ (1 \le i \le N)$ / - All input values are integers. /  / Input /  / The input is given from Standard Input in the following format: /  / $N$ / $A_1$ $A_2$ $\ldots$ $A_N$",
        "N / A_1 ... A_N /  / 1 <= N <= 2*10^5 / -10^9 <= A_i <= 10^9",
    ),
    (
        r"H W / S_{1,1}S_{1,2}\dots S_{1,W} / \vdots / S_{H,1}S_{H,2}\dots S_{H,W} /  / 1 \le H, W \le 50 / S_{i,j} is `.` or `#`.",
        r#"H W / H lines: S /  / |S| = W / 1 <= H, W <= 50 / S in ".#""#,
    ),
    (
        "H W / A_{11}A_{12}...A_{1W} / : / A_{H1}A_{H2}...A_{HW} /  / 1 ≦ H, W ≦ 50 / A_{ij} is 0 or 1.",
        r#"H W / H lines: A /  / |A| = W / 1 <= H, W <= 50 / A in "01""#,
    ),
    (
        r"N Q / \mathrm{query}_1 / \vdots / \mathrm{query}_Q /  / Each query is in one of the following two formats: /  / 1 x /  / 2 l r /  / 1 \le N, Q \le 200\,000 / 1 \le x \le N / 1 \le l \le r \le N",
        "N Q / Q lines: 1 x | 2 l r /  / 1 <= N, Q <= 200000 / 1 <= x <= N / 1 <= l <= r <= N",
    ),
    (
        r"T / \text{case}_1 / \vdots / \text{case}_T / Each case is given in the following format: / N / S /  / 1 \le T, N \le 99 / S is a string of length N consisting of lowercase English letters. / The sum of N over all test cases is at most 500.",
        "T / T tests / N / S /  / 1 <= T, N <= 99 / |S| = N / S in a-z / sum N <= 500",
    ),
    (
        "t tests / n / n lines: s /  / (1≤𝑡≤10⁴) / (1≤𝑛≤2⋅10⁵) / Each character of s is a lowercase English letter. / 1 ＜＝ |sᵢ| ≤ 9 / It's guaranteed that the sum of n and the sum of |s| over all test cases do not exceed 300.",
        "t tests / n / n lines: s /  / 1 <= t <= 10^4 / 1 <= n <= 2*10^5 / s in a-z / 1 <= |s_i| <= 9 / sum n <= 300 / sum sum(|s|) <= 300",
    ),
    (
        "n m / n-1 lines: u v /  / (2 ≤ n ≤ 400, 000; 1 ≤ m ≤ (105)) / ( - 5 ≤ m - n ≤ 5) / (1 ≤ ui, vi ≤ n, ui ≠ vi) / It is guaranteed that the given edges form a tree.",
        "n m / n-1 lines: u v /  / 2 <= n <= 400000 / 1 <= m <= (105) / -5 <= m-n <= 5 / 1 <= u_i, v_i <= n / u_i != v_i / (u, v) is a tree on n",
    ),
    (
        "N K / S /  / N(1 ≤ N ≤ 1,000) / K는 10만보다 작거나 같은 자연수 또는 0이다. / S는 알파벳 소문자로만 이루어져 있고, 길이는 최대 50이다.",
        "N K / S /  / 1 <= N <= 1000 / K <= 10*10^4 / 0 <= K / S in a-z / |S| <= 50",
    ),
    (
        "N \nM\nA \n1\n\n  \n… \nA \nN\n\n \n\n1≤N≤10 \n5\n \n0≤M≤ \n2\nN(N−1)\n\n \n1≤A \ni\n\n ≤9\nA \ni\n\n \n\u{E020}\n=A \ni+1\n\n ",
        "N M / A_1 ... A_N /  / 1 <= N <= 10^5 / 0 <= M <= N*(N-1)/2 / 1 <= A_i <= 9 / A_i != A_{i+1}",
    ),
    (
        r"S_x S_y / x_1 y_1 / x_2 y_2 /  / • 0 \le S_x, S_y, x_i, y_i \le 9",
        "S_x S_y / x_1 y_1 / x_2 y_2 /  / 0 <= S_x, S_y, x_1, y_1 <= 9 / 0 <= S_x, S_y, x_2, y_2 <= 9",
    ),
];

fn plain(text: &str) -> String {
    Description::parse(&broken(text)).unwrap_or_else(|why| panic!("{text}\n{why}")).to_string()
}

#[test]
fn a_pasted_statement_means_what_the_plain_notation_does() {
    for (pasted, typed) in PASTED {
        assert_eq!(plain(pasted), broken(typed));
        assert_eq!(plain(typed), broken(typed));
        let format = Format::written(Description::parse(&broken(pasted)).unwrap(), &[]);
        for seed in 0..8 {
            let made = format.generate(seed).unwrap_or_else(|why| panic!("{pasted}\n{why}"));
            assert_eq!(format.description().validate(&made.input), Ok(()), "{pasted}");
        }
    }
}

#[test]
fn a_pasted_rule_means_what_the_plain_one_does() {
    let of_a_list = [
        ("- 2 <= A_i <= 50 / - 3 <= K", "2 <= A_i <= 50 / 3 <= K"),
        ("(2 <= N <= 50) (3 <= K <= 9).", "2 <= N <= 50 / 3 <= K <= 9"),
        ("N >= 2, K >= 3", "N >= 2 / K >= 3"),
        ("1 <= K <= N, N+1 <= A <= 50", "1 <= K <= N / N+1 <= A <= 50"),
        (r"K \le \frac{N(N-1)}{2}, \lfloor N/2 \rfloor \ne 1", "K <= N*(N-1)/2 / floor(N/2) != 1"),
        (r"K \le {N(N-1) \over 2}", "K <= N*(N-1)/2"),
        (r"K \le \min\{N, 5\}", "K <= min(N, 5)"),
        ("NK <= 50", "N*K <= 50"),
        ("2 <= A_1 < A_2 < ... < A_N <= K", "A_i < A_{i+1} / 2 <= A_i / A_i <= K"),
        ("2 = A_1 <= ... <= A_N", "A_i <= A_{i+1} / 2 = A_1 / 2 <= A_i"),
        ("A_1, A_2, ..., A_N != K", "A_i != K"),
        (r"A_1 + \dots + A_N \le 90", "sum A_i <= 90"),
        (r"\sum_{i=1}^{N} A_i \le 90", "sum A_i <= 90"),
        ("A[i] < A[i+1] for all i (1 <= i < N)", "A_i < A_{i+1}"),
        ("If i != j, then A_i != A_j.", "A is distinct"),
        ("A_i != A_j (1 <= i < j <= N)", "A is distinct"),
        ("The values are distinct.", "A is distinct"),
        (
            "(A_1, ..., A_N) is a permutation of (1, 2, ..., N).",
            "A is a permutation / 1 <= A_i <= N",
        ),
        ("N and K are different. N is even.", "N != K / N % 2 = 0"),
        ("A_i in {2, 3, 5}", "2 <= A_i <= 5 / A_i != 4"),
        ("K is an integer between 2 and 7 (inclusive).", "2 <= K <= 7"),
        ("K <= N // as the statement says", "K <= N"),
        (r"A\_i <= 2 \* K", "A_i <= 2*K"),
        ("2 <= N, K, and NK <= 50.", "2 <= N, K / N*K <= 50"),
        ("K will not exceed 7.", "K <= 7"),
        ("A contains exactly two 5.", "count(A, 5) = 2"),
    ];
    let of_edges = [
        ("1 <= u, v <= N, u != v", "1 <= u, v <= N / u != v"),
        ("(u_i, v_i) != (u_j, v_j) if i != j", "(u, v) is distinct"),
        ("The triples (u_i, v_i, w_i) are distinct.", "(u, v, w) is distinct"),
        ("(u_i, v_i) != (1, N)", "|u_i-1|+|v_i-N| > 0"),
        ("The given graph is simple and connected.", "(u, v) is a simple connected graph on N"),
    ];
    for (layout, bounds, rules) in
        [(LIST, LIST_BOUNDS, &of_a_list[..]), (EDGES, EDGES_BOUNDS, &of_edges)]
    {
        for (pasted, typed) in rules {
            let start = format!("{layout} /  / {bounds}");
            assert_eq!(
                plain(&format!("{start} / {pasted}")),
                broken(&format!("{start} / {typed}"))
            );
        }
    }
}

#[test]
fn what_could_mean_two_things_is_refused_with_the_way_to_write_it() {
    for (rule, advice) in [
        ("- 1 <= A_i <= 100", "a bullet or a minus"),
        ("1≤N≤2⋅105", "Write 10^5, or (105) in brackets"),
        ("K <= 1018", "Write 10^18, or (1018)"),
        ("K < 230", "Write 2^30, or (230)"),
        ("K <= N // 2", "write floor(N/2)"),
        ("K <= N, A <= 50", "Give each rule its own line"),
        ("1 <= N <= 100,100 <= K", "one number or two"),
        ("A_i < i (2 <= i <= N)", "only for some"),
        ("A_i != K (1 <= i <= K)", "only for some"),
        ("A_i <= A_{i+1} if i != j", "only for some"),
        ("Ai < Ai + 1", "Ai is not in the layout"),
        ("A_2 < ... < A_N", "expected a number or a name"),
        ("N is prime.", "not understood. Write it as a rule; or put // before it"),
        ("N is not even.", "not understood"),
        ("K = 1 or 2 <= N", "not understood"),
        ("N and A are distinct.", "not understood"),
        ("The given graph is a tree.", "Write it as (u, v) is a tree on N"),
    ] {
        let text = broken(&format!("{LIST} /  / {LIST_BOUNDS} / {rule}"));
        let shown = Description::parse(&text).err().unwrap_or_else(|| panic!("{rule}"));
        assert!(shown.starts_with("line 5: ") && shown.contains(advice), "{rule}: {shown}");
    }
}

#[test]
fn all_the_mistakes_of_a_file_are_shown_at_once() {
    let text = "N K M / A_1 ... A_N / S /  / 1 <= N <= 105 / 1 <= k <= 9 / A is tall. / 1 <= M / 1 <= A <= ";
    let shown = Description::parse(&broken(text)).err().unwrap();
    let messages: Vec<&str> = shown.lines().step_by(3).collect();
    let starts = [
        "line 1: M has no upper bound",
        "line 3: S has no bounds",
        "line 5: is this 10^5",
        "line 6: k is not in the layout",
        "line 7: this sentence was not understood",
        "line 9: expected a number or a name",
    ];
    assert_eq!(messages.len(), starts.len(), "{shown}");
    assert!(
        messages.iter().zip(starts).all(|(message, start)| message.starts_with(start)),
        "{shown}"
    );
}

#[test]
fn a_description_is_the_same_however_an_editor_saves_it() {
    for form in FORMS {
        let saved = form.text().replace('\n', " \r\n").replace("<=", "\t<=");
        assert!(Description::parse(&saved) == Description::parse(&form.text()), "{saved}");
    }
}

#[test]
fn the_manuals_pasted_statement_means_what_it_says() {
    let page = include_str!("../../../judge/describing.md");
    let (_, section) = page.split_once("## Pasting a statement").unwrap();
    let blocks: Vec<&str> = section.split("```text\n").skip(1).collect();
    let [pasted, printed] = [0, 1].map(|index| blocks[index].split_once("```").unwrap().0);
    assert_eq!(Description::parse(pasted).unwrap().to_string(), printed);
}

#[test]
fn a_value_with_the_name_of_a_keyword_is_told_to_take_another() {
    let shown = Description::parse("N\nN lines: out in\n\n1 <= N <= 9").err().unwrap();
    assert!(shown.contains("a word of the notation; choose another"), "{shown}");
}
