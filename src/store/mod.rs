//! What lets stopped work go on: the settings and rows that runs and studies keep in their folders.

mod resume_log;

pub(crate) use resume_log::ResumeLog;
