//! Literals and arithmetic, with a liking for the values at which rules break.

use super::Generator;
use super::types::{DOUBLE, INT, NUMBERS, STRING, Type};

const SMALL: [u64; 14] = [0, 1, 1, 2, 2, 3, 4, 5, 7, 8, 10, 16, 31, 100];
const LARGE: [u64; 8] = [32, 63, 641, 2047, 2048, 65536, 1_103_515_245, 0x7fff_ffff];
const FRACTIONS: [&str; 10] =
    ["0.0", "0.0", "1.0", "1.0", "2.0", "0.5", "0.1", "3.75", "1.0e10", "4.0e-30"];

impl Generator {
    pub fn literal(&mut self, ty: &str) -> String {
        let magnitude = if self.one_in(4) { self.pick(&LARGE) } else { self.pick(&SMALL) };

        let unsigned = match ty {
            "Unit" => return "()".to_owned(),
            "Bool" => return self.rng.bool().to_string(),
            "Char" => return self.pick(&["'a'", "'z'", "'\\n'", "'面'"]).to_owned(),
            "String" => {
                return self.pick(&["\"\"", "\"a\"", "\"ab\"", "\"\\\"积%s\\\\\""]).to_owned();
            }
            "UInt" => return format!("{}U", magnitude << u32::from(self.one_in(4))),
            "UInt64" => return format!("{}UL", magnitude << self.pick(&[0, 0, 1, 33])),
            "Int" if self.one_in(40) => return "(-2147483648)".to_owned(),
            "Int" => magnitude.to_string(),
            "Int64" => format!("{}L", magnitude << self.pick(&[0, 0, 1, 32])),
            "Float" => format!("{}F", self.pick(&FRACTIONS)),
            _ => self.pick(&FRACTIONS).to_owned(),
        };

        if self.one_in(5) { format!("(-{unsigned})") } else { unsigned }
    }

    pub fn number(&mut self, ty: &Type, depth: usize) -> String {
        let Type::Plain(name) = *ty else { unreachable!("a number has no parts") };
        let is_float = matches!(name, "Float" | "Double");

        match self.rng.u8(..20) {
            0 if !name.starts_with('U') => format!("(-{})", self.expression(ty, depth)),
            1..=2 => self.conversion(name, depth),
            3..=4 if *ty == INT => self.int_builtin(depth),
            3..=4 if *ty == DOUBLE => self.double_builtin(depth),
            5..=6 if !is_float => {
                let count =
                    if self.one_in(2) { self.literal("Int") } else { self.expression(&INT, depth) };

                format!("({} {} {count})", self.expression(ty, depth), self.pick(&["<<", ">>"]))
            }
            7..=9 if !is_float => {
                format!(
                    "({} {} {})",
                    self.expression(ty, depth),
                    self.pick(&["/", "%"]),
                    self.divisor(ty, depth)
                )
            }
            _ => {
                let operators: &[_] = if is_float {
                    &["+", "-", "*", "/"]
                } else {
                    &["+", "+", "-", "*", "&", "|", "^"]
                };
                let right =
                    if self.one_in(3) { self.literal(name) } else { self.expression(ty, depth) };

                format!("({} {} {right})", self.expression(ty, depth), self.pick(operators))
            }
        }
    }

    fn divisor(&mut self, ty: &Type, depth: usize) -> String {
        let name = ty.to_string();

        match self.rng.u8(..40) {
            0 => self.expression(ty, depth),
            1..=12 => {
                format!("({} | (1).to_{}())", self.expression(ty, depth), name.to_lowercase())
            }
            _ => std::iter::repeat_with(|| self.literal(&name))
                .find(|literal| !literal.trim_start_matches(['(', '-']).starts_with('0'))
                .expect("there is no end of literals"),
        }
    }

    fn conversion(&mut self, to: &str, depth: usize) -> String {
        let from = self.pick(&NUMBERS);
        let is_wide = |name: &str| name.ends_with("64") || name == "Double";
        let keeps_bits = from != to && is_wide(from) == is_wide(to) && self.one_in(2);

        let method = if keeps_bits { "reinterpret_as" } else { "to" };
        format!("({}).{method}_{}()", self.expression(&Type::Plain(from), depth), to.to_lowercase())
    }

    fn int_builtin(&mut self, depth: usize) -> String {
        match self.rng.u8(..8) {
            0 => self.pick(&["read_int()", "read_char()"]).to_owned(),
            1 => format!(
                "{}({})",
                self.pick(&["int_of_float", "truncate", "saturate"]),
                self.expression(&DOUBLE, depth)
            ),
            2 => format!("({}).length()", self.expression(&STRING, depth)),
            3..=4 => match self.variable(|it| matches!(it.ty, Type::Array(_) | Type::List(_))) {
                Some(array) if matches!(array.ty, Type::Array(_)) => {
                    format!("{}.length()", array.name)
                }
                Some(list) => format!("count({})", list.name),
                None => "size".to_owned(),
            },
            _ => format!("({})", self.index(depth)),
        }
    }

    fn double_builtin(&mut self, depth: usize) -> String {
        if self.one_in(3) {
            return format!("float_of_int({})", self.expression(&INT, depth));
        }

        let functions = ["sqrt", "abs_float", "floor", "sin", "cos", "atan"];
        let function = self.pick(&functions[..if self.uses_trigonometry { 6 } else { 3 }]);

        format!("{function}({})", self.expression(&DOUBLE, depth))
    }
}
