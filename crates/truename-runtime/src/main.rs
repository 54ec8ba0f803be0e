//! The program that a page loads. To pass it some bytes, the page calls [`reserve`] and writes them
//! there. It then calls [`set_world`] or [`answer`], and reads any response from [`contents`].

#![allow(unsafe_code, reason = "`no_mangle` counts as that, and no other symbol has these names")]

use std::cell::RefCell;

use truename_runtime::Runtime;

thread_local! {
    static RUNTIME: RefCell<Runtime> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes the buffer this long, and returns where it is.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    contents()
}

/// Where the buffer is.
#[unsafe(no_mangle)]
pub extern "C" fn contents() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// Takes the packed world from the buffer.
#[unsafe(no_mangle)]
pub extern "C" fn set_world() {
    RUNTIME.set(Runtime::new(BUFFER.take()));
}

/// Replaces the request in the buffer with its response, and returns that one's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    let request = BUFFER.take();
    let response = RUNTIME.with_borrow_mut(|runtime| runtime.answer(&request));
    let length = response.len();
    BUFFER.set(response.into_bytes());
    length
}

fn main() {}
