//! Reads an input out of memory, by the layout that the debug information gives its type.

use super::shown::Shown;
use crate::facts::Known;
use crate::llvm::{Metadata, POINTER_BYTES};
use crate::machine::{Context, Globals, Input, Scalar};
use crate::terms::{Model, Term, Width};

/// What lies behind more pointers than this, or has more items, is not shown.
const MAX_DEPTH: usize = 8;
const MAX_ITEMS: usize = 256;

/// A place in memory. `known` says which variants it lies in.
#[derive(Clone, Copy)]
struct Reader<'r, 'a> {
    globals: &'a Globals<'a>,
    input: &'r Input,
    model: &'r Model<'a>,
    known: Known<'a>,
    object: i128,
    offset: usize,
    depth: usize,
}

pub(super) fn read<'a>(context: Context<'a>, input: &Input, model: &Model<'a>) -> Shown {
    let (globals, known) = (context.globals, Known::nothing(context.abstraction));
    let reader = Reader { globals, input, model, known, object: 0, offset: 0, depth: 0 };
    let value = || {
        reader
            .behind(input.address)?
            .value(globals.vtable_type(context.terms.as_int(input.vtable.object)?)?)
    };
    value().unwrap_or(Shown::Opaque)
}

impl Reader<'_, '_> {
    fn value(self, ty: Metadata<'_>) -> Option<Shown> {
        let (terms, full_name) = (self.known.terms, ty.text("name").unwrap_or_default());
        let name = full_name.split(['<', '(']).next()?;
        match (ty.word("tag"), ty.word("encoding")) {
            (_, Some(_)) if ty.bytes("size") == 0 => Some(Shown::Struct(String::new(), Vec::new())),
            (_, Some("DW_ATE_signed" | "DW_ATE_unsigned")) => self.integer(ty).map(Shown::Integer),
            (_, Some("DW_ATE_boolean")) => {
                self.integer(ty).map(|it| Shown::Word(self.model.holds(it).to_string(), vec![it]))
            }
            (_, Some("DW_ATE_UTF")) => {
                let code = self.integer(ty)?;
                Some(Shown::of_char(
                    char::from_u32(self.model.value(code).try_into().ok()?)?,
                    vec![code],
                ))
            }
            (Some("DW_TAG_pointer_type"), _)
                if name.starts_with('&') || name.ends_with("::Box") =>
            {
                self.behind(self.scalar(POINTER_BYTES)?)?.value(ty.node("baseType")?)
            }
            (Some("DW_TAG_array_type"), _) => {
                let count = ty.nodes("elements").first()?.number("count")?.try_into().ok()?;
                self.items(ty.node("baseType")?, count).map(Shown::Array)
            }
            (Some("DW_TAG_enumeration_type"), _) => {
                let (tag, variants) =
                    (self.integer(ty.node("baseType")?)?, ty.nodes("elements").into_iter());
                let mut tests = variants
                    .filter_map(|it| Some((it.text("name")?, terms.is(tag, it.number("value")?))));
                let (variant, is_it) = tests.find(|(_, is_it)| self.model.holds(*is_it))?;
                Some(Shown::Variant { of: name.into(), name: variant, is_it, fields: Vec::new() })
            }
            (Some("DW_TAG_structure_type"), _) => self.structure(ty, name),
            _ => None,
        }
    }

    fn structure(self, ty: Metadata<'_>, name: &str) -> Option<Shown> {
        let module = ty.node("scope").and_then(|scope| scope.text("name"));
        match (module.as_deref(), name, ty.nodes("elements").first()) {
            (Some("vec"), "Vec", _) => {
                let (start, len) = self.buffer(ty)?;
                start
                    .items(ty.nodes("templateParams").first()?.node("type")?, len)
                    .map(Shown::Vector)
            }
            (Some("string"), "String", _) => {
                let (own, vector) = self.field(ty, "vec")?;
                own.buffer(vector).and_then(|(start, len)| start.letters(len)).map(Shown::Text)
            }
            (.., Some(&part)) if part.word("tag") == Some("DW_TAG_variant_part") => {
                self.variant(part, name)
            }
            (.., Some(first)) if first.text("name").as_deref() == Some("data_ptr") => {
                self.slice(ty, name)
            }
            _ => Some(Shown::Struct(name.into(), self.fields(ty))),
        }
    }

