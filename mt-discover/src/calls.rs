//! The functions of the API with all their types chosen, and the code that calls each.

use std::sync::Arc;

use crate::api::{Api, Bindings, Bound, Form, Function, Impl, Origin, Type, list};
use crate::harm;
use crate::instances::Instances;

/// The traits of the binary operators, with their methods and their signs.
pub const OPERATORS: [(&str, &str, &str); 10] = [
    ("Add", "add", "+"),
    ("Sub", "sub", "-"),
    ("Mul", "mul", "*"),
    ("Div", "div", "/"),
    ("Rem", "rem", "%"),
    ("BitAnd", "bitand", "&"),
    ("BitOr", "bitor", "|"),
    ("BitXor", "bitxor", "^"),
    ("Shl", "shl", "<<"),
    ("Shr", "shr", ">>"),
];

pub struct Call {
    /// The type of its impl, behind `&` if that has no size. `()` for a free function.
    pub owner: Type,
    pub name: String,
    /// The type as its impl has it, and the trait.
    pub implementor: Type,
    pub of: Option<Bound>,
    pub form: Form,
    pub inputs: Vec<(String, Type)>,
    pub output: Type,
    pub is_derived: bool,
    /// Its own and its impl's, in lower case.
    pub docs: Arc<str>,
    /// The type arguments that the compiler cannot infer.
    turbofish: Vec<Type>,
}

/// Something that was not called or built.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Omission {
    /// Its name, with that of its type.
    pub item: String,
    /// Why it was left out.
    pub reason: String,
}

pub fn calls(api: &Api, instances: &Instances<'_>) -> (Vec<Call>, Vec<Omission>) {
    let (mut calls, mut omissions) = (Vec::new(), Vec::new());
    let members =
        api.impls.iter().flat_map(|block| block.functions.iter().map(move |it| (Some(block), it)));
    for (block, function) in members.chain(api.functions.iter().map(|it| (None, it))) {
        match Call::new(api, instances, block, function) {
            Ok(call) => calls.push(call),
            // Such as `Hash::hash`, which the laws call in their own way.
            Err(_)
                if block
                    .and_then(|it| it.of.as_ref())
                    .is_some_and(|of| of.name.origin != Origin::Own) => {}
            Err(reason) => {
                let owner = block.map_or(api.name.clone(), |it| it.ty.label());
                omissions.push(Omission { item: format!("{owner}::{}", function.name), reason });
            }
        }
    }
    (calls, omissions)
}

impl Call {
    fn new(
        api: &Api,
        instances: &Instances<'_>,
        block: Option<&Impl>,
        function: &Function,
    ) -> Result<Self, String> {
        harm::objection(function).map_or(Ok(()), Err)?;
        let (mut bindings, of) = (Bindings::new(), block.and_then(|it| it.of.as_ref()));
        if let Some(block) = block {
            let arguments = of.iter().flat_map(|of| &of.arguments);
            instances.complete(
                &block.generics,
                &Vec::from_iter([&block.ty].into_iter().chain(arguments)),
                &mut bindings,
            )?;
        }
        let inputs = Vec::from_iter(function.inputs.iter().map(|(_, ty)| ty));
        instances.complete(&function.generics, &inputs, &mut bindings)?;
        let concrete = |ty: &Type| api.resolved(&ty.bound(&bindings));

        let parameters =
            function.generics.parameters.iter().filter(|it| !it.name.starts_with("impl "));
        let parameters = Vec::from_iter(parameters.map(|it| Type::Parameter(it.name.clone())));
        let bounds = || function.generics.bounds.iter().map(|(_, bound)| bound);
        let is_inferred = |parameter: &Type| {
            let items = bounds().flat_map(|bound| bound.associated("Item"));
            let borrowed = inputs.iter().copied().chain(items);
            borrowed.into_iter().any(|ty| ty.has(&|part| part == parameter))
        };
        let turbofish = if parameters.iter().all(is_inferred) {
            Vec::new()
        } else {
            parameters.iter().map(concrete).collect()
        };

        let implementor = block.map_or(Type::UNIT, |it| concrete(&it.ty));
        let Function { name, form, inputs, output, docs, .. } = function.map(&concrete);
        if let Some(open) =
            inputs.iter().map(|(_, ty)| ty).chain([&implementor]).find(|ty| !ty.is_concrete())
        {
            return Err(format!("the type `{}` is not known", open.label()));
        }
        let target = implementor.peeled();
        Ok(Self {
            owner: if api.is_sized(target) { target.clone() } else { target.shared() },
            name,
            of: of.map(|of| of.map(&concrete)),
            implementor: implementor.clone(),
            form,
            inputs,
            output,
            is_derived: block.is_some_and(|it| it.is_derived),
            docs: format!("{docs}\n{}", block.map_or("", |it| &it.docs)).into(),
            turbofish,
        })
    }

    pub fn input(&self, place: usize) -> &Type {
        &self.inputs[place].1
    }

    /// Its trait, if that is of the standard library.
    pub fn std_trait(&self) -> Option<&str> {
        self.of.as_ref().filter(|of| of.name.origin == Origin::Std).map(|of| of.name.short.as_str())
    }

    pub fn is_of(&self, name: &str) -> bool {
        self.std_trait() == Some(name)
    }

