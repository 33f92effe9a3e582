//! The public items of `pavane-dlx`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Write;
use std::ops::{ControlFlow, RangeBounds};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use pavane_dlx::{
    Builder, Count, Engine, Entry, Error, ItemId, Kind, Limits, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, Matrix,
    OptionId, Problem, Search, Simd, Solution, Stopped, sweep, text,
};

use super::AutoTraits;

fn builder() {
    implements!(Builder<String, String>: AutoTraits, Clone, Debug, Default);
    fn primary<I: Eq + Hash, T>(
        it: &mut Builder<I, T>,
        items: impl IntoIterator<Item = I>,
    ) -> Result<&mut Builder<I, T>, Error<I>> {
        Builder::primary(it, items)
    }
    fn secondary<I: Eq + Hash, T>(
        it: &mut Builder<I, T>,
        items: impl IntoIterator<Item = I>,
    ) -> Result<&mut Builder<I, T>, Error<I>> {
        Builder::secondary(it, items)
    }
    fn multiple<I: Eq + Hash, T>(
        it: &mut Builder<I, T>,
        items: impl IntoIterator<Item = I>,
        times: impl RangeBounds<u32>,
    ) -> Result<&mut Builder<I, T>, Error<I>> {
        Builder::multiple(it, items, times)
    }
    fn option<I: Eq + Hash, T>(
        it: &mut Builder<I, T>,
        value: T,
        items: impl IntoIterator<Item = I>,
    ) -> Result<OptionId, Error<I>> {
        Builder::option(it, value, items)
    }
    fn coloured_option<I: Eq + Hash, T, C: Into<u32>>(
        it: &mut Builder<I, T>,
        value: T,
        items: impl IntoIterator<Item = I>,
        colours: impl IntoIterator<Item = (I, C)>,
    ) -> Result<OptionId, Error<I>> {
        Builder::coloured_option(it, value, items, colours)
    }
    fn build<I: Eq + Hash, T>(it: Builder<I, T>) -> Problem<I, T> {
        Builder::build(it)
    }
}

fn count() {
    implements!(Count: AutoTraits, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, From<u128>);
    implements!(Count: PartialEq<u128>, PartialOrd<u128>, Display, Debug);
    let _: fn(&Count) -> Option<u64> = Count::to_u64;
    let _: fn(&Count) -> Option<u128> = Count::to_u128;
    let _: fn(&Count) -> f64 = Count::to_f64;
}

fn engine() {
    implements!(Engine: AutoTraits, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash);
    implements!(Engine: Display);
    let _: Engine = Engine::Auto;
    let _: Engine = Engine::Links;
    let _: Engine = Engine::Bits;
    let _: Engine = Engine::Sweep;
}

fn entry() {
    implements!(Entry: AutoTraits, Clone, Copy, Debug, PartialEq, Eq, Hash);
    let _: fn(ItemId) -> Entry = Entry::plain;
    let _: fn(ItemId, u32) -> Entry = Entry::weighted;
    let _: fn(ItemId, u32) -> Entry = Entry::coloured;
    let _: fn(Entry, ItemId) -> Entry = Entry::on;
    let _: fn(Entry) -> ItemId = Entry::item;
    let _: fn(Entry) -> u32 = Entry::weight;
    let _: fn(Entry) -> Option<u32> = Entry::colour;
}

fn error() {
    implements!(Error<String>: AutoTraits, Clone, Debug, PartialEq, Eq, std::error::Error, Display);
    let _: fn(String) -> Error<String> = Error::DeclaredTwice;
    let _: fn(String) -> Error<String> = Error::UnknownItem;
    let _: fn(String) -> Error<String> = Error::TwiceInOption;
    let _: fn(String) -> Error<String> = Error::ColourOnPrimary;
    let _: fn(String) -> Error<String> = Error::BadWeight;
    let _: fn(String) -> Error<String> = Error::EmptyBounds;
    let _: fn(OptionId) -> Error<String> = Error::UnknownOption;
    let _: fn(String) -> Error<String> = Error::Conflict;
    let _: fn(OptionId) -> Error<String> = Error::AssumedAndBarred;
    let _: fn(OptionId) -> Error<String> = Error::NeverChosen;
    let _: fn(Error<String>) -> Option<&'static str> =
        |it| if let Error::TooLarge { what, .. } = it { Some(what) } else { None };
    let _: fn(Error<String>) -> Option<usize> =
        |it| if let Error::TooLarge { limit, .. } = it { Some(limit) } else { None };
    let _: fn(Simd) -> Error<String> = Error::Unsupported;
    fn map_item<I, J>(it: Error<I>, rename: impl FnOnce(I) -> J) -> Error<J> {
        Error::map_item(it, rename)
    }
}

