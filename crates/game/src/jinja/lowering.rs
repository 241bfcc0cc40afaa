//! Turns each operator of a template into a call, so that Punchboard decides what it does.
//!
//! MiniJinja has no hook on its operators, and compiles included files itself, so its instructions
//! cannot be replaced either. Instead, its own parser finds each operator, and `a + b` is handed to
//! it as `a|_add(b)`. This module knows only syntax; `operators` and `filters` give the calls their
//! meaning when the values are known. No line moves.

use std::ops::Range;

use minijinja::machinery::ast::{self, BinOpKind, CallArg, CompareOpKind, Expr, Stmt, UnaryOpKind};
use minijinja::machinery::{Span, parse};

use super::attributes::takes_number;

/// The functions that may warn about their arguments, and so need to know their line.
const WARNING_FUNCTIONS: [&str; 5] = ["count", "sum", "chance", "items", "size"];

/// A template as MiniJinja gets it.
#[derive(Default)]
pub struct Lowered {
    pub text: String,
    /// The files that it includes, imports or extends, where their names are written out.
    pub named_files: Vec<String>,
    /// Where each copied stretch starts in `text`, and where it lies in the source.
    copies: Vec<(usize, Range<usize>)>,
}

impl Lowered {
    /// Lowers a template whose depth has been checked. One that does not parse stays as it is, for
    /// MiniJinja to report.
    pub fn new(source: &str) -> Self {
        let mut writer = Writer {
            source,
            lowered: Self::default(),
            done: 0,
            brackets_to_open: 0,
        };
        if let Ok(template) = parse(source, "", Default::default()) {
            writer.statement(&template);
        }
        writer.copy_to(source.len());
        writer.lowered
    }

    /// The part of the source that a part of the lowered text came from.
    pub fn source_range(&self, range: Range<usize>) -> Range<usize> {
        let in_source = |offset: usize| {
            let after = self.copies.partition_point(|(start, _)| *start <= offset);
            let Some((start, copied)) = self.copies[..after].last() else {
                return 0;
            };
            copied.end.min(copied.start + offset - start)
        };
        in_source(range.start)..in_source(range.end)
    }
}

/// Copies the source from start to end, and makes its changes on the way.
struct Writer<'s> {
    source: &'s str,
    lowered: Lowered,
    /// How much of the source has been copied or replaced.
    done: usize,
    /// Brackets that are to be opened before the next operand.
    brackets_to_open: usize,
}

fn start(span: Span) -> usize {
    span.start_offset as usize
}

fn end(span: Span) -> usize {
    span.end_offset as usize
}

