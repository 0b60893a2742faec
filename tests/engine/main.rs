//! The engine as its hosts see it: the real binary over pipes, and the library's session.

mod advice;
mod any_input;
mod bad_input;
mod bindings;
mod chances;
mod command_line;
mod dialogues;
mod endings;
mod front_end;
mod habits;
mod level_scores;
mod levels;
mod lines;
mod ordering;
mod pipe;
mod rivals;
mod searching;
mod self_play;
mod sparring;
mod styles;
mod threads;
