//! The mistakes that can be seen in an attribute and a signature, before types are known.

use quote::ToTokens;
use syn::{Error, Ident, LitInt, Result, Type};

use crate::calling;
use crate::code::{Closure, Code, Marker};
use crate::errors::{Errors, fail, nearest};
use crate::expr::{Expr, Shape};
use crate::function::Function;
use crate::gather::Declaration;
use crate::item::Definition;
use crate::keys::{FORM_KEYS, Form, Keys};
use crate::pattern::Parameter;
use crate::signature::{Argument, Call, parts};
use crate::tokens::{bare_type, mentions};

/// The most arguments that the library's tuples hold.
const MAX_ARGUMENTS: usize = 12;

/// A property has no follow-up, and is its own relation.
pub(crate) const NOT_IN_A_PROPERTY: [&str; 3] = ["follow_up", "relation", "expect"];

/// Checks what does not depend on the choice of `types`.
pub fn check_keys(function: Function<'_>, declaration: &Declaration, keys: &Keys) -> Result<()> {
    check_form(declaration, keys)?;
    let mut errors = Errors::default();
    let signature = function.definition;

    check_bindings(&mut errors, function, keys);
    if keys.property.is_some() {
        errors.keep(check_test_attributes(function));
    }
    for code in keys.derivations() {
        errors.keep(check_markers(code, "transform", &[Marker::Rng, Marker::Output]));
    }
    for given in &keys.given {
        errors.keep(check_markers(&given.generator, "given", &[Marker::Output]));
    }
    if let Some(code) = &keys.relation {
        errors.keep(check_markers(code, "relation", &[Marker::Inputs]));
    }
    for code in keys.expectations() {
        let has_transform = matches!(keys.form(), Form::Fixed(_) | Form::Varying(_));
        if !matches!(code, Code::Value(value) if has_transform && value.calls("reordered")) {
            errors.keep(check_callable(code, "expect", &[Marker::Inputs]));
        }
    }
    for (key, code) in
        [("inverse", &keys.inverse), ("property", keys.property.as_ref().unwrap_or(&None))]
    {
        if let Some(code) = code {
            errors.keep(check_markers(code, key, &[Marker::Inputs]));
        }
        if let Some(Code::Closure(closure)) = code
            && closure.plain.is_empty()
            && closure.marked.is_empty()
        {
            errors.at(&closure.head, "this closure takes one output; write `|out|`");
        }
    }
    if let Some(code) = &keys.follow_up {
        errors.keep(check_markers(code, "follow_up", &[]));
    }
    if let Some(code) = &keys.observe {
        errors.keep(check_callable(code, "observe", &[]));
    }
    if let Some(code) = &keys.assume {
        errors.keep(check_callable(code, "assume", &[]));
    }

    errors.keep(check_outputs(keys));
    errors.keep(check_input(keys));
    errors.keep(check_selection(keys));
    if let Some(Shape::Literal(literal)) = keys.timeout.as_ref().map(Expr::shape) {
        errors
            .at(literal, "`timeout` takes a `Duration`; write `timeout = Duration::from_secs(5)`");
    }
    if let Some(key) = keys.key("runtime").filter(|_| !may_be_async(signature)) {
        errors.at(key, "`runtime` is for an `async fn`, and this function is not one; remove it");
    }
    errors.finish()
}

pub(crate) fn may_be_async(signature: &Definition) -> bool {
    signature.qualifier("async").is_some()
        || signature.output.to_token_stream().to_string().contains("Future")
}

fn check_form(declaration: &Declaration, keys: &Keys) -> Result<()> {
    let mut forms = keys
        .written
        .iter()
        .map(|written| &written.key)
        .filter(|key| FORM_KEYS.iter().any(|form| key == form));
    match (forms.next(), forms.next()) {
        (Some(first), Some(second)) => {
            return fail(
                second,
                format!("`{second}` stands in place of `{first}`; keep one of them"),
            );
        }
        (None, _) if keys.transform.is_none() => {
            let message = "a relation needs a transform; write `transform = |x| ..` or a library value such as `transform = permute()`, or `inverse` or `property` in its place";
            return Err(Error::new(declaration.span, message));
        }
        _ => {}
    }
    check_rates(keys)?;
    let own_rate =
        keys.written("tolerate").or(keys.written("max_rate")).filter(|it| !it.is_inherited);
    let own_rate = own_rate.map(|written| &written.key);
    match keys.form() {
        Form::Varying(Code::Value(value)) => fail(
            value,
            "`transforms` takes a closure that returns any number of inputs; for a fixed list write `transform = [a, b]`",
        ),
        Form::Combine(Code::Value(value)) => {
            fail(value, "`combine` takes a closure over two sources; write `combine = |a, b| ..`")
        }
        Form::Combine(Code::Closure(closure)) if closure.plain.len() != 2 => fail(
            &closure.head,
            "`combine` gets two sources, each a tuple if there are several arguments; write `|a, b|`",
        ),
        Form::Inverse(_) => keys.key("follow_up").map_or(Ok(()), |key| {
            fail(key, "a round trip has no follow-up but the call of `inverse`; remove this")
        }),
        Form::Property(None) if own_rate.is_some() => fail(
            own_rate,
            "a bare `property` fails only by a panic, which no rate tolerates; remove this, or write `property = |out| ..`",
        ),
        Form::Property(_) => keys.any_of(&NOT_IN_A_PROPERTY).map_or(Ok(()), |key| {
            fail(key, format!("`property` judges one call by itself; remove `{key}`, or write `transform` for a second call"))
        }),
        _ => Ok(()),
    }
}

