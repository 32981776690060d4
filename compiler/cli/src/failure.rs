//! The ways in which the command can fail, and the exit status of each.

use std::io;
use std::process::ExitCode;

use strata_base::{Message, message};

use crate::report;

pub enum Failure {
    /// The input has errors, which have been reported.
    Diagnostics,
    /// The input is not text.
    NotText(Message),
    Usage(Message),
    /// The program trapped, which has been reported.
    Trap,
    /// The program chose this status.
    Exit(i32),
    Stream(io::Error),
    /// Strata panicked.
    Fault,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Failure::Diagnostics => (1, None),
            Failure::NotText(message) => (1, Some(message)),
            Failure::Usage(message) => (2, Some(message)),
            Failure::Trap => (3, None),
            Failure::Exit(status) => (status as u8, None),
            // A reader such as `head` has seen all that it wants.
            Failure::Stream(error) if error.kind() == io::ErrorKind::BrokenPipe => (0, None),
            Failure::Stream(error) => (2, Some(message!("command-stream", cause = error))),
            Failure::Fault => (70, Some(message!("command-fault"))),
        };

        if let Some(message) = message {
            report::error(&message);
        }
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Stream(error)
    }
}
