//! A real OpenSSH server, on loopback and with throwaway keys. The benchmarks use this too.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::output::Output;

/// A server process, which is killed when this is dropped.
pub struct Sshd {
    folder: String,
    port: u16,
    process: Child,
}

impl Sshd {
    /// Its files go in `home`, which is also the home folder of whoever logs in.
    pub fn start(home: &Path) -> Sshd {
        let folder = home.display().to_string();
        for key in ["host", "user"] {
            let mut keygen = Command::new("ssh-keygen");
            keygen.args([
                "-q",
                "-t",
                "ed25519",
                "-N",
                "",
                "-f",
                &format!("{folder}/{key}"),
            ]);
            assert!(keygen.status().unwrap().success());
        }
        let port = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
            .port();
        let host_key = fs::read_to_string(format!("{folder}/host.pub")).unwrap();
        fs::write(
            format!("{folder}/known"),
            format!("[127.0.0.1]:{port} {host_key}"),
        )
        .unwrap();
        let config = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nPidFile none\nStrictModes no\n\
             AuthorizedKeysFile {folder}/user.pub\nAuthenticationMethods publickey\n\
             PermitUserRC no\nSetEnv HOME={folder} LANG=C.UTF-8\n"
        );
        fs::write(format!("{folder}/config"), config).unwrap();

        let mut sshd = Command::new("/usr/sbin/sshd");
        sshd.args(["-D", "-e", "-f", &format!("{folder}/config")])
            .stderr(Stdio::piped());
        let mut server = Sshd {
            process: sshd.spawn().unwrap(),
            folder,
            port,
        };
        Output::of(server.process.stderr.take().unwrap()).wait_for("Server listening");
        server
    }

    /// The client's arguments for running a command. It has the file `running` locked until it ends.
    pub fn client(&self, terminal: &str, command: &str) -> Vec<String> {
        let Sshd { folder, port, .. } = self;
        let options = format!(
            "{terminal} -F none -p {port} -i {folder}/user -o IdentitiesOnly=yes -o BatchMode=yes \
             -o UserKnownHostsFile={folder}/known 127.0.0.1"
        );
        let mut words: Vec<String> = options.split_whitespace().map(String::from).collect();
        words.push(format!("exec 9> {folder}/running; flock 9; exec {command}"));
        words
    }
}

impl Drop for Sshd {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
