//! Another program, spoken to in lines, that can never make its caller wait past a deadline.

use std::cell::Cell;
use std::io::{BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use plywise::search::Signal;
use plywise_games::text::Lines;

/// For a greeting, or to get ready for a game.
pub(super) const START_UP: Duration = Duration::from_secs(20);
/// To end by itself, before it is killed.
const FAREWELL: Duration = Duration::from_millis(300);
/// How often a wait looks at its signal.
const PULSE: Duration = Duration::from_millis(20);
const LONGEST_QUOTE: usize = 300;

pub(super) struct Process {
    child: Child,
    commands: Sender<String>,
    lines: Receiver<String>,
    /// The last line of its output, and of its error output once that has ended.
    last_line: Cell<Option<String>>,
    last_complaint: Receiver<String>,
}

impl Process {
    pub(super) fn start(command: &[String]) -> Result<Process, String> {
        let (program, arguments) = command.split_first().ok_or("its command is empty")?;
        let mut child = (Command::new(program).args(arguments))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| format!("{program}: {error}"))?;
        // A program that floods its output waits for the queue, and one that does not read its input
        // holds up only the thread that writes to it.
        let ((commands, unsent), (heard, lines)) = (channel::<String>(), sync_channel(64));
        if let (Some(mut input), Some(output)) = (child.stdin.take(), child.stdout.take()) {
            thread::spawn(move || {
                unsent.iter().try_for_each(|line| input.write_all(line.as_bytes()))
            });
            thread::spawn(move || {
                lines_of(output).map_while(Result::ok).try_for_each(|line| heard.send(line))
            });
        }
        let (complained, last_complaint) = channel();
        if let Some(errors) = child.stderr.take() {
            thread::spawn(move || {
                let lines = lines_of(errors).flatten().filter(|line| !line.trim().is_empty());
                lines.last().map(|line| complained.send(line))
            });
        }
        Ok(Process { child, commands, lines, last_line: Cell::new(None), last_complaint })
    }

    pub(super) fn say(&self, text: &str) {
        // A program that has ended shows as the end of its output.
        self.commands.send(format!("{text}\n")).ok();
    }

    /// Says `text`, and returns the first line that starts with one of the `replies`. Every line
    /// before that goes to `hear`.
    pub(super) fn ask(
        &self,
        text: &str,
        replies: &[&str],
        patience: Duration,
        hear: impl FnMut(&str),
    ) -> Result<String, String> {
        self.ask_until(text, replies, patience, None, hear)
    }

    /// As [`ask`](Process::ask), and says `stop` once the signal is stopped.
    pub(super) fn ask_until(
        &self,
        text: &str,
        replies: &[&str],
        patience: Duration,
        mut signal: Option<&Signal>,
        mut hear: impl FnMut(&str),
    ) -> Result<String, String> {
        let began = Instant::now();
        self.say(text);
        loop {
            if signal.take_if(|it| it.is_stopped()).is_some() {
                self.say("stop");
            }
            let left = patience.checked_sub(began.elapsed()).ok_or(RecvTimeoutError::Timeout);
            let line = left.and_then(|left| self.lines.recv_timeout(left.min(PULSE)));
            if let Some(line) = line.as_ref().ok().filter(|line| !line.trim().is_empty()) {
                self.last_line.set(Some(line.clone()));
            }
            match line {
                Ok(line)
                    if line.split_whitespace().next().is_some_and(|it| replies.contains(&it)) =>
                {
                    return Ok(line);
                }
                Ok(line) => hear(&line),
                Err(RecvTimeoutError::Disconnected) => {
                    let last = self.last_complaint.recv_timeout(FAREWELL).ok();
                    let last = last.or(self.last_line.take()).map(|line| {
                        let line: String = line.trim().chars().take(LONGEST_QUOTE).collect();
                        format!(", and last printed {line:?}")
                    });
                    let last = last.unwrap_or_default();
                    return Err(format!("it ended before it said {}{last}", replies[0]));
                }
                Err(RecvTimeoutError::Timeout) if left.is_ok() => {}
                Err(RecvTimeoutError::Timeout) => {
                    return Err(format!(
                        "it did not say {} within {:.1} s",
                        replies[0],
                        patience.as_secs_f64()
                    ));
                }
            }
        }
    }
}

fn lines_of(output: impl Read + 'static) -> impl Iterator<Item = std::io::Result<String>> {
    Lines::new(BufReader::new(output)).into_iter().flatten()
}

impl Drop for Process {
    fn drop(&mut self) {
        self.ask("quit", &["bye"], FAREWELL, |_| {}).ok();
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
