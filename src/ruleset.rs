//! Handles to rulesets, which turn text into games.

use crate::error::{Error, ErrorKind, Result};
use crate::game::Game;
use crate::rules::{BUILTINS, Builtin, Syntax};

/// The rules of one game, such as Clobber.
///
/// ```
/// use sumsolve::Ruleset;
///
/// let clobber = Ruleset::named("clobber")?;
/// assert_eq!(clobber.parse("XO|OX")?.text(), "XO|OX");
/// assert!(Ruleset::builtins().any(|ruleset| ruleset.name() == "nogo"));
/// # Ok::<(), sumsolve::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ruleset(&'static Builtin);

impl Ruleset {
    /// Every built-in ruleset.
    pub fn builtins() -> impl ExactSizeIterator<Item = Self> {
        BUILTINS.iter().map(Self)
    }

    /// The built-in ruleset with this name, in any letter case.
    ///
    /// # Errors
    /// [`ErrorKind::UnknownRuleset`], with the nearest name in the message.
    pub fn named(name: &str) -> Result<Self> {
        Self::builtins().find(|ruleset| ruleset.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let name: String = name.chars().take(64).collect();
            let lower = name.to_lowercase();
            let nearest = BUILTINS.iter().min_by_key(|builtin| strsim::osa_distance(builtin.name, &lower));
            let advice = nearest.map(|builtin| format!("; the nearest is \"{}\"", builtin.name));
            Error::new(ErrorKind::UnknownRuleset, format!("no game is named {name:?}{}", advice.unwrap_or_default()))
        })
    }

    /// The name, as in a section title.
    pub fn name(&self) -> &str {
        self.0.name
    }

    /// One line that says what the game is.
    pub fn summary(&self) -> &str {
        self.0.summary
    }

    /// The text of a small position.
    pub fn sample(&self) -> &str {
        self.0.sample
    }

    /// Reads a position.
    ///
    /// # Errors
    /// The text is not a legal position; the error has the cause and its place.
    pub fn parse(&self, text: &str) -> Result<Game> {
        self.parse_with(text, Syntax::Lenient)
    }

    /// Reads a position in the given syntax.
    ///
    /// # Errors
    /// As for [`Ruleset::parse`].
    pub fn parse_with(&self, text: &str, syntax: Syntax) -> Result<Game> {
        (self.0.parse)(text, syntax).map(Game::new)
    }
}
