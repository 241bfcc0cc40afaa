//! Jinja, as game files, templates and rulebooks use it.

mod attributes;
mod bindings;
mod bounds;
mod definitions;
mod depth;
mod drawing_programs;
mod explain;
mod filters;
mod functions;
pub mod lines;
mod lowering;
mod markup_faults;
mod minus_signs;
mod operators;
mod output;
mod plain_data;
mod prepare;
mod prologs;
mod sources;
mod warnings;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use minijinja::{AutoEscape, Environment, Error, ErrorKind, UndefinedBehavior, Value};
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::limits;
use punchboard_base::parallel::lock;
use punchboard_base::text_measure::TextMeasure;
use rustc_hash::FxHashMap;

pub use self::bounds::known_list;
use self::explain::Evaluation;
pub use self::explain::missing_field;
pub use self::functions::{Catalog, bad_colour};
use self::functions::{RichText, Untranslated};
use self::lowering::Lowered;
use self::markup_faults::TRACED;
use self::plain_data::{Weight, to_plain_data};
pub use self::sources::{Sources, is_markdown};
use self::warnings::Warnings;
use crate::document::{Content, Node};
use crate::language::Languages;
use crate::model::FileRef;
use crate::table::Tables;
use crate::text_width;
use crate::value::{carry, nowhere, past_limit};

/// Starts the name of a source that is not a file. The rest of the name is the source itself.
const INLINE: &str = "\0";

