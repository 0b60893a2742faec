//! The rows of a study that can be taken up again.

pub(super) use crate::store::ResumeLog;
