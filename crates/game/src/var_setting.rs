//! A var that the game offers to its players, and the values that it may take.

use punchboard_base::units::Length;
use serde::Serialize;
use serde_json::Value;

/// Smaller differences come from rounding.
const TOLERANCE: f64 = 1e-6;

/// One table of `[settings]`. For a list, the range and the choices apply to each value.
#[derive(Clone, Debug, Default, Serialize)]
pub struct VarSetting {
    /// The steps from `vars` to its var.
    #[serde(skip)]
    pub path: Vec<String>,
    pub label: Option<String>,
    pub help: String,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub step: Option<f64>,
    pub unit: Option<String>,
    /// Whether the range is of lengths such as `"3mm"`, in millimetres.
    #[serde(skip)]
    pub takes_lengths: bool,
    pub choices: Vec<Choice>,
    pub fewest: Option<u64>,
    pub most: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Choice {
    pub value: Value,
    pub label: String,
}

impl VarSetting {
    /// The error says what the value must be.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        let is_allowed = match value.as_array() {
            Some(values) if self.takes_list() => {
                let allowed = self.fewest.unwrap_or(0)..=self.most.unwrap_or(u64::MAX);
                allowed.contains(&(values.len() as u64)) && values.iter().all(|v| self.allows(v))
            }
            _ => !self.takes_list() && self.allows(value),
        };
        if is_allowed {
            return Ok(());
        }
        let name = self.path.join(".");
        Err(format!(
            "`vars.{name}` must be {}, not {value}",
            self.wanted()
        ))
    }

    fn takes_list(&self) -> bool {
        self.fewest.is_some() || self.most.is_some()
    }

    fn has_range(&self) -> bool {
        self.min.is_some() || self.max.is_some() || self.step.is_some()
    }

    fn allows(&self, value: &Value) -> bool {
        let is_chosen = |choice: &Choice| {
            choice.value == *value || (value.is_number() && choice.value.as_f64() == value.as_f64())
        };
        let number = match self.takes_lengths {
            true => value
                .as_str()
                .and_then(|text| text.parse().ok())
                .map(Length::to_mm),
            false => value.as_f64(),
        };
        (self.choices.is_empty() || self.choices.iter().any(is_chosen))
            && (!self.has_range() || number.is_some_and(|number| self.is_in_range(number)))
    }

    fn is_in_range(&self, number: f64) -> bool {
        let steps = self
            .step
            .map(|step| (number - self.min.unwrap_or(0.0)) / step);
        self.min.is_none_or(|min| number >= min - TOLERANCE)
            && self.max.is_none_or(|max| number <= max + TOLERANCE)
            && steps.is_none_or(|steps| (steps - steps.round()).abs() < TOLERANCE)
    }

    fn wanted(&self) -> String {
        let each = self.wanted_value();
        if !self.takes_list() {
            return each.unwrap_or_default();
        }
        let length = match (self.fewest.unwrap_or(0), self.most) {
            (0, None) => String::new(),
            (0, Some(most)) => format!(" of at most {most} values"),
            (fewest, None) => format!(" of {fewest} or more values"),
            (fewest, Some(most)) => format!(" of {fewest} to {most} values"),
        };
        let each = each.map(|each| format!(", each {each}"));
        format!("a list{length}{}", each.unwrap_or_default())
    }

    fn wanted_value(&self) -> Option<String> {
        if !self.choices.is_empty() {
            let values: Vec<_> = self.choices.iter().map(|c| c.value.to_string()).collect();
            return Some(format!("one of {}", values.join(", ")));
        }
        let unit = if self.takes_lengths { " mm" } else { "" };
        let is_whole = self.step == Some(1.0) && self.min.is_none_or(|min| min.fract() == 0.0);
        let (kind, step) = match (self.takes_lengths, is_whole) {
            (true, _) => ("a length", self.step),
            (false, true) => ("a whole number", None),
            (false, false) => ("a number", self.step),
        };
        let range = match (self.min, self.max) {
            (Some(min), Some(max)) => format!(" from {min} to {max}{unit}"),
            (Some(min), None) => format!(" of at least {min}{unit}"),
            (None, Some(max)) => format!(" of at most {max}{unit}"),
            (None, None) => String::new(),
        };
        let step = step.map(|step| format!(" in steps of {step}{unit}"));
        self.has_range()
            .then(|| format!("{kind}{range}{}", step.unwrap_or_default()))
    }
}
