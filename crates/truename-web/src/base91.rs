//! Bytes as printable text, a thirteenth shorter than in base 64. `engine.js` reads it.
//!
//! The bytes are taken as one stream of bits, the lowest first. Each 13 bits are two digits in base 91,
//! the lower first. A digit is a character from `#` to `}`, but that `!` stands for `<`, which could end
//! the element that holds the text. So `[91, 0]` is 91, or `#$`, and then three spare bits, or `##`.

const BASE: u32 = 91;
const BITS: u32 = 13;

pub fn encode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len() * 5 / 4 + 2);
    let (mut bits, mut count) = (0_u32, 0);
    for &byte in bytes {
        bits |= u32::from(byte) << count;
        count += 8;
        if count >= BITS {
            text.extend(digits(bits % (1 << BITS)));
            (bits, count) = (bits >> BITS, count - BITS);
        }
    }
    if count > 0 {
        text.extend(digits(bits));
    }
    text
}

fn digits(number: u32) -> [char; 2] {
    [number % BASE, number / BASE].map(|digit| match char::from(b'#' + digit as u8) {
        '<' => '!',
        other => other,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_text_is_printable_and_cannot_end_its_element() {
        assert_eq!(super::encode(&[91, 0]), "#$##");
        let text = super::encode(&(0..=u16::MAX).flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        assert!(text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'<'));
    }
}
