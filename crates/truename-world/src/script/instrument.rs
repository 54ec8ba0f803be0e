//! Keeping a script's state where the journal can see it.
//!
//! A function that assigns to a global or a top-level local is reported. Two other ways out cannot
//! be seen until the script runs, so small calls are written into its text, without moving a line:
//! every table constructor reports its table, to be frozen when loading ends; and a closure that
//! assigns to its maker's local checks that the maker did not run during loading.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::rc::Rc;

use full_moon::ast::{self, Expression, Field, FunctionArgs, Index, Parameter, Suffix, Var};
use full_moon::node::Node;
use full_moon::tokenizer::{TokenReference, TokenType};
use full_moon::visitors::Visitor;
use truename::names::Diagnostic;

const LARGEST_SCRIPT: usize = 1 << 20;

/// A name or a text in a script that can be checked before play.
pub(super) struct Mention {
    pub sort: Mentioned,
    pub text: String,
    /// An error that points to it, and has no message yet.
    pub place: Diagnostic,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mentioned {
    /// A global that the script reads.
    Global,
    /// What it gives to the function with this name, such as `thing`.
    Id(&'static str),
    /// What it gives to `:holds`.
    Asked,
    /// A key of a table that it makes a `description` or a `listing`.
    Case,
}

/// A script that is ready to run.
pub(super) struct Prepared {
    pub text: String,
    pub mentions: Vec<Mention>,
    /// Each field that it assigns to or puts in a table, and so may make a property.
    pub fields: BTreeSet<Rc<str>>,
    /// The global functions and the methods that it defines, which may have the names of ours.
    pub functions: BTreeSet<String>,
}

pub(super) fn prepare(file: &str, text: &str) -> Result<Prepared, Vec<Diagnostic>> {
    let fault = |message: &str| Diagnostic::error("script-syntax", file, message);
    if text.len() > LARGEST_SCRIPT {
        return Err(vec![fault(&format!("a script may be at most {} MiB", LARGEST_SCRIPT >> 20))]);
    }
    if let Err(error) = mlua::chunk::Compiler::new().compile(text) {
        let message = super::host::describe(&error).0;
        let (line, message) = message.split_once(": ").unwrap_or(("", &message));
        let line = line.trim_start_matches(':').parse().unwrap_or(1);
        return Err(vec![fault(message).at(line_span(text, line))]);
    }
    with_a_deep_stack(|| instrument(file, text))
}

/// The parser recurses as deeply as Luau's own limit on nesting allows, which takes about a quarter
/// of this stack. The system gives it memory only as it is used.
#[cfg(not(target_family = "wasm"))]
fn with_a_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(if cfg!(debug_assertions) { 512 << 20 } else { 112 << 20 }, work)
}

/// A browser would give all of that memory at once, and stops a program that overflows its stack.
#[cfg(target_family = "wasm")]
fn with_a_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// The bytes of a line, counted from 1, without its indentation.
pub(super) fn line_span(text: &str, line: usize) -> Range<usize> {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let own = text[start..].lines().next().unwrap_or_default();
    start + own.len() - own.trim_start().len()
        ..start + own.trim_end().len().max(own.len() - own.trim_start().len())
}

fn instrument(file: &str, text: &str) -> Result<Prepared, Vec<Diagnostic>> {
    let tree = full_moon::parse(text).map_err(|errors| {
        let at = |error: &full_moon::Error| line_span(text, error.range().0.line());
        errors
            .iter()
            .take(1)
            .map(|error| {
                Diagnostic::error("script-syntax", file, error.error_message()).at(at(error))
            })
            .collect::<Vec<_>>()
    })?;
    let mut token_ends: Vec<usize> = tree.nodes().tokens().map(|token| span(token).end).collect();
    token_ends.sort_unstable();
    let mut walk = Walk {
        file,
        token_ends,
        scopes: Vec::new(),
        entering: Vec::new(),
        functions: Vec::new(),
        insertions: Vec::new(),
        faults: Vec::new(),
        locals: HashSet::new(),
        mentions: Vec::new(),
        fields: BTreeSet::new(),
        functions_defined: BTreeSet::new(),
        cases: HashSet::new(),
    };
    walk.visit_ast(&tree);
    if !walk.faults.is_empty() {
        return Err(walk.faults);
    }
    walk.insertions.sort_by_key(|(at, _)| *at);
    let (mut prepared, mut copied) = (String::new(), 0);
    for (at, addition) in &walk.insertions {
        prepared.extend([&text[copied..*at], addition]);
        copied = *at;
    }
    // A name that is a local anywhere is left alone, which spares following every rule of scope.
    walk.mentions.retain(|mention| {
        mention.sort != Mentioned::Global || !walk.locals.contains(&mention.text)
    });
    Ok(Prepared {
        text: prepared + &text[copied..],
        mentions: walk.mentions,
        fields: walk.fields,
        functions: walk.functions_defined,
    })
}

struct Walk<'w> {
    file: &'w str,
    token_ends: Vec<usize>,
    /// The locals of each open block, with how many functions it is inside.
    scopes: Vec<(Vec<String>, usize)>,
    /// Parameters and loop variables, by the block that they belong to.
    entering: Vec<(*const ast::Block, Vec<String>)>,
    /// For each open function, where its first statement starts, until a guard has been put there.
    functions: Vec<Option<usize>>,
    insertions: Vec<(usize, String)>,
    faults: Vec<Diagnostic>,
    locals: HashSet<String>,
    mentions: Vec<Mention>,
    fields: BTreeSet<Rc<str>>,
    functions_defined: BTreeSet<String>,
    /// Where each key starts that is a condition, and so is no field.
    cases: HashSet<usize>,
}

