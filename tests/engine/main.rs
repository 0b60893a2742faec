//! The engine as its hosts see it: the real binary over pipes, and the library's session.

mod any_input;
mod bad_input;
mod command_line;
mod dialogues;
mod levels;
mod ordering;
mod pipe;
mod searching;
