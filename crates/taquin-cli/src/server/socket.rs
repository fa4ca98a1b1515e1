//! Tells a client that has left from one that has only finished sending.
//!
//! Both look the same until something is written to them: then the one that left resets the
//! connection. Every response begins with the `H` of `HTTP`, so that byte is sent ahead to find out.

use std::{
    io,
    net::Shutdown,
    pin::Pin,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    task::{Context, Poll, ready},
    time::Duration,
};

use socket2::SockRef;
use tokio::{
    io::{AsyncRead, AsyncWrite, Interest, ReadBuf},
    net::TcpStream,
    time::sleep,
};

const CHECK_EVERY: Duration = Duration::from_millis(25);
const MAX_READ_AHEAD: usize = 64 << 10;

/// A connection, shared by the HTTP library and the request that watches it.
#[derive(Clone)]
pub struct Socket {
    stream: Arc<TcpStream>,
    read_ahead: Arc<Mutex<Vec<u8>>>,
    /// The first byte of the coming response is out already.
    sent_ahead: Arc<AtomicBool>,
}

impl Socket {
    pub fn new(stream: TcpStream) -> Socket {
        Socket { stream: Arc::new(stream), read_ahead: Arc::default(), sent_ahead: Arc::default() }
    }

    /// Returns once the client can no longer be answered. Use it only before a response begins.
    pub async fn client_left(&self) {
        if self.end_of_input().await.is_ok() && self.send_ahead().await.is_ok() {
            while !self.is_reset() {
                sleep(CHECK_EVERY).await;
            }
        }
    }

    /// Windows shows the end only after all the bytes before it, so those are read ahead and kept.
    async fn end_of_input(&self) -> io::Result<()> {
        loop {
            sleep(CHECK_EVERY).await;
            let mut read_ahead = self.read_ahead.lock().expect("nothing panics with it");
            if read_ahead.len() < MAX_READ_AHEAD {
                match self.stream.try_read_buf(&mut *read_ahead) {
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                    Ok(1..) => {}
                    end => return end.map(drop),
                }
            }
        }
    }

    /// Asks with an empty write, since Wine keeps a reset out of the socket's error option.
    fn is_reset(&self) -> bool {
        self.stream.try_write(&[]).is_err_and(|error| error.kind() != io::ErrorKind::WouldBlock)
    }

    async fn send_ahead(&self) -> io::Result<()> {
        let stream = &self.stream;
        stream.async_io(Interest::WRITABLE, || stream.try_write(b"H")).await?;
        self.sent_ahead.store(true, Relaxed);
        Ok(())
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let mut read_ahead = self.read_ahead.lock().expect("nothing panics with it");
        if !read_ahead.is_empty() {
            let length = read_ahead.len().min(buffer.remaining());
            buffer.put_slice(read_ahead.drain(..length).as_slice());
            return Poll::Ready(Ok(()));
        }
        loop {
            ready!(self.stream.poll_read_ready(context))?;
            match self.stream.try_read_buf(buffer) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                read => return Poll::Ready(read.map(drop)),
            }
        }
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        if !bytes.is_empty() && self.sent_ahead.swap(false, Relaxed) {
            return Poll::Ready(Ok(1));
        }
        loop {
            ready!(self.stream.poll_write_ready(context))?;
            match self.stream.try_write(bytes) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                written => return Poll::Ready(written),
            }
        }
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(SockRef::from(&*self.stream).shutdown(Shutdown::Write))
    }
}
