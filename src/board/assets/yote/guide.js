// How to play Yote. tests/browser/tips.test.js checks the tips against the engine.

export const guide = {
  intro: "A West African game of sudden captures. Take all twelve of your opponent's pieces to win.",
  rules: [
    "The board starts empty, and White begins. On your turn, do one thing: place a piece from your hand on any empty square, step a piece to the next square along a row or column, or jump.",
    "A jump goes over one neighbouring enemy to the empty square behind it. That piece is captured, and you also remove any other enemy piece from the board.",
    "You jump once a turn, and never have to. With no move at all, you pass.",
    "In the variant “placing first”, nothing steps or jumps until all 24 pieces are down.",
    "The game is drawn when a position stands for the third time, or after 100 moves in a row, both sides counted, with nothing placed or captured.",
  ],
  controls: [
    "Tap an empty square to place. To move, tap your piece and then a marked square; after a jump, tap the enemy to remove.",
    "By keyboard: Tab to the board, walk it with the arrow keys, and choose with Enter or Space. Esc takes a choice back.",
  ],
  tips: [
    "A jump usually costs two pieces. Before you land next to an enemy, look at the square behind you: if it is empty, you can be jumped first.",
    "A piece in a corner cannot be jumped, and one on an edge only along that edge. The second removal can still take either.",
    "Pieces in hand are safe unless the house rule says otherwise, and one can drop behind a threatened piece to block the jump.",
    "Spend the removal on the piece that could jump you back.",
  ],
};
