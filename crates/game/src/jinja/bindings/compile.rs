//! Rewrites each bound element as the Jinja that does the same.

use punchboard_base::diagnostic::{Code, Diagnostic};
use rustc_hash::FxHashSet;

use super::markup::{Attribute, Element, ancestors, descendants, has_jinja};
use super::output::Output;
use super::sample::{self, SampleText};
use super::{DECLARATION_FILTER, Template, expression, names};
use crate::jinja::prepare;

/// The elements whose content is words.
const TEXTS: [&str; 6] = [
    "text", "tspan", "textPath", "flowRoot", "flowPara", "flowSpan",
];

/// The source of a template with its bindings as Jinja.
pub fn to_jinja(template: &Template) -> Result<String, Diagnostic> {
    let is_in_id = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.' | ':');
    let after_hashes = template.source.split('#').skip(1);
    let mut compiler = Compiler {
        template,
        out: Output::new(template.source),
        copied: 0,
        closers: Vec::new(),
        named_ids: after_hashes
            .filter_map(|rest| rest.split(|c| !is_in_id(c)).next())
            .collect(),
    };
    for (index, element) in template.elements.iter().enumerate() {
        // What lies before `copied` is a sample that a value has replaced.
        if element.start_tag.start >= compiler.copied {
            compiler.element(index)?;
        }
    }
    compiler.copy_until(template.source.len());
    Ok(compiler.out.finish())
}

struct Compiler<'t, 's> {
    template: &'t Template<'s>,
    out: Output<'s>,
    /// The offset up to which the source has been dealt with.
    copied: usize,
    /// The statements that end each open `if` and `for`, and the offsets at which they go.
    closers: Vec<(usize, String)>,
    /// The ids that something in the template may refer to.
    named_ids: FxHashSet<&'s str>,
}

impl<'t, 's> Compiler<'t, 's> {
    fn element(&mut self, index: usize) -> Result<(), Diagnostic> {
        let element = &self.template.elements[index];
        let is_ours =
            |known: &Attribute| names::is_binding(known.name) || names::is_for_layout(known.name);
        let is_bound = element.attributes.iter().any(is_ours);
        let dropped = self.dropped_names(index);
        if !is_bound && dropped.is_empty() {
            return Ok(());
        }
        self.check(index)?;
        self.copy_until(element.start_tag.start);
        self.open_statements(index)?;

        let text = element.attribute(names::TEXT);
        let is_set = |name: &str| dropped.contains(&name);
        let sample = text.map(|_| SampleText::read(self.template, index, is_set));
        self.start_tag(element, &dropped, sample.as_ref())?;
        if let (Some(text), Some(sample)) = (text, sample) {
            return self.replace_sample(index, text, &sample, &dropped);
        }
        self.out.go_to(element.start_tag.end);
        let is_empty = element.end_tag.as_ref().is_some_and(|tag| tag.is_empty());
        self.out.write(if is_empty { "/>" } else { ">" });
        self.copied = element.start_tag.end;
        Ok(())
    }

    /// Refuses a binding on an element where it cannot work.
    fn check(&self, index: usize) -> Result<(), Diagnostic> {
        let elements = &self.template.elements;
        let element = &elements[index];
        let refuse = |binding: &Attribute, fault: &str, hint: &str| {
            let span = self.template.span(binding.name_range());
            let fault = format!("`{}` {fault}", binding.name);
            Err(Diagnostic::error(Code::Syntax, &span, fault, hint))
        };
        let mut enclosing = [names::TEXT, names::IF, names::FOR].into_iter();
        if let Some(binding) = enclosing.find_map(|name| element.attribute(name))
            && element.end_tag.is_none()
        {
            let hint = format!("end it with </{}>", element.name);
            return refuse(binding, "is on an element that is never closed", &hint);
        }
        let Some(text) = element.attribute(names::TEXT) else {
            return Ok(());
        };
        if !TEXTS.contains(&element.kind()) {
            let fault = format!("is on a `{}`, which holds no words", element.kind());
            return refuse(text, &fault, "put it on the `text` element");
        }
        let inside = elements[descendants(elements, index)].iter();
        let mut inner = inside.flat_map(|inner| &inner.attributes);
        if let Some(binding) = inner.find(|known| names::is_binding(known.name)) {
            let hint = "bind either the whole text or its spans";
            return refuse(
                binding,
                "is inside a sample that `data-text` replaces",
                hint,
            );
        }
        Ok(())
    }