fn item_id() {
    implements!(ItemId: AutoTraits, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display);
    let _: fn(usize) -> ItemId = ItemId::new;
    let _: fn(ItemId) -> usize = ItemId::index;
}

fn kind() {
    implements!(Kind: AutoTraits, Clone, Copy, Debug, PartialEq, Eq, Hash);
    let _: fn(u32, u32) -> Kind = |lower, upper| Kind::Primary { lower, upper };
    let _: Kind = Kind::Secondary;
    let _ = |(Kind::Primary { .. } | Kind::Secondary): Kind| ();
    const _: Kind = Kind::ONCE;
    let _: fn(Kind) -> bool = Kind::is_primary;
    let _: fn(Kind) -> (u32, u32) = Kind::bounds;
}

fn limits() {
    implements!(Limits: AutoTraits, Clone, Debug, Default);
    let _: fn() -> Limits = Limits::none;
    let _: fn(Limits, Instant) -> Limits = Limits::deadline;
    let _: fn(Limits, Duration) -> Limits = Limits::time;
    let _: fn(Limits, u64) -> Limits = Limits::nodes;
    let _: fn(Limits, Arc<AtomicBool>) -> Limits = Limits::cancel;
    let _: fn(&Limits, u64) -> Result<u64, Stopped> = Limits::check;
}

fn matrix() {
    implements!(Matrix: AutoTraits, Clone, Debug, Default, AsRef<Matrix>);
    let _: fn() -> Matrix = Matrix::new;
    let _: fn(&mut Matrix, Kind) -> Result<ItemId, Error> = Matrix::add_item;
    fn add_option(it: &mut Matrix, entries: impl IntoIterator<Item = Entry>) -> Result<OptionId, Error> {
        Matrix::add_option(it, entries)
    }
    let _: fn(&Matrix) -> usize = Matrix::item_count;
    let _: fn(&Matrix) -> usize = Matrix::option_count;
    let _: fn(&Matrix) -> usize = Matrix::entry_count;
    let _: fn(&Matrix) -> &[Kind] = Matrix::kinds;
    let _: fn(&Matrix, OptionId) -> &[Entry] = Matrix::option;
    fn options(
        it: &Matrix,
    ) -> impl ExactSizeIterator<Item = (OptionId, &[Entry])> + DoubleEndedIterator + Clone {
        Matrix::options(it)
    }
    let _: fn(&Matrix, OptionId) -> bool = Matrix::has_primary;
    fn usable_options(it: &Matrix) -> impl Iterator<Item = (OptionId, &[Entry])> + Clone {
        Matrix::usable_options(it)
    }
    fn unreachable_items(it: &Matrix) -> impl Iterator<Item = ItemId> {
        Matrix::unreachable_items(it)
    }
}

fn option_id() {
    implements!(OptionId: AutoTraits, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display);
    let _: fn(usize) -> OptionId = OptionId::new;
    let _: fn(OptionId) -> usize = OptionId::index;
}

