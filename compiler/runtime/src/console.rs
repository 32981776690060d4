//! Standard input and output, as two buffers that the host fills and drains.
//!
//! Every read takes from one stream of bytes. A read whose answer could depend on input that has
//! not arrived takes nothing and says [`NeedsInput`], so how input is cut up never matters.

use std::collections::VecDeque;

/// An engine should end its slice once this much output is waiting for the host.
const OUTPUT_BACKLOG: usize = 1 << 20;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The read must be made again after [`Console::give_input`] or [`Console::end_input`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NeedsInput;

#[derive(Clone, Debug, Default)]
pub struct Console {
    input: VecDeque<u8>,
    has_started_reading: bool,
    input_has_ended: bool,
    output: Vec<u8>,
}

impl Console {
    pub fn give_input(&mut self, bytes: &[u8]) {
        self.input.extend(bytes);
    }

    pub fn end_input(&mut self) {
        self.input_has_ended = true;
    }

    /// What has been written since the last call. It may end in the middle of a character.
    pub fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }

    /// Whether the host should take the output before the program goes on.
    #[inline]
    pub fn is_backed_up(&self) -> bool {
        self.output.len() >= OUTPUT_BACKLOG
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.output.extend_from_slice(bytes);
    }

    /// One byte, or -1 at the end of the input.
    pub fn read_char(&mut self) -> Result<i32, NeedsInput> {
        self.peek(0)?;

        Ok(self.input.pop_front().map_or(-1, i32::from))
    }

    /// White space, an optional sign and digits, which wrap. With no digits it gives `i32::MIN`.
    pub fn read_int(&mut self) -> Result<i32, NeedsInput> {
        let mut length = 0;

        while matches!(self.peek(length)?, Some(b' ' | b'\t'..=b'\r')) {
            length += 1;
        }

        let sign = self.peek(length)?.filter(|byte| matches!(byte, b'+' | b'-'));
        length += usize::from(sign.is_some());

        let mut number: Option<i32> = None;

        while let Some(digit @ b'0'..=b'9') = self.peek(length)? {
            let tens = number.unwrap_or(0).wrapping_mul(10);

            number = Some(tens.wrapping_add((digit - b'0').into()));
            length += 1;
        }

        self.input.drain(..length);

        let number = number.unwrap_or(i32::MIN);
        Ok(if sign == Some(b'-') { number.wrapping_neg() } else { number })
    }

    /// Fills `buffer` up to the end of a line, as a terminal does, and says how many bytes it took.
    pub fn read_line(&mut self, buffer: &mut [u8]) -> Result<usize, NeedsInput> {
        let mut length = 0;

        while length < buffer.len()
            && let Some(byte) = self.peek(length)?
        {
            length += 1;

            if byte == b'\n' {
                break;
            }
        }

        for (place, byte) in buffer.iter_mut().zip(self.input.drain(..length)) {
            *place = byte;
        }

        Ok(length)
    }

    fn peek(&mut self, ahead: usize) -> Result<Option<u8>, NeedsInput> {
        if !self.has_started_reading {
            self.skip_byte_order_mark()?;
            self.has_started_reading = true;
        }

        self.byte_at(ahead)
    }

    /// An editor may have put one in front of the input. It is not part of the text.
    fn skip_byte_order_mark(&mut self) -> Result<(), NeedsInput> {
        for (ahead, byte) in BYTE_ORDER_MARK.bytes().enumerate() {
            if self.byte_at(ahead)? != Some(byte) {
                return Ok(());
            }
        }

        self.input.drain(..BYTE_ORDER_MARK.len());
        Ok(())
    }

    fn byte_at(&self, ahead: usize) -> Result<Option<u8>, NeedsInput> {
        match self.input.get(ahead) {
            None if !self.input_has_ended => Err(NeedsInput),
            byte => Ok(byte.copied()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_may_arrive_in_pieces() {
        let mut console = Console::default();

        for piece in [" \r\n", "-", "1", "2"] {
            console.give_input(piece.as_bytes());
            assert_eq!(console.read_int(), Err(NeedsInput));
        }

        console.give_input(b"x7");
        assert_eq!(console.read_int(), Ok(-12));
        assert_eq!(console.read_int(), Ok(i32::MIN));
        assert_eq!(console.read_char(), Ok(b'x'.into()));

        console.end_input();
        assert_eq!(console.read_int(), Ok(7));
        assert_eq!(console.read_int(), Ok(i32::MIN));
        assert_eq!(console.read_char(), Ok(-1));
    }
}
