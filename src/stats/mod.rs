//! Elo, intervals and the SPRT. Nothing here knows a game.
