//! Bounds the size and depth of every list and table that an expression makes.
//!
//! Each operator, filter and literal passes its result through here. So no value is lazy, holds
//! itself, or is too deep to drop, and one pass over any value takes a bounded time.

use std::sync::{Arc, LazyLock};

use minijinja::value::{DynObject, ValueKind};
use minijinja::{Environment, Error, State, Value, context};
use punchboard_base::limits;

use crate::item_table::{ItemGroup, ItemRow};
use crate::value::{Deferred, Extent, List, check_valid, nested_too_deep, past_limit};

/// The most that one value may hold. A table's keys count too.
const MOST_SIZE: usize = 2 * limits::LIST_LENGTH;
/// The bytes of text that count as one more value.
const TEXT_BYTES_PER_VALUE: usize = 64;
/// How many values one step may look at.
const VISITS_PER_STEP: usize = 16;
/// How many elements one step may copy. This bounds memory, at the rate that MiniJinja uses.
const COPIES_PER_STEP: usize = 2;
/// A list with more joins than this is copied into one piece.
const MOST_JOINS: usize = 24;

/// The types of a namespace and of `loop`. They change after they are measured, so one that was
/// stored in another value could come to hold itself.
static CHANGING_TYPES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let source =
        "{% set found = namespace() %}{% for _ in [1] %}{% set found.loop = loop %}{% endfor %}";
    let env = Environment::new();
    let template = env.template_from_str(source).expect("it is valid");
    let run = template.render_captured(context! {}).expect("it runs");
    let namespace = run.state().lookup("found").expect("it is set");
    let in_loop = namespace.get_attr("loop").expect("it is set");
    let samples = [namespace, in_loop];
    let objects = samples.iter().filter_map(Value::as_object);
    objects.map(DynObject::type_name).collect()
});

/// Takes the steps for looking at this many values.
pub fn charge_visits(state: &State, values: usize) -> Result<(), Error> {
    state.consume_fuel((values / VISITS_PER_STEP) as u64)
}

/// Takes the steps for one pass over all that a value holds.
pub fn charge_pass(state: &State, value: &Value) -> Result<(), Error> {
    let size = Measurer::tolerant().extent(value, 0)?.size;
    charge_visits(state, size)
}

/// Takes the steps for a text of this length, before it is made.
pub fn check_text_length(state: &State, bytes: usize) -> Result<(), Error> {
    let steps_left = state.fuel_levels().map_or(u64::MAX, |(_, left)| left);
    let steps = (bytes / TEXT_BYTES_PER_VALUE) as u64;
    if steps > steps_left {
        return state.consume_fuel(steps);
    }
    if bytes as u64 > limits::FILE_BYTES {
        return Err(past_limit("this text is too long"));
    }
    Ok(())
}

/// Makes sure that a value is within bounds, and may be kept inside another.
pub fn check(state: &State, value: &Value) -> Result<(), Error> {
    let mut measurer = Measurer::strict();
    measurer.extent(value, 0)?;
    charge_visits(state, measurer.visits)
}

/// Makes sure that modules which hold each other are not nested too deep.
pub fn check_module(state: &State, module: &Value, depth: usize) -> Result<(), Error> {
    let Some(object) = module.as_object() else {
        return Ok(());
    };
    if depth > limits::VALUE_DEPTH {
        return Err(nested_too_deep());
    }
    for (_, value) in object.try_iter_pairs().into_iter().flatten() {
        state.consume_fuel(1)?;
        if value.as_object().map(DynObject::type_name) == Some(object.type_name()) {
            check_module(state, &value, depth + 1)?;
        }
    }
    Ok(())
}

/// A list of these elements, unless it would be past the bounds.
pub fn list(state: &State, elements: impl Iterator<Item = Value>) -> Result<List, Error> {
    let mut measurer = Measurer::strict();
    let mut extent = Extent::EMPTY;
    let mut kept = Vec::with_capacity(elements.size_hint().0.min(MOST_SIZE));
    for element in elements {
        check_valid(&element)?;
        extent.add_element(measurer.extent(&element, 1)?);
        check_extent(extent, 0)?;
        kept.push(element);
    }
    charge_visits(state, measurer.visits)?;
    state.consume_fuel((kept.len() / COPIES_PER_STEP) as u64)?;
    Ok(List::new(kept, extent))
}

