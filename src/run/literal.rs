//! Values as the text format spells them, for arguments and results.

use std::fmt::{Display, LowerExp};

use waxen_ast::{Diagnostic, Scalar, Shape};
use waxen_interp::{HeapType, ObjectKind, Ref, RefType, Store, Val, ValType};
use waxen_lexer::Reader;

/// Reads a value of type `ty`: a number; a vector as `i32x4 1 2 3 4`; `null`; or an integer for a
/// reference that can be an `i31`.
///
/// ```
/// use waxen::run::{Val, ValType, literal};
///
/// assert!(matches!(literal::parse("0xffff_fffe", ValType::I32), Ok(Val::I32(-2))));
/// ```
///
/// # Errors
/// A message that says what is wrong with `text`.
pub fn parse(text: &str, ty: ValType) -> Result<Val, String> {
    let mut reader = Reader::new(text.as_bytes());
    let value = read(&mut reader, ty).map_err(|error| error.message)?;
    match reader.peek() {
        None => Ok(value),
        Some(_) => Err(reader.expected("nothing more").message),
    }
}

fn read(reader: &mut Reader, ty: ValType) -> Result<Val, Diagnostic> {
    Ok(match ty {
        ValType::I32 => Val::I32(reader.scalar(Scalar::I32)? as i32),
        ValType::I64 => Val::I64(reader.scalar(Scalar::I64)? as i64),
        ValType::F32 => Val::F32(reader.scalar(Scalar::F32)? as u32),
        ValType::F64 => Val::F64(reader.scalar(Scalar::F64)?),
        ValType::V128 => {
            let shape = reader
                .keyword("a shape and its lanes, such as `i32x4 1 2 3 4`", Shape::from_keyword)?;
            let lanes = (0..16 / shape.lane().width()).map(|_| reader.scalar(shape.lane()));
            Val::V128(join(shape, lanes.collect::<Result<Vec<_>, _>>()?))
        }
        ValType::Ref(ty) => Val::Ref(read_reference(reader, ty)?),
    })
}

fn read_reference(reader: &mut Reader, ty: RefType) -> Result<Ref, Diagnostic> {
    if ty.nullable && (reader.take_word("null") || reader.take_word("ref.null")) {
        return Ok(Ref::Null);
    }
    match ty.heap {
        HeapType::Any | HeapType::Eq | HeapType::I31 | HeapType::Extern => {
            let value = reader.scalar(Scalar::I32)? as i32;
            let too_wide =
                Diagnostic::error(reader.last_span(), format!("{value} is out of range for i31"));
            (-1 << 30..1 << 31_i64)
                .contains(&i64::from(value))
                .then_some(Ref::I31(value))
                .ok_or(too_wide)
        }
        _ if ty.nullable => Err(reader.expected("`null`")),
        _ => Err(Diagnostic::error(reader.span(), "no such value can be written down")),
    }
}

/// Spells `value`. Integers are signed, and numbers and vectors [`parse`] back to the same bits.
pub fn show<T>(store: &Store<T>, value: &Val) -> String {
    match value {
        Val::I32(value) => value.to_string(),
        Val::I64(value) => value.to_string(),
        Val::F32(bits) => scalar(Scalar::F32, (*bits).into()),
        Val::F64(bits) => scalar(Scalar::F64, *bits),
        Val::V128(bits) => vector(Shape::I32x4, *bits),
        Val::Ref(Ref::Null) => "ref.null".to_owned(),
        Val::Ref(Ref::Func(_)) => "ref.func".to_owned(),
        Val::Ref(Ref::I31(value)) => format!("ref.i31 {value}"),
        Val::Ref(Ref::Object(object)) => match object.kind(store) {
            ObjectKind::Struct => "ref.struct".to_owned(),
            ObjectKind::Array => "ref.array".to_owned(),
            ObjectKind::Exception => "ref.exn".to_owned(),
            ObjectKind::Continuation => "ref.cont".to_owned(),
            _ => match object.data(store).and_then(|data| data.downcast_ref::<u32>()) {
                Some(number) => format!("ref.host {number}"),
                None => "ref.host".to_owned(),
            },
        },
    }
}

pub(crate) fn vector(shape: Shape, bits: u128) -> String {
    let lanes = (0..128).step_by(8 * shape.lane().width()).map(|shift| (bits >> shift) as u64);
    lanes.fold(shape.keyword().to_owned(), |text, lane| text + " " + &scalar(shape.lane(), lane))
}

/// The vector with these lanes, lowest first.
pub(crate) fn join(shape: Shape, lanes: impl IntoIterator<Item = u64>) -> u128 {
    let shifts = (0..128).step_by(8 * shape.lane().width());
    let placed =
        shifts.zip(lanes).map(|(shift, lane)| u128::from(lane_bits(shape.lane(), lane)) << shift);
    placed.sum()
}

/// As many of the low `bits` as a `ty` has.
pub(crate) fn lane_bits(ty: Scalar, bits: u64) -> u64 {
    bits & u64::MAX >> (64 - 8 * ty.width())
}

fn scalar(ty: Scalar, bits: u64) -> String {
    let unused = 64 - 8 * ty.width();
    let signed = (bits << unused) as i64 >> unused;
    match ty {
        Scalar::F32 => float(f32::from_bits(bits as u32), signed, f32::MANTISSA_DIGITS - 1),
        Scalar::F64 => float(f64::from_bits(bits), signed, f64::MANTISSA_DIGITS - 1),
        _ => signed.to_string(),
    }
}

/// The fewest decimal digits that give the same bits.
fn float(
    value: impl Into<f64> + Display + LowerExp + Copy,
    bits: i64,
    payload_width: u32,
) -> String {
    let magnitude = value.into().abs();
    if magnitude.is_nan() {
        let sign = if bits < 0 { "-" } else { "" };
        let payload = bits & ((1 << payload_width) - 1);
        let is_canonical = payload == 1 << (payload_width - 1);
        if is_canonical { format!("{sign}nan") } else { format!("{sign}nan:{payload:#x}") }
    } else if magnitude == 0.0 || (1e-7..1e21).contains(&magnitude) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_shown_reads_back() {
        let store = Store::new(&Default::default(), ());
        let floats = ["0.1", "-0", "3", "1e30", "1e-40", "-inf", "nan", "-nan:0x1234"];
        let cases =
            [ValType::F32, ValType::F64].into_iter().flat_map(|ty| floats.map(|it| (it, ty)));
        for (text, ty) in cases.chain([("i32x4 1 -2 3 4", ValType::V128), ("-7", ValType::I64)]) {
            assert_eq!(show(&store, &parse(text, ty).unwrap()), text);
        }
    }

    #[test]
    fn an_argument_is_exactly_one_value() {
        for text in ["", "1 2", "1.5", "4294967296", "null"] {
            assert!(parse(text, ValType::I32).is_err(), "{text}");
        }
    }
}
