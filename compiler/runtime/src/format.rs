//! Values as text. Floats follow C's `printf`, so that `runtime.c` prints the same.

use strata_base::arithmetic::Scalar;

use crate::Builtin;

/// The text that a built-in prints, or makes a string of, for a number, a `Bool` or a `Char`.
/// It is `None` for a built-in that does neither.
pub fn text_of(builtin: Builtin, value: Scalar) -> Option<String> {
    use Builtin::*;

    let float = value.float();

    Some(match builtin {
        PrintBool | BoolToString => value.is_true().to_string(),
        PrintUnicode | CharToString => character(value.unsigned() as u32).to_string(),
        PrintInt | PrintInt64 | IntToString | Int64ToString => value.signed().to_string(),
        PrintUInt | PrintUInt64 | UIntToString | UInt64ToString => value.unsigned().to_string(),

        PrintDouble | DoubleToString | FloatToString if !float.is_finite() => {
            float.to_string().to_ascii_lowercase()
        }
        PrintDouble => format!("{float:.6}"),
        // The wider type does get the fewer digits: the language is defined that way.
        DoubleToString => significant_digits(float, 9),
        FloatToString => significant_digits(float, 17),

        _ => return None,
    })
}

pub(crate) fn character(code: u32) -> char {
    char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// C's `%g`: an exponent only for very large and very small numbers, and no trailing zeros.
fn significant_digits(value: f64, digits: i32) -> String {
    let scientific = format!("{value:.*e}", digits as usize - 1);
    let (mantissa, exponent) = scientific.split_once('e').expect("the format has an exponent");
    let exponent: i32 = exponent.parse().expect("an exponent is an integer");

    if (-4..digits).contains(&exponent) {
        let decimals = (digits - 1 - exponent) as usize;

        without_trailing_zeros(&format!("{value:.decimals$}")).to_owned()
    } else {
        format!("{}e{exponent:+03}", without_trailing_zeros(mantissa))
    }
}

fn without_trailing_zeros(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_read_as_in_c() {
        let cases = [
            (-0.0, "-0.000000", "-0"),
            (100000000.0, "100000000.000000", "100000000"),
            (999999999.5, "999999999.500000", "1e+09"),
            (0.0001, "0.000100", "0.0001"),
            (0.000012345, "0.000012", "1.2345e-05"),
            (2.0 / 3.0, "0.666667", "0.666666667"),
            (-f64::NAN, "nan", "nan"),
            (f64::NEG_INFINITY, "-inf", "-inf"),
        ];

        for (value, printed, string) in cases {
            assert_eq!(text_of(Builtin::PrintDouble, value.into()).unwrap(), printed);
            assert_eq!(text_of(Builtin::DoubleToString, value.into()).unwrap(), string);
        }

        assert_eq!(text_of(Builtin::FloatToString, 0.1f32.into()).unwrap(), "0.10000000149011612");
    }
}
