//! The stock phrases of statements, and what each says in the notation.
//!
//! A sentence is understood only if it is made of these alone. A *subject* names what the phrases after
//! it speak of: "S" + "is a string" + "of length N" + "consisting of digits".

use super::pattern::Pattern;
use std::sync::LazyLock;
use Meaning::{Distinct, Edges, Nothing, OneOf, Rules, Subject, Sum, TheOnlyList, Word};

/// What a phrase says. In a text, `<it>` is each item of the subject in turn, `<word>` is the same
/// without bars, and any other slot is what the phrase had there.
#[derive(Clone, Copy)]
pub enum Meaning {
    Nothing,
    Subject(&'static str),
    /// The subject is the one name that has many values.
    TheOnlyList,
    /// The subject is the sum of this text, over all tests if the phrase has the slot `<tests>`.
    Sum(&'static str),
    /// The phrase states these rules, which `;` separates.
    Rules(&'static str),
    /// The phrase states these rules, and the subject is a word that needs a length.
    Word(&'static str),
    Distinct,
    /// The subject is one of `<values>`.
    OneOf,
    /// The edges form this kind of graph, in the notation's words.
    Edges(&'static str),
}

/// | Slot | Takes |
/// |---|---|
/// | `<names>` | Names or formulas, with commas or "and" between them |
/// | `<a>`, `<b>` | A formula for a number |
/// | `<last>` | A formula that ends its clause |
/// | `<rule>` | A comparison |
/// | `<letters>` | Some of [`LETTERS`], or letters in quotes |
/// | `<classes>` | One of [`LETTERS`] |
/// | `<values>` | Two or more numbers, letters or words |
/// | `<tests>` | Words such as "over all test cases" |
const PHRASES: &[(&str, Meaning)] = &[
    ("{,|.|and|also|here|that|note that|{it is|it's} [also] guaranteed [,] [that]}", Nothing),
    ("additional {constraint|constraints} [on the input] :", Nothing),
    ("[(] inclusive [)]", Nothing),
    ("{in|for} {each|every|all} {query|queries}", Nothing),
    (
        "{all|all the|the} [given|input] {values|numbers|inputs|input|coordinates} \
         [[given] in [the] input] are [all] integers",
        Nothing,
    ),
    ("{入力[される値]は{すべて|全て}整数[である]|[입력[으로|에서]][주어지는]{모든 {수|값|입력}{는|은}|{수|값}{는|은} 모두} 정수[이다]}", Nothing),
    ("[the|both|all|each|every] [[the] {values|elements|numbers|integers|pairs|triples|tuples|points|strings} [of|in]|of [the numbers]] <names>", Subject("<names>")),
    ("{each|every} {character|element} {of|in} <names>", Subject("<names>")),
    ("[the] {length|lengths} of [each|the] [string] <names>", Subject("|<names>|")),
    ("[all] [the|these] [given] {values|elements|numbers|integers|strings}", TheOnlyList),
    ("[both] [the] [total] sum of [all] [the] [values [of]] <a> [values] \
         [[,] and the sum of [the] [values [of]] <b>] [<tests>]", Sum("<it>")),
    ("[the] {sum of [the] [string] lengths|total length} [of] [all] [the] [strings] <a> [<tests>]", Sum("|<it>|")),
    ("<rule>", Rules("<rule>")),
    ("{is|are} [all|both] {an integer|integers} [satisfying|such that]", Rules("")),
    ("{is a|are} positive {integer|integers}", Rules("1 <= <it>")),
    ("{is a|are} non-negative {integer|integers}", Rules("0 <= <it>")),
    ("[is|are] [both] {between <a> and|from <a> {to|through}} <b>", Rules("<a> <= <it> <= <b>")),
    ("{{is|are} {at most|{not|no} {greater|more} than}|{does not|doesn't|do not|don't|will not|won't} exceed|not exceeding} <a>", Rules("<it> <= <a>")),
    ("{is|are} at least <a>", Rules("<a> <= <it>")),
    ("{{is|are} [both] [equal to|exactly]|equals} <last>", Rules("<it> = <last>")),
    ("{is|are} {even|an even {number|integer}}", Rules("<it> % 2 = 0")),
    ("{is|are} {odd|an odd {number|integer}}", Rules("<it> % 2 = 1")),
    ("{is|are} {a multiple of|multiples of|divisible by} <a>", Rules("<it> % (<a>) = 0")),
    ("{is|are} [all] [pairwise] {distinct|different|unique} [numbers|integers]", Distinct),
    ("{{is|are} [either|one of]|in|=} <values>", OneOf),
    ("{is a permutation|are permutations|{form|forms|are} a permutation}", Rules("<it> is a permutation")),
    (
        "{is a permutation|are permutations|are a permutation} of [the] [integers] \
         {[(] <a> , [1 ,|2 ,] [3 ,] ... , <b> [)]|from <a> {to|through} <b>}",
        Rules("<it> is a permutation; <a> <= <it> <= <b>"),
    ),
    ("{is a|are} [non-empty] {string|strings}", Word("")),
    ("{is a|are} binary {string|strings}", Word("<word> in \"01\"")),
    ("{of|with|has|have} [a] length [of] <a>", Rules("|<word>| = <a>")),
    ("{{of|with|has} [a] length [of]|whose length is} between <a> and <b>", Rules("<a> <= |<word>| <= <b>")),
    ("{of|with} [a] length [of] at most <a>", Rules("|<word>| <= <a>")),
    ("{of|with} [a] length [of] at least <a>", Rules("<a> <= |<word>|")),
    (
        "{[[only] {consists|consist|consisting}|{is|are} [all] composed] [only] of|contains only} [only] <letters>",
        Word("<word> in <letters>"),
    ),
    ("{is|are} [a|an] <classes>", Rules("<word> in <classes>")),
    ("contains exactly one <last>", Rules("count(<word>, <last>) = 1")),
    ("contains exactly two <last>", Rules("count(<word>, <last>) = 2")),
    ("contains at least one [occurrence of] <last>", Rules("count(<word>, <last>) >= 1")),
    ("{the|these} [given|input] {graph is|edges {form|make up}} a [valid] tree", Edges("tree")),
    ("[the] [given|input] graph is connected", Edges("connected graph")),
    (
        "the [given|input] graph is {simple and connected|connected and simple|\
         a {simple [,] connected|connected [,] simple} [,] [undirected] graph}",
        Edges("simple connected graph"),
    ),
    ("the [given|input] graph is a simple undirected graph", Edges("simple graph")),
    ("the [given|input] graph is a simple directed graph", Edges("simple directed graph")),
    // Baekjoon's.
    ("{단|다|이다|입니다|이고|이며|모두|각각|둘 다|항상}", Nothing),
    ("[문자열] <names> {은|는|이|가}", Subject("<names>")),
    ("<names> 의 길이{는|가}", Subject("|<names>|")),
    ("길이{는|가}", Subject("|<word>|")),
    ("<a> {보다 {작거나 같{은|고|다|으며}|크지 않{은|고|다}}|이하[의|인]|{을|를} 넘지 않{는|는다|고|으며}}", Rules("<it> <= <a>")),
    ("<a> {보다 {크거나 같{은|고|다|으며}|작지 않{은|고|다}}|이상[의|인]}", Rules("<a> <= <it>")),
    ("최대 <a> [인]", Rules("<it> <= <a>")),
    ("최소 <a> [인]", Rules("<a> <= <it>")),
    ("<a> {이|가} 아니다", Rules("<it> != <a>")),
    ("<a> 의 배수", Rules("<it> % (<a>) = 0")),
    ("<a> {보다 작{은|고|다}|미만[의|인]}", Rules("<it> < <a>")),
    ("<a> 보다 {큰|크고|크다}", Rules("<a> < <it>")),
    ("절댓값이 <a> {보다 작거나 같은|이하[의|인]}", Rules("-(<a>) <= <it> <= <a>")),
    ("정수", Rules("")),
    ("{자연수|양의 정수}", Rules("1 <= <it>")),
    ("{자연수 또는 0|음이 아닌 정수}", Rules("0 <= <it>")),
    ("짝수", Rules("<it> % 2 = 0")),
    ("홀수", Rules("<it> % 2 = 1")),
    ("{서로 다르다|중복되지 않는다}", Distinct),
    ("<letters> [으]로[만] {이루어져|구성되어} {있다|있고|있으며|있습니다}", Word("<word> in <letters>")),
];

/// The names of sets of letters.
const LETTERS: &[(&str, &str)] = &[
    ("{lowercase|lower-case|lower case|small} [english|latin] {letter|letters|characters} [( a - z )]", "a-z"),
    ("{english|latin} lowercase letters", "a-z"),
    ("{uppercase|upper-case|upper case|capital} [english|latin] {letter|letters|characters} [( A - Z )]", "A-Z"),
    ("{lowercase {and|or} uppercase|uppercase {and|or} lowercase} [english|latin] {letter|letters}", "a-z A-Z"),
    ("{digit|digits}", "0-9"),
    ("[알파벳|영어|영문] 소문자", "a-z"),
    ("[알파벳|영어|영문] 대문자", "A-Z"),
    ("[알파벳|영어|영문] 대소문자", "a-z A-Z"),
    ("숫자", "0-9"),
];

/// The ways to say that a sum is over the whole input.
const ALL_TESTS: &str = "{{over|across|for|in|among|from|on} {all [the]|the} \
    {test {cases|case}|testcases|tests|cases|input data sets} \
    [in {a single|one|each|the} {input [file]|test}]|in {a single|one} {input [file]|test}}";

/// What AtCoder says between the lines of a layout. A slot takes any one token.
const LAYOUT: &[&str] = &[
    "{,|.|:|here|where|then|and|in other words}",
    "[the] input is given [from standard input] [{in|from} the following format] [from standard input]",
    "the input consists of multiple test cases and is given from standard input in the following format",
    "the first line [of [the] input] is {as follows|in the following format|in the format below}",
    "<count> test cases follow",
    "{each [of which|test case|case|query|test]|the i-th {query|test case}} [,] [<name>] [,] [is] [given] \
     {in|with} [one of] the {following [two|three|four] {format|formats}|[two|three|four] {format|formats} below}",
    "<name> [,] [which] {denotes|represents|means|is} the i-th {test case|case|query} [to be processed]",
    "is in [one of] the following [two|three|four] {format|formats}",
    "( 1 <sign> i <sign> <count> )",
    "{入力は以下の形式で標準入力から与えられる|各{テストケース|ケース|クエリ}は以下の形式で与えられる}",
];

pub static RULE_PHRASES: LazyLock<Vec<(Pattern, Meaning)>> = LazyLock::new(|| {
    PHRASES.iter().map(|&(text, meaning)| (Pattern::new(text), meaning)).collect()
});
pub static LETTER_PHRASES: LazyLock<Vec<(Pattern, &str)>> =
    LazyLock::new(|| LETTERS.iter().map(|&(text, set)| (Pattern::new(text), set)).collect());
pub static OVER_ALL_TESTS: LazyLock<[Pattern; 1]> = LazyLock::new(|| [Pattern::new(ALL_TESTS)]);
pub static LAYOUT_PHRASES: LazyLock<Vec<Pattern>> =
    LazyLock::new(|| LAYOUT.iter().map(|text| Pattern::new(text)).collect());