    /// Whether its first input is its owner, by value or by reference.
    pub fn has_receiver(&self) -> bool {
        self.form == Form::Method && self.input(0).peeled() == self.owner.peeled()
    }

    pub fn changes_receiver(&self) -> bool {
        self.has_receiver() && matches!(self.input(0), Type::Mutable(_))
    }

    pub fn has_word(&self, words: &[&str]) -> bool {
        self.name.split('_').any(|word| words.contains(&word))
    }

    /// For people.
    pub fn label(&self) -> String {
        match &self.form {
            Form::Free(path) | Form::Constant(path) => path.clone(),
            _ => format!("{}::{}", self.owner.peeled().label(), self.name),
        }
    }

    pub fn documents_a_panic(&self) -> bool {
        announces_a_panic(&self.docs)
    }

    /// The sign of the operator that it is, such as `+` or `+=`.
    pub fn sign(&self) -> Option<String> {
        let name = self.std_trait()?;
        let (plain, end) = name.strip_suffix("Assign").map_or((name, ""), |plain| (plain, "="));
        OPERATORS.iter().find(|(own, ..)| *own == plain).map(|(.., sign)| format!("{sign}{end}"))
    }

    /// For the report.
    pub fn items(&self) -> Vec<String> {
        self.of.iter().map(|of| of.name.short.clone()).chain([self.name.clone()]).collect()
    }

    /// Each argument has the very type of its input, and needs no parentheses but for a leading `&`.
    pub fn code(&self, arguments: &[String]) -> String {
        let (all, name, owner) = (arguments.join(", "), &self.name, self.implementor.path());
        let first = arguments.first().map_or("", String::as_str);
        let bare = first.strip_prefix("&mut ").or(first.strip_prefix('&')).unwrap_or(first);
        let rest = arguments.get(1..).unwrap_or_default().join(", ");
        let fish = if self.turbofish.is_empty() {
            String::new()
        } else {
            format!("::<{}>", list(&self.turbofish))
        };
        if let Some(sign) = self.sign() {
            return format!("{} {sign} {rest}", if sign.ends_with('=') { bare } else { first });
        }
        match (&self.of, self.std_trait(), &self.form) {
            (_, Some("Neg"), _) => format!("-{first}"),
            (_, Some("Not"), _) => format!("!{first}"),
            (_, Some("FromStr"), _) => {
                format!("{first}.parse::<{}>()", list(std::slice::from_ref(&self.implementor)))
            }
            (_, Some("From" | "TryFrom" | "Default" | "FromIterator"), _) => {
                format!("{owner}::{name}({all})")
            }
            (_, Some("IntoIterator"), _) if bare != first => format!("({first}).into_iter()"),
            (_, Some("IntoIterator" | "Extend" | "Clone" | "Iterator"), _) => {
                format!("{bare}.{name}({rest})")
            }
            (Some(of), ..) => {
                let arguments = if of.arguments.is_empty() {
                    String::new()
                } else {
                    format!("<{}>", list(&of.arguments))
                };
                let implementor = list(std::slice::from_ref(&self.implementor));
                format!("<{implementor} as {}{arguments}>::{name}{fish}({all})", of.name.path)
            }
            (.., Form::Method) => format!("{bare}.{name}{fish}({rest})"),
            (.., Form::Associated) => format!("{owner}::{name}{fish}({all})"),
            (.., Form::AssociatedConstant) => format!("{owner}::{name}"),
            (.., Form::Free(path)) => format!("{path}{fish}({all})"),
            (.., Form::Constant(path)) => path.clone(),
            (.., &Form::Literal { is_variant, has_names }) => {
                let head = if is_variant { format!("{owner}::{name}") } else { owner };
                let fields = self
                    .inputs
                    .iter()
                    .zip(arguments)
                    .map(|((name, _), value)| format!("{name}: {value}"));
                match arguments {
                    _ if has_names => format!("{head} {{ {} }}", Vec::from_iter(fields).join(", ")),
                    [] => head,
                    _ => format!("{head}({all})"),
                }
            }
        }
    }
}

/// The docs are in lower case.
pub fn announces_a_panic(docs: &str) -> bool {
    let denials = ["not", "never", "n't", "instead of", "without", "than"];
    let denied = denials.iter().map(|word| docs.matches(&format!("{word} panic")).count());
    docs.matches("panic").count() > denied.sum()
}

/// `code` with what takes it out of its `Option` or `Result`, if `ty` is one.
pub fn unwrapping(api: &Api, ty: &Type, code: &str) -> String {
    match ty.as_std() {
        Some(("Result", [_, error])) if !api.has(error, "Debug") => {
            format!("{}.ok().unwrap()", receiver(code))
        }
        _ if ty.success().is_some() => format!("{}.unwrap()", receiver(code)),
        _ => code.into(),
    }
}

/// In parentheses if a method call would otherwise take only a part of it.
pub fn receiver(code: &str) -> String {
    use syn::Expr::{Binary, Cast, Range, Reference, Unary};
    match syn::parse_str(code) {
        Ok(Binary(_) | Cast(_) | Range(_) | Reference(_) | Unary(_)) => format!("({code})"),
        _ => code.into(),
    }
}