/// The key and value of `key = value` or `["key"] = value` in a table.
fn named_field(field: &Field) -> Option<(String, &Expression)> {
    match field {
        Field::NameKey { key, value, .. } => Some((name(key), value)),
        Field::ExpressionKey { key, value, .. } => Some((literal(key)?, value)),
        _ => None,
    }
}

/// The `b` of `a.b` or `a["b"]`.
fn field_of(variable: &Var) -> Option<String> {
    let Var::Expression(path) = variable else { return None };
    match path.suffixes().last()? {
        Suffix::Index(Index::Dot { name: token, .. }) => Some(name(token)),
        Suffix::Index(Index::Brackets { expression, .. }) => literal(expression),
        _ => None,
    }
}

/// The text in quotes, unless it has escapes to be read.
fn quoted(token: &TokenReference) -> Option<String> {
    let TokenType::StringLiteral { literal, .. } = token.token_type() else { return None };
    let text = literal.replace("\\\"", "\"").replace("\\'", "'");
    (!text.contains('\\')).then_some(text)
}

fn literal(expression: &Expression) -> Option<String> {
    let Expression::String(token) = expression else { return None };
    quoted(token)
}

fn first_literal(arguments: &FunctionArgs) -> Option<String> {
    match arguments {
        FunctionArgs::Parentheses { arguments, .. } => literal(arguments.iter().next()?),
        FunctionArgs::String(token) => quoted(token),
        _ => None,
    }
}

fn name(token: &TokenReference) -> String {
    token.token().to_string()
}

fn span(node: &impl Node) -> Range<usize> {
    node.range().map_or(0..0, |(start, end)| start.bytes()..end.bytes())
}

