//! Accepts connections, limits their number and their idle time, and drops the work for a client
//! that has left.

use std::{io, sync::Arc, time::Duration};

use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::sleep,
};

use super::{Searches, respond, socket::Socket};

/// Further clients wait in the operating system's queue.
const MAX_CONNECTIONS: usize = 200;
/// How long a request's head may be waited for, and then its body.
pub const MAX_IDLE: Duration = Duration::from_secs(5);
const RETRY_AFTER: Duration = Duration::from_millis(100);

/// Serves until it is dropped.
pub async fn accept(listener: TcpListener, searches: Searches) {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        // The causes of a failure pass: a client that gave up, or too many open files.
        let Ok((stream, _)) = listener.accept().await else {
            sleep(RETRY_AFTER).await;
            continue;
        };
        let searches = searches.clone();
        tokio::spawn(async move {
            // A broken connection concerns only its client.
            _ = serve(stream, searches).await;
            drop(place);
        });
    }
}

async fn serve(stream: TcpStream, searches: Searches) -> hyper::Result<()> {
    // A response's first byte may be sent alone, and the rest should not wait for its receipt.
    _ = stream.set_nodelay(true);
    let socket = Socket::new(stream);
    let service = service_fn(|request| {
        let (socket, searches) = (socket.clone(), searches.clone());
        async move {
            tokio::select! {
                response = respond(request, &searches) => Ok(response),
                () = socket.client_left() => Err(io::Error::from(io::ErrorKind::BrokenPipe)),
            }
        }
    });
    http1::Builder::new()
        .half_close(true)
        .timer(TokioTimer::new())
        .header_read_timeout(MAX_IDLE)
        .serve_connection(TokioIo::new(socket.clone()), service)
        .await
}
