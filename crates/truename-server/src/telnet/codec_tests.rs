//! The telnet decoder. It takes one byte at a time, so no split of the bytes can matter to it.

use proptest::prelude::*;

use super::codec::{Decoder, Event};

fn events(bytes: &[u8]) -> Vec<Event> {
    let mut decoder = Decoder::default();
    bytes.iter().filter_map(|&byte| decoder.push(byte)).collect()
}

fn line(text: &[u8]) -> Event {
    Event::Line(text.to_vec())
}

#[test]
fn commands_never_leak_into_lines_or_eat_them() {
    for (bytes, expected) in [
        (
            &b"a\r\nb\nc\r\0d\r\r\n\n"[..],
            ["a", "b", "c", "d", "", ""].map(|text| line(text.as_bytes())).to_vec(),
        ),
        (b"\xff\xf6look\n", vec![Event::AreYouThere, line(b"look")]),
        (b"\xff\xffa\n", vec![line(b"\xffa")]),
        (b"\xff\xfa\xff\xf0a\n", vec![line(b"a")]),
        (b"a\r\xff\xfd\x19\nb\n", vec![line(b"a"), Event::Do(25, true), line(b"b")]),
        (
            b"\xff\xfa\x1f\x00\xff\xff\x00\x0a\xff\xf0",
            vec![Event::Subnegotiation(31, vec![0, 255, 0, 10])],
        ),
        (b"\xff\xfa\x18open\xff\xfc\x01a\n", vec![Event::Will(1, false), line(b"a")]),
        (b"no\xff\xf8yes\xff\xf7\xff\xf1\n", vec![line(b"yes\x08")]),
    ] {
        assert_eq!(events(bytes), expected, "{bytes:?}");
    }
}

#[test]
fn what_is_over_a_limit_is_dropped_whole() {
    let filler = vec![b'a'; 1 << 20];
    assert_eq!(events(&[&filler, &b"\r\nb\n"[..]].concat()), [Event::Overlong, line(b"b")]);
    assert_eq!(events(&[&b"\xff\xfa"[..], &filler, b"\xff\xf0b\n"].concat()), [line(b"b")]);
    assert_eq!(events(&[&filler[..8192], b"\n"].concat()), [line(&filler[..8192])]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn negotiation_anywhere_in_a_line_leaves_it_whole(text in "[ -~é]{0,20}", at in 0..20usize, option: u8, data: Vec<u8>) {
        let escaped: Vec<u8> = data.iter().flat_map(|&byte| vec![byte; 1 + usize::from(byte == 255)]).collect();
        let (before, after) = text.as_bytes().split_at(at.min(text.len()));
        let bytes = [before, &[255, 251, option, 255, 250, 201], &escaped, &[255, 240], after, b"\r\n"].concat();
        prop_assert_eq!(events(&bytes), [Event::Will(option, true), Event::Subnegotiation(201, data), line(text.as_bytes())]);
    }
}
