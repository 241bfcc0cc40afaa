//! Reads the value of a binding, and points at it if it is not valid.

use minijinja::Environment;
use punchboard_base::diagnostic::{Code, Diagnostic};

use super::Template;
use super::markup::Attribute;
use crate::jinja::depth;

/// The expression in a binding, on one line and ready to stand in a Jinja tag.
pub fn read(template: &Template, binding: &Attribute) -> Result<String, Diagnostic> {
    checked(template, binding, &unescaped(template, binding)?)
}

/// The names and the expression of a `data-for`.
pub fn read_loop(template: &Template, binding: &Attribute) -> Result<(String, String), Diagnostic> {
    let value = unescaped(template, binding)?;
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let are_names = |names: &str| {
        let names = names.trim().trim_start_matches('(').trim_end_matches(')');
        names.split(',').map(str::trim).all(is_name)
    };
    let Some((names, values)) = value
        .split_once(" in ")
        .filter(|(names, _)| are_names(names))
    else {
        return Err(error(
            template,
            binding,
            "does not say what to loop over".into(),
            "write a name, `in` and a list, as in data-for=\"i in range(item.cost)\"",
        ));
    };
    Ok((names.into(), checked(template, binding, values)?))
}

fn unescaped(template: &Template, binding: &Attribute) -> Result<String, Diagnostic> {
    let value = quick_xml::escape::unescape(binding.value).map_err(|_| {
        let fault = "has an `&` that starts no entity".into();
        error(
            template,
            binding,
            fault,
            "write `&amp;` for the sign, and `and` for `&&`",
        )
    })?;
    Ok(value.replace(['\n', '\r', '\t'], " "))
}

fn checked(
    template: &Template,
    binding: &Attribute,
    expression: &str,
) -> Result<String, Diagnostic> {
    let expression = expression.trim();
    if expression.is_empty() {
        let hint = "write an expression, as in `item.name`, or take the attribute away";
        return Err(error(template, binding, "has no expression".into(), hint));
    }
    let spaced = expression.replace('\u{a0}', " ");
    depth::check(&format!("{{{{ {spaced} }}}}"), |_| {
        template.span(binding.value_range())
    })?;
    if let Err(why) = Environment::empty().compile_expression(&spaced) {
        let why = why.detail().unwrap_or("a bad escape in a text");
        let fault = format!("is not a valid expression: {why}");
        return Err(error(template, binding, fault, remedy(expression)));
    }
    // Entities inside Jinja's tags are decoded again later.
    Ok(expression.replace('&', "&amp;"))
}

fn remedy(expression: &str) -> &'static str {
    if expression.contains("{{") || expression.contains("{%") {
        "leave out the braces, and join texts with `~`, as in 'art/' ~ item.id ~ '.png'"
    } else if expression.contains(['“', '”', '‘', '’']) {
        "write quotes as ' or \", not as “ ” or ‘ ’"
    } else {
        "write one expression, with words and colours in quotes, as in 'Cost ' ~ item.cost"
    }
}

fn error(template: &Template, binding: &Attribute, fault: String, hint: &str) -> Diagnostic {
    let range = match binding.value {
        "" => binding.range.clone(),
        _ => binding.value_range(),
    };
    let fault = format!("this `{}` {fault}", binding.name);
    Diagnostic::error(Code::Syntax, &template.span(range), fault, hint)
}