fn problem() {
    implements!(Problem<String, String>: AutoTraits, Clone, Debug, AsRef<Matrix>);
    fn builder<I, T>() -> Builder<I, T> {
        Problem::builder()
    }
    fn items<I, T>(it: &Problem<I, T>) -> &[I] {
        Problem::items(it)
    }
    fn values<I, T>(it: &Problem<I, T>) -> &[T] {
        Problem::values(it)
    }
    fn options_where<I, T>(
        it: &Problem<I, T>,
        test: impl FnMut(&T) -> bool,
    ) -> impl Iterator<Item = OptionId> {
        Problem::options_where(it, test)
    }
    fn matrix<I, T>(it: &Problem<I, T>) -> &Matrix {
        Problem::matrix(it)
    }
    fn unreachable_items<I, T>(it: &Problem<I, T>) -> impl Iterator<Item = &I> {
        Problem::unreachable_items(it)
    }
    fn idle_options<I, T>(it: &Problem<I, T>) -> impl Iterator<Item = OptionId> {
        Problem::idle_options(it)
    }
    fn search<I, T>(it: &Problem<I, T>) -> Search<'_, I, T> {
        Problem::search(it)
    }
    fn first<I, T>(it: &Problem<I, T>) -> Option<Solution<'_, T>> {
        Problem::first(it)
    }
    fn solutions<I, T>(it: &Problem<I, T>) -> impl Iterator<Item = Solution<'_, T>> {
        Problem::solutions(it)
    }
    fn count<I, T>(it: &Problem<I, T>) -> Count {
        Problem::count(it)
    }
}

fn search() {
    implements!(Search<'static, String, String>: AutoTraits);
    fn assume<'s, 'p, I, T>(
        it: &'s mut Search<'p, I, T>,
        options: impl IntoIterator<Item = OptionId>,
    ) -> Result<&'s mut Search<'p, I, T>, Error<I>>
    where
        I: Clone,
    {
        Search::assume(it, options)
    }
    fn bar<'s, 'p, I, T>(
        it: &'s mut Search<'p, I, T>,
        options: impl IntoIterator<Item = OptionId>,
    ) -> Result<&'s mut Search<'p, I, T>, Error<I>>
    where
        I: Clone,
    {
        Search::bar(it, options)
    }
    fn clear<'s, 'p, I, T>(it: &'s mut Search<'p, I, T>) -> &'s mut Search<'p, I, T> {
        Search::clear(it)
    }
    fn limits<'s, 'p, I, T>(it: &'s mut Search<'p, I, T>, limits: Limits) -> &'s mut Search<'p, I, T> {
        Search::limits(it, limits)
    }
    fn shuffle<'s, 'p, I, T>(it: &'s mut Search<'p, I, T>, seed: u64) -> &'s mut Search<'p, I, T> {
        Search::shuffle(it, seed)
    }
    fn engine<'s, 'p, I, T>(
        it: &'s mut Search<'p, I, T>,
        engine: Engine,
        simd: Simd,
    ) -> Result<&'s mut Search<'p, I, T>, Error> {
        Search::engine(it, engine, simd)
    }
    fn nodes<'p, I, T>(it: &Search<'p, I, T>) -> u64 {
        Search::nodes(it)
    }
    fn first<'p, I, T>(it: &mut Search<'p, I, T>) -> Result<Option<Solution<'p, T>>, Stopped> {
        Search::first(it)
    }
    fn solutions<'p, I, T>(
        it: &mut Search<'p, I, T>,
    ) -> impl Iterator<Item = Result<Solution<'p, T>, Stopped>> {
        Search::solutions(it)
    }
    fn visit<'p, I, T, B>(
        it: &mut Search<'p, I, T>,
        visitor: impl FnMut(&Solution<'p, T>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Stopped> {
        Search::visit(it, visitor)
    }
    fn count_up_to<'p, I, T>(it: &mut Search<'p, I, T>, limit: u64) -> Result<u64, Stopped> {
        Search::count_up_to(it, limit)
    }
    fn count<'p, I, T>(it: &mut Search<'p, I, T>) -> Result<Count, Stopped> {
        Search::count(it)
    }
}

fn simd() {
    implements!(Simd: AutoTraits, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display);
    let _: Simd = Simd::Auto;
    let _: Simd = Simd::Avx512;
    let _: Simd = Simd::Avx2;
    let _: Simd = Simd::Portable;
    fn available() -> impl Iterator<Item = Simd> {
        Simd::available()
    }
    let _: fn(Simd) -> bool = Simd::is_available;
    let _: fn(Simd) -> Result<Simd, Error> = Simd::resolve;
}

fn solution() {
    implements!(Solution<'static, String>: AutoTraits, Clone, Debug);
    fn options<'s, 'p, T>(it: &'s Solution<'p, T>) -> &'s [OptionId] {
        Solution::options(it)
    }
    fn values<'p, T>(it: &Solution<'p, T>) -> impl ExactSizeIterator<Item = &'p T> + Clone {
        Solution::values(it)
    }
}