/// A list that remembers its extent, from elements that were bounded before.
pub fn known_list(elements: Vec<Value>) -> Value {
    let list = Value::from(elements.clone());
    match Measurer::tolerant().extent(&list, 0) {
        Ok(extent) => Value::from_object(List::new(elements, extent)),
        Err(_) => list,
    }
}

/// The elements of one list and then those of another.
pub fn join(state: &State, first: &Value, second: &Value) -> Result<Value, Error> {
    let joined = List::joined(as_list(state, first)?, as_list(state, second)?);
    check_extent(joined.extent, 0)?;
    if joined.joins <= MOST_JOINS && joined.length() > 0 {
        return Ok(Value::from_object(joined));
    }
    state.consume_fuel((joined.length() / COPIES_PER_STEP) as u64)?;
    let flattened = if joined.length() == 0 {
        List::new(Vec::new(), Extent::EMPTY)
    } else {
        joined.flattened()
    };
    Ok(Value::from_object(flattened))
}

/// A list or any other sequence as a [`List`], copied only if it is not one yet.
pub fn as_list(state: &State, value: &Value) -> Result<Arc<List>, Error> {
    match value.downcast_object() {
        Some(list) => Ok(list),
        None => Ok(Arc::new(list(state, value.try_iter()?)?)),
    }
}

/// A value that was just made, as plain data within the bounds.
pub fn bounded(state: &State, value: Value) -> Result<Value, Error> {
    let table = match value.kind() {
        ValueKind::Seq if value.is_tuple() => value,
        ValueKind::Seq | ValueKind::Iterable => {
            return as_list(state, &value).map(Value::from_dyn_object);
        }
        // A table is copied, because a filter may have made one that hides others behind it.
        ValueKind::Map => {
            let pairs = value.as_object().and_then(DynObject::try_iter_pairs);
            let copy = Value::from_pairs(pairs.into_iter().flatten());
            state.consume_fuel(copy.len().unwrap_or(0) as u64)?;
            copy
        }
        _ => return Ok(value),
    };
    check(state, &table)?;
    Ok(table)
}

fn check_extent(extent: Extent, depth: usize) -> Result<(), Error> {
    if extent.size > MOST_SIZE {
        return Err(too_large());
    }
    if extent.depth + depth > limits::VALUE_DEPTH + 1 {
        return Err(nested_too_deep());
    }
    Ok(())
}

pub fn too_large() -> Error {
    past_limit("this list is too large, with all the lists inside it")
}

/// Walks a value, as far as the lists that know their own extent.
struct Measurer {
    /// Whether the value is to be kept inside another, where nothing may change later.
    is_for_keeping: bool,
    visits: usize,
}

impl Measurer {
    fn strict() -> Self {
        Self {
            is_for_keeping: true,
            visits: 0,
        }
    }

    fn tolerant() -> Self {
        Self {
            is_for_keeping: false,
            visits: 0,
        }
    }

    /// The extent of a value that lies `depth` levels down.
    fn extent(&mut self, value: &Value, depth: usize) -> Result<Extent, Error> {
        self.visits += 1;
        let Some(object) = value.as_object() else {
            let size = value.as_str().map_or(0, str::len) / TEXT_BYTES_PER_VALUE;
            return Ok(Extent { size, depth: 0 });
        };
        if let Some(list) = object.downcast_ref::<List>() {
            return Ok(list.extent);
        }
        if let Some(group) = object.downcast_ref::<ItemGroup>() {
            let size = group.records.len();
            return Ok(Extent { size, depth: 1 });
        }
        // The game's own items and tables were bounded when they were read.
        if object.is::<ItemRow>() || object.is::<Deferred>() || value.kind() == ValueKind::Plain {
            return Ok(Extent::default());
        }
        let mut extent = Extent::EMPTY;
        check_extent(extent, depth)?;
        if value.kind() != ValueKind::Map {
            for element in object.try_iter().into_iter().flatten() {
                extent.add_element(self.extent(&element, depth + 1)?);
                check_extent(extent, depth)?;
            }
            return Ok(extent);
        }
        if self.is_for_keeping && CHANGING_TYPES.contains(&object.type_name()) {
            return Err(past_limit(
                "a namespace or `loop` cannot be stored in a list, a table or a namespace",
            ));
        }
        for (key, entry) in object.try_iter_pairs().into_iter().flatten() {
            extent.add_element(self.extent(&key, depth + 1)?);
            extent.add_element(self.extent(&entry, depth + 1)?);
            check_extent(extent, depth)?;
        }
        Ok(extent)
    }
}
