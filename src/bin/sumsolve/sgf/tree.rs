//! The syntax of SGF: the main line of each game, as names and values.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::common::failure::Failure;

const MAX_BYTES: u64 = 1 << 24;
/// Of the nodes and values in one main line.
const MAX_ITEMS: usize = 1 << 20;

/// The values of one node, each with its property's name.
#[derive(Default)]
pub struct Node(Vec<(String, String)>);

impl Node {
    /// All the values under a name.
    pub fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

/// The games of a file. Each gives the nodes of its main line, or its first fault.
pub struct Collection {
    text: String,
    /// Where the next game starts.
    next: Option<usize>,
}

impl Collection {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let (mut bytes, refusal) = (Vec::new(), |cause: &str| Failure::File(path.to_owned(), io::Error::other(cause)));
        let file = std::fs::File::open(path).map_err(Failure::file(path))?;
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(Failure::file(path))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(refusal(&format!("an SGF file may have at most {MAX_BYTES} bytes")));
        }
        let text = decode(&bytes);
        let first = starts(text.as_bytes())
            .next()
            .ok_or_else(|| refusal("the file has no SGF game, which starts with `(;`"))?;
        Ok(Collection { text, next: Some(first) })
    }

    pub fn has_more(&self) -> bool {
        self.next.is_some()
    }
}

impl Iterator for Collection {
    type Item = Result<Vec<Node>, String>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut rest = &self.text[self.next?..];
        let game = main_line(&mut rest);
        // Any text may stand around the games, but a move there was meant for one.
        let next = starts(rest.as_bytes()).next();
        let has_stray_move = [";B[", ";W["].iter().any(|start| rest[..next.unwrap_or(rest.len())].contains(start));
        self.next = next.map(|next| self.text.len() - rest.len() + next);
        let game =
            if has_stray_move { game.and(Err("a move stands after the `)` that ends the game".into())) } else { game };
        Some(game.map_err(|cause| format!("not valid SGF: {cause}")))
    }
}

/// The offset of each `(;`.
fn starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    (0..bytes.len()).filter(|&at| bytes[at] == b'(' && bytes[at + 1..].trim_ascii_start().starts_with(b";"))
}

/// Each game is in the encoding that its `CA` names, or else in that of the game before. This comes before all else,
/// since a character of Shift JIS, Big5 or GBK may end in the byte of `]` or `\`.
fn decode(bytes: &[u8]) -> String {
    let named = |tree: &[u8]| {
        let label = &tree[tree.windows(3).position(|name| name == b"CA[")? + 3..];
        Encoding::for_label(label.split(|&byte| byte == b']').next()?).map(Encoding::output_encoding)
    };
    let (mut text, mut encoding, mut done) = (String::new(), UTF_8, 0);
    // A byte-order mark speaks for the whole file.
    let mut starts = starts(bytes).filter(|_| Encoding::for_bom(bytes).is_none()).peekable();
    while let Some(start) = starts.next() {
        if let Some(next) = named(&bytes[start..*starts.peek().unwrap_or(&bytes.len())]) {
            text += &encoding.decode(&bytes[done..start]).0;
            (encoding, done) = (next, start);
        }
    }
    text + &encoding.decode(&bytes[done..]).0
}

/// Passes the game that `rest` starts with, even if it has a fault. Its main line is all before the first `)`.
fn main_line(rest: &mut &str) -> Result<Vec<Node>, String> {
    const NO_PROPERTY: &str = "there is text that is not a property such as B[cd], whose name is in capital letters";
    const RUN_ON: &str = "a text runs on into the next property; give its encoding, as in CA[Shift_JIS] or CA[UTF-8]";
    let (mut nodes, mut name, mut fault) = (Vec::<Node>::new(), String::new(), None);
    let (mut depth, mut items, mut is_main, mut last) = (0, 0, true, ' ');
    while depth > 0 || last != ')' {
        let text = rest.trim_start();
        let mark = text.chars().next().map(|first| if first.is_ascii_alphabetic() { 'A' } else { first });
        let length = match mark {
            Some('[') => value_length(text).ok_or("the file ends inside a value, before its `]`"),
            Some('A') => Ok(text.find(|next: char| !next.is_ascii_alphanumeric()).unwrap_or(text.len())),
            _ => mark.map(char::len_utf8).ok_or("a game lacks its closing `)`"),
        };
        let (token, mark) = (&text[..length.inspect_err(|_| *rest = "")?], mark.unwrap_or_default());
        *rest = &text[token.len()..];
        match (std::mem::replace(&mut last, mark), mark) {
            (_, '[') if has_run_on(token) => fault = fault.or(Some(RUN_ON)),
            ('A', '[') | ('[', '[') | ('(' | ';' | '[', ';') | (' ' | ';' | '[' | ')', '(' | ')') => {}
            // Up to FF[3] a name could be spelled out, as in `AddBlack`.
            (';' | '[', 'A') if token.len() > 2 || !token.contains(char::is_lowercase) => {
                name = token.replace(char::is_lowercase, "");
                fault = fault.or(name.is_empty().then_some(NO_PROPERTY));
            }
            ('(' | ')', _) => fault = fault.or(Some("a variation does not start with `(;`")),
            _ => fault = fault.or(Some(NO_PROPERTY)),
        }
        items += usize::from(is_main && matches!(mark, ';' | '['));
        match (mark, nodes.last_mut()) {
            ('(', _) => depth += 1,
            (')', _) => (depth, is_main) = (depth - 1, false),
            _ if !is_main || items > MAX_ITEMS => {}
            (';', _) => nodes.push(Node::default()),
            ('[', Some(node)) if name.len() <= 2 => {
                node.0.push((name.clone(), token[1..token.len() - 1].trim().to_owned()))
            }
            _ => {}
        }
    }
    if items > MAX_ITEMS {
        return Err(format!("a main line may have at most {MAX_ITEMS} nodes and values"));
    }
    fault.map_or(Ok(nodes), |fault| Err(fault.into()))
}

/// Whether a value has lost its `]` to a character in another encoding, and ends with that of the next property.
fn has_run_on(value: &str) -> bool {
    let is_property = |(name, rest): (&str, &str)| name.ends_with(char::is_uppercase) && !rest.contains(']');
    !value.is_ascii() && value[1..value.len() - 1].rsplit_once('[').is_some_and(is_property)
}

/// The length of the value that `text` starts with, brackets included.
fn value_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let ends = |byte| {
        !std::mem::take(&mut is_escaped) && {
            is_escaped = byte == b'\\';
            byte == b']'
        }
    };
    text.bytes().position(ends).map(|end| end + 1)
}
