//! The list of games: the one place where a name becomes a type.

/// Evaluates `$body` with `$game` naming the position type that `$rules` asks for.
macro_rules! with_game {
    ($rules:expr, $game:ident => $body:expr) => {
        match $rules.game() {
            $crate::game::GameName::Yote | $crate::game::GameName::YotePhased => {
                type $game = $crate::yote::Position;
                $body
            }
            $crate::game::GameName::Yut => {
                type $game = $crate::yut::Position;
                $body
            }
        }
    };
}
pub(crate) use with_game;