/// Works out expressions and templates. It may be shared between threads.
pub struct Engine {
    env: Environment<'static>,
    /// A copy of `env` for each worker thread, since MiniJinja takes a lock to find a template.
    thread_envs: Box<[OnceLock<Environment<'static>>]>,
    pub sources: Arc<Sources>,
    untranslated: Arc<Untranslated>,
    rich_text: Arc<RichText>,
    warnings: Arc<Warnings>,
    /// The steps and bytes that the game file's values have taken so far.
    steps: AtomicU64,
    bytes: AtomicU64,
    /// The error that every further value gets, once either is past its limit.
    spent: OnceLock<Diagnostic>,
    /// Templates that went past a limit, and are not run again for every other card.
    past_limit_by_path: Mutex<FxHashMap<Arc<str>, Diagnostic>>,
    any_past_limit: AtomicBool,
}

impl Engine {
    pub fn new(
        sources: Arc<Sources>,
        catalog: Arc<dyn Catalog>,
        tables: &Arc<Tables>,
        languages: &Languages,
        globals: [(&'static str, Value); 3],
    ) -> Self {
        let untranslated = Arc::new(Untranslated::new(languages));
        let mut env = environment(&sources);
        let rich_text = Arc::new(RichText::new(tables, &sources.files));
        functions::register(&mut env, &catalog, tables, &rich_text, &untranslated);
        let warnings = Arc::<Warnings>::default();
        warnings.register(&mut env);
        env.add_global("lang", languages.chosen.as_str());
        globals
            .into_iter()
            .for_each(|(name, value)| env.add_global(name, value));
        Self {
            env,
            thread_envs: (0..rayon::current_num_threads())
                .map(|_| OnceLock::new())
                .collect(),
            sources,
            untranslated,
            rich_text,
            warnings,
            steps: AtomicU64::new(0),
            bytes: AtomicU64::new(0),
            spent: OnceLock::new(),
            past_limit_by_path: Mutex::default(),
            any_past_limit: AtomicBool::new(false),
        }
    }

    /// The same engine, with the function `text_width`.
    pub fn measuring_with(mut self, measure: Option<Arc<dyn TextMeasure>>) -> Self {
        self.env
            .add_global("text_width", text_width::function(measure));
        self
    }

    /// The value of a text with Jinja in it, which stands at `origin`.
    pub fn evaluate(
        &self,
        source: &str,
        origin: &Node,
        context: &Value,
    ) -> Result<Value, Diagnostic> {
        self.spend(0, 0, &origin.span)?;
        let name = format!("{INLINE}{source}");
        let (mut steps, mut weight) = (0, Weight::default());
        let result = self
            .run(&name, context, &mut steps)
            .and_then(|value| to_plain_data(&value, &mut weight, 0));
        self.untranslated.place_inline(&origin.span);
        self.warnings.place_inline(&name, &origin.span);
        for warning in minus_signs::warnings(source, |_| origin.span.clone()) {
            self.warnings.keep(warning);
        }
        let result = result.map_err(|error| {
            Evaluation {
                engine: self,
                origin,
                context,
            }
            .explain(&error)
        });
        match &result {
            Ok(_) => self.spend(steps + weight.values as u64, weight.bytes, &origin.span)?,
            // Each of these may have taken long, so the third one ends the reading of the game
            // file.
            Err(error) if error.0.code == Code::Limit => {
                if self
                    .steps
                    .fetch_add(limits::GAME_STEPS / 3, Ordering::Relaxed)
                    > limits::GAME_STEPS / 2
                {
                    self.spent.get_or_init(|| error.clone());
                }
            }
            Err(_) => {}
        }
        result
    }

    /// Runs a source that is no file. If it prints just one value, that keeps its type.
    fn run(&self, name: &str, context: &Value, steps: &mut u64) -> Result<Value, Error> {
        let template = self.env.get_template(name)?;
        let run = template.render_captured(context.clone())?;
        *steps = run.state().fuel_levels().map_or(0, |(used, _)| used);
        let sole = run
            .state()
            .get_extension::<output::Printed>()
            .filter(|printed| {
                (printed.times == 1 || printed.value.as_object().is_some())
                    && printed.text.trim() == run.output().trim()
            });
        Ok(sole.map_or_else(|| run.output().into(), |printed| printed.value.clone()))
    }

    /// Whether this is one expression, written without braces.
    pub fn validate(&self, expression: &str, origin: &Node) -> Result<(), Diagnostic> {
        depth::check(&format!("{{{{ {expression} }}}}"), |_| origin.span.clone())?;
        self.env.compile_expression(expression).map(drop).map_err(|error| {
            let fault = format!("this is not a valid expression: {}", error.detail().unwrap_or_default());
            let hint = "write one expression without `{{ }}`, as in count('card') >= 40; compare with `==`";
            Diagnostic::error(Code::Template, &origin.span, fault, hint)
        })
    }

    /// Counts work and memory against what a whole game file may take.
    pub fn spend(&self, steps: u64, bytes: u64, span: &Span) -> Result<(), Diagnostic> {
        let steps = self.steps.fetch_add(steps, Ordering::Relaxed) + steps;
        let bytes = self.bytes.fetch_add(bytes, Ordering::Relaxed) + bytes;
        if steps > limits::GAME_STEPS || bytes > limits::VALUE_BYTES {
            self.spent.get_or_init(|| {
                let fault = match steps > limits::GAME_STEPS {
                    true => format!(
                        "the game's expressions take more than {} steps",
                        limits::GAME_STEPS
                    ),
                    false => {
                        format!(
                            "the game's values take more than {} MB",
                            limits::VALUE_BYTES / 1_000_000
                        )
                    }
                };
                Diagnostic::error(
                    Code::Limit,
                    span,
                    fault,
                    "work out what the items share once, in a var",
                )
            });
        }
        self.spent.get().cloned().map_or(Ok(()), Err)
    }

    /// Reads and compiles a template without running it.
    pub fn compile(&self, template: &FileRef) -> Result<(), Diagnostic> {
        self.sources.read_named_files(&template.path);
        let compiled = self.env.get_template(&template.path);
        compiled
            .map(drop)
            .map_err(|error| self.explain(&error, template, &Value::UNDEFINED))
    }

    pub fn render(&self, template: &FileRef, context: &Value) -> Result<String, Diagnostic> {
        if self.any_past_limit.load(Ordering::Relaxed)
            && let Some(error) = lock(&self.past_limit_by_path).get(&template.path)
        {
            return Err(error.clone());
        }
        let own_env = rayon::current_thread_index().and_then(|thread| self.thread_envs.get(thread));
        let env = own_env.map_or(&self.env, |own| own.get_or_init(|| self.env.clone()));
        let rendered = env
            .get_template(&template.path)
            .and_then(|compiled| compiled.render(context.clone()));
        let bounded = rendered.and_then(|text| match text.len() as u64 > limits::FILE_BYTES {
            true => Err(past_limit(format!(
                "it makes more than {} MB",
                limits::FILE_BYTES / 1_000_000
            ))),
            false if is_markdown(&template.path) => Ok(text),
            false => Ok(prologs::remove_inner(text)),
        });
        bounded.map_err(|error| {
            let error = self.explain(&error, template, context);
            if error.0.code != Code::Limit {
                return error;
            }
            self.any_past_limit.store(true, Ordering::Relaxed);
            lock(&self.past_limit_by_path)
                .entry(template.path.clone())
                .or_insert(error)
                .clone()
        })
    }

    /// Where a template's output stops being well-formed XML.
    pub fn markup_fault(&self, template: &FileRef, context: &Value) -> Option<Diagnostic> {
        let traced = self.env.get_template(&format!("{TRACED}{}", template.path));
        markup_faults::find(&traced.ok()?.render(context.clone()).ok()?)
    }

    fn explain(&self, error: &Error, template: &FileRef, context: &Value) -> Diagnostic {
        let origin = Node::new(Content::List(Vec::new()), &template.span);
        Evaluation {
            engine: self,
            origin: &origin,
            context,
        }
        .explain(error)
    }

    /// The warnings of the expressions and templates that have run so far.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        [
            self.untranslated.warnings(&self.sources),
            self.rich_text.warnings(),
            self.warnings.list(),
            self.sources.warnings(),
        ]
        .concat()
    }
}

fn environment(sources: &Arc<Sources>) -> Environment<'static> {
    let mut env = Environment::new();
    env.set_undefined_behavior(UndefinedBehavior::Strict);
    env.set_debug(true);
    env.set_fuel(Some(limits::TEMPLATE_STEPS));
    env.set_auto_reload(false);
    env.set_formatter(output::format);
    operators::register(&mut env);
    filters::register(&mut env);
    bindings::install(&mut env);
    env.set_auto_escape_callback(|name| match name {
        _ if name.starts_with(INLINE) => AutoEscape::None,
        _ if sources::is_markdown(name) => output::MARKDOWN,
        _ => output::SVG,
    });
    let files = sources.clone();
    env.set_path_join_callback(move |name, importer| match importer.strip_prefix(TRACED) {
        Some(importer) => format!("{TRACED}{}", files.locate(name, importer)).into(),
        None => files.locate(name, importer),
    });
    let files = sources.clone();
    env.set_loader(move |name| load(&files, name).map(Some));
    env
}

/// The source that MiniJinja gets for a name.
fn load(sources: &Sources, name: &str) -> Result<String, Error> {
    if let Some(source) = name.strip_prefix(INLINE) {
        depth::check(source, |_| nowhere()).map_err(carry)?;
        return Ok(Lowered::new(source).text);
    }
    let path = name.strip_prefix(TRACED).unwrap_or(name);
    let text = sources.get(path).map_err(|error| match error.0.code {
        Code::MissingFile => Error::from(ErrorKind::TemplateNotFound).with_source(error),
        _ => carry(error),
    })?;
    if name.starts_with(TRACED) {
        return Ok(markup_faults::mark_tags(path, &text.lowered.text));
    }
    Ok(text.lowered.text.clone())
}
