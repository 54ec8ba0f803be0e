//! A telnet client's bytes, through the decoder and the negotiation.
#![no_main]

// By path, so that fuzzing these does not mean building a whole server.
#[allow(dead_code)]
#[path = "../../crates/truename-server/src/telnet/charset.rs"]
mod charset;
#[allow(dead_code)]
#[path = "../../crates/truename-server/src/telnet/codec.rs"]
mod codec;
#[allow(dead_code)]
#[path = "../../crates/truename-server/src/telnet/options.rs"]
mod options;

use codec::{Decoder, Event};
use libfuzzer_sys::fuzz_target;
use options::Options;

fuzz_target!(|bytes: &[u8]| {
    let (mut decoder, mut sent) = (Decoder::default(), Vec::new());
    let mut options = Options::offered(&mut sent);
    for event in bytes.iter().filter_map(|&byte| decoder.push(byte)) {
        match event {
            Event::Line(line) => {
                assert!(!line.iter().any(|byte| b"\r\n\0".contains(byte)));
                let text = options.charset_to_read().decode(line).unwrap_or_default();
                let charset = options.charset_to_send();
                charset.encode(&charset.spell(&text), &mut sent);
            }
            Event::Will(option, is_offered) => options.answer_will(option, is_offered, &mut sent),
            Event::Do(option, is_wanted) => drop(options.answer_do(option, is_wanted, &mut sent)),
            Event::Subnegotiation(option, data) => {
                options.take_subnegotiation(option, &data, &mut sent)
            }
            Event::Overlong | Event::AreYouThere => {}
        }
    }
    // Whatever it was sent, the server's own bytes leave no command open and are not far longer.
    let mut client = Decoder::default();
    let last = sent.iter().chain(b"\n").filter_map(|&byte| client.push(byte)).last();
    assert!(
        matches!(last, Some(Event::Line(_) | Event::Overlong))
            && sent.len() <= 64 + 16 * bytes.len()
    );
});
