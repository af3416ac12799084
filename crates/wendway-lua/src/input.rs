//! Reading a script's values strictly, and alike in every Lua. `mlua`'s own conversions turn strings
//! into numbers, fractions into integers, and anything into a boolean.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use mlua::{AnyUserData, Function, LuaString, Table, Value};

use crate::error::{Error, Result};
use crate::object::Object;

/// The most list entries and letters in one call's arguments. A small table can hold one long row many
/// times over, and each is copied.
pub const MOST_VALUES: usize = 1 << 26;

/// A type that can be read from a script's value alone.
pub trait Read: Sized {
    fn read(input: &Input) -> Result<Self>;
}

/// An argument or a part of one, which knows its own name for errors.
pub struct Input<'a> {
    pub value: Value,
    name: Name<'a>,
    allowance: &'a Cell<usize>,
}

enum Name<'a> {
    Argument(&'static str),
    Field(&'a Name<'a>, &'static str),
    Entry(&'a Name<'a>, usize),
}

impl Display for Name<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(name) => formatter.write_str(name),
            Self::Field(table, key) => write!(formatter, "{table}.{key}"),
            Self::Entry(list, index) => write!(formatter, "{list}[{index}]"),
        }
    }
}

impl<'a> Input<'a> {
    pub fn new(name: &'static str, value: Value, allowance: &'a Cell<usize>) -> Self {
        Self { value, name: Name::Argument(name), allowance }
    }

    pub fn get<T: Read>(&self) -> Result<T> {
        T::read(self)
    }

    /// Its value, or `default` if it is nil.
    pub fn or<T: Read>(&self, default: T) -> Result<T> {
        if self.value.is_nil() { Ok(default) } else { self.get() }
    }

    /// A set of 32 bits, or `default` if the value is nil. A negative number is in two's complement, as
    /// Lua 5.4's `~` and LuaJIT's `bit` library give it.
    pub fn bits_or(&self, default: u32) -> Result<u32> {
        if self.value.is_nil() {
            return Ok(default);
        }
        Ok(self.integer(-(1 << 32)..=u32::MAX.into())? as u32)
    }

    /// An error that opens with its name.
    pub fn error(&self, fault: impl Display) -> Error {
        Error(format!("{} {fault}", self.name))
    }

    pub fn must_be(&self, wanted: impl Display) -> Error {
        self.error(format_args!("must be {wanted}, not {}", describe(&self.value)))
    }