    fn variant(self, part: Metadata<'_>, of: &str) -> Option<Shown> {
        let (terms, variants) = (self.known.terms, part.nodes("elements"));
        let tag = part
            .node("discriminator")
            .and_then(|it| self.at(it).integer(it.node("baseType")?).zip(Some(it)));
        let test = |variant: &Metadata<'_>| {
            let ((tag, field), value) = (tag?, terms.int(variant.number("extraData")?));
            let width = Width::unsigned(8 * field.bytes("size") as u32);
            Some(terms.equal(terms.wrap(tag, width), terms.wrap(value, width)))
        };
        // The variant that fills a niche has no value of its own.
        let is_other = terms.not(terms.any(variants.iter().filter_map(test)));
        let mut tests = variants.iter().map(|variant| (variant, test(variant).unwrap_or(is_other)));
        let (variant, is_it) = tests.find(|(_, is_it)| self.model.holds(*is_it))?;
        let fields =
            Self { known: self.known.and(is_it), ..self }.fields(variant.node("baseType")?);
        Some(Shown::Variant { of: of.into(), name: variant.text("name")?, is_it, fields })
    }

    fn slice(self, ty: Metadata<'_>, name: &str) -> Option<Shown> {
        let ((start, pointer), (length, _)) =
            (self.field(ty, "data_ptr")?, self.field(ty, "length")?);
        let (address, len) = (start.scalar(POINTER_BYTES)?, length.scalar(POINTER_BYTES)?.number);
        let (start, count) = (self.behind(address)?, self.model.index(len));
        if name != "&str" {
            return start.items(pointer.node("baseType")?, count).map(Shown::Vector);
        }
        let text: String = start.letters(count)?.into_iter().map(|(letter, _)| letter).collect();
        Some(Shown::Word(format!("{text:?}"), vec![address.object, address.number, len]))
    }

    /// The first item of a `Vec`, and how many there are.
    fn buffer(self, vector: Metadata<'_>) -> Option<(Self, usize)> {
        let len = self.field(vector, "len")?.0.scalar(POINTER_BYTES)?.number;
        let (mut own, mut ty) = self.field(vector, "buf")?;
        while ty.word("tag") != Some("DW_TAG_pointer_type") {
            let first = *ty.nodes("elements").first()?;
            (own, ty) = (own.at(first), first.node("baseType")?);
        }
        Some((own.behind(own.scalar(POINTER_BYTES)?)?, self.model.index(len)))
    }

    fn letters(self, len: usize) -> Option<Vec<(char, Shown)>> {
        let byte =
            |at| Some(self.known.terms.wrap(self.moved(at).scalar(1)?.number, Width::unsigned(8)));
        let bytes: Vec<Term> = (0..len.min(MAX_ITEMS)).map(byte).collect::<Option<_>>()?;
        let text =
            String::from_utf8(bytes.iter().map(|&it| self.model.index(it) as u8).collect()).ok()?;
        let letters = text
            .char_indices()
            .map(|(at, it)| (it, Shown::of_char(it, bytes[at..][..it.len_utf8()].into())));
        (text.len() == len).then(|| letters.collect())
    }

    fn items(self, ty: Metadata<'_>, count: usize) -> Option<Vec<Shown>> {
        let item = |index| self.moved(index * ty.bytes("size")).value(ty).unwrap_or(Shown::Opaque);
        (count <= MAX_ITEMS).then(|| (0..count).map(item).collect())
    }

    fn fields(self, ty: Metadata<'_>) -> Vec<(String, Shown)> {
        let fields = ty.nodes("elements").into_iter().map(|field| {
            let name = field.text("name").unwrap_or_default();
            let value = field.node("baseType").and_then(|own| self.at(field).value(own));
            (name.trim_start_matches("__").into(), value.unwrap_or(Shown::Opaque))
        });
        fields.collect()
    }

    fn field<'m>(self, ty: Metadata<'m>, name: &str) -> Option<(Self, Metadata<'m>)> {
        let field =
            ty.nodes("elements").into_iter().find(|it| it.text("name").as_deref() == Some(name))?;
        Some((self.at(field), field.node("baseType")?))
    }

    fn integer(self, ty: Metadata<'_>) -> Option<Term> {
        let (len, is_signed) = (ty.bytes("size"), ty.word("encoding") == Some("DW_ATE_signed"));
        Some(self.known.view(self.scalar(len)?.number, Width { bits: 8 * len as u32, is_signed }))
    }

    fn scalar(self, len: usize) -> Option<Scalar> {
        let (known, cells) =
            (self.known, self.input.read(self.globals, self.object, self.offset, len)?);
        let scalar = cells.scalar(known.terms, &|it| known.decide(it));
        let [number, object] = [scalar.number, scalar.object].map(|it| known.settle(it));
        (len > 0 && !self.model.holds(scalar.undefined)).then_some(Scalar {
            number,
            object,
            ..scalar
        })
    }

    fn behind(self, pointer: Scalar) -> Option<Self> {
        let (object, offset) =
            (self.model.value(pointer.object).try_into().ok()?, self.model.index(pointer.number));
        (self.depth < MAX_DEPTH).then_some(Self { object, offset, depth: self.depth + 1, ..self })
    }

    fn at(self, field: Metadata<'_>) -> Self {
        self.moved(field.bytes("offset"))
    }

    fn moved(self, bytes: usize) -> Self {
        Self { offset: self.offset.saturating_add(bytes), ..self }
    }
}