pub(crate) fn check_rates(keys: &Keys) -> Result<()> {
    match (keys.key("tolerate"), keys.key("max_rate")) {
        (Some(_), Some(key)) => {
            fail(key, "`max_rate` stands in place of `tolerate`; keep one of them")
        }
        _ => Ok(()),
    }
}

/// A test that has become a property may have kept these, which would be dropped in silence.
fn check_test_attributes(function: Function<'_>) -> Result<()> {
    for attribute in function.attributes {
        for (name, key) in [("should_panic", "should_fail"), ("ignore", "ignore")] {
            if attribute.path().is_ident(name) {
                return fail(attribute, format!("this has no effect here; write the key `{key}`"));
            }
        }
    }
    Ok(())
}

/// Checks the names to which the keys give values.
fn check_bindings(errors: &mut Errors, function: Function<'_>, keys: &Keys) {
    let (mut parameters, mut generics) = (Vec::new(), Vec::new());
    for input in &function.definition.inputs {
        parameters.extend(input.name.clone());
    }
    for (name, _) in function.generic_parameters() {
        generics.push(name.clone());
    }

    let (mut variables, mut types, mut categories) = (Vec::new(), Vec::new(), Vec::new());
    for fixture in &keys.fixture {
        errors.keep(check_declared(&fixture.name, &parameters, "parameter"));
        variables.push(&fixture.name);
    }
    for entry in &keys.types {
        errors.keep(check_declared(&entry.name, &generics, "generic parameter"));
        types.push(&entry.name);
    }
    for given in &keys.given {
        variables.push(&given.name);
    }
    for category in &keys.categories {
        categories.push(&category.name);
    }
    for names in &[variables, types, categories] {
        for (index, name) in names.iter().enumerate() {
            if names[..index].contains(name) {
                errors.at(name, format!("`{name}` is given a value twice; remove or rename one"));
            }
        }
    }
}

fn check_declared(name: &Ident, declared: &[Ident], what: &str) -> Result<()> {
    if declared.contains(name) {
        return Ok(());
    }
    let known: Vec<String> = declared.iter().map(Ident::to_string).collect();
    let fix = match nearest(&name.to_string(), known.iter().map(String::as_str)) {
        Some(known) => format!("did you mean `{known}`?"),
        None if known.is_empty() => "remove this".to_owned(),
        None => format!("write one of `{}`", known.join("`, `")),
    };
    fail(name, format!("the function has no {what} `{name}`; {fix}"))
}

fn check_callable(code: &Code, key: &str, allowed: &[Marker]) -> Result<()> {
    match code {
        Code::Value(value) => fail(
            value,
            format!("`{key}` takes a closure or a function's path; write `{key} = |x| ..`"),
        ),
        _ => check_markers(code, key, allowed),
    }
}

fn check_markers(code: &Code, key: &str, allowed: &[Marker]) -> Result<()> {
    let Code::Closure(closure) = code else { return Ok(()) };
    let Some((marker, parameter)) =
        closure.marked.iter().find(|(marker, _)| !allowed.contains(marker))
    else {
        return Ok(());
    };
    let home = match marker {
        Marker::Rng => "`#[rng]` belongs in `transform`",
        Marker::Output => "`#[output]` belongs in `transform` or `given`",
        Marker::Inputs => "`#[inputs]` belongs in `expect`, `relation`, `inverse` or `property`",
    };
    fail(&parameter.attributes[0], format!("this marker does not work in `{key}`; {home}"))
}

