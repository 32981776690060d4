//! Between the compiler's byte offsets and JavaScript's UTF-16 offsets.

/// Holds only the ends of characters that take several bytes, so it is empty for ASCII text.
pub struct Utf16Offsets {
    ends: Vec<Offset>,
}

#[derive(Clone, Copy, Default)]
struct Offset {
    bytes: u32,
    units: u32,
}

impl Utf16Offsets {
    pub fn new(text: &str) -> Self {
        let mut ends = Vec::new();
        let mut end = Offset::default();

        if !text.is_ascii() {
            for character in text.chars() {
                end.bytes += character.len_utf8() as u32;
                end.units += character.len_utf16() as u32;

                if !character.is_ascii() {
                    ends.push(end);
                }
            }
        }

        Utf16Offsets { ends }
    }

    pub fn units(&self, bytes: u32) -> u32 {
        let base = self.last_end(|end| end.bytes <= bytes);

        base.units + (bytes - base.bytes)
    }

    pub fn bytes(&self, units: u32) -> u32 {
        let base = self.last_end(|end| end.units <= units);

        base.bytes.saturating_add(units - base.units)
    }

    fn last_end(&self, is_before: impl Fn(&Offset) -> bool) -> Offset {
        let before = &self.ends[..self.ends.partition_point(is_before)];

        before.last().copied().unwrap_or_default()
    }
}
