// How to play Yut Nori. tests/browser/tips.test.js checks the tips against the engine.

export const guide = {
  intro:
    "A Korean race game with four sticks for dice. Be the first to bring all your pieces round the board and home.",
  rules: [
    "Count the flat sides up: do 도 moves 1, gae 개 2, geol 걸 3 and yut 윷 4. None at all is mo 모, which moves 5. After yut or mo you throw again.",
    "Then use your results one at a time, in any order and on any pieces. A waiting piece enters at the bottom right and runs anticlockwise.",
    "A move that begins on one of the two top corners, or on the centre, takes the shortcut. A piece that only passes over them keeps straight on.",
    "Land on your own piece and the two travel on as one stack. Land on a rival's and the whole stack goes back to wait, and you throw again.",
    "With back-do 빽도 on, the marked stick alone flat moves a piece one station back.",
  ],
  controls: [
    "Throw, choose a result and tap a piece. Tap it again, or the glowing station, to move.",
    "By keyboard: Space or Enter throws, and then plays a sensible move. To choose yourself, press 1 to 5 for a result (6 for back-do), Tab to a piece and press Enter twice.",
  ],
  tips: [
    "Aim to stop on the first corner and then the centre: that way is 11 steps, against 20 round the outside.",
    "Gae and geol make up about seven throws in ten, so two or three stations ahead of a rival is the worst place to stand.",
    "A stack gets home in fewer throws, but one capture sends all of it back.",
    "Order matters. With mo and geol, play mo first: the piece stops on the corner, and geol takes it to the centre.",
  ],
};