/// Checks the code that takes outputs.
fn check_outputs(keys: &Keys) -> Result<()> {
    let (sources, follow_ups) = match keys.form() {
        Form::Fixed(transforms) => (1, transforms.len()),
        Form::Combine(_) => (2, 1),
        _ => (1, 1),
    };
    if let Some(expect) =
        keys.expect.as_ref().filter(|expect| ![1, follow_ups].contains(&expect.items.len()))
    {
        let expected = expect.items.len();
        return fail(
            &expect.syntax,
            format!(
                "`expect` has {expected} entries for {}; write one for each",
                count(follow_ups, "transform")
            ),
        );
    }
    for code in keys.expectations() {
        if let (Form::Inverse(_), Code::Closure(closure)) = (keys.form(), code)
            && closure.plain.len() != 1
        {
            let message = "this closure takes the source; write `|source|`, or `|(a, b)|` for several arguments";
            return fail(&closure.head, message);
        }
        check_output_count(code, sources)?;
    }
    if let Some(code) = &keys.observe {
        check_output_count(code, 1)?;
    }
    let Some(Code::Closure(closure)) = &keys.relation else { return Ok(()) };
    let (wanted, form) = match keys.form() {
        _ if keys.expect.is_some() => (2, "expected, actual".to_owned()),
        Form::Inverse(_) => (2, "source, restored".to_owned()),
        Form::Combine(_) => (3, "first, second, combined".to_owned()),
        Form::Varying(_) => (2, "source, follow_ups".to_owned()),
        _ if follow_ups == 1 => (2, "source, follow_up".to_owned()),
        _ => (
            follow_ups + 1,
            (1..=follow_ups).fold("source".to_owned(), |form, n| format!("{form}, follow_up_{n}")),
        ),
    };
    match closure.plain.as_slice() {
        [tuple] if tuple.tuple_len() == Some(wanted) => Ok(()),
        plain if plain.len() == wanted => Ok(()),
        plain => fail(
            &closure.head,
            format!(
                "the relation gets {wanted} outputs, but this takes {}; write `|{form}|`",
                plain.len()
            ),
        ),
    }
}

fn check_output_count(code: &Code, wanted: usize) -> Result<()> {
    let Code::Closure(closure) = code else { return Ok(()) };
    match wanted {
        _ if closure.plain.len() == wanted => Ok(()),
        1 => fail(&closure.head, "this closure takes one output; write `|out|`"),
        _ => fail(&closure.head, "this closure takes the outputs of both sources; write `|a, b|`"),
    }
}

fn check_selection(keys: &Keys) -> Result<()> {
    for category in &keys.categories {
        if let Code::Value(value) = &category.choice {
            return fail(
                value,
                "a category takes a closure over the arguments, such as `|x| x > 0`",
            );
        }
        check_markers(&category.choice, "categories", &[])?;
    }
    let Some(select) = &keys.select else { return Ok(()) };
    match select.shape() {
        Shape::Path(_) | Shape::Closure(_) => fail(
            select,
            "`select` takes a library value; write `uniform()`, `adaptive()`, `max_min()` or `max_sum()`",
        ),
        _ if keys.input.as_ref().is_some_and(|input| input.calls("none")) => fail(
            select,
            "with `input = none()` there are no sources to choose from; remove `select`",
        ),
        _ => Ok(()),
    }
}

fn check_input(keys: &Keys) -> Result<()> {
    let is_zero = |cases: &Expr| {
        syn::parse2::<LitInt>(cases.bare().0).is_ok_and(|int| int.base10_digits() == "0")
    };
    if let Some(cases) =
        keys.cases.as_ref().filter(|cases| is_zero(cases) && keys.sources.is_none())
    {
        return fail(
            cases,
            "with no cases and no `sources`, nothing would be checked; add `sources = [..]`",
        );
    }
    let Some(input) = &keys.input else { return Ok(()) };
    match input.shape() {
        Shape::Closure(_) => fail(input, "`input` takes a generator; write `from_fn(|rng| ..)`"),
        Shape::Array(_) => fail(
            input,
            "`input` takes a generator; write `one_of([..])`, or `sources = [..]` to run each",
        ),
        _ if keys.sources.is_none() && input.calls("none") => {
            fail(input, "`none()` leaves only `sources`; add `sources = [..]`")
        }
        _ => match keys
            .given
            .iter()
            .find(|given| mentions(input, &given.name) && is_free(input, &given.name))
        {
            Some(given) => fail(
                input,
                format!(
                    "`input` is drawn before `{}`; draw both in one `from_fn`, or use `flat_map`",
                    given.name
                ),
            ),
            None => Ok(()),
        },
    }
}