    /// The attributes and properties that an element loses, mostly because a binding sets them.
    fn dropped_names(&self, index: usize) -> Vec<&'s str> {
        let elements = &self.template.elements;
        let element = &elements[index];
        let mut dropped: Vec<_> = targets(element).collect();
        if TEXTS.contains(&element.kind()) {
            // A drawing program repeats a text's style and position on its spans.
            let texts =
                ancestors(elements, index).take_while(|outer| TEXTS.contains(&outer.kind()));
            let is_repeated = |name: &&str| {
                names::is_property(name) || (matches!(*name, "x" | "y") && self.is_only_span(index))
            };
            dropped.extend(texts.flat_map(targets).filter(is_repeated));
        }
        // Elements that differ and share an id would keep a face from being cached in layers.
        let mut outwards = std::iter::once(element).chain(ancestors(elements, index));
        if element
            .attribute("id")
            .is_some_and(|id| !has_jinja(id.value) && !self.named_ids.contains(id.value))
            && outwards.any(|outer| outer.has(names::FOR))
        {
            dropped.push("id");
        }
        dropped
    }

    fn is_only_span(&self, index: usize) -> bool {
        let elements = &self.template.elements;
        let parent = elements[index].parent;
        parent.is_some_and(|parent| descendants(elements, parent).len() == 1)
    }

    /// Writes the `for` and the `if` that go round an element, and notes where they end.
    fn open_statements(&mut self, index: usize) -> Result<(), Diagnostic> {
        let element = &self.template.elements[index];
        let condition = match element.attribute(names::IF) {
            Some(binding) => Some((binding, expression::read(self.template, binding)?)),
            None => None,
        };
        let mut closer = String::from("{% endif %}");
        if let Some(binding) = element.attribute(names::FOR) {
            let (names, values) = expression::read_loop(self.template, binding)?;
            self.out.write("{% ");
            self.out.go_to(binding.range.start);
            self.out.write(&format!("for {names} in ({values}) "));
            closer = "{% endfor %}".into();
        } else if condition.is_some() {
            self.out.write("{% ");
        } else {
            return Ok(());
        }
        closer.insert_str(0, &self.unprinted_sample(index));
        if let Some((binding, condition)) = condition {
            // A loop's own filter counts only the values that pass, but it cannot read `loop`.
            if element.has(names::FOR) && condition.contains("loop.") {
                self.out.write("%}{% ");
                closer.insert_str(0, "{% endif %}");
            }
            self.out.go_to(binding.range.start);
            self.out.write(&format!("if ({condition}) "));
        }
        self.out.write("%}");
        self.closers.push((element.end(), closer));
        Ok(())
    }

    /// An `else` that keeps an element which is not drawn, for a flow that has no frame and so
    /// starts where its sample was drawn.
    fn unprinted_sample(&self, index: usize) -> String {
        let elements = &self.template.elements;
        let element = &elements[index];
        let mut flows = ancestors(elements, index)
            .take_while(|outer| outer.has(names::FLOW))
            .peekable();
        let is_needed = flows.peek().is_some() && flows.all(|flow| !flow.has(names::FRAME));
        let after_name = element.start_tag.start + 1 + element.name.len();
        let rest = &self.template.source[after_name..element.end()];
        if !is_needed || has_jinja(rest) {
            return String::new();
        }
        format!("{{% else %}}<{} data-sample=\"\"{rest}", element.name)
    }

    /// Writes a start tag up to its closing bracket.
    fn start_tag(
        &mut self,
        element: &Element,
        dropped: &[&str],
        sample: Option<&SampleText>,
    ) -> Result<(), Diagnostic> {
        let line = self.out.line_of(element.start_tag.start);
        let origin = prepare::origin_attribute(self.template.path, line);
        self.out.write(&format!("<{}{origin}", element.name));
        let mut has_style = false;
        for attribute in &element.attributes {
            let name = attribute.name;
            let plain_name = if name.ends_with(":href") {
                "href"
            } else {
                name
            };
            if name == "style" {
                has_style = true;
                self.style(element, dropped, sample)?;
            } else if let Some(target) = names::target(name).filter(|target| !is_styled(target)) {
                let value = expression::read(self.template, attribute)?;
                self.out.go_to(attribute.range.start);
                self.out.write(&format!(" {target}=\"{{{{ {value} }}}}\""));
            } else if names::is_binding(name) || is_replaced(element, plain_name, dropped) {
                continue;
            } else if sample.is_some() && sample::POSITIONS.contains(&name) {
                self.out.write(&format!(
                    " {name}=\"{}\"",
                    sample::first_number(attribute.value)
                ));
            } else {
                self.out.go_to(attribute.range.start);
                self.out.write(" ");
                self.out
                    .write(&self.template.source[attribute.range.clone()]);
            }
        }
        let is_aligned = sample.is_some_and(|sample| !sample.alignment().is_empty());
        if !has_style && (is_aligned || targets(element).any(is_styled)) {
            self.style(element, dropped, sample)?;
        }
        Ok(())
    }

    /// Writes the sample's `style`, followed by the properties that bindings set.
    fn style(
        &mut self,
        element: &Element,
        dropped: &[&str],
        sample: Option<&SampleText>,
    ) -> Result<(), Diagnostic> {
        let written = element.attribute("style").map_or("", |style| style.value);
        self.out.write(" style=\"");
        if has_jinja(written) || element.has("data-set-style") {
            // A style that starts with a semicolon is not read, and an expression may be empty.
            self.out.write("-x-bound:1;");
        }
        if has_jinja(written) {
            self.out.write(&format!("{written};"));
        } else {
            let kept = sample::declarations(written)
                .filter(|(name, _)| !is_replaced(element, name, dropped));
            let css: String = kept
                .map(|(name, value)| format!("{name}:{value};"))
                .collect();
            self.out.write(&css.replace('"', "&quot;"));
        }
        self.out
            .write(&sample.map(SampleText::alignment).unwrap_or_default());
        for binding in &element.attributes {
            let Some(target) = names::target(binding.name).filter(|target| is_styled(target))
            else {
                continue;
            };
            let value = expression::read(self.template, binding)?;
            self.out.write("{{ ");
            self.out.go_to(binding.range.start);
            self.out.write(&match target {
                "style" => format!("{value} }}}};"),
                _ => format!("({value})|string|{DECLARATION_FILTER}('{target}') }}}}"),
            });
        }
        self.out.write("\"");
        Ok(())
    }

    /// Ends a start tag, and writes the value of its `data-text` and the end tag.
    fn replace_sample(
        &mut self,
        index: usize,
        binding: &Attribute,
        sample: &SampleText,
        set: &[&str],
    ) -> Result<(), Diagnostic> {
        let elements = &self.template.elements;
        let element = &elements[index];
        let value = expression::read(self.template, binding)?;
        self.out.go_to(binding.range.start);
        // The attribute stays, without its expression, to tell a value from a written text.
        self.out.write(" data-text=\"\">");
        let inside = &elements[descendants(elements, index)];
        if let Some(region) = inside.iter().find(|inner| inner.kind() == "flowRegion") {
            self.out
                .write(&self.template.source[region.start_tag.start..region.end()]);
        }
        let (before, after) = sample.tags(self.template, element, set);
        self.out.write(&format!(
            "{before}{{{{ {value} }}}}{after}</{}",
            element.name
        ));
        self.out.go_to(element.end());
        self.out.write(">");
        self.copied = element.end();
        Ok(())
    }

    /// Copies the source up to an offset, and ends the statements that end on the way.
    fn copy_until(&mut self, offset: usize) {
        while let Some((end, closer)) = self.closers.pop_if(|(end, _)| *end <= offset) {
            self.out.copy(self.copied..end);
            self.out.write(&closer);
            self.copied = end;
        }
        self.out.copy(self.copied..offset);
        self.copied = offset;
    }
}

/// The names that an element's `data-set-NAME` attributes set.
fn targets<'s>(element: &Element<'s>) -> impl Iterator<Item = &'s str> {
    element
        .attributes
        .iter()
        .filter_map(|known| names::target(known.name))
}

fn is_styled(target: &str) -> bool {
    target == "style" || names::is_property(target)
}

/// Whether an attribute or a declaration of the sample is left out. A property that the element's
/// own binding sets stays, since the binding follows it and an empty value falls back on it.
fn is_replaced(element: &Element, name: &str, dropped: &[&str]) -> bool {
    let is_fallback = names::is_property(name) && targets(element).any(|target| target == name);
    name == "data-at" || (dropped.contains(&name) && !is_fallback)
}
