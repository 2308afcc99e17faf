//! Carrying one visit's bytes over its SSH channel.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{Notify, mpsc, watch};
use tokio::task::{block_in_place, yield_now};

use super::limits::CpuBudget;
use super::outgoing::Outgoing;
use crate::server::log;
use crate::server::people::visitor::{Credentials, Login};
use crate::server::registry::Registry;
use crate::server::visit::connection::{Connection, Visit};
use crate::server::visit::ending::Ending;

/// How long a client that is turned away or dismissed gets to take its message, and then to hang up.
pub const HANG_UP_TIME: Duration = Duration::from_secs(3);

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
    pub outgoing: Outgoing,
    /// It closes when the client has gone.
    pub inputs: mpsc::Receiver<Input>,
}

impl SshChannel {
    /// With a `refusal`, that is all that the visitor gets. Returns whether their client may stay connected.
    pub async fn run(mut self, command: Vec<u8>, refusal: Option<&'static str>) -> bool {
        let who = log::client(&self.login.credentials.user, self.login.address);
        let key = match &self.login.credentials {
            Credentials {
                by_password: Some(_),
                ..
            } => "a password",
            Credentials { key, .. } => key.as_deref().unwrap_or("no key"),
        };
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
        let mut is_welcome = refusal.is_none();
        let (last_bytes, ending) = match visit {
            Visit::Open(mut connection) => {
                self.converse(&mut connection, &woken).await;
                is_welcome = connection.link().dismissal.get().is_none();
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
        let client_has_gone = async { while self.inputs.recv().await.is_some() {} };
        let has_terminal = self.login.client.term.is_some();
        tokio::select! {
            _ = end(&mut self.outgoing, last_bytes, ending, has_terminal) => {}
            () = client_has_gone => {}
            () = tokio::time::sleep(HANG_UP_TIME), if !is_welcome => {}
        }
        is_welcome
    }

    /// Input and time go on while output waits. So a client that is slow or stops reading holds up
    /// nobody, and nothing piles up for it.
    async fn converse(&mut self, connection: &mut Connection, woken: &Notify) {
        let mut stopping = self.stopping.clone();
        let mut budget = CpuBudget(Instant::now());
        let link = connection.link();
        let mut input = None;
        let mut has_news = true;
        loop {
            let can_send = self.outgoing.is_ready();
            let is_due = input.is_some() || connection.has_keys_waiting() || (has_news && can_send);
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
                    if can_send {
                        self.outgoing
                            .send(connection.warning(), connection.output(), &link);
                        has_news = connection.has_more_to_do;
                    }
                });
                budget.add(now.instant, Instant::now());
            }
            // What a visitor sent before they hung up is not worked through.
            if connection.has_ended() || self.inputs.is_closed() {
                return;
            }
            let can_send = self.outgoing.is_ready();
            let takes_input = input.is_none() && !connection.has_keys_waiting();
            let can_go_on = rest_until.is_none() && (!takes_input || (has_news && can_send));
            let deadline = rest_until.or(connection.deadline().filter(|_| can_send));
            tokio::select! {
                biased;
                _ = stopping.changed() => {
                    self.registry.close();
                    block_in_place(|| connection.stop());
                }
                next = self.inputs.recv(), if takes_input => input = next,
                ping = self.outgoing.advance() => {
                    // A ping also ends when its connection does.
                    if !link.has_answered(ping) && !self.inputs.is_closed() {
                        link.note_answer(ping);
                        has_news = true;
                    }
                    continue;
                }
                () = yield_now(), if can_go_on => {}
                () = woken.notified() => {}
                () = sleep_until(deadline) => {}
            }
            has_news = true;
        }
    }
}

/// Unless `ssh` gets a status, then the end of the output, then a close, it returns 255.
async fn end(
    outgoing: &mut Outgoing,
    mut output: Vec<u8>,
    ending: Ending,
    has_terminal: bool,
) -> Result<(), russh::Error> {
    let as_lines = |words: &str| match has_terminal {
        true => format!("{words}\n").replace('\n', "\r\n").into_bytes(),
        false => format!("{words}\n").into_bytes(),
    };
    if !ending.output.is_empty() {
        output.extend(as_lines(&ending.output));
    }
    let error = if ending.error.is_empty() {
        Vec::new()
    } else {
        as_lines(&format!("pig: {}", ending.error))
    };
    outgoing.flush().await;
    let channel = &outgoing.channel;
    // At a terminal the two streams could overtake each other, so there is only one.
    if has_terminal {
        channel.data_bytes([output, error].concat()).await?;
    } else {
        channel.data_bytes(output).await?;
        channel.extended_data_bytes(1, error).await?;
    }
    channel.exit_status(ending.status).await?;
    channel.eof().await?;
    channel.close().await
}

async fn sleep_until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
        None => std::future::pending().await,
    }
}
