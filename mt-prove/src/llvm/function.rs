//! Parses a function into blocks, and the edges between them.

use super::constants::Constant;
use super::flow;
use super::instruction::{Block, Edge, Exit, Instruction, Operation, Origin};
use super::module::{LINKAGE, Module};
use super::operations::ATTRIBUTES;
use super::parser::Parser;
use super::rewriting::rewrite;
use super::tokens::{Token, Tokens};
use super::types::{Size, Type};
use crate::unknown::{Result, Unknown, unknown};

pub(crate) struct Function<'a> {
    /// The sizes of the parameters, which are the first registers.
    pub parameters: Vec<Size>,
    pub returns: Size,
    pub registers: usize,
    /// How many it keeps in memory. It makes them before it does anything else.
    pub variables: usize,
    pub constants: Vec<Constant<'a>>,
    /// The first is the entry.
    pub blocks: Vec<Block>,
    pub debug: Option<u32>,
}

/// What one statement comes to.
pub(super) enum Statement {
    /// The last has the statement's result.
    Operations(Vec<(Option<usize>, Operation)>),
    Exit(Option<Operation>, Exit),
}

impl<'a> Function<'a> {
    pub(super) fn parse(text: &'a str, module: &'a Module) -> Result<Self> {
        let (head, body) = text.split_once('\n').unwrap_or((text, ""));
        let (registers, constants, labels, moves) = Default::default();
        let mut parser = Parser { module, registers, register_count: 0, constants, labels, moves };
        let (parameters, returns) = parser.signature(&mut Tokens::new(head))?;
        let sections = sections(body);
        parser.labels = sections.iter().map(|(label, _)| *label).zip(0..).collect();

        let mut blocks: Vec<_> =
            sections.iter().enumerate().map(|(index, it)| parser.block(index, &it.1)).collect();
        for (index, block) in blocks.iter_mut().enumerate() {
            for edge in block.all_edges_mut() {
                edge.moves = parser.moves.get(&(index, edge.target)).cloned().unwrap_or_default();
            }
        }
        let variables = rewrite(&mut blocks)?;
        flow::analyse(&mut blocks);
        let mut constants: Vec<_> = parser.constants.into_iter().collect();
        constants.sort_by_key(|&(_, position)| position);
        Ok(Self {
            parameters,
            returns,
            variables,
            registers: parser.register_count,
            constants: constants.into_iter().map(|(constant, _)| constant).collect(),
            blocks,
            debug: Tokens::new(head).debug_attachment(),
        })
    }
}

/// The label of each block, and its statements. Only the entry may lack a label.
fn sections(body: &str) -> Vec<(&str, Vec<&str>)> {
    let mut sections: Vec<(&str, Vec<std::ops::Range<usize>>)> = Vec::new();
    let mut start = 0;
    for line in body.split('\n') {
        let (end, text) = (start + line.len(), line.trim_start());
        match (line.len() - text.len(), Tokens::new(text).next) {
            (_, Token::End) => {}
            (_, Token::Word(record)) if record.starts_with("#dbg_") => {}
            (0, Token::Word(label) | Token::Text(label)) => sections.push((label, Vec::new())),
            (2, first) if first != Token::Mark(b']') => {
                if sections.is_empty() {
                    sections.push(("", Vec::new()));
                }
                sections.last_mut().into_iter().for_each(|it| it.1.push(start..end));
            }
            _ => sections
                .last_mut()
                .and_then(|it| it.1.last_mut())
                .into_iter()
                .for_each(|it| it.end = end),
        }
        start = end + 1;
    }
    let texts =
        |ranges: Vec<_>| ranges.into_iter().map(|range: std::ops::Range<_>| &body[range]).collect();
    sections.into_iter().map(|(label, ranges)| (label, texts(ranges))).collect()
}

impl<'a> Parser<'a> {
    fn signature(&mut self, tokens: &mut Tokens<'a>) -> Result<(Vec<Size>, Size)> {
        tokens.keyword("define")?;
        tokens.skip_any(&[LINKAGE, ATTRIBUTES].concat())?;
        let returns = Type::parse(tokens, self.module)?.size()?;
        tokens.take();
        tokens.mark(b'(')?;
        let parameters = tokens.list(b')', |tokens| {
            let size = Type::parse(tokens, self.module)?.size()?;
            tokens.skip_any(ATTRIBUTES)?;
            self.register(tokens.local()?);
            Ok(size)
        })?;
        Ok((parameters, returns))
    }

