//! Carrying one visit's bytes over its SSH channel.

use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::sync::{Notify, mpsc, watch};
use tokio::task::{block_in_place, yield_now};

use super::connection::{Connection, Visit};
use super::ending::Ending;
use super::limits::CpuBudget;
use super::log;
use super::registry::Registry;
use super::visitor::Login;
use crate::text;

/// How long a client gets to take its last words.
const FAREWELL_TIME: Duration = Duration::from_secs(10);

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
            log::quoted(&text::shorten(&self.login.user, 64)),
            self.login.address
        );
        let key = self.login.key.as_ref().map_or("no key", String::as_str);
        self.registry.log.write_about(
            "arrivals",
            &match refusal {
                Some(_) => format!("{who} was turned away: the server is full"),
                None => format!("{who} arrived, with {key}"),
            },
        );

        let woken = Arc::new(Notify::new());
        let waker = Arc::clone(&woken);
        let wake = Arc::new(move || waker.notify_one());
        // A visit may wait for a lock or the disk. `block_in_place` lets other visitors go on meanwhile.
        let visit = match refusal {
            Some(refusal) => Visit::Over(Ending::refusal(refusal)),
            None => block_in_place(|| {
                Connection::begin(
                    &self.registry,
                    &self.login,
                    &command,
                    wake,
                    crate::clock::now(),
                )
            }),
        };
        let (last_bytes, ending) = match visit {
            Visit::Open(mut connection) => {
                self.converse(&mut connection, &woken).await;
                block_in_place(|| connection.finish(crate::clock::now()))
            }
            Visit::Over(ending) => (Vec::new(), ending),
        };
        if refusal.is_none() {
            self.registry
                .log
                .write_about("departures", &format!("{who} left"));
        }
        // The client may go on sending, and would be held up if nobody took it.
        self.inputs.close();
        let _ = tokio::time::timeout(FAREWELL_TIME, self.end(last_bytes, ending)).await;
    }

    /// One write is under way at most, and input and time go on meanwhile. So a client that stops
    /// reading holds up nobody, and nothing piles up for it.
    async fn converse(&mut self, connection: &mut Connection, woken: &Notify) {
        let mut stopping = self.stopping.clone();
        let mut budget = CpuBudget(Instant::now());
        let mut writing = None;
        let mut input = None;
        let mut has_news = true;
        loop {
            let is_due =
                input.is_some() || connection.has_keys_waiting() || (has_news && writing.is_none());
            let rest_until = budget.rest_until(Instant::now());
            if is_due && rest_until.is_none() {
                let now = crate::clock::now();
                block_in_place(|| {
                    match input.take() {
                        Some(Input::Bytes(bytes)) => connection.receive(&bytes, now),
                        Some(Input::Resize(columns, rows)) => connection.resize((columns, rows)),
                        Some(Input::End) => connection.end_of_input(),
                        None => {}
                    }
                    connection.work(now);
                    if writing.is_none() {
                        writing = Some(Box::pin(self.channel.data_bytes(connection.output())));
                        has_news = connection.has_more_to_do;
                    }
                });
                budget.add(now.instant, Instant::now());
            }
            if connection.has_ended() {
                break;
            }
            // What a visitor sent before they hung up is not worked through.
            if self.inputs.is_closed() {
                return;
            }
            let takes_input = input.is_none() && !connection.has_keys_waiting();
            let deadline = rest_until.or(connection.deadline().filter(|_| writing.is_none()));
            tokio::select! {
                biased;
                Some(_) = async { Some(writing.as_mut()?.await) } => {
                    writing = None;
                    continue;
                }
                _ = stopping.changed() => {
                    self.registry.close();
                    block_in_place(|| connection.stop());
                }
                next = self.inputs.recv(), if takes_input => input = next,
                () = yield_now(), if !takes_input && rest_until.is_none() => {}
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
