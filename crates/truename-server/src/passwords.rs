//! Passwords, which are stored only as Argon2id hashes.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, PoisonError};

use argon2::password_hash::phc::{Output, ParamsString, PasswordHash, Salt};
use argon2::{ARGON2ID_IDENT, Algorithm, Argon2, Block, Params, Version, password_hash};
use truename::internal::clean;

/// In characters. The top is only there to bound the work.
const LENGTH: std::ops::RangeInclusive<usize> = 8..=200;

/// The memory of finished hashes, for the next to use. Asking anew for 19 MiB each time leaves glibc
/// holding hundreds.
static WORKSPACES: Mutex<Vec<Vec<Block>>> = Mutex::new(Vec::new());

/// Spaces at a password's ends and control characters are no part of it, since clients differ in
/// what they send of those.
fn derive(password: &str, salt: Salt, params: Params) -> password_hash::Result<PasswordHash> {
    let workspaces = || WORKSPACES.lock().unwrap_or_else(PoisonError::into_inner);
    let mut blocks = workspaces().pop().unwrap_or_default();
    blocks.resize(params.block_count(), Block::new());
    let (written, mut output) = (ParamsString::try_from(&params)?, [0; Params::DEFAULT_OUTPUT_LEN]);
    let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, params);
    argon2.hash_password_into_with_memory(
        clean(password).as_bytes(),
        &salt,
        &mut output,
        &mut blocks,
    )?;
    blocks.fill(Block::new());
    workspaces().push(blocks);
    let (version, hash) = (Some(Version::V0x13.into()), Some(Output::new(&output)?));
    Ok(PasswordHash { algorithm: ARGON2ID_IDENT, version, params: written, salt: Some(salt), hash })
}

/// Says what is wrong with a new password, if anything is.
pub(crate) fn check_new(password: &str) -> Result<(), String> {
    if LENGTH.contains(&clean(password).chars().count()) { Ok(()) } else { Err(rule()) }
}

pub(crate) fn rule() -> String {
    format!("A password has {} to {} characters.", LENGTH.start(), LENGTH.end())
}

/// A salted hash, which takes some tens of milliseconds to make.
pub fn hash(password: &str) -> Result<String, String> {
    check_new(password)?;
    let salt = Salt::new(&random_bytes()?).map_err(|error| error.to_string())?;
    match derive(password, salt, Params::default()) {
        Ok(hash) => Ok(hash.to_string()),
        Err(error) => Err(format!("The password could not be hashed: {error}.")),
    }
}

pub(crate) fn verify(password: &str, hash: &str) -> bool {
    let Ok(known) = PasswordHash::new(hash) else { return false };
    let (Some(salt), Ok(params)) = (known.salt, Params::try_from(&known)) else { return false };
    let Ok(given) = derive(password, salt, params) else { return false };
    // Outputs are compared in constant time. A derived hash always has one.
    given.hash == known.hash
}

/// Enough of a connected player's password to notice it in a line, as when a client logs in twice.
pub(crate) struct Fingerprint {
    hasher: RandomState,
    hash: u64,
    length: usize,
}

impl Fingerprint {
    pub fn of(password: &str) -> Self {
        let (password, hasher) = (clean(password), RandomState::new());
        Self { hash: hasher.hash_one(password.as_bytes()), hasher, length: password.len().max(1) }
    }

    pub fn is_in(&self, line: &str) -> bool {
        line.as_bytes().windows(self.length).any(|part| self.hasher.hash_one(part) == self.hash)
    }
}

fn random_bytes() -> Result<[u8; 16], String> {
    password_hash::try_generate_salt()
        .map_err(|error| format!("The system gave no random numbers: {error}."))
}

/// A password that nobody could guess, and that can be read out: `k7mq-x2vd-h9tr-c4wn`.
pub fn random() -> Result<String, String> {
    const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    let letters =
        random_bytes()?.map(|byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()]));
    Ok(letters.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-"))
}

#[cfg(test)]
mod tests {
    use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};

    #[test]
    fn hashes_are_the_standard_ones() {
        let ours = PasswordHash::new(&super::hash(" open sesame").unwrap()).unwrap();
        assert!(Argon2::default().verify_password(b"open sesame", &ours).is_ok());
        let standard = Argon2::default().hash_password(b"open sesame").unwrap().to_string();
        assert!(
            super::verify("open sesame", &standard) && !super::verify("open barley", &standard)
        );
    }
}
