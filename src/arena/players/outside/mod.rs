//! An engine in another process.

mod waiting;

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::causes::{self, quote};
use super::{Answer, Contestant, Host, Mishap, Question};
use crate::arena::client::{Client, Declared, Meter};
use crate::arena::openings::STARTPOS;
use crate::arena::record::{Forfeit, Resources};
use crate::arena::timer::Load;
use crate::arena::{Assist, Bot, SuspendDetector};
use crate::game::{Game, Rules};
use crate::protocol::{Go, Reply};
use crate::search::Signals;
use crate::suggest::excerpt;
use crate::system;

/// What an engine said of itself in answer to `ugi`.
#[derive(Default)]
pub(crate) struct Handshake {
    pub(crate) options: Declared,
    pub(crate) has_name: bool,
    /// The first `option` line that could not be read.
    pub(crate) unreadable: Option<String>,
}

pub(crate) struct Outside {
    pub(crate) client: Client,
    pub(crate) handshake: Handshake,
    pub(crate) assist: Assist,
    startup: Duration,
    timeout: Duration,
    suspends: Arc<SuspendDetector>,
    /// How many of its threads can compute at once.
    threads: usize,
    /// Those that it was last pinned to for a game.
    cores: Vec<usize>,
    meter: Meter,
    /// What the user can do about a denied access, if it is confined.
    remedy: Option<&'static str>,
}

impl Outside {
    pub(crate) fn start(
        bot: &Bot,
        host: Host<'_>,
        halt: &Signals,
        log: Option<File>,
    ) -> Result<Self, Mishap> {
        let mut engine = Self::spawn(bot, host, log)?;
        engine.greet(halt)?;
        engine.configure(bot, &host.config.rules, halt)?;
        // Its start is part of no game.
        engine.meter.take();
        Ok(engine)
    }

    pub(crate) fn spawn(bot: &Bot, host: Host<'_>, log: Option<File>) -> Result<Self, Mishap> {
        let remedy = host.sandbox.confines().then(|| causes::remedy(bot));
        let of_host = |error: &io::Error| match error.kind() {
            _ if system::is_shortage(error) => {
                Some(Mishap::lack_of(format_args!("room for a process ({error})")))
            }
            ErrorKind::Interrupted => Some(Mishap::Halted),
            _ => None,
        };
        let launch = host.sandbox.launch(bot).map_err(|error| {
            if error.kind() == ErrorKind::InvalidFilename {
                return Mishap::broken(format!("a path among its files is too long to copy: {error}"));
            }
            let cause =
                format!("cannot make a working folder for {}: {error}; TMPDIR says where it goes", bot.name);
            of_host(&error).unwrap_or(Mishap::Host(cause))
        })?;
        let mut client = Client::spawn(launch, log).map_err(|error| {
            let place = bot.folder.as_ref().map(|folder| format!(" in {}", folder.display()));
            let cause = format!("'{}' does not start{}: {error}", bot.command[0], place.unwrap_or_default());
            let denial = remedy.filter(|_| error.kind() == ErrorKind::PermissionDenied);
            let denial = denial.and_then(|remedy| causes::denial(&cause, remedy)).unwrap_or_default();
            of_host(&error).unwrap_or(Mishap::broken(cause + &denial))
        })?;
        if !host.cores.is_empty() {
            client.process.pin(host.cores);
        }
        client.remark(&bot.name);
        Ok(Self {
            client,
            handshake: Handshake::default(),
            assist: bot.assist,
            startup: host.config.startup(),
            timeout: host.config.timeout(),
            suspends: Arc::clone(host.suspends),
            threads: bot.threads().min(system::cores()),
            cores: Vec::new(),
            meter: Meter::new(host.sandbox.memory_mib()),
            remedy,
        })
    }

    pub(crate) fn greet(&mut self, halt: &Signals) -> Result<(), Mishap> {
        let mut heard = Handshake::default();
        self.client.send("ugi");
        self.expect("ugiok", self.startup, halt, |line| {
            heard.has_name |= line.starts_with("id name ");
            if line.split_whitespace().next() == Some("option") && !heard.options.read(line) {
                heard.unreadable.get_or_insert_with(|| excerpt(line));
            }
            (line == "ugiok").then_some(())
        })?;
        self.assist = self.assist.given(&heard.options);
        self.handshake = heard;
        Ok(())
    }

