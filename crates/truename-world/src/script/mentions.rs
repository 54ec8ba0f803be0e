//! Reading a script for the names and conditions that can be checked before play.
//!
//! It is one walk of the syntax tree, which knows no types and follows no values. So it sees only what is
//! written out where it is used, and `misspellings` is left to judge that.
//!
//! ```text
//! thing("lamp").fuel = call.direct.fuel
//!
//! globals: thing (and call, unless it is a local)    an id: lamp    written: fuel    read: direct, fuel
//! ```

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::rc::Rc;

use full_moon::ast::{self, Ast, BinOp, Expression, Field, FunctionArgs, Index, Suffix, Var};
use full_moon::node::Node;
use full_moon::tokenizer::{Token, TokenReference, TokenType};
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
    /// A name of some sort, which it gives to this function or method.
    Argument(&'static str, Named),
    /// A method that it calls.
    Method,
    /// A field that it reads, and one that it assigns to.
    Read,
    Written,
    /// What it gives to `:holds`.
    Asked,
    /// A key of a table that it makes a `description` or a `listing`.
    Case,
}

/// What a name should be the name of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Named {
    Thing,
    Kind,
    Timer,
    Menu,
    Set,
    Command,
    /// It declares a placeholder or a scene.
    Placeholder,
    Scene,
}

/// Each function that takes a name, with the place of that argument.
const FUNCTIONS: [(&str, usize, Named); 17] = [
    ("thing", 0, Named::Thing),
    ("spawn", 0, Named::Thing),
    ("spawn", 1, Named::Thing),
    ("reset", 0, Named::Thing),
    ("copies", 0, Named::Thing),
    ("arrive", 0, Named::Thing),
    ("play_as", 0, Named::Thing),
    ("follow", 0, Named::Thing),
    ("follow", 1, Named::Thing),
    ("walk_to", 0, Named::Thing),
    ("walk_to", 1, Named::Thing),
    ("start_timer", 0, Named::Timer),
    ("stop_timer", 0, Named::Timer),
    ("open_menu", 0, Named::Menu),
    ("perform", 0, Named::Command),
    ("placeholder", 0, Named::Placeholder),
    ("scene", 0, Named::Scene),
];

/// The same for the methods of things.
const METHODS: [(&str, usize, Named); 9] = [
    ("move", 0, Named::Thing),
    ("has", 0, Named::Thing),
    ("sees", 0, Named::Thing),
    ("set_exit", 1, Named::Thing),
    ("is", 0, Named::Kind),
    ("add_set", 0, Named::Set),
    ("remove_set", 0, Named::Set),
    ("has_set", 0, Named::Set),
    ("lend", 0, Named::Set),
];

const LIBRARIES: [&str; 7] = ["bit32", "classic", "math", "rulebook", "string", "table", "utf8"];

/// These are given templates, whose braces have always meant something.
const TAKE_TEMPLATES: [&str; 3] = ["announce", "tell_others", "message"];

/// Text in quotes that has a brace in it.
pub(super) struct Literal {
    /// As it is written, with its quotes and escapes.
    pub source: String,
    pub place: Diagnostic,
    pub is_a_template: bool,
}

/// What one script mentions, and what it defines.
#[derive(Default)]
pub(super) struct Names {
    pub mentions: Vec<Mention>,
    /// Each field that it assigns to or puts in a table, and so may make a property.
    pub fields: BTreeSet<Rc<str>>,
    /// Its global functions and its methods, which may have the names of ours.
    pub functions: BTreeSet<String>,
    pub literals: Vec<Literal>,
    /// Each variable that it uses, whether that is a global or a local.
    pub variables: HashSet<String>,
}

impl Names {
    pub(super) fn extend(&mut self, other: Self) {
        self.mentions.extend(other.mentions);
        self.fields.extend(other.fields);
        self.functions.extend(other.functions);
        self.literals.extend(other.literals);
        self.variables.extend(other.variables);
    }
}

/// A name that is among the script's `locals` anywhere is left alone, which spares following every
/// rule of scope.
pub(super) fn find(file: &str, tree: &Ast, locals: &HashSet<String>) -> Names {
    let mut finder = Finder {
        file,
        locals,
        cases: HashSet::new(),
        assigned: HashSet::new(),
        templates: HashSet::new(),
        names: Names::default(),
    };
    finder.visit_ast(tree);
    finder.names
}

struct Finder<'f> {
    file: &'f str,
    locals: &'f HashSet<String>,
    /// Where each key starts that is a condition, and so is no field.
    cases: HashSet<usize>,
    /// Where each field starts that is assigned to, and so is not read.
    assigned: HashSet<usize>,
    /// Where each text starts that is given as a template.
    templates: HashSet<usize>,
    names: Names,
}