impl Walk<'_> {
    fn declare(&mut self, names: impl Iterator<Item = String>) {
        if let Some((locals, _)) = self.scopes.last_mut() {
            locals.extend(names);
        }
    }

    fn mention(&mut self, sort: Mentioned, text: String, place: &impl Node) {
        let place = Diagnostic::error("", self.file, "").at(span(place));
        self.mentions.push(Mention { sort, text, place });
    }

    /// Notes the id in `thing("lamp")`.
    fn mention_id(&mut self, prefix: &ast::Prefix, first: Option<&Suffix>) {
        if let (ast::Prefix::Name(token), Some(Suffix::Call(ast::Call::AnonymousCall(arguments)))) =
            (prefix, first)
            && let Some(function) =
                ["thing", "spawn", "reset", "copies"].into_iter().find(|own| *own == name(token))
            && !self.scopes.iter().any(|(locals, _)| locals.contains(&name(token)))
            && let Some(id) = first_literal(arguments).filter(|id| !id.contains('#'))
        {
            self.mention(Mentioned::Id(function), id, token);
        }
    }

    /// Notes a field that is given a value, by an assignment or in a table.
    fn set_field(&mut self, field: String, value: Option<&Expression>) {
        match value {
            Some(Expression::Function(_)) => drop(self.functions_defined.insert(field.clone())),
            Some(Expression::TableConstructor(table))
                if field == "description" || field == "listing" =>
            {
                self.mention_cases(table);
            }
            _ => {}
        }
        self.fields.insert(field.into());
    }

    fn mention_cases(&mut self, table: &ast::TableConstructor) {
        let cases: Vec<(String, &Field)> = table
            .fields()
            .iter()
            .filter_map(|field| Some((named_field(field)?.0, field)))
            .collect();
        // Without `otherwise`, it may be a script's own data that only has the same name.
        let is_certain = cases.iter().any(|(key, _)| key == "otherwise");
        for (text, field) in cases.into_iter().filter(|(key, _)| key != "otherwise") {
            self.cases.insert(span(field).start);
            let place = Diagnostic::error("", self.file, "").at(span(field));
            let place = if is_certain { place } else { place.as_warning() };
            self.mentions.push(Mention { sort: Mentioned::Case, text, place });
        }
    }

    /// `statement` is where the assignment starts.
    fn assign(&mut self, variable: &TokenReference, statement: usize) {
        let (own, depth) = (name(variable), self.functions.len());
        let home = self
            .scopes
            .iter()
            .rev()
            .find(|(locals, _)| locals.contains(&own))
            .map(|(_, depth)| *depth);
        match home.unwrap_or(0) {
            home if home == depth => {}
            0 => {
                let sort = if home.is_some() { "top-level local" } else { "global" };
                let message = format!(
                    "a function assigns to the {sort} `{own}`, which `undo` and saves would not see"
                );
                let help = format!(
                    "state belongs on things, as in `world.{own} = …`; for a passing value, write `local {own}` here"
                );
                self.faults.push(
                    Diagnostic::error("state-in-script", self.file, message)
                        .at(span(variable))
                        .help(help),
                );
            }
            home => {
                if let Some(start) = self.functions[home - 1].take() {
                    self.insertions
                        .insert(0, (start, format!(" local __early{home} = __loading(); ")));
                }
                self.insertions.push((
                    statement,
                    format!(" if __early{home} then __escaping(\"{own}\") end; "),
                ));
            }
        }
    }
}

