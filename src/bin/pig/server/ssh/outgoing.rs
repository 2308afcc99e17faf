//! Flow control: sending to a client no faster than it receives.
//!
//! A write is done once the bytes are in a buffer, and buffers on the way can hold minutes of
//! frames. So the client is pinged as well, and its answer acknowledges all that went before.

use std::pin::Pin;
use std::sync::Arc;

use russh::ChannelWriteHalf;
use russh::server::{Handle, Msg};

use crate::server::people::visitor::Link;

/// A ping follows so many bytes. With twice as many unacknowledged, nothing more is sent.
const BYTES_PER_PING: usize = 2048;

/// Something that is under way.
type Task = Pin<Box<dyn Future<Output = ()> + Send>>;

/// One write and one ping at most.
pub struct Outgoing {
    pub channel: Arc<ChannelWriteHalf<Msg>>,
    ssh: Handle,
    write: Option<Task>,
    ping: Option<Task>,
    /// How far the output had come: by now, at the last ping, and at the last one that was answered.
    sent: Progress,
    pinged: Progress,
    acknowledged: Progress,
}

/// A place in the output.
#[derive(Clone, Copy, Default)]
struct Progress {
    bytes: usize,
    /// The last ping that the [`Link`] had asked for.
    ping_wanted: u64,
}

impl Outgoing {
    pub fn new(channel: ChannelWriteHalf<Msg>, ssh: Handle) -> Outgoing {
        Outgoing {
            channel: Arc::new(channel),
            ssh,
            write: None,
            ping: None,
            sent: Progress::default(),
            pinged: Progress::default(),
            acknowledged: Progress::default(),
        }
    }

    pub fn is_ready(&self) -> bool {
        self.write.is_none() && self.sent.bytes - self.acknowledged.bytes < 2 * BYTES_PER_PING
    }

    /// Call this only when it [is ready](Outgoing::is_ready).
    /// A `warning` goes to standard error.
    pub fn send(&mut self, warning: Option<&'static str>, bytes: Vec<u8>, link: &Link) {
        self.sent.bytes += bytes.len();
        self.sent.ping_wanted = link.last_ping_wanted();
        if !bytes.is_empty() || warning.is_some() {
            let channel = Arc::clone(&self.channel);
            self.write = Some(Box::pin(async move {
                if let Some(words) = warning {
                    let _ = channel.extended_data_bytes(1, words).await;
                }
                let _ = channel.data_bytes(bytes).await;
            }));
        }
    }

    /// Waits for the write or the ping to end. Returns the last of the link's pings that is over.
    pub async fn advance(&mut self) -> u64 {
        let is_ping_due = self.sent.bytes - self.pinged.bytes >= BYTES_PER_PING
            || self.sent.ping_wanted > self.pinged.ping_wanted;
        if is_ping_due && self.ping.is_none() && self.write.is_none() {
            self.pinged = self.sent;
            self.ping = Some(Box::pin(ping(self.ssh.clone())));
        }
        tokio::select! {
            () = finish(&mut self.write) => {}
            () = finish(&mut self.ping) => self.acknowledged = self.pinged,
        }
        self.acknowledged.ping_wanted
    }

    pub async fn flush(&mut self) {
        if let Some(write) = self.write.take() {
            write.await;
        }
    }
}

/// With no task, this waits for ever.
async fn finish(task: &mut Option<Task>) {
    match task {
        Some(running) => running.await,
        None => std::future::pending().await,
    }
    *task = None;
}

/// russh has no ping outside its callbacks. A request to cancel a forwarding that does not exist
/// serves, since every client has to refuse it (RFC 4254, section 4).
async fn ping(ssh: Handle) {
    let _ = ssh.cancel_forward_tcpip(String::new(), 0).await;
}
