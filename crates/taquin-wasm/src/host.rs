//! The boundary with JavaScript.
#![allow(unsafe_code)]

#[link(wasm_import_module = "taquin")]
unsafe extern "C" {
    /// Writes the route's name, and after it the request, to `buffer`.
    fn read_request(buffer: *mut u8);
    /// Takes a copy of the reply, which is UTF-8.
    fn write_reply(is_answer: bool, text: *const u8, len: usize);
    /// 32 random bits.
    safe fn random() -> u32;
    /// Whether the request was cancelled, or has taken `max_milliseconds`.
    pub safe fn must_stop(max_milliseconds: f64) -> bool;
}

/// Replies to one request. The lengths are in bytes.
#[unsafe(no_mangle)]
extern "C" fn handle_request(name_len: usize, body_len: usize) {
    let mut request = vec![0; name_len + body_len];
    // SAFETY: the host writes as many bytes as it has just announced.
    unsafe { read_request(request.as_mut_ptr()) };
    let (name, body) = request.split_at(name_len);
    taquin_api::add_entropy(u64::from(random()) << 32 | u64::from(random()));
    let reply = crate::reply(&String::from_utf8_lossy(name), body);
    let (Ok(text) | Err(text)) = &reply;
    // SAFETY: the host only reads these bytes, and only during the call.
    unsafe { write_reply(reply.is_ok(), text.as_ptr(), text.len()) };
}