/// Whether `name` is surely a variable from outside `expr`: nothing in there could bind it or call it.
fn is_free(expr: &Expr, name: &Ident) -> bool {
    let text = expr.to_token_stream().to_string().replace(' ', "");
    !text.contains(['|', '{'])
        && !text.contains(&format!("{name}("))
        && !text.contains(&format!("{name}::"))
}

/// Checks the keys against the arguments that make up the input.
pub fn check_call(function: Function<'_>, keys: &Keys, call: &Call) -> Result<()> {
    let signature = function.definition;
    let arguments = call.arguments();
    if arguments.is_empty() {
        return fail(
            &signature.ident,
            "this function takes no input, so there is nothing to transform; annotate one that does",
        );
    }
    if arguments.len() > MAX_ARGUMENTS {
        return fail(
            &signature.parameter_list,
            format!(
                "a relation takes up to {MAX_ARGUMENTS} arguments; annotate a wrapper that takes a struct"
            ),
        );
    }
    let mutates = !call.mutated().is_empty();
    if let Some(written) = keys.written("with_state").filter(|it| !mutates && !it.is_inherited) {
        return fail(
            &written.key,
            "this function has no `&mut` argument in its input, so no state; remove this",
        );
    }
    if call.outputs_arguments && !mutates && keys.observe.is_none() && keys.property.is_none() {
        return fail(
            &signature.ident,
            "this function has no output to compare; annotate one that returns a value or takes `&mut`, or write `property` to ask only that it not panic",
        );
    }

    let mut errors = Errors::default();
    errors.keep(calling::check(keys, call));
    if let Some(input) = &keys.input {
        errors.keep(check_tuple(input, &arguments, "generator", "any()"));
    }
    // The closure of `combine` takes two sources, and not the arguments of one.
    let mut codes: Vec<&Code> = keys.derivations().filter(|_| keys.combine.is_none()).collect();
    for code in &codes {
        if let Code::Value(value) = code {
            errors.keep(check_tuple(value, &arguments, "transform", "identity()"));
        }
    }
    codes.extend(&keys.assume);
    codes.extend(&keys.follow_up);
    for category in &keys.categories {
        codes.push(&category.choice);
    }
    for given in &keys.given {
        codes.push(&given.generator);
    }
    for code in codes {
        if let Code::Closure(closure) = code {
            errors.keep(check_closure(closure, &arguments));
        }
    }
    errors.finish()
}

fn check_tuple(expr: &Expr, arguments: &[&Argument], what: &str, filler: &str) -> Result<()> {
    let wanted = arguments.len();
    match expr.shape() {
        Shape::Tuple(parts) if wanted > 1 && parts.len() != wanted => fail(
            expr.bare(),
            format!(
                "the input has {wanted} arguments, but this has {}; write one for each, with `{filler}` to fill in",
                count(parts.len(), what)
            ),
        ),
        Shape::Range if wanted > 1 => fail(
            expr.bare(),
            format!("the input has {wanted} arguments; write a tuple with a {what} for each"),
        ),
        _ => Ok(()),
    }
}

fn check_closure(closure: &Closure, arguments: &[&Argument]) -> Result<()> {
    let (plain, wanted) = (closure.plain.len(), arguments.len());
    let taken = match closure.plain.as_slice() {
        [] if !closure.marked.is_empty() => wanted,
        [whole] if wanted > 1 => whole.tuple_len().unwrap_or(wanted),
        _ if plain > 1 && plain == parts(arguments).len() => wanted,
        _ => plain,
    };
    if taken != wanted {
        let names: Vec<String> = ('a'..).take(wanted).map(String::from).collect();
        let hint = if plain > wanted {
            ", and in a transform mark any further parameter, as in `#[rng] rng`"
        } else {
            ""
        };
        let message = format!(
            "the input has {}, but this takes {taken}; write `|{}|`{hint}",
            count(wanted, "argument"),
            names.join(", ")
        );
        return fail(&closure.head, message);
    }
    let is_reference = |ty: &Type| matches!(bare_type(ty), Type::Reference(_));
    for (Parameter { pattern, ty, .. }, argument) in closure.plain.iter().zip(arguments) {
        if plain != wanted || is_reference(&argument.owned) {
            continue;
        }
        if let Some(ty) = ty.as_ref().filter(|ty| is_reference(ty)) {
            return fail(
                ty,
                "closures take their parameters by value, `&[T]` as `Vec<T>` and `&str` as `String`; remove this type",
            );
        }
        if pattern.is_reference() {
            return fail(pattern, "closures take their parameters by value; remove the `&`");
        }
    }
    Ok(())
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
