//! An engine in another process.

use std::fs::File;
use std::process::ExitStatus;
use std::thread;
use std::time::{Duration, Instant};

use super::{Answer, Mishap, Player, Question, is_halted};
use crate::game::{Game, Rules};
use crate::protocol::client::{Client, Declared, Silence, Wait};
use crate::protocol::{Go, Reply};
use crate::runner::openings::STARTPOS;
use crate::runner::results::Forfeit;
use crate::runner::{Bot, Terms};
use crate::search::Signals;
use crate::suggest::excerpt;

pub(crate) struct Outside {
    pub(crate) client: Client,
    pub(crate) declared: Declared,
    /// The handshake's `id name`, and its first `option` line that could not be read.
    pub(crate) id: Option<String>,
    pub(crate) bad_declaration: Option<String>,
    assist: bool,
    startup: Duration,
    timeout: Duration,
}

impl Outside {
    pub(crate) fn start(bot: &Bot, terms: &Terms, halt: &Signals, log: Option<File>) -> Result<Self, Mishap> {
        let mut engine = Self::greet(bot, terms, halt, log)?;
        engine.configure(bot, &terms.rules, halt)?;
        Ok(engine)
    }

    /// Starts the process and hears its handshake.
    pub(crate) fn greet(bot: &Bot, terms: &Terms, halt: &Signals, log: Option<File>) -> Result<Self, Mishap> {
        let client = Client::spawn(bot.launcher(), log).map_err(|error| match &bot.folder {
            _ if is_halted(halt) => Mishap::Halted,
            Some(folder) => {
                Mishap::broken(format!("cannot run '{}' in {}: {error}", bot.command[0], folder.display()))
            }
            None => Mishap::broken(format!("cannot run '{}': {error}", bot.command[0])),
        })?;
        let mut engine = Self {
            client,
            declared: Declared::default(),
            id: None,
            bad_declaration: None,
            assist: bot.assist,
            startup: terms.startup(),
            timeout: terms.timeout(),
        };
        let (mut declared, mut id, mut bad_declaration) = (Declared::default(), None, None);
        engine.client.remark(&bot.name);
        engine.client.send("ugi");
        engine.expect("ugiok", engine.startup, halt, |line| {
            id = id.take().or_else(|| line.strip_prefix("id name").map(|name| excerpt(name.trim())));
            if line.split_whitespace().next() == Some("option") && !declared.read(line) {
                bad_declaration.get_or_insert_with(|| excerpt(line));
            }
            (line == "ugiok").then_some(())
        })?;
        Ok(Self { declared, id, bad_declaration, ..engine })
    }

    /// Sends the rules and the bot's options.
    pub(crate) fn configure(&mut self, bot: &Bot, rules: &Rules, halt: &Signals) -> Result<(), Mishap> {
        // An engine that declares no game plays the default one, or any when it is given the moves.
        let is_gameless = !self.declared.has("Game");
        for (name, value) in [("Game", rules.game().to_string())].into_iter().chain(rules.changed()) {
            let is_default = name == "Game" && rules.game() == Rules::default().game();
            if is_gameless && (self.assist || is_default) && !self.declared.has(name) {
                self.client.send(format_args!("setoption name {name} value {value}"));
            } else {
                self.client.send(self.declared.command(name, &value).map_err(Mishap::broken)?);
            }
        }
        for (name, value) in &bot.options {
            let place = bot.places.get(name).map(|place| format!(" ({place})")).unwrap_or_default();
            self.client
                .send(self.declared.command(name, value).map_err(|cause| Mishap::broken(cause + &place))?);
        }
        let mut complaint = None;
        self.synchronize(halt, |line| match Reply::parse(line) {
            Reply::Message(text) if text.starts_with("error:") => {
                drop(complaint.get_or_insert_with(|| quote(text)))
            }
            _ => {}
        })?;
        complaint.map_or(Ok(()), |text| Err(Mishap::broken(format!("it refused its options: {text}"))))
    }

    /// Sends `isready`, and shows `overhear` every line up to the answer.
    pub(crate) fn synchronize(
        &mut self,
        halt: &Signals,
        mut overhear: impl FnMut(&str),
    ) -> Result<(), Mishap> {
        self.client.send("isready");
        self.expect("readyok", self.startup, halt, |line| {
            overhear(line);
            (line == "readyok").then_some(())
        })
    }

