//! Parses the instructions that do not end a block.

use super::constants::Constant;
use super::instruction::{Arithmetic, Cast, Comparison, Flags, Operand, Operation, Source};
use super::parser::Parser;
use super::tokens::{Token, Tokens};
use super::types::{Size, Type};
use crate::unknown::{Result, Unknown, unsupported};

/// Those of a call, its result and its arguments that only tell the optimiser or the code generator
/// something. `byval` and its kin are not among them.
pub(super) const ATTRIBUTES: &[&str] = &[
    "align",
    "allocalign",
    "allocptr",
    "captures",
    "coldcc",
    "dead_on_return",
    "dead_on_unwind",
    "dereferenceable",
    "dereferenceable_or_null",
    "fastcc",
    "immarg",
    "initializes",
    "noalias",
    "nocapture",
    "nofree",
    "nonnull",
    "noundef",
    "range",
    "readnone",
    "readonly",
    "returned",
    "signext",
    "sret",
    "writable",
    "writeonly",
    "zeroext",
];

/// There is one thread, so these make no difference.
const ORDERINGS: &[&str] =
    &["syncscope", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"];

/// Intrinsics that do nothing when the code runs.
const MARKERS: &[&str] = &["llvm.lifetime.", "llvm.experimental.noalias.scope.decl"];

impl<'a> Parser<'a> {
    pub fn operations(
        &mut self,
        opcode: &str,
        tokens: &mut Tokens<'a>,
        result: Option<usize>,
    ) -> Result<Vec<(Option<usize>, Operation)>> {
        let operation = match opcode {
            "tail" | "notail" => tokens.keyword("call").and_then(|()| self.call(tokens))?,
            "call" => self.call(tokens)?,
            "fence" => tokens.skip_any(ORDERINGS).map(|()| None)?,
            "atomicrmw" => return self.update(tokens, result),
            _ => Some(self.operation(opcode, tokens)?),
        };
        Ok(Vec::from_iter(operation.map(|operation| (result, operation))))
    }

    fn operation(&mut self, opcode: &str, tokens: &mut Tokens<'a>) -> Result<Operation> {
        if let Some(arithmetic) = arithmetic(opcode) {
            return Ok(Operation::Arithmetic(arithmetic, flags(tokens), self.pair(tokens)?));
        }
        Ok(match opcode {
            "alloca" => {
                let len = Type::parse(tokens, self.module)?.stride();
                Operation::Allocate { len, align: alignment(tokens)? }
            }
            "load" => {
                tokens.skip_any(&["atomic", "volatile"])?;
                let size = Type::parse(tokens, self.module)?.size()?;
                Operation::Load {
                    size,
                    address: self.next_operand(tokens)?,
                    align: alignment(tokens)?,
                }
            }
            "store" => {
                tokens.skip_any(&["atomic", "volatile"])?;
                let (value, address) = (self.operand(tokens)?, self.next_operand(tokens)?);
                Operation::Store { value, address, align: alignment(tokens)? }
            }
            "getelementptr" => self.offset(tokens)?,
            "icmp" => self.comparison(tokens)?,
            "fcmp" => Operation::CompareFloats(tokens.take_if(float_outcomes)?, self.pair(tokens)?),
            "trunc" | "zext" | "sext" | "ptrtoint" | "inttoptr" | "bitcast" => {
                self.cast(opcode, tokens)?
            }
            // What is undefined stays so, which can only cost a proof.
            "freeze" => Operation::Copy(self.operand(tokens)?),
            "select" => {
                let operands =
                    [self.operand(tokens)?, self.next_operand(tokens)?, self.next_operand(tokens)?];
                Operation::Select(operands)
            }
            "extractvalue" => {
                let ty = Type::parse(tokens, self.module)?;
                let whole = self.value(tokens, &ty)?;
                let (offset, size) = part(tokens, &ty)?;
                Operation::Extract { whole, offset, size }
            }
            "insertvalue" => {
                let ty = Type::parse(tokens, self.module)?;
                let (whole, value) = (self.value(tokens, &ty)?, self.next_operand(tokens)?);
                Operation::Insert { whole, part: value, offset: part(tokens, &ty)?.0 }
            }
            "landingpad" => {
                let size = Type::parse(tokens, self.module)?.size()?;
                if tokens.skip_word("filter") {
                    self.operand(tokens)?;
                } else if !tokens.skip_word("cleanup") || tokens.next == Token::Word("catch") {
                    return unsupported("a landing pad that catches");
                }
                Operation::Copy(Operand { source: self.constant(Constant::Undefined), size })
            }
            "fadd" | "fsub" | "fmul" | "fdiv" | "frem" | "fneg" | "fpext" | "fptrunc"
            | "fptosi" | "fptoui" | "sitofp" | "uitofp" => {
                return unsupported("arithmetic on floats");
            }
            "extractelement" | "insertelement" | "shufflevector" => return unsupported("SIMD"),
            _ => return unsupported(format!("the LLVM instruction `{opcode}`")),
        })
    }

    /// `None` for one that does nothing.
    pub fn call(&mut self, tokens: &mut Tokens<'a>) -> Result<Option<Operation>> {
        tokens.skip_any(ATTRIBUTES)?;
        let returns = Type::parse(tokens, self.module)?.size()?;
        if tokens.next == Token::Mark(b'(') {
            return unsupported("a call of a function in C");
        }
        let is_marker = matches!(tokens.next, Token::Global(name) if MARKERS.iter().any(|it| name.starts_with(it)));
        let operation = if is_marker || skip_empty_assembly(tokens, returns)? {
            tokens.take();
            tokens.skip_group().map(|()| None)?
        } else {
            let callee = self.value(tokens, &Type::Pointer)?;
            tokens.mark(b'(')?;
            let arguments = tokens.list(b')', |tokens| {
                let ty = Type::parse(tokens, self.module)?;
                tokens.skip_any(ATTRIBUTES)?;
                self.value(tokens, &ty)
            })?;
            Some(Operation::Call { callee, arguments, returns, unwind: None })
        };
        while matches!(tokens.next, Token::Word(group) if group.starts_with('#')) {
            tokens.take();
        }
        // The operand bundles of `llvm.assume` only inform the optimiser.
        if tokens.skip_mark(b'[') {
            tokens.list(b']', |tokens| {
                tokens.take_if(|it| {
                    matches!(it, Token::Text("align" | "nonnull" | "dereferenceable")).then_some(())
                })?;
                tokens.skip_group()
            })?;
        }
        Ok(operation)
    }

    /// An `atomicrmw`, as a load, an operation and a store.
    fn update(
        &mut self,
        tokens: &mut Tokens<'a>,
        result: Option<usize>,
    ) -> Result<Vec<(Option<usize>, Operation)>> {
        let opcode = tokens.word()?;
        let (address, value) = (self.operand(tokens)?, self.next_operand(tokens)?);
        let (align, size, spare) = (alignment(tokens)?, value.size, self.register_count);
        self.register_count += 1;
        let register = |register| Operand { source: Source::Register(register), size };
        let change = match (opcode, arithmetic(opcode), result) {
            ("xchg", ..) => Operation::Copy(value),
            (_, Some(kind), Some(old)) => {
                Operation::Arithmetic(kind, Flags::default(), [register(old), value])
            }
            _ => return unsupported(format!("the atomic operation `{opcode}`")),
        };
        let store = Operation::Store { address, value: register(spare), align };
        Ok(vec![
            (result, Operation::Load { address, size, align }),
            (Some(spare), change),
            (None, store),
        ])
    }

    fn offset(&mut self, tokens: &mut Tokens<'a>) -> Result<Operation> {
        let is_in_bounds = tokens.skip_word("inbounds");
        // Within the bounds of an object, no address wraps. So `nuw` asks only that none go back.
        let goes_forward = tokens.skip_word("nuw");
        let whole = Type::Array(0, Box::new(Type::parse(tokens, self.module)?));
        let (address, mut ty, mut steps) = (self.next_operand(tokens)?, &whole, Vec::new());
        while tokens.skip_separator() {
            let index_type = Type::parse(tokens, self.module)?;
            if let Type::Struct { .. } = ty {
                let (offset, field) = ty.part(tokens.number()?)?;
                steps.push((
                    Operand { source: self.constant(Constant::Number(1)), size: Size::POINTER },
                    offset,
                ));
                ty = field;
            } else {
                ty = ty.part(0)?.1;
                steps.push((self.value(tokens, &index_type)?, ty.stride()));
            }
        }
        scalars(steps.iter().map(|step| step.0).chain([address]))?;
        Ok(Operation::Offset { address, steps, is_in_bounds, goes_forward })
    }

    fn comparison(&mut self, tokens: &mut Tokens<'a>) -> Result<Operation> {
        let (flags, predicate) = (flags(tokens), tokens.word()?);
        let ([a, b], is_signed) = (self.pair(tokens)?, predicate.starts_with('s'));
        let (comparison, operands) = match predicate {
            "eq" => (Comparison::Equal, [a, b]),
            "ne" => (Comparison::NotEqual, [a, b]),
            "ult" | "slt" => (Comparison::Less { is_signed }, [a, b]),
            "ugt" | "sgt" => (Comparison::Less { is_signed }, [b, a]),
            "uge" | "sge" => (Comparison::AtLeast { is_signed }, [a, b]),
            "ule" | "sle" => (Comparison::AtLeast { is_signed }, [b, a]),
            _ => return unsupported(format!("the comparison `{predicate}`")),
        };
        Ok(Operation::Compare(comparison, flags, operands))
    }

    fn cast(&mut self, opcode: &str, tokens: &mut Tokens<'a>) -> Result<Operation> {
        let (flags, value) = (flags(tokens), self.operand(tokens)?);
        tokens.keyword("to")?;
        let size = Type::parse(tokens, self.module)?.size()?;
        if size.bits == value.size.bits {
            return Ok(Operation::Copy(value));
        }
        scalars([value])?;
        let is_narrower = size.bits < value.size.bits;
        let cast =
            if is_narrower { Cast::Truncate } else { Cast::Extend { is_signed: opcode == "sext" } };
        Ok(Operation::Cast(cast, flags, value, size))
    }

    /// Two numbers of one type.
    fn pair(&mut self, tokens: &mut Tokens<'a>) -> Result<[Operand; 2]> {
        let ty = Type::parse(tokens, self.module)?;
        let first = self.value(tokens, &ty)?;
        scalars([first])?;
        tokens.mark(b',')?;
        Ok([first, self.value(tokens, &ty)?])
    }

    fn next_operand(&mut self, tokens: &mut Tokens<'a>) -> Result<Operand> {
        tokens.mark(b',')?;
        self.operand(tokens)
    }
}

fn scalars(operands: impl IntoIterator<Item = Operand>) -> Result<()> {
    if operands.into_iter().all(|it| it.size.is_scalar) { Ok(()) } else { unsupported("SIMD") }
}

fn arithmetic(opcode: &str) -> Option<Arithmetic> {
    Some(match opcode {
        "add" => Arithmetic::Add,
        "sub" => Arithmetic::Sub,
        "mul" => Arithmetic::Mul,
        "udiv" | "sdiv" => Arithmetic::Div { is_signed: opcode == "sdiv" },
        "urem" | "srem" => Arithmetic::Rem { is_signed: opcode == "srem" },
        "and" => Arithmetic::And,
        "or" => Arithmetic::Or,
        "xor" => Arithmetic::Xor,
        "shl" => Arithmetic::Shl,
        "lshr" | "ashr" => Arithmetic::Shr { is_signed: opcode == "ashr" },
        _ => return None,
    })
}

fn flags(tokens: &mut Tokens<'_>) -> Flags {
    let mut flags = Flags::default();
    loop {
        *match tokens.next {
            Token::Word("nuw") => &mut flags.no_unsigned_wrap,
            Token::Word("nsw") => &mut flags.no_signed_wrap,
            Token::Word("exact") => &mut flags.is_exact,
            Token::Word("disjoint") => &mut flags.is_disjoint,
            Token::Word("nneg") => &mut flags.is_not_negative,
            Token::Word("samesign") => &mut flags.has_same_sign,
            _ => return flags,
        } = true;
        tokens.take();
    }
}

fn float_outcomes(predicate: Token<'_>) -> Option<[bool; 4]> {
    let Token::Word(word) = predicate else { return None };
    let (is_unordered, order) = word
        .strip_prefix('u')
        .map(|it| (true, it))
        .or(word.strip_prefix('o').map(|it| (false, it)))?;
    let [less, equal, greater] =
        [["lt", "le", "ne"], ["eq", "le", "ge"], ["gt", "ge", "ne"]].map(|it| it.contains(&order));
    (less || equal || greater).then_some([less, equal, greater, is_unordered])
}

fn alignment(tokens: &mut Tokens<'_>) -> Result<usize> {
    tokens.skip_any(ORDERINGS)?;
    tokens.mark(b',')?;
    tokens.keyword("align")?;
    tokens.number()
}

/// The offset and the size of the part that the indices after an aggregate name.
fn part(tokens: &mut Tokens<'_>, mut ty: &Type) -> Result<(usize, Size)> {
    let mut offset = 0;
    while tokens.skip_separator() {
        let (own, part) = ty.part(tokens.number()?)?;
        (offset, ty) = (offset + own, part);
    }
    Ok((offset, ty.size()?))
}

/// Passes over the start of the assembly that `black_box` comes to, up to its constraints.
fn skip_empty_assembly(tokens: &mut Tokens<'_>, returns: Size) -> Result<bool> {
    if !tokens.skip_word("asm") {
        return Ok(false);
    }
    let is_empty =
        tokens.skip_word("sideeffect") && tokens.skip(Token::Text("")) && tokens.skip_mark(b',');
    (is_empty && returns.bits == 0)
        .then_some(true)
        .ok_or_else(|| Unknown::unsupported("inline assembly"))
}