    pub fn number(&self) -> Option<f64> {
        match self.value {
            Value::Integer(number) => Some(number as f64),
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The range must be one that an `f64` holds exactly.
    pub fn integer(&self, range: RangeInclusive<i64>) -> Result<i64> {
        let whole = self.number().filter(|number| number.fract() == 0.0);
        whole.map(|number| number as i64).filter(|number| range.contains(number)).ok_or_else(|| {
            self.must_be(format_args!("an integer from {} to {}", range.start(), range.end()))
        })
    }

    pub fn object<T: Object>(&self) -> Result<&AnyUserData> {
        let object = self.value.as_userdata().filter(|object| object.is::<T>());
        object.ok_or_else(|| self.must_be(format_args!("a {}", T::NAME)))
    }

    pub fn field(&self, key: &'static str) -> Result<Input<'_>> {
        let value = self.get::<Option<Table>>()?.map_or(Ok(Value::Nil), |table| table.get(key))?;
        Ok(Input { value, name: Name::Field(&self.name, key), allowance: self.allowance })
    }

    pub fn entry(&self, index: usize, value: Value) -> Input<'_> {
        Input { value, name: Name::Entry(&self.name, index), allowance: self.allowance }
    }

    /// Checks that it is nil, or a table with no keys but these.
    pub fn allow_keys(&self, keys: &[&str]) -> Result<()> {
        let Some(table) = self.get::<Option<Table>>()? else { return Ok(()) };
        for pair in table.pairs::<Value, Value>() {
            let (key, _) = pair?;
            if !key.as_string().is_some_and(|key| keys.iter().any(|known| key == known)) {
                let (key, keys) = (describe(&key), keys.join(", "));
                return Err(
                    self.error(format_args!("has the unknown key {key}; its keys are {keys}"))
                );
            }
        }
        Ok(())
    }

    /// Reads a list an entry at a time, since LuaJIT lets Rust hold only a few thousand values.
    pub fn list<T>(&self, mut read: impl FnMut(&Input) -> Result<T>) -> Result<Vec<T>> {
        let (table, length) = self.sequence()?;
        self.charge(length)?;
        (1..=length).map(|index| read(&self.entry(index, table.raw_get(index)?))).collect()
    }

    /// The entries of a list of two, whose meaning is `wanted`.
    pub fn pair(&self, wanted: &str) -> Result<[Input<'_>; 2]> {
        match self.sequence() {
            Ok((table, 2)) => {
                Ok([self.entry(1, table.raw_get(1)?), self.entry(2, table.raw_get(2)?)])
            }
            _ => Err(self.error(format_args!("must be a pair, {wanted}"))),
        }
    }

    /// A table whose keys are 1 to its length, and that length. `#` alone can be anything if it has holes.
    pub fn sequence(&self) -> Result<(&Table, usize)> {
        let table = self.value.as_table().ok_or_else(|| self.must_be("a list"))?;
        let (length, mut count) = (table.len()?, 0);
        let is_within =
            |key: Value| key.as_integer().is_some_and(|key| (1..=length).contains(&key));
        let mut is_plain = true;
        table.for_each(|key, _: Value| {
            is_plain &= is_within(key);
            count += 1;
            Ok(())
        })?;
        if is_plain && usize::try_from(length) == Ok(count) {
            Ok((table, count))
        } else {
            Err(self.error("must be a list that counts from 1, with no holes or other keys"))
        }
    }

    fn charge(&self, values: usize) -> Result<()> {
        let left = self.allowance.get().checked_sub(values).ok_or_else(|| {
            self.error(format_args!("is past the {MOST_VALUES} values that one call can take"))
        })?;
        self.allowance.set(left);
        Ok(())
    }
}

pub fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Boolean(truth) => truth.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::String(text) if text.as_bytes().len() <= 40 => {
            format!("{:?}", text.to_string_lossy())
        }
        Value::Other(_) => "cdata".into(),
        _ => format!("a {}", value.type_name()),
    }
}

impl Read for f32 {
    fn read(input: &Input) -> Result<Self> {
        let number = input.number().filter(|number| !number.is_nan());
        let number = number.ok_or_else(|| input.must_be("a number"))?;
        let fits = (number as f32).is_finite() == number.is_finite();
        if fits { Ok(number as f32) } else { Err(input.must_be("within a 32-bit float's range")) }
    }
}

impl Read for u8 {
    fn read(input: &Input) -> Result<Self> {
        Ok(input.integer(0..=Self::MAX.into())? as Self)
    }
}

impl Read for u32 {
    fn read(input: &Input) -> Result<Self> {
        Ok(input.integer(0..=Self::MAX.into())? as Self)
    }
}

impl Read for u64 {
    fn read(input: &Input) -> Result<Self> {
        Ok(input.integer(0..=1 << 53)? as Self)
    }
}

impl Read for usize {
    fn read(input: &Input) -> Result<Self> {
        Ok(input.get::<u32>()? as Self)
    }
}

impl Read for String {
    fn read(input: &Input) -> Result<Self> {
        let text = input.get::<LuaString>()?;
        input.charge(text.as_bytes().len())?;
        Ok(text.to_str().map_err(|_| input.error("must be in UTF-8"))?.to_owned())
    }
}

macro_rules! unconverted {
    ($($type:ty = $variant:ident, $wanted:literal;)*) => {$(
        impl Read for $type {
            fn read(input: &Input) -> Result<Self> {
                match &input.value {
                    Value::$variant(value) => Ok(value.to_owned()),
                    _ => Err(input.must_be($wanted)),
                }
            }
        }
    )*};
}

unconverted! {
    bool = Boolean, "true or false";
    LuaString = String, "a string";
    Table = Table, "a table";
    Function = Function, "a function";
}

impl<T: Read> Read for Option<T> {
    fn read(input: &Input) -> Result<Self> {
        (!input.value.is_nil()).then(|| input.get()).transpose()
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(input: &Input) -> Result<Self> {
        input.list(T::read)
    }
}
