//! The results of a throw.

/// A result of throwing the four sticks. `Display` writes its word, such as `geol`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Throw {
    /// One step.
    Do,
    /// Two steps.
    Gae,
    /// Three steps.
    Geol,
    /// Four steps, and another throw.
    Yut,
    /// Five steps, and another throw.
    Mo,
    /// One step back, under `BackDo`.
    BackDo,
}

impl Throw {
    pub(crate) const COUNT: usize = 6;
    pub(crate) const ALL: [Self; Self::COUNT] =
        [Self::Do, Self::Gae, Self::Geol, Self::Yut, Self::Mo, Self::BackDo];

    /// How far it moves a piece: 1 to 5, or -1.
    pub const fn steps(self) -> i8 {
        [1, 2, 3, 4, 5, -1][self as usize]
    }

    /// Whether the player throws again after it.
    #[inline(always)]
    pub(crate) fn repeats(self) -> bool {
        matches!(self, Self::Yut | Self::Mo)
    }

    pub(super) fn word(self) -> &'static str {
        ["do", "gae", "geol", "yut", "mo", "backdo"][self as usize]
    }
}
