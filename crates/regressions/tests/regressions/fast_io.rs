//! The template's reader against `str::parse`, and its writer against `Display`.

use judge::base::random::Rng;
use regressions::solutions::template::{Input, Output};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Read, Write};

/// A pipe that delivers these pieces one read at a time. Then it ends, or fails the test.
struct Pipe<'a> {
    pieces: VecDeque<&'a [u8]>,
    stays_open: bool,
}

impl Read for Pipe<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.pieces.retain(|piece| !piece.is_empty());
        assert!(!self.stays_open || !self.pieces.is_empty(), "the reader would wait here");
        self.pieces.front_mut().map_or(Ok(0), |piece| piece.read(into))
    }
}

/// Readers of one text: cut in two at every offset, and a byte at a time.
fn every_delivery(text: &[u8]) -> impl Iterator<Item = Input<'_>> {
    let cuts = (0..=text.len()).map(|at| VecDeque::from([&text[..at], &text[at..]]));
    let deliveries = cuts.chain([text.chunks(1).collect()]);
    deliveries.map(|pieces| Input::new(Pipe { pieces, stays_open: false }))
}

/// Values around every power of ten and of two, which covers each type's ends, and seeded ones.
fn edge_values() -> Vec<i128> {
    let mut rng = Rng::new(1);
    let powers = (0..=38).map(|n| 10i128.pow(n)).chain((0..127).map(|n| 1 << n));
    let near = powers.flat_map(|power| power - 2..=power + 2);
    let seeded = (0..2000).map(|_| i128::from(rng.bits() >> rng.below(64)));
    near.chain(seeded).flat_map(|value| [value, -value]).chain([i128::MIN, i128::MAX]).collect()
}

const NOT_PLAIN: &str =
    "+7 007 -007 -0 - + --1 1- 1-1 1x x1 : / 1: 1/ 12345678: 1234567812345678/ \
    1.0 1. .5 -.5 . -. 1.-5 -1234567x 1234567x8 x2345678 -0.0 1e3 1e999 1.2.3 nan inf -inf ٣ 1\0 1° 0000000000000000000000000000001";

macro_rules! for_each_integer_type {
    ($check:ident) => {
        $check!(i8);
        $check!(i16);
        $check!(i32);
        $check!(i64);
        $check!(i128);
        $check!(isize);
        $check!(u8);
        $check!(u16);
        $check!(u32);
        $check!(u64);
        $check!(u128);
        $check!(usize);
    };
}

#[test]
fn integers_are_read_as_parse_reads_them() {
    let plain = edge_values().into_iter().map(|value| value.to_string());
    let words: Vec<String> = plain.chain(NOT_PLAIN.split(' ').map(String::from)).collect();
    macro_rules! check {
        ($type:ty) => {
            for gap in [" ", "\n", "\r\n", "\t", "\u{A0}"] {
                let text = words.join(gap);
                let mut input = Input::new(text.as_bytes());
                for word in &words {
                    assert_eq!(input.next::<$type>().ok(), word.parse().ok(), "{word:?}");
                }
                assert_eq!(input.finish(), Ok(()));
            }
        };
    }
    for_each_integer_type!(check);
}

#[test]
fn floats_are_read_as_parse_reads_them_but_only_finite_ones() {
    let with_points = edge_values().into_iter().flat_map(|value| {
        let digits = value.to_string();
        (1..=digits.len()).map(move |at| format!("{}.{}", &digits[..at], &digits[at..]))
    });
    let words: Vec<String> = with_points.chain(NOT_PLAIN.split(' ').map(String::from)).collect();
    let text = words.join("\n");
    macro_rules! check {
        ($type:ty) => {
            let mut input = Input::new(text.as_bytes());
            for word in &words {
                let expected = word.parse().ok().filter(|value: &$type| value.is_finite());
                let read = input.next().ok();
                assert_eq!(read.map(<$type>::to_bits), expected.map(<$type>::to_bits), "{word:?}");
            }
        };
    }
    check!(f32);
    check!(f64);
}

#[test]
fn integers_are_written_as_display_writes_them() {
    let mut printed = Vec::new();
    let mut expected = String::new();
    let mut output = Output::new(&mut printed);
    macro_rules! check {
        ($type:ty) => {
            for value in edge_values().into_iter().flat_map(<$type>::try_from) {
                output.number(value, b' ');
                writeln!(output, "{value:x}").unwrap();
                expected += &format!("{value} {value:x}\n");
            }
        };
    }
    for_each_integer_type!(check);
    drop(output);
    assert!(printed == expected.as_bytes() && printed.len() > 200_000);
}

#[test]
fn every_kind_of_value_survives_a_cut_at_any_offset() {
    let text = "\u{FEFF}3\u{A0}-9223372036854775808\t18446744073709551615 \r\n-12.625 미로©\r\
        .#.\r\n  two\u{A0}words \r\n\r\n1 the rest\n1 22\n333\n\nx";
    for mut input in every_delivery(text.as_bytes()) {
        assert_eq!((input.next(), input.next(), input.next()), (Ok(3), Ok(i64::MIN), Ok(u64::MAX)));
        assert_eq!((input.next(), input.word()), (Ok(-12.625), Ok("미로©")));
        assert_eq!(input.row(3, ".#"), Ok(&b".#."[..]));
        assert_eq!([input.line().unwrap(), input.line().unwrap()], ["  two words ", ""]);
        assert_eq!((input.next(), input.line()), (Ok(1), Ok("the rest".into())));
        assert_eq!(input.vec(3), Ok(vec![1, 22, 333]));
        assert_eq!(input.finish(), Err("line 10: expected the end, found \"x\"".into()));
    }
}