    /// Sends the rules and the bot's options.
    pub(crate) fn configure(&mut self, bot: &Bot, rules: &Rules, halt: &Signals) -> Result<(), Mishap> {
        // An engine that declares no game plays the default one, or any when it is given the moves.
        let is_gameless = !self.handshake.options.has("Game");
        for (name, value) in [("Game", rules.game().to_string())].into_iter().chain(rules.changed()) {
            let is_default = name == "Game" && rules.game() == Rules::default().game();
            if is_gameless && (!self.assist.is_off() || is_default) && !self.handshake.options.has(name) {
                self.client.send(format_args!("setoption name {name} value {value}"));
            } else {
                self.client.send(self.handshake.options.command(name, &value).map_err(Mishap::broken)?);
            }
        }
        for (name, value) in &bot.options {
            let place = bot.places.get(name).map(|place| format!(" ({place})")).unwrap_or_default();
            self.client.send(
                self.handshake
                    .options
                    .command(name, value)
                    .map_err(|cause| Mishap::broken(cause + &place))?,
            );
        }
        let mut complaint = None;
        self.synchronize(halt, |line| {
            if let Reply::Message(text) = Reply::parse(line)
                && text.starts_with("error:")
            {
                complaint.get_or_insert_with(|| quote(text));
            }
        })?;
        if let Some(text) = complaint {
            return Err(Mishap::broken(format!("it refused its options: {text}{}", self.denial(&text))));
        }
        self.check_memory()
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

    /// Queues the position, and gives the moves that an assisted bot is to be told.
    pub(crate) fn show<G: Game>(&mut self, question: &Question<'_, G>) -> Vec<G::Move> {
        if self.assist.is_off() {
            self.client.send(question.position_command());
            return Vec::new();
        }
        self.client.send(format_args!("position fen {}", question.history.position()));
        // A port of the template passes over this line, and an engine with rules takes it in place of the first.
        if self.assist == Assist::Auto && question.start == STARTPOS {
            self.client.send(question.position_command());
        }
        question.history.position().moves()
    }
}

impl<G: Game> Contestant<G> for Outside {
    fn new_game(&mut self, game: u64, seed: u32, halt: &Signals) -> Result<(), Mishap> {
        if game > 0 {
            self.client.remark(format_args!("game {game}"));
        }
        if let Some(command) = self.handshake.options.seed_command(seed) {
            self.client.send(command);
        }
        self.client.send("uginewgame");
        self.synchronize(halt, |_| {}).inspect(|()| self.client.pause())
    }

    fn choose(&mut self, question: &Question<'_, G>) -> Result<Answer<G::Move>, Mishap> {
        let search_moves = &self.show(question);
        self.client.send(Go { limits: question.limits, search_moves });
        let patience = question.allowance.unwrap_or(self.timeout);
        let (mut nodes, mut depth, mut score) = (0, 0, None);
        let reply = self.expect("bestmove", patience, question.halt, |line| match Reply::parse(line) {
            Reply::BestMove(word) => Some(question.history.position().parse_move(word)),
            Reply::Info { depth: deeper, nodes: more, score: latest } => {
                score = latest.or(score);
                (nodes, depth) = (more.unwrap_or(nodes), deeper.unwrap_or(depth));
                None
            }
            _ => None,
        });
        self.client.pause();
        if reply.is_ok() && self.meter.is_due() {
            self.check_memory()?;
        }
        match reply {
            Ok(Ok(best)) => Ok(Answer { best, score, nodes, depth }),
            Ok(Err(error)) => Err(Mishap::Fault(Forfeit::Illegal, format!("it played an {error}"))),
            Err(Mishap::Fault(Forfeit::Hang, cause)) if question.allowance.is_some() => {
                Err(Mishap::Fault(Forfeit::Time, cause))
            }
            Err(mishap) => Err(mishap),
        }
    }

    fn load(&mut self) -> Load {
        self.meter.sample(&self.client.process);
        let own = self.last_load();
        Load { waited: own.waited + system::thread_waited(), ..own }
    }

    fn take_resources(&mut self) -> Option<Resources> {
        self.meter.sample(&self.client.process);
        self.meter.take()
    }

    fn pin(&mut self, cores: &[usize]) {
        if !cores.is_empty() && cores != self.cores {
            self.client.process.pin(cores);
            self.cores = cores.into();
        }
    }

    fn can_read(&self, folder: &Path) -> bool {
        self.client.process.workspace().is_some_and(|workspace| workspace.can_read(folder))
    }

    fn transcript(&self) -> String {
        self.client.transcript()
    }

    fn mebibytes(&self) -> usize {
        (self.meter.usage.bytes >> 20) as usize
    }

    fn retire(&mut self) {
        self.meter.sample(&self.client.process);
        self.client.kill();
    }

    fn dismiss(&mut self) {
        self.client.dismiss();
    }
}
