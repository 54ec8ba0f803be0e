//! Reading a script for the names and conditions that can be checked before play.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::rc::Rc;

use full_moon::ast::{self, Ast, Expression, Field, FunctionArgs, Index, Suffix, Var};
use full_moon::node::Node;
use full_moon::tokenizer::{TokenReference, TokenType};
use full_moon::visitors::Visitor;
use truename::names::Diagnostic;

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
    /// What it gives first to the function with this name: an id, or for `start_timer` a timer's name.
    Argument(&'static str),
    /// What it gives to `:holds`.
    Asked,
    /// A key of a table that it makes a `description` or a `listing`.
    Case,
}

/// What one script mentions, and what it defines.
#[derive(Default)]
pub(super) struct Names {
    pub mentions: Vec<Mention>,
    /// Each field that it assigns to or puts in a table, and so may make a property.
    pub fields: BTreeSet<Rc<str>>,
    /// Its global functions and its methods, which may have the names of ours.
    pub functions: BTreeSet<String>,
}

/// A name that is among the script's `locals` anywhere is left alone, which spares following every
/// rule of scope.
pub(super) fn find(file: &str, tree: &Ast, locals: &HashSet<String>) -> Names {
    let mut finder = Finder { file, locals, cases: HashSet::new(), names: Names::default() };
    finder.visit_ast(tree);
    let mut names = finder.names;
    names.mentions.retain(|one| one.sort != Mentioned::Global || !locals.contains(&one.text));
    names
}

struct Finder<'f> {
    file: &'f str,
    locals: &'f HashSet<String>,
    /// Where each key starts that is a condition, and so is no field.
    cases: HashSet<usize>,
    names: Names,
}

impl Finder<'_> {
    fn mention(&mut self, sort: Mentioned, text: String, place: &impl Node) {
        let place = Diagnostic::error("", self.file, "").at(span(place));
        self.names.mentions.push(Mention { sort, text, place });
    }

    /// Notes the id in `thing("lamp")`.
    fn mention_argument(&mut self, prefix: &ast::Prefix, first: Option<&Suffix>) {
        if let (ast::Prefix::Name(token), Some(Suffix::Call(ast::Call::AnonymousCall(arguments)))) =
            (prefix, first)
            && let Some(function) = ["thing", "spawn", "reset", "copies", "start_timer"]
                .into_iter()
                .find(|own| *own == name(token))
            && !self.locals.contains(function)
            && let Some(id) = first_literal(arguments).filter(|id| !id.contains('#'))
        {
            self.mention(Mentioned::Argument(function), id, token);
        }
    }

    /// Notes a field that is given a value, by an assignment or in a table.
    fn set_field(&mut self, field: String, value: Option<&Expression>) {
        match value {
            Some(Expression::Function(_)) => drop(self.names.functions.insert(field.clone())),
            Some(Expression::TableConstructor(table))
                if field == "description" || field == "listing" =>
            {
                self.mention_cases(table);
            }
            _ => {}
        }
        self.names.fields.insert(field.into());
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
            self.names.mentions.push(Mention { sort: Mentioned::Case, text, place });
        }
    }
}

impl Visitor for Finder<'_> {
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
        self.mention_argument(call.prefix(), call.suffixes().next());
    }

    fn visit_var_expression(&mut self, path: &ast::VarExpression) {
        self.mention_argument(path.prefix(), path.suffixes().next());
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

    fn visit_function_declaration(&mut self, statement: &ast::FunctionDeclaration) {
        let path = statement.name();
        self.names.functions.extend(path.method_name().or(path.names().iter().last()).map(name));
    }

    fn visit_assignment(&mut self, statement: &ast::Assignment) {
        let mut values = statement.expressions().iter();
        for variable in statement.variables() {
            match (variable, values.next()) {
                (Var::Name(token), Some(Expression::Function(_))) => {
                    self.names.functions.insert(name(token));
                }
                (_, value) => {
                    field_of(variable).into_iter().for_each(|own| self.set_field(own, value))
                }
            }
        }
    }

    fn visit_compound_assignment(&mut self, statement: &ast::CompoundAssignment) {
        self.names.fields.extend(field_of(statement.lhs()).map(Rc::from));
    }
}

pub(super) fn name(token: &TokenReference) -> String {
    token.token().to_string()
}

pub(super) fn span(node: &impl Node) -> Range<usize> {
    node.range().map_or(0..0, |(start, end)| start.bytes()..end.bytes())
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