fn stopped() {
    implements!(Stopped: AutoTraits, Clone, Copy, Debug, PartialEq, Eq, std::error::Error, Display);
    let _: Stopped = Stopped::Deadline;
    let _: Stopped = Stopped::Nodes;
    let _: Stopped = Stopped::Cancelled;
    let _: Stopped = Stopped::Memory;
}

fn sweep_builder() {
    implements!(sweep::Builder: AutoTraits);
    let _: fn(&Matrix, &sweep::Settings) -> Result<sweep::Builder, sweep::SweepError> = sweep::Builder::new;
    let _: fn(sweep::Builder, sweep::Hook<'_>) -> Result<sweep::Sweep, sweep::SweepError> =
        sweep::Builder::finish;
}

fn sweep_sampler() {
    implements!(sweep::Sampler: AutoTraits);
    let _: fn(&Matrix, &sweep::Settings, u64, sweep::Hook<'_>) -> Result<sweep::Sampler, sweep::SweepError> =
        sweep::Sampler::new;
    fn samples(it: &sweep::Sampler, seed: u64) -> impl Iterator<Item = Vec<OptionId>> + '_ {
        sweep::Sampler::samples(it, seed)
    }
}

fn sweep_settings() {
    implements!(sweep::Settings: AutoTraits, Clone, Debug, Default);
    let _: fn(sweep::Settings) -> Vec<Vec<ItemId>> = |it| it.orders;
    let _: fn(sweep::Settings) -> bool = |it| it.find_order;
    let _: fn(sweep::Settings) -> Vec<Vec<OptionId>> = |it| it.symmetries;
    let _: fn(sweep::Settings) -> usize = |it| it.memory;
    let _: fn(sweep::Settings) -> u32 = |it| it.variant;
}

fn sweep_sweep() {
    implements!(sweep::Sweep: AutoTraits);
}

fn sweep_sweep_error() {
    implements!(sweep::SweepError: AutoTraits, Clone, Debug, PartialEq, Eq, std::error::Error, Display);
    let _: sweep::SweepError = sweep::SweepError::TooLarge;
    let _: sweep::SweepError = sweep::SweepError::OverBudget;
    let _: sweep::SweepError = sweep::SweepError::Stopped;
    let _: fn(&'static str) -> sweep::SweepError = sweep::SweepError::DoesNotApply;
    let _: fn(Simd) -> sweep::SweepError = sweep::SweepError::Unsupported;
}

fn text_read_error() {
    implements!(text::ReadError: AutoTraits, Clone, Debug, PartialEq, Eq, std::error::Error, Display);
    let _: fn(&text::ReadError) -> usize = text::ReadError::line;
    let _: fn(&text::ReadError) -> usize = text::ReadError::column;
    fn reason(it: &text::ReadError) -> impl Display {
        text::ReadError::reason(it)
    }
}

fn text_write_error() {
    implements!(text::WriteError: Send, Sync, Unpin, Debug, std::error::Error, Display, From<std::io::Error>);
    let _: fn(String) -> text::WriteError = text::WriteError::BadName;
    let _: fn(String) -> text::WriteError = text::WriteError::SameName;
    let _: text::WriteError = text::WriteError::NoPrimaryItem;
    let _: fn(OptionId) -> text::WriteError = text::WriteError::EmptyOption;
    let _: fn(std::io::Error) -> text::WriteError = text::WriteError::Io;
}

fn functions_and_constants() {
    const _: usize = text::MAX_BYTES;
    const _: usize = MAX_OPTIONS;
    const _: usize = MAX_ITEMS;
    const _: usize = MAX_ENTRIES;
    let _: for<'a> fn(sweep::Hook<'a>) -> &'a mut dyn FnMut(f64) -> bool = |it| it;
    let _: fn(&str) -> Result<Problem<String, String>, text::ReadError> = text::read;
    let _: fn(&[u8]) -> Result<Problem<String, String>, text::ReadError> = text::read_bytes;
    fn write<I: Display, T>(problem: &Problem<I, T>, output: impl Write) -> Result<(), text::WriteError> {
        text::write(problem, output)
    }
}
