//! The engine as its hosts see it: the real binary over pipes, and the library's session.

mod any_input;
mod bad_input;
mod bindings;
mod chances;
mod command_line;
mod dialogues;
mod endings;
mod front_end;
mod level_scores;
mod levels;
mod lines;
mod ordering;
mod pipe;
mod searching;
mod self_play;
mod sparring;
mod threads;
