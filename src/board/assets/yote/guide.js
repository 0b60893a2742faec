// How to play Yote. tests/browser/tips.test.js checks the tips against the engine.

/** @type {Record<string, string>} */
const BLOCKED = {
  pass: "With no move at all, you pass.",
  loss: "With no move at all, you lose.",
  count: "When a side has no move at all, the game ends, and whoever has more pieces wins.",
};

/** @type {import("../game/kinds.js").Kind["guide"]} */
export const guide = (game, rule) => ({
  intro: "A West African game of sudden captures. Take all twelve of your opponent's pieces to win.",
  rules: [
    game === "yote-phased"
      ? "The board starts empty, and White begins. Take turns to place a piece on any empty square until all 24 are down. From then on, either step a piece to the next square along a row or column, or jump."
      : "The board starts empty, and White begins. On your turn, do one thing: place a piece from your hand on any empty square, step a piece to the next square along a row or column, or jump.",
    `A jump goes over one neighbouring enemy to the empty square behind it, along a row or column and never diagonally. That piece is captured, and you also remove any other enemy piece from the board${rule("RemoveFromHand") === "true" ? " or from their hand" : ""}.`,
    `You jump once a turn, and ${rule("MandatoryCapture") === "true" ? "must when you can" : "never have to"}. ${BLOCKED[rule("Blocked")]}`,
    `The game is drawn when a position stands for the third time, or after ${rule("QuietLimit")} moves in a row, both sides counted, with nothing placed or captured.`,
    ...(rule("ThreePieceDraw") === "true"
      ? ["It is also drawn once both sides have three pieces or fewer."]
      : []),
  ],
  controls: [
    "Tap an empty square to place. To move, tap your piece and then a marked square; after a jump, tap the enemy to remove.",
    "By keyboard: walk the board with the arrow keys, and choose with Enter or Space. Esc takes a choice back.",
  ],
  tips: [
    "A jump usually costs two pieces. Before you land next to an enemy, look at the square behind you: if it is empty, you can be jumped first.",
    "A piece in a corner cannot be jumped, and one on an edge only along that edge. The second removal can still take either.",
    ...(game === "yote-phased"
      ? []
      : [
          `A piece in hand ${rule("RemoveFromHand") === "true" ? "" : "is safe, and "}can drop behind a threatened piece to block the jump.`,
        ]),
    "Spend the removal on the piece that could jump you back.",
  ],
});
