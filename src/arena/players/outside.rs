//! An engine in another process.

use std::fs::File;
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Answer, Contestant, Mishap, Question};
use crate::arena::client::{Client, Declared, Silence, Wait};
use crate::arena::openings::STARTPOS;
use crate::arena::record::Forfeit;
use crate::arena::timer::{Load, Timer};
use crate::arena::{Assist, Bot, MatchConfig, SuspendDetector};
use crate::game::{Game, Rules};
use crate::protocol::{Go, Reply};
use crate::search::Signals;
use crate::suggest::excerpt;
use crate::system::{self, Usage};

/// Marks a cause in which the engine did answer, in a way that the protocol does not hear.
pub(crate) const UNHEARD: &str = "which does not count";
/// How long the end of a line may lag behind its start, when a deadline falls between two writes.
const LINE_END_LAG: Duration = Duration::from_secs(1);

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
    clock: Arc<SuspendDetector>,
    threads: usize,
    /// As it was last measured.
    usage: Usage,
}

impl Outside {
    pub(crate) fn start(
        bot: &Bot,
        config: &MatchConfig,
        clock: &Arc<SuspendDetector>,
        halt: &Signals,
        log: Option<File>,
    ) -> Result<Self, Mishap> {
        let mut engine = Self::spawn(bot, config, clock, log)?;
        engine.greet(halt)?;
        engine.configure(bot, &config.rules, halt)?;
        Ok(engine)
    }

    pub(crate) fn spawn(
        bot: &Bot,
        config: &MatchConfig,
        clock: &Arc<SuspendDetector>,
        log: Option<File>,
    ) -> Result<Self, Mishap> {
        let mut client = Client::spawn(bot.launcher(), log).map_err(|error| {
            let place = bot.folder.as_ref().map(|folder| format!(" in {}", folder.display()));
            let cause = format!("'{}' does not start{}: {error}", bot.command[0], place.unwrap_or_default());
            match error.kind() {
                _ if system::is_shortage(&error) => {
                    Mishap::lack_of(format_args!("room for a process ({error})"))
                }
                ErrorKind::Interrupted => Mishap::Halted,
                _ => Mishap::broken(cause),
            }
        })?;
        client.remark(&bot.name);
        let (startup, timeout) = (config.startup(), config.timeout());
        Ok(Self {
            client,
            handshake: Handshake::default(),
            assist: bot.assist,
            startup,
            timeout,
            clock: Arc::clone(clock),
            threads: bot.threads(),
            usage: Usage::default(),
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
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Mishap> {
        let mut stray = None;
        let heard = self.receive(patience, halt, |line| {
            let reply = answer(line);
            if reply.is_none() && !line.starts_with("info ") && mentions(line, awaited) {
                stray = Some(excerpt(line));
            }
            reply
        });
        heard.map_err(|silence| match silence {
            Silence::Cancelled => Mishap::Halted,
            Silence::Ended(status) => {
                let how = status.map_or("closed its output".into(), |status| format!("ended ({status})"));
                let errors = self.client.errors();
                let last_words = errors.lines().rev().map(str::trim).find(|line| !line.is_empty());
                let last_words = last_words.map(|line| format!(": {}", quote(line))).unwrap_or_default();
                Mishap::broken(format!("it {how} before '{awaited}'{last_words}"))
            }
            Silence::Late => Mishap::Fault(Forfeit::Hang, self.diagnose(awaited, patience, stray, halt)),
        })
    }

    /// Reads lines until `answer` accepts one, or the engine has had `patience` of its own time.
    fn receive<T>(
        &mut self,
        patience: Duration,
        halt: &Signals,
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Silence> {
        let (timer, mut left) = (Timer::start(self.last_load(), &self.clock), patience);
        loop {
            let wait = Wait { until: Instant::now() + left, cancelled: &|| halt.is_stopped() };
            match self.client.receive(wait, &mut answer) {
                Err(Silence::Late) if !left.is_zero() => self.measure(),
                heard => return heard,
            }
            left = patience.saturating_sub(timer.charge(timer.awake(&self.clock), self.last_load()));
        }
    }

    fn measure(&mut self) {
        self.usage = self.client.usage().unwrap_or(self.usage);
    }

    fn last_load(&self) -> Load {
        Load { computed: self.usage.cpu.div_f64(self.threads as f64), waited: self.usage.waited }
    }

    /// The whole answer that stands in the output with no line end, and gets none.
    fn unended_answer(&mut self, awaited: &str, halt: &Signals) -> Option<String> {
        let begun = self.client.unfinished_line();
        let lacks_move = begun.trim_end().to_ascii_lowercase().ends_with("bestmove");
        let is_answer = mentions(&begun, awaited) && !begun.starts_with("info ") && !lacks_move;
        (is_answer && self.receive(LINE_END_LAG, halt, |_| Some(())) == Err(Silence::Late)).then_some(begun)
    }

    /// Why `awaited` was not heard. An engine often believes that it has sent it.
    fn diagnose(
        &mut self,
        awaited: &str,
        patience: Duration,
        stray: Option<String>,
        halt: &Signals,
    ) -> String {
        let on_errors = self.client.errors().lines().any(|line| line.starts_with(awaited));
        match (stray, self.unended_answer(awaited, halt)) {
            (Some(line), _) => {
                format!("it sent '{line}', {UNHEARD}: '{awaited}' must begin its line, in lower case")
            }
            (_, Some(line)) => {
                format!("it sent '{}', {UNHEARD} without a line end", excerpt(&line))
            }
            _ if on_errors => format!("it wrote '{awaited}' to standard error, {UNHEARD}"),
            _ => format!("it sent no '{awaited}' within {} s", patience.as_millis() as f64 / 1000.0),
        }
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

fn mentions(line: &str, word: &str) -> bool {
    line.to_ascii_lowercase().contains(word)
}

/// An engine's words, made fit for a message.
fn quote(text: &str) -> String {
    text.chars().take(300).map(|c| if c.is_control() { '?' } else { c }).collect()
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
        self.synchronize(halt, |_| {})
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
        self.measure();
        let own = self.last_load();
        Load { waited: own.waited + system::thread_waited(), ..own }
    }

    fn transcript(&self) -> String {
        self.client.transcript()
    }

    fn mebibytes(&self) -> usize {
        self.client.usage().map_or(0, |usage| (usage.bytes >> 20) as usize)
    }

    fn retire(&mut self) {
        self.client.kill();
    }

    fn dismiss(&mut self) {
        self.client.dismiss();
    }
}
