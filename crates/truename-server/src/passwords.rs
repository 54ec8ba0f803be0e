//! Passwords, which are kept only as Argon2id hashes.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use truename::command::clean;

const LENGTH: std::ops::RangeInclusive<usize> = 8..=200;

/// Says what is wrong with a new password, if anything is.
pub fn vet(password: &str) -> Result<(), String> {
    let is_fit = LENGTH.contains(&clean(password).chars().count());
    is_fit
        .then_some(())
        .ok_or_else(|| format!("A password has {} to {} characters.", LENGTH.start(), LENGTH.end()))
}

/// A salted hash, which takes some tens of milliseconds to make. Spaces at a password's ends and
/// control characters are no part of it, since clients differ in what they send of those.
pub fn hash(password: &str) -> Result<String, String> {
    vet(password)?;
    let hash = Argon2::default().hash_password(clean(password).as_bytes());
    hash.map(|hash| hash.to_string())
        .map_err(|error| format!("The password could not be hashed: {error}."))
}

pub(crate) fn verify(password: &str, hash: &str) -> bool {
    let is_right =
        |hash| Argon2::default().verify_password(clean(password).as_bytes(), &hash).is_ok();
    PasswordHash::new(hash).is_ok_and(is_right)
}

/// A password that nobody could guess, and that can be read out: `k7mq-x2vd-h9tr-c4wn`.
pub fn random() -> Result<String, String> {
    const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    let mut bytes = [0; 16];
    let source = rustls::crypto::aws_lc_rs::default_provider().secure_random;
    source.fill(&mut bytes).map_err(|_| "the system gave no random numbers")?;
    let letters = bytes.map(|byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()]));
    Ok(letters.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-"))
}
