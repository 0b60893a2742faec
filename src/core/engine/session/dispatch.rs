//! Which method of the handler carries out each command.

use super::handler::{CommandHandler, Next};
use super::inbox::Caller;
use crate::engine::{Options, Playable};
use crate::game::History;
use crate::protocol::Command;

const HELP: &str = "\
ugi                                   name and options (uci works too)
isready                               answers readyok, even during a search
setoption name N value V              sets an option, such as Game, Threads or Level
uginewgame                            forgets all earlier search
position startpos|fen F [moves M...]  sets the position and its history
moves M...                            plays on from the current position
undo [N]                              takes back N moves or throws, by default one
go [depth N] [nodes N] [movetime MS]  searches, and answers bestmove
   [p1time MS] [p1inc MS] ... [movestogo N] [searchmoves M...] [ponder] [infinite] [full]
stop                                  ends the search
ponderhit                             the expected move was played: the clock starts
query p1turn|turn|gameover|result|reason|moves|odds|repetitions|fen|board
query move M                          what a move would do
query origin M                        where a move starts
query advice                          whether the mover should play, offer a draw or resign
query perft D                         counts the move sequences of length D
d                                     draws the position
help                                  this list; protocol.md has the whole reference
quit                                  exits";

/// A handler for any game.
pub(super) trait Dispatch: Send {
    fn dispatch(&mut self, command: Command, caller: Caller<'_>) -> Next;

    fn accepted_game(&self) -> Option<(&Options, &dyn std::any::Any)>;
}

impl<G: Playable> Dispatch for CommandHandler<G> {
    fn dispatch(&mut self, command: Command, caller: Caller<'_>) -> Next {
        match command {
            Command::Handshake(dialect) => self.handshake(dialect),
            Command::IsReady => self.get_ready(),
            Command::SetOption { name, value } => return self.set_option(&name, &value),
            Command::NewGame => {
                self.accept(History::new(self.start()));
                self.reset_due = true;
            }
            Command::Position { fen, moves } => self.set_position(fen, moves),
            Command::Moves(moves) if moves.is_empty() => {}
            Command::Moves(moves) => _ = self.play_on(self.history.clone(), &moves),
            Command::Undo(count) => self.undo(count),
            Command::Go { limits, search_moves, oddities } => {
                self.go(*limits, &search_moves, &oddities, caller)
            }
            Command::Stop => self.stop_endless(),
            Command::PonderHit => self.hit_ponder(caller),
            Command::Quit => {
                self.stop_endless();
                return Next::Quit;
            }
            Command::Query(query) => self.query(query, caller),
            Command::Diagram => {
                let position = self.history.position();
                self.output.write(&format!("{}\nFen: {position}", position.diagram()));
            }
            Command::Help => self.output.write(HELP),
            Command::Refused(refusal, error) => self.refuse(refusal, error),
        }
        Next::Command
    }

    fn accepted_game(&self) -> Option<(&Options, &dyn std::any::Any)> {
        (!self.position_refused).then_some((&self.settings.options, &self.history))
    }
}