impl Visitor for Walk<'_> {
    fn visit_block(&mut self, block: &ast::Block) {
        let own = self.entering.iter().position(|(owner, _)| std::ptr::eq(*owner, block));
        let locals = own.map(|at| self.entering.remove(at).1).unwrap_or_default();
        self.scopes.push((locals, self.functions.len()));
    }

    fn visit_block_end(&mut self, _: &ast::Block) {
        self.locals.extend(self.scopes.pop().into_iter().flat_map(|(locals, _)| locals));
    }

    fn visit_const_assignment(&mut self, statement: &ast::luau::ConstAssignment) {
        self.declare(statement.names().iter().map(name));
    }

    fn visit_const_function(&mut self, statement: &ast::luau::ConstFunction) {
        self.declare(std::iter::once(name(statement.name())));
    }

    fn visit_var(&mut self, variable: &Var) {
        if let Var::Name(token) = variable {
            self.mention(Mentioned::Global, name(token), token);
        }
    }

    fn visit_prefix(&mut self, prefix: &ast::Prefix) {
        let ast::Prefix::Name(token) = prefix else { return };
        self.mention(Mentioned::Global, name(token), token);
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        self.mention_id(call.prefix(), call.suffixes().next());
    }

    fn visit_var_expression(&mut self, path: &ast::VarExpression) {
        self.mention_id(path.prefix(), path.suffixes().next());
    }

    fn visit_method_call(&mut self, call: &ast::MethodCall) {
        if name(call.name()) == "holds"
            && let Some(condition) = first_literal(call.args())
        {
            self.mention(Mentioned::Asked, condition, call.args());
        }
    }

    fn visit_field(&mut self, field: &Field) {
        if let Some((key, value)) = named_field(field)
            && !self.cases.contains(&span(field).start)
        {
            self.set_field(key, Some(value));
        }
    }

    fn visit_function_body(&mut self, body: &ast::FunctionBody) {
        let parameters = body.parameters().iter().filter_map(|parameter| match parameter {
            Parameter::Name(token) => Some(name(token)),
            _ => None,
        });
        self.entering.push((body.block(), parameters.chain(["self".to_owned()]).collect()));
        self.functions.push(body.block().start_position().map(|start| start.bytes()));
    }

    fn visit_function_body_end(&mut self, _: &ast::FunctionBody) {
        self.functions.pop();
    }

    fn visit_numeric_for(&mut self, statement: &ast::NumericFor) {
        self.entering.push((statement.block(), vec![name(statement.index_variable())]));
    }

    fn visit_generic_for(&mut self, statement: &ast::GenericFor) {
        self.entering.push((statement.block(), statement.names().iter().map(name).collect()));
    }

    fn visit_local_assignment_end(&mut self, statement: &ast::LocalAssignment) {
        self.declare(statement.names().iter().map(name));
    }

    fn visit_local_function(&mut self, statement: &ast::LocalFunction) {
        self.declare(std::iter::once(name(statement.name())));
    }

    fn visit_function_declaration(&mut self, statement: &ast::FunctionDeclaration) {
        let names: Vec<_> = statement.name().names().iter().collect();
        self.functions_defined
            .extend(statement.name().method_name().or(names.last().copied()).map(name));
        if let ([only], None) = (&names[..], statement.name().method_name()) {
            self.assign(only, span(statement).start);
        }
    }

    fn visit_assignment(&mut self, statement: &ast::Assignment) {
        let mut values = statement.expressions().iter();
        for variable in statement.variables() {
            let value = values.next();
            match variable {
                Var::Name(token) if matches!(value, Some(Expression::Function(_))) => {
                    self.functions_defined.insert(name(token));
                }
                _ => field_of(variable).into_iter().for_each(|field| self.set_field(field, value)),
            }
            if let Var::Name(token) = variable {
                self.assign(token, span(statement).start);
            }
        }
    }

    fn visit_compound_assignment(&mut self, statement: &ast::CompoundAssignment) {
        self.fields.extend(field_of(statement.lhs()).map(Rc::from));
        if let Var::Name(token) = statement.lhs() {
            self.assign(token, span(token).start);
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        if let Expression::TableConstructor(table) = expression {
            self.insertions.push((span(table.braces().tokens().0).start, " __made".to_owned()));
        }
    }

    fn visit_function_args(&mut self, arguments: &FunctionArgs) {
        let FunctionArgs::TableConstructor(table) = arguments else { return };
        let (open, close) = table.braces().tokens();
        // A bracket at the start of a line would not be read as a call.
        let before = self.token_ends.partition_point(|&end| end <= span(open).start);
        let start = self.token_ends[..before].last().copied().unwrap_or(0);
        self.insertions.extend([(start, "(__made".to_owned()), (span(close).end, ")".to_owned())]);
    }
}
