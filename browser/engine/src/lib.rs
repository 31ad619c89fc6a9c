//! mexbook's engine as a WebAssembly module. `browser/page/engine.js` is the other side.
//!
//! The page writes a request where [`reserve`] says, calls [`answer`], and reads the reply from
//! where that says.

use std::cell::RefCell;

use mexbook::Engine;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Gives the browser a moment at which to end this worker.
    safe fn pulse();
}

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::with_pulse(|| pulse()));
    /// The request, and then the reply.
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
}

#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(length, 0);
        message.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn answer() -> *const u8 {
    let request = MESSAGE.take();
    let reply = ENGINE.with_borrow_mut(|engine| engine.answer(&String::from_utf8_lossy(&request)));
    MESSAGE.set(reply.into_bytes());
    MESSAGE.with_borrow(|message| message.as_ptr())
}

#[unsafe(no_mangle)]
pub extern "C" fn reply_length() -> usize {
    MESSAGE.with_borrow(Vec::len)
}
