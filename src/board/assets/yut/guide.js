// How to play Yut Nori. tests/browser/tips.test.js checks the tips against the engine.

/** @type {import("../game/kinds.js").Kind["guide"]} */
export const guide = (_game, rule) => ({
  intro:
    "A Korean race game with four sticks for dice. Be the first to bring all your pieces round the board and home.",
  rules: [
    "Count the flat sides up: do 도 moves 1, gae 개 2, geol 걸 3 and yut 윷 4. None at all is mo 모, which moves 5. After yut or mo you throw again.",
    "Then use your results one at a time, in any order and on any pieces. A waiting piece enters at the bottom right and runs anticlockwise.",
    `A move that begins on one of the two top corners, or on the centre, ${rule("Shortcuts") === "optional" ? "may take the shortcut or keep straight on, as you choose" : "takes the shortcut"}. A piece that only passes over them keeps straight on.`,
    `Land on your own piece and the two travel on as one stack. Land on a rival's and the whole stack goes back to wait, and you throw again${rule("DoubleThrow") === "true" ? "" : ", unless you captured with yut or mo"}.`,
    rule("Finish") === "pass"
      ? "A piece is home once it goes beyond the bottom right corner, where it began; no exact throw is needed. If it stops on that corner it is still in play, and can be captured."
      : "A piece is home once it reaches or passes the bottom right corner, where it began; no exact throw is needed.",
    rule("BackDo") === "true"
      ? `The marked stick alone flat is back-do 빽도, which moves a piece on the board one station back. From station 1 that is ${rule("Finish") === "pass" ? "onto the last corner" : "straight home"}. With no piece on the board it is lost.`
      : "This game has no back-do 빽도, the throw that moves a piece back. New game can switch it on.",
    ...(rule("BackDo") === "true" && rule("Retrace") === "true"
      ? [
          `A piece that comes down a diagonal and stops on ${rule("Finish") === "pass" ? "a bottom corner" : "the bottom left corner"} gets a small arrow, and back-do takes it up that diagonal again. On the centre, back-do goes towards the top right, unless the piece came along the other diagonal: then its arrow points to the top left. A stack goes the way of the piece that came last.`,
        ]
      : []),
    "A team shares one colour's pieces, and its members take its turns in rotation. Name them under New game.",
  ],
  controls: [
    "Throw, choose a result and tap a piece. Tap it again, or the glowing station, to move.",
    "By keyboard: Space or Enter throws, and then plays a sensible move, with the highlighted result if there is one. To choose yourself, press 1 to 5 for a result (6 for back-do), walk to a piece with the arrow keys and press Enter twice.",
  ],
  tips: [
    "Aim to stop on the first corner and then the centre: that way is 11 steps, against 20 round the outside.",
    "Gae and geol make up about seven throws in ten, so two or three stations ahead of a rival is the worst place to stand.",
    "A stack gets home in fewer throws, but one capture sends all of it back.",
    "Order matters. With mo and geol, play mo first: the piece stops on the corner, and geol takes it to the centre.",
  ],
});