impl Finder<'_> {
    fn mention(&mut self, sort: Mentioned, text: String, place: &impl Node) {
        let place = Diagnostic::error("", self.file, "").at(span(place));
        self.names.mentions.push(Mention { sort, text, place });
    }

    fn mention_variable(&mut self, token: &TokenReference) {
        let variable = name(token);
        if !self.locals.contains(&variable) {
            self.mention(Mentioned::Global, variable.clone(), token);
        }
        self.names.variables.insert(variable);
    }

    /// Notes the names in a path such as `thing("lamp").on`.
    fn mention_path<'a>(
        &mut self,
        prefix: &ast::Prefix,
        suffixes: impl Iterator<Item = &'a Suffix>,
    ) {
        let head = match prefix {
            ast::Prefix::Name(token) => name(token),
            _ => String::new(),
        };
        let is_ours = !self.locals.contains(&head);
        // A library's fields, and a room's directions, are no properties.
        let mut has_properties = !(is_ours && LIBRARIES.contains(&head.as_str()));
        for (index, suffix) in suffixes.enumerate() {
            match suffix {
                Suffix::Call(ast::Call::AnonymousCall(arguments)) if index == 0 && is_ours => {
                    self.mention_arguments(&FUNCTIONS, &head, arguments);
                    if TAKE_TEMPLATES.contains(&head.as_str()) {
                        self.templates
                            .extend(literals(arguments).flatten().map(|one| span(one).start));
                    }
                }
                Suffix::Index(Index::Dot { name: token, .. }) => {
                    let is_written = self.assigned.contains(&span(token).start);
                    let sort = if is_written { Mentioned::Written } else { Mentioned::Read };
                    if has_properties {
                        self.mention(sort, name(token), token);
                    }
                    has_properties =
                        !matches!(name(token).as_str(), "exits" | "switches" | "parsed");
                }
                _ => has_properties = true,
            }
        }
    }

    /// Notes the names in quotes that are given to a function or method, if it is one of the `known`.
    fn mention_arguments(
        &mut self,
        known: &[(&'static str, usize, Named)],
        called: &str,
        arguments: &FunctionArgs,
    ) {
        for &(function, index, named) in known {
            // An id with a `#` is of a thing that will be made in play.
            if function == called
                && let Some(token) = literals(arguments).nth(index).flatten()
                && let Some(text) = quoted(token)
                && !text.contains('#')
            {
                self.mention(Mentioned::Argument(function, named), text, token);
            }
        }
    }

    /// Notes a field that is given a value, by an assignment or in a table.
    fn set_field(&mut self, field: String, value: Option<&Expression>) {
        match value {
            Some(Expression::Function(_)) => {
                self.names.functions.insert(field.clone());
            }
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
            self.mention_variable(token);
        }
    }

    fn visit_prefix(&mut self, prefix: &ast::Prefix) {
        if let ast::Prefix::Name(token) = prefix {
            self.mention_variable(token);
        }
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        self.mention_path(call.prefix(), call.suffixes());
    }

    fn visit_var_expression(&mut self, path: &ast::VarExpression) {
        self.mention_path(path.prefix(), path.suffixes());
    }

    fn visit_method_call(&mut self, call: &ast::MethodCall) {
        self.mention(Mentioned::Method, name(call.name()), call.name());
        self.mention_arguments(&METHODS, &name(call.name()), call.args());
        if name(call.name()) == "holds"
            && let Some(condition) = literals(call.args()).next().flatten().and_then(quoted)
        {
            self.mention(Mentioned::Asked, condition, call.args());
        }
    }

    /// Notes the id in `room.id == "hall"`.
    fn visit_expression(&mut self, expression: &Expression) {
        if let Expression::BinaryOperator {
            lhs,
            binop: BinOp::TwoEqual(_) | BinOp::TildeEqual(_),
            rhs,
        } = expression
            && let Expression::Var(variable) = &**lhs
            && field_of(variable).is_some_and(|field| field == "id")
            && let Some(id) = literal(rhs).filter(|id| !id.contains('#'))
        {
            self.mention(Mentioned::Argument("id", Named::Thing), id, rhs);
        }
    }

    fn visit_string_literal(&mut self, token: &Token) {
        let (source, start) = (token.to_string(), token.start_position().bytes());
        if source.contains('{') {
            let place =
                Diagnostic::error("", self.file, "").at(start..token.end_position().bytes());
            self.names.literals.push(Literal {
                source,
                place,
                is_a_template: self.templates.contains(&start),
            });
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
            if let Var::Expression(path) = variable
                && let Some(Suffix::Index(Index::Dot { name: token, .. })) = path.suffixes().last()
            {
                self.assigned.insert(span(token).start);
            }
            match (variable, values.next()) {
                (Var::Name(token), Some(Expression::Function(_))) => {
                    self.names.functions.insert(name(token));
                }
                (_, value) => {
                    if let Some(field) = field_of(variable) {
                        self.set_field(field, value);
                    }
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
    match node.range() {
        Some((start, end)) => start.bytes()..end.bytes(),
        None => 0..0,
    }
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
    if text.contains('\\') { None } else { Some(text) }
}

fn string_token(expression: &Expression) -> Option<&TokenReference> {
    if let Expression::String(token) = expression { Some(token) } else { None }
}

fn literal(expression: &Expression) -> Option<String> {
    quoted(string_token(expression)?)
}

/// Each argument, if it is text in quotes.
fn literals(arguments: &FunctionArgs) -> impl Iterator<Item = Option<&TokenReference>> {
    let tokens = match arguments {
        FunctionArgs::Parentheses { arguments, .. } => arguments.iter().map(string_token).collect(),
        FunctionArgs::String(token) => vec![Some(token)],
        _ => Vec::new(),
    };
    tokens.into_iter()
}
