//! Floating-point and vector constants, which read back bit for bit.

use super::text::HEX_DIGITS;
use super::writer::Writer;

/// A number of either width, taken apart before widening can change a NaN or a subnormal.
struct Float {
    magnitude: f64,
    is_negative: bool,
    is_subnormal: bool,
    fraction: u64,
    fraction_width: u32,
}

macro_rules! float {
    ($name:ident, $bits:ty) => {
        pub fn $name(&mut self, bits: $bits) {
            let value = $name::from_bits(bits);
            if value.is_finite() && !self.is_wabt() {
                return self.decimal(zmij::Buffer::new().format_finite(value));
            }
            let fraction_width = $name::MANTISSA_DIGITS - 1;
            self.exactly(&Float {
                magnitude: value.abs().into(),
                is_negative: value.is_sign_negative(),
                is_subnormal: value.is_subnormal(),
                fraction: u64::from(bits) & ((1 << fraction_width) - 1),
                fraction_width,
            });
        }
    };
}

impl Writer<'_> {
    float!(f32, u32);
    float!(f64, u64);

    pub fn v128(&mut self, bytes: &[u8; 16]) {
        self.word("i32x4");
        for &lane in bytes.as_chunks().0 {
            self.word("0x");
            self.hex(u32::from_le_bytes(lane).into(), 8);
        }
    }

    /// The shortest digits that mean a number.
    pub fn decimal(&mut self, digits: &str) {
        self.word(digits.strip_suffix(".0").unwrap_or(digits));
    }

    fn exactly(&mut self, float: &Float) {
        self.word(if float.is_negative { "-" } else { "" });
        match float.fraction {
            _ if float.magnitude.is_finite() => self.hex_float(float.magnitude, float.is_subnormal),
            0 => self.put("inf"),
            payload if payload == 1 << (float.fraction_width - 1) => self.put("nan"),
            payload => {
                self.put("nan:0x");
                self.hex(payload, payload.ilog2() / 4 + 1);
            }
        }
        if self.is_wabt() {
            self.rounded_comment(float);
        }
    }

    /// wabt gives a subnormal number its point even when no digit follows.
    fn hex_float(&mut self, value: f64, is_subnormal: bool) {
        const FRACTION_WIDTH: u32 = f64::MANTISSA_DIGITS - 1;
        if value == 0.0 {
            return self.put("0x0p+0");
        }
        let scale = if value.is_subnormal() { 64 } else { 0 };
        let bits = (value * 2f64.powi(scale)).to_bits();
        let exponent = (bits >> FRACTION_WIDTH) as i32 - (f64::MAX_EXP - 1) - scale;
        let fraction = bits & ((1 << FRACTION_WIDTH) - 1);
        self.put(if fraction != 0 || is_subnormal { "0x1." } else { "0x1" });
        let zeros = fraction.trailing_zeros().min(FRACTION_WIDTH) / 4;
        self.hex(fraction >> (4 * zeros), FRACTION_WIDTH / 4 - zeros);
        self.put(if exponent < 0 { "p-" } else { "p+" });
        self.digits(exponent.unsigned_abs().into());
    }

    fn hex(&mut self, value: u64, digits: u32) {
        let digit = |place| HEX_DIGITS[(value >> (4 * place)) as usize & 15];
        self.text.extend((0..digits).rev().map(digit));
    }

    fn rounded_comment(&mut self, float: &Float) {
        self.put(if float.is_negative { " (;=-" } else { " (;=" });
        match float.magnitude {
            f64::INFINITY => self.put("inf"),
            magnitude if magnitude.is_nan() => self.put("nan"),
            magnitude => self.six_digits(magnitude),
        }
        self.put(";)");
    }

    /// As C's `%g` writes it.
    fn six_digits(&mut self, value: f64) {
        if value < 1e6 && value.fract() == 0.0 {
            return self.digits(value as u64);
        }
        let scientific = format!("{value:.5e}");
        let (digits, exponent) = scientific.split_once('e').expect("the format has an exponent");
        let (first, rest) = (&digits[..1], digits[2..].trim_end_matches('0'));
        let exponent: i32 = exponent.parse().expect("an exponent is a number");
        let places = exponent.unsigned_abs() as usize;
        let parts = match exponent {
            -4..0 => ["0.", &"000"[..places - 1], first, rest],
            0..6 if rest.len() <= places => [first, &digits[2..2 + places], "", ""],
            0..6 => [first, &rest[..places], ".", &rest[places..]],
            _ => {
                let point = if rest.is_empty() { "" } else { "." };
                return self.put(&format!("{first}{point}{rest}e{exponent:+03}"));
            }
        };
        parts.into_iter().for_each(|part| self.put(part));
    }
}
