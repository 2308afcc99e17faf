//! A relay on loopback that takes all that a server sends, and passes it on slowly.
//!
//! The benchmarks use this too.
#![allow(dead_code)]

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

/// It carries one connection.
pub struct SlowLink {
    pub port: u16,
    /// With 0 there is no limit.
    pub bytes_a_second: AtomicUsize,
    /// Nothing reaches the client while this is locked.
    pub stall: Mutex<()>,
    pub from_server: AtomicUsize,
}

impl SlowLink {
    pub fn to(server_port: u16) -> Arc<SlowLink> {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let link = Arc::new(SlowLink {
            port: listener.local_addr().unwrap().port(),
            bytes_a_second: AtomicUsize::new(0),
            stall: Mutex::new(()),
            from_server: AtomicUsize::new(0),
        });
        let shared = Arc::clone(&link);
        thread::spawn(move || {
            let (client, _) = listener.accept().unwrap();
            shared.relay(
                &client,
                &TcpStream::connect(("127.0.0.1", server_port)).unwrap(),
            );
        });
        link
    }

    fn relay(&self, mut client: &TcpStream, mut server: &TcpStream) {
        let (buffer, buffered) = mpsc::channel();
        for socket in [client, server] {
            socket.set_nodelay(true).unwrap();
        }
        thread::scope(|scope| {
            scope.spawn(move || io::copy(&mut client, &mut server));
            scope.spawn(move || {
                let mut bytes = [0; 256];
                while let Ok(count @ 1..) = server.read(&mut bytes) {
                    self.from_server.fetch_add(count, Ordering::SeqCst);
                    let _ = buffer.send(bytes[..count].to_vec());
                }
            });
            for bytes in buffered {
                drop(self.stall.lock());
                let rate = self.bytes_a_second.load(Ordering::SeqCst);
                if rate > 0 {
                    thread::sleep(Duration::from_secs_f64(bytes.len() as f64 / rate as f64));
                }
                let _ = client.write_all(&bytes);
            }
        });
    }
}