#[test]
fn characters_are_taken_one_by_one_however_the_input_arrives() {
    for mut input in every_delivery("a가\u{A0}\r\n😀7 x".as_bytes()) {
        assert_eq!(input.next(), Ok(('a', '가', '😀', 7)));
        assert_eq!(input.vec::<char>(2), Err("line 2: the input ends before a character".into()));
    }
    for text in [&b"\x80"[..], b"\xEA\xB0", b"\xEA\xB0 ", b"\xFF"] {
        let refusal = Input::new(text).next::<char>();
        assert_eq!(refusal, Err("line 1: the input is not UTF-8 text".into()));
    }
}

#[test]
fn a_count_far_beyond_the_input_is_refused_and_takes_no_memory() {
    let refusal = Input::new(&b"ab"[..]).matrix::<String>(usize::MAX, usize::MAX);
    assert_eq!(refusal, Err("line 1: the input ends before a word".into()));
}

#[test]
fn an_interrupted_read_is_tried_again() {
    struct Interrupted(usize);
    impl Read for Interrupted {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            if self.0 == 0 {
                return Ok(0);
            }
            self.0 -= 1;
            Err(io::ErrorKind::Interrupted.into())
        }
    }
    let source = b"1".chain(Interrupted(3)).chain(&b"2"[..]);
    assert_eq!(Input::new(source).next(), Ok(12));
}

#[test]
fn lines_are_read_to_the_end_as_lines_reads_them() {
    for text in ["", "\n", "a", "a\n", "\n\na b\n\n", " \r\n\r\nb\r\n"] {
        for mut input in every_delivery(text.as_bytes()) {
            let lines = std::iter::from_fn(|| input.has_line().then(|| input.line().unwrap()));
            assert!(lines.eq(text.lines()), "{text:?}");
        }
    }
}

#[test]
fn a_refusal_names_its_cause_and_line_however_the_input_arrives() {
    for (text, cause) in [
        (&b" \r\n"[..], "the input is empty"),
        (b"1\r\n\r2\n", "line 3: the input ends before a digit from 0 to 9"),
        (b"1\r\n\r\n10 ", "line 3: expected a digit from 0 to 9, found \"10\""),
        (b"1\n2\xC2\n", "line 2: the input is not UTF-8 text"),
        (b"1\n\xEF\xBB", "line 2: the input is not UTF-8 text"),
    ] {
        for mut input in every_delivery(text) {
            let refusal = (0..3).find_map(|_| input.within("a digit", 0..=9).err());
            assert_eq!(refusal.as_deref(), Some(cause));
        }
    }
}

#[test]
fn the_limit_is_on_one_word_or_line_and_not_on_the_input() {
    let letters = |count: u64| io::repeat(b'x').take(count).chain(&b"\n"[..]);
    let mut input = Input::new(letters(64 << 20).chain(letters((64 << 20) + 1)));
    assert_eq!(input.word().map(str::len), Ok(64 << 20));
    assert_eq!(input.line(), Err("line 2: a word or line is over 64 MiB".into()));
    assert_eq!(Input::new(io::repeat(b' ').take(65 << 20).chain(&b"7"[..])).next(), Ok(7));
}

#[test]
fn reading_never_waits_for_more_than_the_value() {
    let open = |text: &'static str| {
        Input::new(Pipe { pieces: [text.as_bytes()].into(), stays_open: true })
    };
    assert_eq!(open("7\n").next(), Ok(7));
    assert_eq!(open("-12 ").next(), Ok(-12));
    assert_eq!(open("0.5\r").next(), Ok(0.5));
    assert_eq!(open("a\n").word(), Ok("a"));
    assert_eq!(open("#\n").row(1, "#"), Ok(&b"#"[..]));
    assert_eq!(open("a b\r").line(), Ok("a b".into()));
}

#[test]
fn output_leaves_on_a_flush_and_does_not_pile_up() {
    struct Counter<'a>(&'a RefCell<usize>);
    impl Write for Counter<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            *self.0.borrow_mut() += bytes.len();
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let sent = RefCell::new(0);
    let mut output = Output::new(Counter(&sent));
    output.number(1, b'\n');
    assert_eq!(*sent.borrow(), 0);
    output.flush();
    assert_eq!(*sent.borrow(), 2);
    (0..500_000).for_each(|_| output.number(1, b'\n'));
    assert!(*sent.borrow() > 700_000);
    (0..500_000).for_each(|_| writeln!(output, "1").unwrap());
    assert!(*sent.borrow() > 1_800_000);
    output.write_all(&vec![b'x'; 1_000_000]).unwrap();
    drop(output);
    assert_eq!(*sent.borrow(), 3_000_002);
}
