//! Chooses the port. A browser keeps saved games apart for each, so the choice must repeat.

use std::{
    io::{self, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    time::Duration,
};

/// The usual port, and then those that stand in for it.
pub const PORTS: [u16; 4] = [8015, 18015, 18016, 18017];

/// How long the program on a port may take to show that it is Taquin.
const PATIENCE: Duration = Duration::from_secs(2);
/// The page's title is within this many bytes of the response's start.
const HEAD_BYTES: u64 = 2048;

/// A port on which the page can be had.
pub enum Port {
    /// It was free, and is now ours.
    Bound(TcpListener),
    /// Another `taquin serve` is running on it.
    Serving(u16),
}

pub fn bind(port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

/// The first of `ports` that is free or serves Taquin already.
pub fn first_usable(ports: &[u16]) -> Option<Port> {
    ports.iter().find_map(|&port| match bind(port) {
        Ok(listener) => Some(Port::Bound(listener)),
        Err(_) => serves_taquin(port).unwrap_or(false).then_some(Port::Serving(port)),
    })
}

fn serves_taquin(port: u16) -> io::Result<bool> {
    let mut stream = TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n")?;
    let mut head = Vec::new();
    stream.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(String::from_utf8_lossy(&head).contains("<title>Taquin"))
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    /// A port that `serve` holds, on a thread of its own.
    fn held_by(serve: impl FnOnce(TcpListener) + Send + 'static) -> u16 {
        let listener = bind(0).unwrap();
        let port = listener.local_addr().unwrap().port();
        thread::spawn(move || serve(listener));
        port
    }

    fn taquin(listener: TcpListener) {
        crate::server::serve(listener).unwrap();
    }

    fn another_site(listener: TcpListener) {
        for mut stream in listener.incoming().flatten() {
            _ = stream.read(&mut [0; 256]);
            _ = stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n<title>Notes on Taquin</title>");
        }
    }

    #[test]
    fn a_running_taquin_is_found_behind_another_program() {
        let (other, own) = (held_by(another_site), held_by(taquin));
        assert!(matches!(first_usable(&[other, own, 0]), Some(Port::Serving(port)) if port == own));
    }

    #[test]
    fn other_programs_are_passed_over_whether_they_answer_or_not() {
        let silent = bind(0).unwrap();
        let taken = [held_by(another_site), silent.local_addr().unwrap().port()];
        assert!(matches!(first_usable(&[taken[0], taken[1], 0]), Some(Port::Bound(_))));
        assert!(first_usable(&taken[..1]).is_none());
    }
}
