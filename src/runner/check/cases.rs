//! What an engine is tested for, and the remedy for each failure.

use std::time::Duration;

use super::Need::{self, Advised, Required};
use super::checker::{Checker, SMALL_LIMIT, Verdict};
use crate::arena::players::{Mishap, Outside};
use crate::arena::{Forfeit, Limit};
use crate::game::{Game, History};
use crate::protocol::{Go, Limits, Reply};
use crate::search::Signals;
use crate::suggest::excerpt;

/// How long an answer that is due at once may take on a busy machine.
const PROMPT: Duration = Duration::from_secs(1);

pub(super) const TIMED: &str = "Answer within the time, or give the bot a [limit] of nodes or depth.";

pub(super) struct Case<G: Game> {
    pub(super) subject: &'static str,
    pub(super) need: Need,
    /// Whether the later trials are pointless without it.
    pub(super) is_basic: bool,
    /// An assisted bot is spared these: it is written for the runner alone, which never asks for them.
    pub(super) is_for_other_hosts: bool,
    pub(super) run: fn(&mut Checker<'_, G>) -> Verdict,
    pub(super) remedy: &'static str,
}

pub(super) fn list<G: Game>() -> Vec<Case<G>> {
    let mut cases = basics();
    cases.extend(play());
    cases.extend(for_other_hosts().into_iter().map(|case| Case { is_for_other_hosts: true, ..case }));
    cases.push(case("'quit' ends it", Advised, quits, "Exit on 'quit' and at the end of input."));
    cases
}

fn case<G: Game>(
    subject: &'static str,
    need: Need,
    run: fn(&mut Checker<'_, G>) -> Verdict,
    remedy: &'static str,
) -> Case<G> {
    Case { subject, need, is_basic: false, is_for_other_hosts: false, run, remedy }
}

fn basics<G: Game>() -> Vec<Case<G>> {
    let basic = |subject, run, remedy| Case { is_basic: true, ..case(subject, Required, run, remedy) };
    vec![
        basic(
            "it starts and answers 'ugi'",
            |checker| checker.greet(),
            "Answer 'ugi' with an 'option' line for each option, then 'ugiok'. Flush after every line.",
        ),
        basic(
            "it takes the rules and its options",
            |checker| checker.configure(),
            "Declare Game, each rule that is set and each option of the bot file. Answer 'isready' with 'readyok'.",
        ),
        basic(
            "it begins a game",
            |checker| checker.new_game(),
            "Accept 'uginewgame', and Seed if it is declared.",
        ),
        basic(
            "it makes a first move",
            |checker| checker.ask(&checker.samples[0].clone(), checker.usual_limit()).map(drop),
            "Answer 'go' with 'bestmove' and a legal move, and flush. Unless it declares Game, it is sent the legal moves.",
        ),
    ]
}

fn play<G: Game>() -> Vec<Case<G>> {
    vec![
        case(
            "it moves legally all through a game",
            Required,
            |checker| {
                checker
                    .samples
                    .clone()
                    .iter()
                    .try_for_each(|game| checker.ask(game, checker.usual_limit()).map(drop))
            },
            "Follow 'position startpos moves ...' and the rules. A jump names its removal, as in c3c5xa1.",
        ),
        case(
            "it reads position text",
            Required,
            reads_positions,
            "Follow 'position fen TEXT', with or without 'moves ...' after it: opening books use both.",
        ),
        case(
            "it answers each 'go' once",
            Required,
            answers_once,
            "Print exactly one 'bestmove' for each 'go'.",
        ),
        case(
            "it takes 'go depth'",
            Advised,
            |checker| keeps(checker, Limit { depth: Some(1), ..Limit::default() }),
            "End the search at that depth, or give the bot a [limit] of its own.",
        ),
        case(
            "it keeps to 'go movetime'",
            Advised,
            |checker| keeps(checker, Limit { movetime: Some(50), ..Limit::default() }),
            TIMED,
        ),
        case(
            "it repeats its moves after 'uginewgame'",
            Advised,
            repeats,
            "Declare Seed, draw all randomness from it and forget old searches, so that runs can be repeated.",
        ),
        case(
            "it survives an unknown command",
            Advised,
            survives_nonsense,
            "Pass over lines that it does not know.",
        ),
    ]
}

fn for_other_hosts<G: Game>() -> Vec<Case<G>> {
    vec![
        case(
            "its handshake is well formed",
            Advised,
            introduces_itself,
            "Print 'id name NAME', and 'option name NAME type TYPE default VALUE' for Game and each other option.",
        ),
        case(
            "'bestmove' has one word after it",
            Advised,
            answers_in_a_word,
            "Leave out 'ponder' unless Ponder is on.",
        ),
        case(
            "it keeps to 'searchmoves'",
            Advised,
            keeps_to_search_moves,
            "Choose among the moves after 'searchmoves'.",
        ),
        case(
            "'go infinite' lasts until 'stop'",
            Advised,
            stops,
            "Read commands while searching: answer 'isready' at once, and give 'bestmove' only after 'stop'.",
        ),
    ]
}

fn demand(holds: bool, cause: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(Mishap::Fault(Forfeit::Illegal, cause())) }
}

fn is_best_move(line: &str) -> bool {
    matches!(Reply::parse(line), Reply::BestMove(_))
}

fn keeps<G: Game>(checker: &mut Checker<'_, G>, limit: Limit) -> Verdict {
    checker.ask(&checker.richest(), limit).map(drop)
}

fn reads_positions<G: Game>(checker: &mut Checker<'_, G>) -> Verdict {
    let whole = checker.richest();
    for kept in [0, whole.moves().len() / 2] {
        let (before, after) = whole.moves().split_at(whole.moves().len() - kept);
        let mut game = History::new(before.iter().fold(*whole.start(), |position, &mv| position.play(mv)));
        after.iter().for_each(|&mv| game.play(mv));
        checker.ask(&game, checker.usual_limit())?;
    }
    Ok(())
}

/// Whether a `bestmove` comes before the answer to `isready`.
fn moves_before_ready(engine: &mut Outside, halt: &Signals) -> Verdict<bool> {
    let mut has_moved = false;
    engine.synchronize(halt, |line| has_moved |= is_best_move(line)).map(|()| has_moved)
}

fn answers_once<G: Game>(checker: &mut Checker<'_, G>) -> Verdict {
    checker.new_game()?;
    keeps(checker, checker.usual_limit())?;
    let (engine, halt) = checker.engine()?;
    demand(!moves_before_ready(engine, halt)?, || "it sent a second 'bestmove'".into())
}

fn repeats<G: Game>(checker: &mut Checker<'_, G>) -> Verdict {
    let limit = Some(checker.usual_limit()).filter(|limit| !limit.is_timed()).unwrap_or(SMALL_LIMIT);
    let games = [checker.samples[0].clone(), checker.samples[1].clone(), checker.richest()];
    let mut choose = || -> Verdict<Vec<_>> {
        checker.new_game()?;
        games.iter().map(|game| checker.ask(game, limit)).collect()
    };
    let (first, second) = (choose()?, choose()?);
    demand(first == second, || "the same commands gave other moves".into())
}

fn survives_nonsense<G: Game>(checker: &mut Checker<'_, G>) -> Verdict {
    let (engine, halt) = checker.engine()?;
    engine.client.send("frobnicate 1");
    engine.client.send("");
    engine.synchronize(halt, |_| {})
}

fn introduces_itself<G: Game>(checker: &mut Checker<'_, G>) -> Verdict {
    let (engine, _) = checker.engine()?;
    demand(engine.handshake.has_name, || "it sent no 'id name'".into())?;
    demand(engine.handshake.options.has("Game"), || "it declares no Game".into())?;
    let unreadable = &engine.handshake.unreadable;
    demand(unreadable.is_none(), || {
        format!("'{}' is no declaration", unreadable.as_deref().unwrap_or_default())
    })
}

/// The whole `bestmove` line of a search among `search_moves`.
fn best_move_line<G: Game>(checker: &mut Checker<'_, G>, search_moves: &[G::Move]) -> Verdict<String> {
    let patience = checker.config.timeout();
    checker.pose(&checker.richest(), SMALL_LIMIT, |engine, question| {
        engine.show(question);
        engine.client.send(Go { limits: question.limits, search_moves });
        engine.expect("bestmove", patience, question.halt, |line| is_best_move(line).then(|| excerpt(line)))
    })
}

fn answers_in_a_word<G: Game>(checker: &mut Checker<'_, G>) -> Verdict {
    let line = best_move_line(checker, &[])?;
    let ponders = checker.bot.option("Ponder").is_some_and(|on| on.eq_ignore_ascii_case("true"));
    demand(ponders || line.split_whitespace().count() == 2, || {
        format!("it sent '{line}'; cutegames hangs on that")
    })
}

fn keeps_to_search_moves<G: Game>(checker: &mut Checker<'_, G>) -> Verdict {
    let moves = checker.richest().position().moves();
    for only in [moves[0], moves[moves.len() - 1]] {
        let line = best_move_line(checker, &[only])?;
        let is_kept =
            line.split_whitespace().nth(1).is_some_and(|word| word.eq_ignore_ascii_case(&only.to_string()));
        demand(is_kept, || format!("it sent '{line}' when only {only} was allowed"))?;
    }
    Ok(())
}

fn stops<G: Game>(checker: &mut Checker<'_, G>) -> Verdict {
    checker.pose(&checker.richest(), Limit::default(), |engine, question| {
        engine.show(question);
        let limits = &mut Limits::default();
        limits.infinite = true;
        engine.client.send(Go::<G::Move> { limits, search_moves: &[] });
        engine.client.send("isready");
        let has_moved = engine.expect("readyok", PROMPT, question.halt, |line| {
            (is_best_move(line) || line == "readyok").then(|| is_best_move(line))
        })?;
        demand(!has_moved, || "it sent 'bestmove' before 'stop'".into())?;
        engine.client.send("stop");
        engine.expect("bestmove", PROMPT, question.halt, |line| is_best_move(line).then_some(()))
    })
}

fn quits<G: Game>(checker: &mut Checker<'_, G>) -> Verdict {
    let (engine, halt) = checker.engine()?;
    engine.client.send("quit");
    match engine.expect("quit", PROMPT, halt, |_| None::<()>) {
        Err(Mishap::Fault(Forfeit::Hang, _)) => {
            demand(false, || "it was still running a second later".into())
        }
        Ok(()) | Err(Mishap::Fault(..)) => Ok(()),
        Err(mishap) => Err(mishap),
    }
}
