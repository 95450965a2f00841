//! What our dialect adds: conditionals, strings, aliases, numbers in data, and hints.

use waxen_ast::{
    Condition, Conditional, DialectField, DialectOp, Field, Frequency, Hint, HintKind, Priority,
    Scalar, Setting, StringLiteral, Text,
};

use super::writer::Writer;

impl Writer<'_> {
    pub fn dialect_field(&mut self, field: &DialectField, inline: &[Field<Text>]) {
        match field {
            DialectField::Conditional(conditional) => return self.conditional(conditional),
            DialectField::Feature(name) => {
                self.open_line("@feature");
                self.name(name);
            }
            DialectField::String(binder, string) => {
                self.open_line("@string");
                self.definition(*binder);
                self.inline_exports(inline);
                self.string(string);
            }
            DialectField::Alias(id, ty) => {
                self.open_line("@type");
                self.id(id.symbol);
                self.val_type(*ty);
            }
        }
        self.close();
    }

    /// A conditional starts its own lines; the others go on this one.
    pub fn dialect_op(&mut self, op: &DialectOp) {
        match op {
            DialectOp::Conditional(conditional) => return self.conditional(conditional),
            DialectOp::String(string) => {
                self.put("(@string");
                self.string(string);
            }
            DialectOp::Char(character) => {
                self.put("(@char");
                self.name(character.encode_utf8(&mut [0; 4]));
            }
        }
        self.put(")");
    }

    pub fn conditional(&mut self, conditional: &Conditional) {
        match conditional {
            Conditional::If(condition) => {
                self.open_line("@if");
                self.condition(condition);
                self.open_line("@then");
            }
            Conditional::Else => {
                self.close();
                self.open_line("@else");
            }
            Conditional::End => {
                self.close();
                self.close();
            }
        }
    }

    fn condition(&mut self, condition: &Condition) {
        let all = |it: &mut Self, parts: &[_]| parts.iter().for_each(|part| it.condition(part));
        match condition {
            Condition::Variable(variable) => self.variable(&variable.name),
            Condition::Compare(comparison, variable, setting) => {
                self.list(comparison.keyword(), |it| {
                    it.variable(&variable.name);
                    it.setting(setting);
                });
            }
            Condition::Not(inner) => self.list("not", |it| it.condition(inner)),
            Condition::And(parts) => self.list("and", |it| all(it, parts)),
            Condition::Or(parts) => self.list("or", |it| all(it, parts)),
        }
    }

    fn variable(&mut self, name: &str) {
        super::ids::spell(name, &mut self.text);
    }

    fn setting(&mut self, setting: &Setting) {
        match setting {
            Setting::Bool(value) => self.word(if *value { "true" } else { "false" }),
            Setting::String(text) => self.name(text),
            Setting::Version([major, minor, patch]) => {
                self.word(&format!("({major} {minor} {patch})"));
            }
        }
    }

    fn string(&mut self, string: &StringLiteral) {
        string.ty.iter().for_each(|&ty| self.index(ty));
        match str::from_utf8(&string.bytes) {
            Ok(text) => self.name(text),
            Err(_) => self.bytes(&string.bytes),
        }
    }

    pub fn numeric_run(&mut self, scalar: Scalar, bytes: &[u8]) {
        self.wrap();
        self.open(scalar.keyword());
        for number in bytes.chunks_exact(scalar.width()) {
            let mut wide = [0; 16];
            wide[..number.len()].copy_from_slice(number);
            let bits = u128::from_le_bytes(wide);
            self.wrap();
            match scalar {
                Scalar::I8 => self.signed((bits as i8).into()),
                Scalar::I16 => self.signed((bits as i16).into()),
                Scalar::I32 => self.signed((bits as i32).into()),
                Scalar::I64 => self.signed(bits as i64),
                Scalar::F32 => self.f32(bits as u32),
                Scalar::F64 => self.f64(bits as u64),
                Scalar::V128 => self.v128(&wide),
            }
        }
        self.put(")");
    }

    pub fn hint(&mut self, hint: &Hint<Text>) {
        self.open_hint(hint.kind());
        match hint {
            Hint::Branch { likely } => self.bytes(&[u8::from(*likely)]),
            Hint::Frequency(frequency) => self.frequency(*frequency),
            Hint::CallTargets(targets) => targets.iter().for_each(|target| {
                self.list("target", |it| {
                    it.index(target.func);
                    it.decimal(zmij::Buffer::new().format(f64::from(target.percent) / 100.0));
                });
            }),
        }
        self.put(")");
    }

    fn frequency(&mut self, frequency: Frequency) {
        match (frequency, frequency.ratio()) {
            (Frequency::NEVER_OPTIMISE, _) => self.word("(never_opt)"),
            (Frequency::ALWAYS_OPTIMISE, _) => self.word("(always_opt)"),
            (_, Some(ratio)) => {
                self.list("freq", |it| it.decimal(zmij::Buffer::new().format(ratio)))
            }
            (_, None) => self.bytes(&[frequency.0]),
        }
    }

    pub fn priority(&mut self, priority: Priority) {
        self.open_hint(HintKind::Priority);
        self.list("priority", |it| it.number(priority.compilation));
        match priority.optimization {
            None => {}
            Some(Priority::RUN_ONCE) => self.word("(run_once)"),
            Some(level) => self.list("optimization", |it| it.number(level)),
        }
        self.put(")");
    }

    fn open_hint(&mut self, kind: HintKind) {
        self.put("(@");
        self.put(kind.keyword());
    }
}