    fn block(&mut self, index: usize, statements: &[&'a str]) -> Block {
        let (mut instructions, mut exit, mut debug) = (Vec::new(), None, None);
        for statement in statements {
            let mut tokens = Tokens::new(statement);
            debug = tokens.clone().debug_attachment();
            let result = tokens.local().ok().map(|name| self.register(name));
            tokens.skip_mark(b'=');
            let parsed = self
                .statement(&mut tokens, index, result)
                .and_then(|it| end(&mut tokens).map(|()| it));
            let operations = match parsed {
                Ok(Statement::Operations(operations)) => operations,
                Ok(Statement::Exit(last, own)) => {
                    exit = Some(own);
                    Vec::from_iter(last.map(|last| (result, last)))
                }
                Err(reason) => vec![(result, Operation::Unsupported(reason))],
            };
            instructions.extend(operations.into_iter().map(|(result, operation)| Instruction {
                result,
                operation,
                debug,
            }));
        }
        let exit =
            exit.unwrap_or_else(|| Exit::Stop(Unknown::unsupported("a block without an end")));
        Block {
            instructions,
            exit,
            debug,
            never_returns: true,
            is_loop_head: false,
            origin: Origin::Implicit,
            live: Vec::new(),
        }
    }

    fn statement(
        &mut self,
        tokens: &mut Tokens<'a>,
        block: usize,
        result: Option<usize>,
    ) -> Result<Statement> {
        let opcode = tokens.word()?;
        let exit = match opcode {
            "phi" => {
                return self.phi(tokens, block, result).map(|()| Statement::Operations(Vec::new()));
            }
            "invoke" => return self.invoke(tokens),
            "br" if tokens.next == Token::Word("label") => Exit::Jump(self.edge(tokens)?),
            "br" => {
                let value = self.operand(tokens)?;
                let mut edge = || tokens.mark(b',').and_then(|()| self.edge(tokens));
                Exit::Switch { value, numbers: vec![1], edges: vec![edge()?, edge()?] }
            }
            "switch" => self.switch(tokens)?,
            "ret" if tokens.skip_word("void") => Exit::Return(None),
            "ret" => Exit::Return(Some(self.operand(tokens)?)),
            "resume" => self.operand(tokens).map(|_| Exit::Resume)?,
            "unreachable" => Exit::Stop(Unknown(
                "undefined behaviour: code that must be unreachable may be reached".into(),
            )),
            _ => return self.operations(opcode, tokens, result).map(Statement::Operations),
        };
        Ok(Statement::Exit(None, exit))
    }

    fn phi(&mut self, tokens: &mut Tokens<'a>, block: usize, result: Option<usize>) -> Result<()> {
        let ty = Type::parse(tokens, self.module)?;
        loop {
            tokens.mark(b'[')?;
            let value = self.value(tokens, &ty)?;
            tokens.mark(b',')?;
            // An entry without a label is known by a number.
            let from = self.labels.get(tokens.local()?).copied().unwrap_or(0);
            self.moves.entry((from, block)).or_default().extend(result.map(|it| (it, value)));
            tokens.mark(b']')?;
            if !tokens.skip_separator() {
                return Ok(());
            }
        }
    }

    fn invoke(&mut self, tokens: &mut Tokens<'a>) -> Result<Statement> {
        let mut call = self.call(tokens)?;
        tokens.keyword("to")?;
        let next = self.edge(tokens)?;
        tokens.keyword("unwind")?;
        let pad = self.edge(tokens)?;
        if let Some(Operation::Call { unwind, .. }) = &mut call {
            *unwind = Some(pad);
        }
        Ok(Statement::Exit(call, Exit::Jump(next)))
    }

    fn switch(&mut self, tokens: &mut Tokens<'a>) -> Result<Exit> {
        let value = self.operand(tokens)?;
        tokens.mark(b',')?;
        let (other, mut numbers, mut edges) = (self.edge(tokens)?, Vec::new(), Vec::new());
        tokens.mark(b'[')?;
        while !tokens.skip_mark(b']') {
            Type::parse(tokens, self.module)?;
            numbers.push(tokens.number()?);
            tokens.mark(b',')?;
            edges.push(self.edge(tokens)?);
        }
        edges.push(other);
        Ok(Exit::Switch { value, numbers, edges })
    }

    fn edge(&mut self, tokens: &mut Tokens<'a>) -> Result<Edge> {
        tokens.keyword("label")?;
        match self.labels.get(tokens.local()?) {
            Some(&target) => Ok(Edge { target, ..Edge::default() }),
            None => unknown("the LLVM IR names a block that it lacks"),
        }
    }
}

/// Only metadata may be left, which LLVM itself may drop without changing what the code means.
fn end(tokens: &mut Tokens<'_>) -> Result<()> {
    let is_at_end = tokens.next == Token::End
        || (tokens.skip_mark(b',') && matches!(tokens.next, Token::Metadata(_)));
    if is_at_end { Ok(()) } else { Err(tokens.unexpected()) }
}