impl Writer<'_> {
    fn copy_to(&mut self, offset: usize) {
        if offset > self.done {
            let Lowered { text, copies, .. } = &mut self.lowered;
            copies.push((text.len(), self.done..offset));
            text.push_str(&self.source[self.done..offset]);
            self.done = offset;
        }
    }

    fn write(&mut self, text: &str) {
        self.lowered.text.push_str(text);
    }

    /// Copies up to the next sign that is not a closing bracket, and gives the source from there.
    fn copy_to_sign(&mut self) -> &str {
        let is_skipped = |c: char| c == ')' || c.is_whitespace();
        let rest = self.source[self.done..].trim_start_matches(is_skipped);
        self.copy_to(self.source.len() - rest.len());
        rest
    }

    /// Writes `text` in place of the next sign, which is `sign`.
    fn replace_sign(&mut self, sign: &str, text: &str) {
        self.copy_to_sign();
        self.done += sign.len();
        self.write(text);
    }

    /// Copies up to the first token of an operand, and opens the brackets that wait for it.
    fn begin_operand(&mut self, span: Span) {
        self.copy_to(start(span));
        for _ in 0..std::mem::take(&mut self.brackets_to_open) {
            self.write("(");
        }
    }

    fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Template(template) => self.statements(&template.children),
            Stmt::EmitExpr(emit) if takes_number(&self.source[..start(emit.span())]) => {
                self.filtered(&emit.expr, "_attribute");
            }
            Stmt::EmitExpr(emit) => self.expression(&emit.expr),
            Stmt::ForLoop(each) => {
                self.filtered(&each.iter, "_text");
                self.expressions(&each.filter_expr);
                self.statements(&each.body);
                self.statements(&each.else_body);
            }
            Stmt::IfCond(condition) => self.branches(condition),
            Stmt::WithBlock(block) => {
                self.expressions(block.assignments.iter().map(|(_, value)| value));
                self.statements(&block.body);
            }
            Stmt::Set(set) if sets_attribute(&set.target) => self.filtered(&set.expr, "_stored"),
            Stmt::Set(set) => self.expression(&set.expr),
            Stmt::SetBlock(block) => {
                self.expressions(&block.filter);
                if block.filter.is_some() && sets_attribute(&block.target) {
                    self.write("|_stored");
                }
                self.statements(&block.body);
            }
            Stmt::AutoEscape(block) => {
                self.expression(&block.enabled);
                self.statements(&block.body);
            }
            Stmt::FilterBlock(block) => {
                self.expression(&block.filter);
                self.statements(&block.body);
            }
            Stmt::Block(block) => self.statements(&block.body),
            Stmt::Import(import) => self.import(import),
            Stmt::FromImport(import) => self.file_name(&import.expr),
            Stmt::Extends(extends) => self.file_name(&extends.name),
            Stmt::Include(include) => self.file_name(&include.name),
            Stmt::Macro(definition) => {
                self.expressions(&definition.defaults);
                self.statements(&definition.body);
            }
            Stmt::CallBlock(block) => {
                // Without a list of parameters, a bracket before the macro would be read as one.
                self.copy_to(start(block.span()) + "call".len());
                if !self.copy_to_sign().starts_with('(') {
                    self.write("()");
                }
                self.expressions(&block.macro_decl.defaults);
                self.call(&block.call);
                self.statements(&block.macro_decl.body);
            }
            Stmt::Do(statement) => self.call(&statement.call),
            Stmt::EmitRaw(_) | Stmt::Continue(_) | Stmt::Break(_) => {}
        }
    }

    /// An `if` and its `elif`s, of which there may be too many to recurse over.
    fn branches(&mut self, mut condition: &ast::IfCond) {
        loop {
            self.expression(&condition.expr);
            self.statements(&condition.true_body);
            match &condition.false_body[..] {
                [Stmt::IfCond(next)] => condition = next,
                rest => return self.statements(rest),
            }
        }
    }

    fn import(&mut self, import: &ast::Spanned<ast::Import>) {
        self.file_name(&import.expr);
        if let Expr::Var(name) = &import.name {
            self.copy_to(end(import.span()));
            self.write(&format!(" %}}{{% do _module({})", name.id));
        } else {
            // MiniJinja parses any expression here, and panics when it compiles one that is not a
            // name. Without it, the parser reports that something is missing.
            self.copy_to_sign();
            self.done = end(import.span());
            self.write("as ");
        }
    }

    fn file_name(&mut self, name: &Expr) {
        if let Expr::Const(path) = name {
            self.lowered.named_files.push(path.value.to_string());
        }
        self.expression(name);
    }

    fn expressions<'e>(&mut self, all: impl IntoIterator<Item = &'e Expr<'e>>) {
        for expression in all {
            self.expression(expression);
        }
    }

    /// Writes `(expression|filter)`.
    fn filtered(&mut self, expression: &Expr, filter: &str) {
        let is_loose = match expression {
            Expr::BinOp(binary) => matches!(binary.op, BinOpKind::ScAnd | BinOpKind::ScOr),
            Expr::UnaryOp(_) | Expr::IfExpr(_) => true,
            _ => false,
        };
        self.brackets_to_open += 1 + usize::from(is_loose);
        self.expression(expression);
        self.write(&format!("{}|{filter})", if is_loose { ")" } else { "" }));
    }

    /// Writes an expression, up to its last token.
    fn expression(&mut self, expression: &Expr) {
        match expression {
            Expr::Var(_) | Expr::Const(_) => self.begin_operand(expression.span()),
            Expr::UnaryOp(unary) => self.unary(unary),
            Expr::BinOp(binary) => self.binary(binary),
            Expr::Compare(chain) => self.comparison_chain(chain),
            Expr::IfExpr(choice) => {
                self.expressions([&choice.true_expr, &choice.test_expr]);
                self.expressions(&choice.false_expr);
            }
            Expr::Filter(filter) => self.filter(filter),
            Expr::Test(test) => self.test(test),
            Expr::GetAttr(attribute) => self.expression(&attribute.expr),
            Expr::GetItem(item) => self.item(item),
            Expr::Slice(slice) => self.slice(slice),
            Expr::Call(call) => self.call_with_line(call),
            Expr::List(list) => self.sequence(&list.items, list.span()),
            Expr::Tuple(tuple) => self.sequence(&tuple.items, tuple.span()),
            Expr::Map(table) => self.table(table),
        }
        self.copy_to(end(expression.span()));
    }

    fn unary(&mut self, unary: &ast::Spanned<ast::UnaryOp>) {
        // In `a not in b` and `a is not b`, the `not` stands inside its operand.
        if unary.span() != unary.expr.span() {
            self.begin_operand(unary.span());
        }
        match (&unary.op, &unary.expr) {
            (UnaryOpKind::Not, _) | (_, Expr::Const(_)) => self.expression(&unary.expr),
            (UnaryOpKind::Neg, _) => self.filtered(&unary.expr, "_number"),
        }
    }

    fn binary(&mut self, binary: &ast::Spanned<ast::BinOp>) {
        self.expression(&binary.left);
        let is_text = |side: &Expr| matches!(side, Expr::Const(c) if c.value.as_str().is_some());
        let (sign, name) = match binary.op {
            BinOpKind::ScAnd | BinOpKind::ScOr => return self.expression(&binary.right),
            BinOpKind::Add if is_text(&binary.left) || is_text(&binary.right) => ("+", "_add_text"),
            BinOpKind::Add => ("+", "_add"),
            BinOpKind::Sub => ("-", "_subtract"),
            BinOpKind::Mul => ("*", "_multiply"),
            BinOpKind::Div => ("/", "_divide"),
            BinOpKind::FloorDiv => ("//", "_floor_divide"),
            BinOpKind::Rem => ("%", "_remainder"),
            BinOpKind::Pow => ("**", "_power"),
            BinOpKind::Concat => ("~", "_concatenate"),
            BinOpKind::Eq => return self.comparison(CompareOpKind::Eq, binary),
            BinOpKind::Ne => return self.comparison(CompareOpKind::Ne, binary),
            BinOpKind::Lt => return self.comparison(CompareOpKind::Lt, binary),
            BinOpKind::Lte => return self.comparison(CompareOpKind::Lte, binary),
            BinOpKind::Gt => return self.comparison(CompareOpKind::Gt, binary),
            BinOpKind::Gte => return self.comparison(CompareOpKind::Gte, binary),
            BinOpKind::In => return self.comparison(CompareOpKind::In, binary),
        };
        self.replace_sign(sign, &format!("|{name}("));
        self.expression(&binary.right);
        self.copy_to(end(binary.span()));
        self.write(")");
    }

    /// The sign and the right side of a single comparison.
    fn comparison(&mut self, kind: CompareOpKind, binary: &ast::Spanned<ast::BinOp>) {
        self.comparison_sign(kind);
        self.expression(&binary.right);
        self.copy_to(end(binary.span()));
        self.write(&format!(", {})", binary.span().end_line));
    }

    fn comparison_sign(&mut self, kind: CompareOpKind) {
        let (sign, name) = match kind {
            CompareOpKind::Eq => ("==", "_eq"),
            CompareOpKind::Ne => ("!=", "_ne"),
            CompareOpKind::Lt => ("<", "_lt"),
            CompareOpKind::Lte => ("<=", "_le"),
            CompareOpKind::Gt => (">", "_gt"),
            CompareOpKind::Gte => (">=", "_ge"),
            _ if self.copy_to_sign().starts_with("not") => {
                self.replace_sign("not", "");
                ("in", "_not_in")
            }
            _ => ("in", "_in"),
        };
        self.replace_sign(sign, &format!("|{name}("));
    }

    /// `a < b < c` becomes `(a|_lt(b|_remember) and _remembered()|_lt(c))`, which works out `b`
    /// only once, and `c` only if it is needed.
    fn comparison_chain(&mut self, chain: &ast::Spanned<ast::Compare>) {
        let line = chain.span().end_line;
        self.brackets_to_open += 1;
        self.expression(&chain.expr);
        for (place, link) in chain.ops.iter().enumerate() {
            self.comparison_sign(link.op);
            self.expression(&link.expr);
            if place + 1 < chain.ops.len() {
                self.copy_to_sign();
                self.write(&format!("|_remember, {line}) and _remembered()"));
            }
        }
        self.copy_to(end(chain.span()));
        self.write(&format!(", {line}))"));
    }

    /// `a|f(b)` becomes `a|_filter('f', LINE, b)`.
    fn filter(&mut self, filter: &ast::Spanned<ast::Filter>) {
        self.expressions(&filter.expr);
        let span = filter.span();
        let name_end = start(span) + filter.name.len();
        self.copy_to(start(span));
        self.write("_filter('");
        self.copy_to(name_end);
        self.write(&format!("', {}", span.start_line));
        if end(span) == name_end {
            return self.write(")");
        }
        self.replace_sign("(", ", ");
        self.arguments(&filter.args);
    }

    fn test(&mut self, test: &ast::Spanned<ast::Test>) {
        self.expression(&test.expr);
        match &test.args[..] {
            [] => return,
            // An argument without brackets gets them, since it may come to start with one.
            [CallArg::Pos(bare)] if end(bare.span()) == end(test.span()) => {
                self.brackets_to_open += 1;
                self.expression(bare);
                self.write(")");
            }
            arguments => self.arguments(arguments),
        }
        self.copy_to(end(test.span()));
        self.write(&format!("|_at({})", test.span().end_line));
    }

    fn item(&mut self, item: &ast::Spanned<ast::GetItem>) {
        // `item['name']` is the same as `item.name`, and keeps MiniJinja's account of a wrong name.
        if matches!(&item.subscript_expr, Expr::Const(key) if key.value.as_str().is_some()) {
            return self.expression(&item.expr);
        }
        self.brackets_to_open += 1;
        self.expression(&item.expr);
        let has_brackets = self.copy_to_sign().starts_with('[');
        self.replace_sign(if has_brackets { "[" } else { "." }, "|_item(");
        self.expression(&item.subscript_expr);
        if has_brackets {
            self.replace_sign("]", "");
        }
        self.write("))");
    }

    fn slice(&mut self, slice: &ast::Slice) {
        self.brackets_to_open += 1;
        self.expression(&slice.expr);
        self.replace_sign("[", "|_slice(");
        for bound in [&slice.start, &slice.stop, &slice.step] {
            match bound {
                Some(bound) => self.expression(bound),
                None => self.write("none"),
            }
            if self.copy_to_sign().starts_with(']') {
                break;
            }
            self.replace_sign(":", ",");
        }
        self.replace_sign("]", "))");
    }

    fn call_with_line(&mut self, call: &ast::Spanned<ast::Call>) {
        let may_warn =
            matches!(&call.expr, Expr::Var(name) if WARNING_FUNCTIONS.contains(&name.id));
        self.brackets_to_open += usize::from(may_warn);
        self.call(call);
        if may_warn {
            self.copy_to(end(call.span()));
            self.write(&format!("|_at({}))", call.span().start_line));
        }
    }

    fn call(&mut self, call: &ast::Call) {
        self.expression(&call.expr);
        self.arguments(&call.args);
    }

    fn arguments(&mut self, arguments: &[CallArg]) {
        for argument in arguments {
            let (CallArg::Pos(value)
            | CallArg::Kwarg(_, value)
            | CallArg::PosSplat(value)
            | CallArg::KwargSplat(value)) = argument;
            self.expression(value);
        }
    }

    /// A list or a tuple.
    fn sequence(&mut self, elements: &[Expr], span: Span) {
        // The span of the tuple in `{% set a = 1, 2 %}` starts after its first element.
        let has_brackets = elements
            .first()
            .is_none_or(|first| start(span) < end(first.span()));
        let needs_bounds = !has_brackets || !elements.iter().all(is_constant);
        self.brackets_to_open += usize::from(needs_bounds) + usize::from(!has_brackets);
        if has_brackets {
            self.begin_operand(span);
        }
        self.expressions(elements);
        self.copy_to(end(span));
        if !has_brackets {
            self.write(")");
        }
        if needs_bounds {
            self.write("|_literal)");
        }
    }

    fn table(&mut self, table: &ast::Spanned<ast::Map>) {
        let needs_bounds = !table.keys.iter().chain(&table.values).all(is_constant);
        self.brackets_to_open += usize::from(needs_bounds);
        self.begin_operand(table.span());
        for (key, value) in table.keys.iter().zip(&table.values) {
            if is_constant(key) {
                self.expression(key);
            } else {
                self.filtered(key, "_key");
            }
            self.expression(value);
        }
        self.copy_to(end(table.span()));
        if needs_bounds {
            self.write("|_literal)");
        }
    }
}

/// Whether this is a single written value, which is no larger than its source.
fn is_constant(expression: &Expr) -> bool {
    matches!(expression, Expr::Const(_))
}

/// Whether the target of a `set` is, or includes, an attribute of a namespace.
fn sets_attribute(target: &Expr) -> bool {
    match target {
        Expr::List(targets) => targets.items.iter().any(sets_attribute),
        _ => matches!(target, Expr::GetAttr(_)),
    }
}
