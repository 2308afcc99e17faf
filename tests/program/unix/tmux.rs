//! The game in a real tmux, which has ideas of its own about widths and screens.

use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Instant;

use crate::home::{GAME, Home, PIG};
use crate::output::{Output, PATIENCE};

/// A tmux server of the test's own, with one window.
struct Tmux {
    home: Home,
    /// A client in control mode, which prints a line whenever the window gets output.
    client: Child,
    news: Arc<Output>,
}

fn command(home: &Home) -> Command {
    let mut tmux = Command::new("tmux");
    tmux.env_clear().env("HOME", home.path());
    tmux.envs([("LANG", "C.UTF-8"), ("PIG", PIG), ("SHELL", "/bin/sh")]);
    tmux.env("PATH", std::env::var_os("PATH").unwrap());
    tmux.arg("-S").arg(home.path().join("socket"));
    tmux
}

impl Tmux {
    fn start(config: &str, script: &str) -> Tmux {
        let home = Home::new();
        let path = home.path().join("tmux.conf");
        std::fs::write(&path, config).unwrap();
        let path = path.to_str().unwrap();
        let mut client = command(&home)
            .args(["-C", "-f", path, "new-session", "-x80", "-y24", script])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let news = Output::of(client.stdout.take().unwrap());
        let tmux = Tmux { home, client, news };
        tmux.wait_until(|screen| screen.contains("quit"));
        tmux
    }

    fn run(&self, args: &[&str]) -> String {
        let output = command(&self.home).args(args).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    fn send(&self, keys: &str) {
        self.run(&["send-keys", "-l", keys]);
    }

    #[track_caller]
    fn wait_until(&self, done: impl Fn(&str) -> bool) -> String {
        let start = Instant::now();
        let mut heard = 0;
        loop {
            heard = self.news.wait_until(|news| news.len() > heard).len();
            let screen = self.run(&["capture-pane", "-p"]);
            if done(&screen) {
                return screen;
            }
            assert!(start.elapsed() < PATIENCE, "gave up waiting at:\n{screen}");
        }
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
        let _ = self.client.kill();
        let _ = self.client.wait();
    }
}

#[test]
#[ignore = "needs tmux: run with `cargo test --test program -- --ignored`"]
fn names_in_other_scripts_are_whole_and_leave_nothing_behind() {
    for [first, second] in [["রানা", "ｶﾞｸ"], ["Ann🙋‍♀️x", "山田太郎"], ["प्रिया", "राहुल"]]
    {
        let game = format!("$PIG -p {first} -p {second} --seed 125 --no-animation");
        let tmux = Tmux::start("", &game);
        // Each key has to change the screen before the next, so that every frame is painted.
        let mut screen = tmux.wait_until(|_| true);
        for key in "rrrhrrhrrhr".chars() {
            tmux.send(&key.to_string());
            screen = tmux.wait_until(|new| new != screen);
        }
        let played = tmux.wait_until(|screen| screen.contains(&format!("{second}: roll again")));
        assert!(played.contains(&format!("> {second} ")), "{played}");
        assert!(played.contains(&format!("  {first} ")), "{played}");

        // The help comes between, to show that the repainting is over.
        tmux.send("\x0c?");
        tmux.wait_until(|screen| screen.contains("How to play"));
        tmux.send("?\x0c");
        tmux.wait_until(|screen| screen == played);
    }
}

#[test]
#[ignore = "needs tmux: run with `cargo test --test program -- --ignored`"]
fn with_no_alternate_screen_the_farewell_gets_clean_lines() {
    let script = format!("$PIG {GAME} --no-save; echo done; read line");
    let tmux = Tmux::start("set -g alternate-screen off", &script);
    tmux.send("q");
    let screen = tmux.wait_until(|screen| screen.contains("done"));
    assert_eq!(
        screen.trim(),
        "Ziggy to play. Scores: Ziggy 0, Elmer 0.\ndone"
    );
}
