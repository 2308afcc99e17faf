//! Carrying one visit's bytes over its SSH channel.

use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::sync::{Notify, mpsc, watch};
use tokio::task::block_in_place;

use super::connection::{Connection, Ending};
use super::registry::Registry;
use super::visitor::Login;
use crate::{platform, text};

/// How long a client gets to take its last words.
const LAST_WORDS: Duration = Duration::from_secs(10);

const STOPPING: &str = "The server is stopping. Every table is saved.";

/// What a client does during a connection.
pub enum Input {
    Bytes(Vec<u8>),
    Resize(u32, u32),
    End,
}

/// One visit, from its command to the closing of its channel.
pub struct SshChannel {
    pub registry: Arc<Registry>,
    pub stopping: watch::Receiver<bool>,
    pub login: Login,
    pub channel: ChannelWriteHalf<Msg>,
    /// It closes when the client has gone.
    pub inputs: mpsc::Receiver<Input>,
}

impl SshChannel {
    /// With a `refusal`, that is all that the visitor gets.
    pub async fn run(mut self, command: Vec<u8>, refusal: Option<&'static str>) {
        let who = format!(
            "{} from {}",
            text::quote(&self.login.user),
            self.login.address
        );
        let key = self.login.key.as_ref().map_or("no key", String::as_str);
        self.registry.log.write(&match refusal {
            Some(_) => format!("{who} was turned away: the server is full"),
            None => format!("{who} arrived, with {key}"),
        });

        let woken = Arc::new(Notify::new());
        let waker = Arc::clone(&woken);
        let wake = Arc::new(move || waker.notify_one());
        // A visit may wait for a lock or the disk. `block_in_place` lets other visitors go on meanwhile.
        let connection = match refusal {
            Some(refusal) => Err(Ending::refusal(refusal)),
            None => block_in_place(|| {
                Connection::begin(&self.registry, &self.login, &command, wake, platform::now())
            }),
        };
        let (last_bytes, ending) = match connection {
            Ok(mut connection) => {
                self.converse(&mut connection, &woken).await;
                block_in_place(|| connection.finish())
            }
            Err(ending) => (Vec::new(), ending),
        };
        if refusal.is_none() {
            self.registry.log.write(&format!("{who} left"));
        }
        // The client may go on sending, and would be held up if nobody took it.
        self.inputs.close();
        let _ = tokio::time::timeout(LAST_WORDS, self.end(last_bytes, ending)).await;
    }

    /// One write is under way at most, and input and time go on meanwhile. So a client that stops
    /// reading holds up nobody, and nothing piles up for it.
    async fn converse(&mut self, connection: &mut Connection, woken: &Notify) {
        let mut stopping = self.stopping.clone();
        let mut writing = None;
        let mut received: Option<Vec<u8>> = None;
        let mut has_news = true;
        loop {
            if received.is_some() || (has_news && writing.is_none()) {
                block_in_place(|| {
                    let now = platform::now();
                    if let Some(bytes) = received.take() {
                        connection.receive(&bytes, now);
                    }
                    if writing.is_none() {
                        writing = Some(Box::pin(self.channel.data_bytes(connection.output(now))));
                        has_news = connection.has_more_to_say;
                    }
                });
            }
            if connection.has_ended() {
                break;
            }
            let deadline = connection.deadline().filter(|_| writing.is_none());
            tokio::select! {
                biased;
                Some(_) = async { Some(writing.as_mut()?.await) } => {
                    writing = None;
                    continue;
                }
                _ = stopping.changed() => {
                    self.registry.close();
                    connection.end_with(Ending::refusal(STOPPING));
                }
                input = self.inputs.recv() => match input {
                    Some(Input::Bytes(bytes)) => received = Some(bytes),
                    Some(Input::Resize(columns, rows)) => block_in_place(|| connection.resize((columns, rows), platform::now())),
                    Some(Input::End) => connection.end_of_input(),
                    None => return,
                },
                () = woken.notified() => {}
                () = sleep_until(deadline) => {}
            }
            has_news = true;
        }
        if let Some(writing) = writing {
            let _ = tokio::time::timeout(Duration::from_secs(1), writing).await;
        }
    }

    /// Unless `ssh` gets a status, then the end of the output, then a close, it returns 255.
    async fn end(&self, mut output: Vec<u8>, ending: Ending) -> Result<(), russh::Error> {
        let as_lines = |words: &str| match self.login.term {
            Some(_) => format!("{words}\n").replace('\n', "\r\n").into_bytes(),
            None => format!("{words}\n").into_bytes(),
        };
        if !ending.output.is_empty() {
            output.extend(as_lines(&ending.output));
        }
        let error = if ending.error.is_empty() {
            Vec::new()
        } else {
            as_lines(&format!("pig: {}", ending.error))
        };
        // At a terminal the two streams could overtake each other, so there is only one.
        if self.login.term.is_some() {
            self.channel.data_bytes([output, error].concat()).await?;
        } else {
            self.channel.data_bytes(output).await?;
            self.channel.extended_data_bytes(1, error).await?;
        }
        self.channel.exit_status(ending.status).await?;
        self.channel.eof().await?;
        self.channel.close().await
    }
}

async fn sleep_until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
        None => std::future::pending().await,
    }
}
