//! The libraries' enums as the values of flags.

use std::ffi::OsStr;
use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

/// Parses the name of a variant. The help lists them all.
pub fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Display + FromStr + Clone + Send + Sync,
{
    Named(PhantomData)
}

#[derive(Clone)]
struct Named<T>(PhantomData<T>);

impl<T: VariantArray + Display + FromStr + Clone + Send + Sync> TypedValueParser for Named<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        value.to_string_lossy().parse().map_err(|_| {
            let names = PossibleValuesParser::new(T::VARIANTS.iter().map(T::to_string));
            names.parse_ref(command, flag, value).expect_err("every listed name is a variant's")
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(T::VARIANTS.iter().map(|variant| variant.to_string().into())))
    }
}