    /// Waits for the line that `answer` accepts, which messages call `awaited`.
    pub(crate) fn expect<T>(
        &mut self,
        awaited: &str,
        patience: Duration,
        halt: &Signals,
        answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Mishap> {
        let wait = Wait { until: Instant::now() + patience, cancelled: &|| is_halted(halt) };
        self.client.receive(wait, answer).map_err(|silence| match silence {
            Silence::Cancelled => Mishap::Halted,
            Silence::Ended(status) if status.is_some_and(was_told_to_end) && is_halted_soon(halt) => {
                Mishap::Halted
            }
            Silence::Ended(status) => {
                let how = status.map_or("closed its output".into(), |status| format!("ended ({status})"));
                let last_words = self.client.last_error_line().map(|line| format!(": {}", quote(&line)));
                Mishap::broken(format!("it {how} before '{awaited}'{}", last_words.unwrap_or_default()))
            }
            Silence::Late => {
                let hint =
                    if self.client.unfinished_line().contains(awaited) { " with a line end" } else { "" };
                let seconds = patience.as_millis() as f64 / 1000.0;
                Mishap::Fault(Forfeit::Hang, format!("it sent no '{awaited}'{hint} within {seconds} s"))
            }
        })
    }

    /// Queues the position, and gives the moves that an assisted bot is to be told.
    pub(crate) fn show<G: Game>(&mut self, question: &Question<'_, G>) -> Vec<G::Move> {
        let Question { history, start, moves, .. } = *question;
        if self.assist {
            self.client.send(format_args!("position fen {}", history.position()));
            return history.position().moves();
        }
        let fen = if start == STARTPOS { "" } else { "fen " };
        let mark = if moves.is_empty() { "" } else { " moves " };
        self.client.send(format_args!("position {fen}{start}{mark}{moves}"));
        Vec::new()
    }
}

/// An engine's words, made fit for a message.
fn quote(text: &str) -> String {
    text.chars().take(300).map(|c| if c.is_control() { '?' } else { c }).collect()
}

fn was_told_to_end(status: ExitStatus) -> bool {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return [libc::SIGHUP, libc::SIGINT, libc::SIGKILL, libc::SIGTERM].contains(&signal);
    }
    matches!(status.code(), Some(130 | 143))
}

/// A batch system or a shutdown signals every process, and may reach an engine before us. That
/// death is no forfeit.
fn is_halted_soon(halt: &Signals) -> bool {
    (0..50).any(|_| {
        thread::sleep(Duration::from_millis(10));
        is_halted(halt)
    })
}

impl<G: Game> Player<G> for Outside {
    fn new_game(&mut self, game: u64, seed: u32, halt: &Signals) -> Result<(), Mishap> {
        if game > 0 {
            self.client.remark(format_args!("game {game}"));
        }
        if let Some(command) = self.declared.seed_command(seed) {
            self.client.send(command);
        }
        self.client.send("uginewgame");
        self.synchronize(halt, |_| {})
    }

    fn choose(&mut self, question: &Question<'_, G>) -> Result<Answer<G::Move>, Mishap> {
        let search_moves = &self.show(question);
        self.client.send(Go { limits: question.limits, search_moves });
        let patience =
            question.deadline.map_or(self.timeout, |end| end.saturating_duration_since(Instant::now()));
        let (mut nodes, mut depth) = (0, 0);
        let reply = self.expect("bestmove", patience, question.halt, |line| match Reply::parse(line) {
            Reply::BestMove(word) => Some(question.history.position().parse_move(word)),
            Reply::Info { depth: deeper, nodes: more, .. } => {
                (nodes, depth) = (more.unwrap_or(nodes), deeper.unwrap_or(depth));
                None
            }
            _ => None,
        });
        match reply {
            Ok(Ok(best)) => Ok(Answer { best, nodes, depth }),
            Ok(Err(error)) => Err(Mishap::Fault(Forfeit::Illegal, format!("it played an {error}"))),
            Err(Mishap::Fault(Forfeit::Hang, cause)) if question.deadline.is_some() => {
                Err(Mishap::Fault(Forfeit::Time, cause))
            }
            Err(mishap) => Err(mishap),
        }
    }

    fn transcript(&self) -> String {
        self.client.transcript()
    }

    fn dismiss(&mut self) {
        self.client.dismiss();
    }
}
