// The page's text in English. Every other language has the same entries.

import { formatsOf } from "./formats.js";

/** @template {unknown[]} Parts @typedef {(...parts: Parts) => string} Of */
/** Somebody at a seat. `name` is their own, or the seat's colour. @typedef {{ name: string, isYou?: boolean, isTeam?: boolean }} Who */
/** Pieces of one seat. @typedef {{ seat: number, pieces: number }} Pieces */
/** @typedef {"capture" | "stack" | "home" | ""} Purpose */
/** A text for each of some names. @typedef {Record<string, string>} Table */
/** @typedef {{ intro: string, rules: string[], controls: string[], tips: string[] }} Guide An empty text is left out. */

const formats = formatsOf("en-GB");
const { count, list, number, percent, plural } = formats;

const YOTE_COLOURS = ["White", "Black"];
const YUT_COLOURS = ["Red", "Blue", "Green", "Yellow"];

/** @type {Of<[Who]>} */
const subject = ({ name, isYou }) => (isYou ? "You" : name);
/** @type {Of<[Pieces]>} */
const yutPieces = ({ seat, pieces }) => count(pieces, `${YUT_COLOURS[seat]} piece`);
/** @type {Of<[string]>} */
const removed = (place) => (place === "h" ? "one from the hand" : place);
/** @type {Of<[number, number]>} */
const cost = (loss, pieces) =>
  list([pieces > 0 ? count(pieces, "piece") : "", loss > 0 ? percent(loss) : ""].filter(Boolean)) ||
  "nothing";

export const en = {
  code: "en",
  name: "English",
  formats,

  page: {
    title: "Yote and Yut Nori",
    shortTitle: "Yote & Yut",
    description: "Play Yote and Yut Nori against friends or the computer.",
    loading: "Setting up the board…",
    skip: "Go to the board",
    game: "Game",
    more: "More",
    menu: "Menu",
    close: "Close",
    dismiss: "Dismiss",
    cancel: "Cancel",
    download: "Download",
    /** @type {Of<[string]>} */
    cannotStart: (cause) => `The board cannot start: ${cause}.`,
    /** @type {Of<[string]>} */
    cannotShow: (cause) => `The game cannot be shown: ${cause}.`,
  },

  tools: {
    undo: "Undo",
    redo: "Redo",
    hint: "Hint",
    first: "First move",
    back: "Previous move",
    forward: "Next move",
    last: "Last move",
  },

  players: {
    you: "You",
    person: "Person",
    guest: "Another engine",
    matched: "Matched computer",
    /** @type {Table} */
    levels: { easy: "Easy", medium: "Medium", hard: "Hard" },
    /** @type {Table} */
    computers: { easy: "Easy computer", medium: "Medium computer", hard: "Hard computer" },
    /** @type {Of<[number]>} */
    computerAt: (level) => `Level ${level} computer`,
    /** @type {Table} */
    styles: { balanced: "Balanced", aggressive: "Aggressive", defensive: "Defensive", tricky: "Tricky" },
    /** @type {Of<[string]>} */
    style: (style) => `${style.toLowerCase()} style`,
    /** @type {Of<[number]>} */
    rated: (rating) => `opponent rated ${number(rating)}`,
  },

  newGame: {
    title: "New game",
    short: "New",
    /** @type {Of<[string]>} */
    of: (game) => `New game of ${game}`,
    whoPlays: "Who plays",
    modes: ["Computer", "Friends", "Engines"],
    variant: "Variant",
    houseRules: "House rules",
    style: "Computer's style",
    matched: "Matched to you",
    /** @type {Of<[number]>} */
    matchedNote: (rating) => `This opponent is rated ${number(rating)}. The next one follows your results.`,
    /** @type {Of<[number]>} */
    level: (level) => `Level ${level}`,
    /** @type {Of<[string, number]>} */
    namedLevel: (name, level) => `${name} (level ${level})`,
    /** @type {Of<[number]>} */
    topLevel: (level) => `Level ${level} (strongest)`,
    /** @type {Of<[string]>} */
    namesAt: (colour) => `Names at ${colour}`,
    swap: "Swap colours",
    start: "Start",
    /** @type {Of<[string]>} */
    cannotStart: (cause) => `The game cannot start: ${cause}.`,
    /** @type {Of<[string, number, number]>} */
    badNumber: (label, least, most) => `“${label}” must be a whole number from ${least} to ${most}`,
    /** @type {Table} */
    choices: {
      "Blocked pass": "passes",
      "Blocked loss": "loses",
      "Blocked count": "ends it; most pieces win",
      "Finish reach": "at the start",
      "Finish pass": "past the start",
      "Shortcuts forced": "must be taken",
      "Shortcuts optional": "is optional",
    },
  },

  status: {
    /** @type {Of<[Who]>} */
    turn: ({ name, isYou }) => (isYou ? "Your turn" : `${name}'s turn`),
    /** @type {Of<[Who, boolean]>} */
    due: (who, throws) => `${subject(who)} to ${throws ? "throw" : "move"}`,
    /** @type {Of<[Who, boolean]>} */
    busy: (who, throws) => `${subject(who)} is ${throws ? "throwing" : "thinking"}…`,
    /** @type {Of<[Who, boolean]>} */
    notYours: (who, throws) =>
      `${subject(who)} ${throws ? "throws" : "moves"} next: step back or on to play.`,
    /** @type {Of<[string]>} */
    sideLine: (headline) => `Side line: ${headline}`,
    /** @type {Of<[number, number]>} */
    takenBack: (at, of) => `Taken back: ${at} of ${of}`,
    /** @type {Of<[number, number]>} */
    lookingBack: (at, of) => `Looking back: ${at} of ${of}`,
    playOrRedo: "Play another move, or redo.",
    startsSideLine: "A move here starts a side line.",
    /** @type {Of<[string]>} */
    hint: (move) => `Hint: ${move}.`,
    stopped: "The game cannot go on",
    lastGameKept: "The last game is kept in Your games.",
    lastGameUnsaved: "The last game is not saved.",
    unsaved: "This game is not saved.",
    tryAgain: "Try again",
    backToGame: "Back to the game",
    playAgain: "Play again",
    playFromHere: "Play from here",
    playOn: "Play on",
    pause: "Pause",
  },

  ending: {
    /** @type {Of<[Who]>} */
    wins: (who) => (who.isYou || who.isTeam ? `${subject(who)} win!` : `${who.name} wins`),
    draw: "Draw",
    noWinner: "No winner",
    noResult: "No result",
    torn: "This row of the file is cut short here.",
    /** @type {Of<[string]>} */
    wipedOut: (colour) => `${colour} has no pieces left.`,
    /** @type {Of<[Who]>} */
    resigned: (who) => `${subject(who)} resigned.`,
    /** @type {Of<[Who]>} */
    offersDraw: (who) => `${subject(who)} offers a draw`,
    accept: "Accept",
    /** @type {Table} */
    reasons: {
      home: "Every piece is home.",
      repetition: "The same position stood for the third time.",
      quiet: "Nothing was placed or captured within the limit.",
      threepieces: "Both sides are down to three pieces or fewer.",
      adjudicated: "Both engines agreed on the result.",
      agreed: "Both sides agreed to a draw.",
    },
    /** @type {Of<[string[]]>} */
    byForfeit: (faults) => `By forfeit: ${list(faults)}.`,
    anEngine: "an engine",
    /** @type {Record<string, Of<[string]>>} */
    faults: {
      time: (name) => `${name} ran out of time`,
      hang: (name) => `${name} stopped answering`,
      crash: (name) => `${name} crashed`,
      illegal: (name) => `${name} played an illegal move`,
      memory: (name) => `${name} used too much memory`,
    },
    /** @type {Of<[string, string]>} */
    otherFault: (name, cause) => `${name} forfeited (${cause})`,
  },

  resign: {
    title: "Resign",
    question: "Do you give up this game? The result is final.",
    confirm: "Yes, resign",
    /** @type {Of<[Who]>} */
    seatResigns: ({ name, isTeam }) => `${name} ${isTeam ? "resign" : "resigns"}`,
    agree: "Agree to a draw",
    impossible: "There is no game to resign. It must be under way, and be for two or against the computer.",
  },

  /** In lists of games. */
  results: {
    /** @type {Of<[Who]>} */
    won: (who) => `${subject(who)} won`,
    /** A search takes the words before one of these as the winner's name. */
    wonWords: ["won"],
    drawn: "drawn",
    unfinished: "unfinished",
    noWinner: "no winner",
    torn: "cut short, no result",
    /** @type {Table} */
    reasons: {
      captured: "captured",
      home: "home",
      repetition: "repetition",
      quiet: "quiet moves",
      threepieces: "three pieces",
      blocked: "blocked",
      adjudicated: "adjudicated",
      resigned: "by resignation",
      agreed: "by agreement",
    },
    /** @type {Of<[number]>} */
    moves: (moves) => count(moves, "move"),
  },

  moves: {
    title: "Moves",
    lines: "The game and its side lines",
    /** @type {Of<[number]>} */
    game: (moves) => `The game: ${count(moves, "move")}`,
    /** @type {Of<[number, string, number]>} */
    sideLine: (at, move, moves) => `Side line at ${at}, ${move}: ${count(moves, "move")}`,
    promote: "Make this line the game",
  },

  analysis: {
    title: "Analysis",
    live: "Live analysis",
    about: "Shows who is ahead, and draws the three best moves on the board.",
    /** @type {Of<[string]>} */
    stopped: (cause) => `The analysis stopped: ${cause}.`,
    over: "The game is over.",
    throwDue: "A throw is due. The bar shows the chances over all the ways in which it may fall.",
    thinking: "Thinking…",
    draw: "draw",
    /** @type {Of<[string]>} */
    exactChance: (colour) => `${colour}'s chance of winning, exactly.`,
    /** @type {Of<[string, number, number]>} */
    chance: (colour, depth, nodes) =>
      `${colour}'s chance of winning, at depth ${depth} after ${count(nodes, "node")}.`,
    /** @type {Of<[string, number, number]>} */
    score: (colour, depth, nodes) =>
      `The engine's score (+ favours ${colour}), at depth ${depth} after ${count(nodes, "node")}.`,
    tapLine: "Tap a line to draw it.",
    /** @type {Of<[string, number]>} */
    winsIn: (colour, moves) => `${colour} in ${moves}`,
  },

  review: {
    title: "Review",
    ofGame: "Review this game",
    ofSideLine: "Review this side line",
    about: "See where a game turned, and try its mistakes again.",
    /** @type {Of<[string]>} */
    stopped: (cause) => `The review stopped: ${cause}.`,
    /** @type {Of<[number, number]>} */
    progress: (at, of) => `Judging move ${at} of ${of}…`,
    tapMistake: "Tap a mistake to see the better move, or its arrow to find that yourself.",
    noMistakes: "No mistakes were found.",
    exact: "The figures are exact: this game is solved.",
    graph: "Each side's standing, move by move",
    playColumns: ["Accuracy", "Mistakes", "Blunders"],
    pieceColumns: ["Pieces lost", "Given away"],
    luckColumns: ["Luck", "Own play", "Rivals' play"],
    luckCaption: "What raised or lowered each chance of winning",
    turningPoints: "Turning points",
    otherLosses: "Other pieces lost",
    /** @type {Of<[string, number, number]>} */
    rose: (colour, from, to) => `${colour} rose from ${percent(from)} to ${percent(to)}.`,
    /** @type {Of<[string, number]>} */
    traded: (colour, pieces) => `${colour} lost ${count(pieces, "piece")} in a trade.`,
    /** @type {Of<[string, number]>} */
    tooLate: (colour, pieces) =>
      `${colour} lost ${count(pieces, "piece")} to a threat that it was too late to stop.`,
    /** @type {Of<[string, boolean, number]>} */
    error: (colour, isBlunder, loss) => `${colour}'s ${isBlunder ? "blunder" : "mistake"}: −${percent(loss)}`,
    /** @type {Of<[string, number]>} */
    gift: (colour, pieces) => `${colour} gave away ${count(pieces, "piece")}`,
    /** @type {Of<[number]>} */
    alsoGift: (pieces) => `It gave away ${count(pieces, "piece")}.`,
    /** @type {Of<[number]>} */
    giftNote: (pieces) => `Gave away ${count(pieces, "piece")}`,
    /** @type {Of<[string]>} */
    better: (move) => `Better: ${move}.`,
    next: "Next mistake",
    /** @type {Of<[number]>} */
    tryMove: (move) => `Try move ${move} again`,
    /** @type {Of<[string]>} */
    findBetter: (colour) => `Find better for ${colour}`,
    showBest: "Show the best",
    judging: "Judging…",
    cannotJudge: "It cannot be judged",
    verdicts: {
      best: "The best move!",
      good: "A good move!",
      gift: "It still gives pieces away",
      mistake: "Still a mistake",
      blunder: "Still a blunder",
    },
    /** @type {Of<[number, number]>} */
    costNow: (loss, pieces) => `It gives away ${cost(loss, pieces)}.`,
    /** @type {Of<[number, number]>} */
    costBefore: (loss, pieces) => `The game's move gave away ${cost(loss, pieces)}.`,
  },

  protocol: {
    title: "Protocol",
    lines: "Protocol lines",
    engine: "Engine",
    all: "Every engine",
    clear: "Clear",
    /** @type {Table} */
    roles: {
      referee: "referee",
      player: "player",
      expert: "expert",
      guest: "guest",
      analyst: "analyst",
      reviewer: "reviewer",
    },
  },

  library: {
    title: "Your games",
    export: "Export",
    import: "Import…",
    search: "Search",
    find: "Find games",
    select: "Select",
    done: "Done",
    selectAll: "Select all",
    selectNone: "Select none",
    showMore: "Show more",
    delete: "Delete",
    keep: "Keep",
    empty: "No game has been played here yet.",
    notSaved: "Not saved",
    onBoard: "On the board",
    /** @type {Of<[number]>} */
    total: (games) => count(games, "game"),
    /** @type {Of<[number, number]>} */
    found: (found, games) => `${number(found)} of ${count(games, "game")}`,
    /** @type {Of<[number]>} */
    deleteSome: (games) => `Delete ${count(games, "game")}`,
    /** @type {Of<[number]>} */
    askDelete: (games) => (games === 1 ? "Delete this game?" : `Delete ${count(games, "game")}?`),
    /** @type {Of<[number]>} */
    deleted: (games) => `${count(games, "game")} deleted.`,
    /** @type {Of<[number, number, number, number]>} */
    imported: (added, known, unsaved, damaged) =>
      `${[
        `${count(added, "game")} added`,
        known > 0 && `${number(known)} here already`,
        unsaved > 0 && `${number(unsaved)} not saved for lack of room`,
        damaged > 0 && `${number(damaged)} damaged`,
      ]
        .filter(Boolean)
        .join(", ")}.`,
    /** @type {Of<[string]>} */
    cannotOpen: (cause) => `The game cannot be opened: ${cause}.`,
    /** @type {Of<[string, string]>} */
    cannotImport: (file, cause) => `${file} cannot be imported: ${cause}.`,
    keeping:
      "Games are stored in this browser only, and a browser may clear them: Safari does after a week without a visit. Export saves them all in a file. A deleted game's result stays in Statistics.",
    inSafari:
      "Adding this page to the home screen does not take your games along, and the app starts empty. Export here first, and Import there. Keep the file until you see your games in the app.",
    inApp:
      "Games are stored in this app only, and go if it is removed from the home screen. Export saves them all in a file. To bring games from Safari, Export there and Import here. A deleted game's result stays in Statistics.",
  },

  saves: {
    /** With no games, it is statistics that are not saved. @type {Of<[number]>} */
    unsaved: (games) =>
      games > 0
        ? `${count(games, "game")} ${plural(games, "is", "are")} not saved.`
        : "Some statistics are not saved.",
    full: "This browser's storage is full or switched off.",
    advice: "Delete games to make room, or export.",
    makeRoom: "Make room",
    /** @type {Record<string, Of<[string]>>} */
    unreadable: {
      game: (cause) => `The saved game could not be read (${cause}).`,
      statistics: (cause) => `Some statistics could not be read (${cause}).`,
      bookmark: (cause) => `The note of the last game could not be read (${cause}).`,
      settings: (cause) => `The settings could not be read (${cause}).`,
    },
    setAside: "It was set aside, under Settings.",
    notInApp: "Games played in Safari are not in this app. Export them there, under Your games.",
    import: "Import",
    /** @type {Of<[number]>} */
    guestGone: (level) => `The other engine is gone, so level ${level} has taken its seat.`,
    guestWaits: "Your saved game keeps its players. Start a new game to meet the other engine.",
  },

  recorded: {
    title: "Recorded games",
    choose: "Choose a file…",
    about: "Open a games.csv from yote-runner, and step through any of its games.",
    previous: "Previous page",
    next: "Next page",
    none: "No games",
    /** @type {Of<[number, number, number]>} */
    range: (first, last, games) => `${number(first)}–${number(last)} of ${count(games, "game")}`,
    /** @type {Of<[string, string]>} */
    game: (id, file) => `Game ${id} of ${file}`,
    /** @type {Of<[string, string]>} */
    cannotOpen: (file, cause) => `${file} cannot be opened: ${cause}.`,
    /** @type {Of<[string, string]>} */
    cannotShow: (id, cause) => `Game ${id} cannot be shown: ${cause}.`,
  },

  share: {
    title: "Share and paste",
    /** A heading, and what its buttons say to a screen reader. */
    game: { title: "Link to the game", copy: "Copy link to the game", send: "Send link to the game" },
    sideLine: {
      title: "Link to this side line",
      copy: "Copy link to this side line",
      send: "Send link to this side line",
    },
    position: {
      title: "Link to the position",
      copy: "Copy link to the position",
      send: "Send link to the position",
    },
    movesText: { title: "Moves", copy: "Copy moves" },
    positionText: { title: "Position", copy: "Copy position" },
    copy: "Copy",
    copied: "Copied",
    send: "Send",
    paste: "Paste a link, a position or a move list",
    input: "Text to open",
    open: "Open",
    shared: { game: "Shared game", position: "Shared position" },
    pasted: { game: "Pasted game", position: "Pasted position" },
    /** @type {Of<[string]>} */
    cannotCopy: (cause) => `It was not copied: ${cause}.`,
    /** @type {Of<[string]>} */
    cannotOpen: (cause) => `That cannot be opened: ${cause}.`,
    /** @type {Of<[string]>} */
    badLink: (cause) => `This link cannot be opened: ${cause}.`,
  },

  statistics: {
    title: "Statistics",
    played: "Played",
    wins: "Wins",
    draws: "Draws",
    winRate: "Win rate",
    rating: "Rating",
    fastestWin: "Fastest win",
    fewestMoves: "Fewest moves",
    bestScore: "Best score",
    streak: "Daily streak",
    bestStreak: "Best daily streak",
    note: "Finished games against the computer, on this device or imported. A game counts by its first ending, and side lines do not count. The rating follows your games for two, and sets the opponent of Matched to you. The score is your pieces left in Yote, and in Yut Nori the pieces that your nearest rival still had out. A win with an undo, a side line, a hint, analysis or Move for me neither raises the rating nor sets a record. A record also needs a game played to the end with all the pieces, even if the computer resigns.",
  },

  settings: {
    title: "Settings",
    language: "Language",
    browserLanguage: "As the browser",
    translations: "The Korean and French translations are model-made, and may have mistakes.",
    theme: "Theme",
    themes: { system: "System", light: "Light", dark: "Dark" },
    pace: "Pace of play",
    paces: { slow: "Slow", normal: "Normal", fast: "Fast", instant: "Instant" },
    moveTime: "Longest think",
    /** @type {Of<[number]>} */
    seconds: (seconds) => `${number(seconds)} s`,
    threads: "Engine threads",
    hash: "Engine memory",
    /** @type {Of<[number]>} */
    mebibytes: (size) => `${number(size)} MiB`,
    aside: "Saves that could not be read",
  },

  help: {
    title: "How to play",
    /** @type {Of<[string]>} */
    of: (game) => `How to play ${game}`,
    /** @type {Of<[string]>} */
    thisGame: (rules) => `This game: ${rules}.`,
    rules: "Rules",
    tips: "Tips",
    controls: "Controls",
    common: [
      "U undoes, R redoes and H gives a hint. Page Up and Page Down step through the moves, as do ← and → away from the board.",
      "Looking back loses nothing: a move made there starts a side line. Earlier games are under Your games.",
      "To give up, choose Resign, which on a phone is under Menu. When the computer resigns or offers a draw, you may play on.",
    ],
  },

  health: {
    offline: "yote-board is not answering. The game goes on once you start it again.",
    full: "Too many engines are running. Close another tab of this board, and the game will go on.",
    download: "The engine could not be downloaded. Check your connection: the game goes on once it is here.",
    restarted: "An engine stopped and was started again. The game is intact.",
    downloading: "Downloading the engine…",
  },

  update: {
    ready: "A new version is ready.",
    update: "Update",
    wouldLose: "An update would lose that. Make room or export first.",
    anyway: "Update anyway",
  },

  /** Each ends a sentence that says what failed. */
  causes: {
    damaged: "it is damaged",
    newer: "it comes from a newer version",
    gone: "it is damaged, or another tab has deleted it",
    notExport: "it was not made by Export",
    cutShort: "it is cut short, or was not made by Export",
    noText: "there is no text",
    brokenLink: "it is cut short or garbled",
    noGameNamed: "it names no game",
    noSuchSeat: "its result names a seat that the game does not have",
    notSecure: "this site is not on HTTPS, so copy the selected text yourself",
    noClipboard: "the browser did not allow it, so copy the selected text yourself",
    noServer: "yote-board is not answering",
    tooLong: "the game is too long to send to the engine",
    noAnswer: "it did not answer",
    noChances: "the engine gave no chances",
    /** @type {Of<[string]>} */
    noSuchGame: (game) => `there is no game named '${game}'`,
    /** @type {Of<[string]>} */
    notResult: (word) => `'${word}' is not a result`,
    /** @type {Of<[string]>} */
    noColumn: (column) => `it has no column '${column}', so it is not a runner's games.csv`,
    /** @type {Of<[string, string]>} */
    illegalChoice: (name, move) => `${name} chose '${move}', which is not legal here`,
    /** @type {Of<[string, string]>} */
    keepsFailing: (role, cause) => `the ${role} engine keeps failing: ${cause}`,
    /** Words of the browser's or of an outside engine's own. @type {Of<[string]>} */
    foreign: (words) => words,
  },

  /**
   * The engine and the server speak English. Other languages list their sentences here, with `{}` for each part that
   * varies and `{cause}` for another such sentence.
   * @type {Record<string, Of<string[]>>}
   */
  fromEngine: {},

  yote: {
    title: "Yote",
    /** @type {Table} */
    variants: { yote: "Yote", "yote-phased": "Yote, placing first" },
    colours: YOTE_COLOURS,
    namePrompt: "Name, if you like",
    /** @type {Table} */
    ruleLabels: {
      MandatoryCapture: "A jump must be taken",
      RemoveFromHand: "The second piece may come from the hand",
      ThreePieceDraw: "Drawn at three pieces or fewer each",
      Blocked: "A side that cannot move",
      QuietLimit: "Quiet moves before a draw",
    },
    /** Each is given the option's value. @type {Record<string, Of<[string]>>} */
    ruleNotes: {
      MandatoryCapture: () => "a jump must be taken",
      RemoveFromHand: () => "the second piece may come from the hand",
      ThreePieceDraw: () => "drawn at three pieces or fewer each",
      Blocked: (value) =>
        value === "loss" ? "a side that cannot move loses" : "when a side cannot move, more pieces win",
      QuietLimit: (moves) => `drawn after ${moves} quiet moves`,
    },

    board: "Yote board",
    empty: "empty",
    pieces: ["White piece", "Black piece"],
    justCaptured: "just captured",
    roles: {
      chosen: "selected",
      target: "move here",
      leap: "jump here",
      removable: "remove this piece",
      forced: "must capture",
    },
    /** @type {Of<[number]>} */
    left: (pieces) => `${pieces} left`,
    /** @type {Of<[number]>} */
    inHand: (pieces) => `${pieces} in hand`,
    removeOne: "remove one",

    /** @type {Of<[number, "board" | "hand" | "either"]>} */
    askRemoval: (seat, where) =>
      `Now remove one more ${YOTE_COLOURS[seat].toLowerCase()} piece${{ board: "", hand: ", in hand", either: ", on the board or in hand" }[where]}.`,
    askPass: "No piece can move, so you must pass.",
    askTarget: "Tap a marked square.",
    askCapture: "You must capture. Tap a ringed piece.",
    askMove: "Tap a piece to move it.",
    askEither: "Place a piece, or move one.",
    askPlacement: "Tap an empty square to place a piece.",
    passButton: "Pass",

    /** In these, a removal is a square, `h` for the hand, or empty. */
    pass: "pass",
    /** @type {Of<[string, string]>} */
    briefStep: (from, to) => `${from} to ${to}`,
    /** @type {Of<[string, string, string]>} */
    briefJump: (from, to, removal) =>
      `${from} jumps to ${to}${removal && `, takes ${removal === "h" ? "from hand" : removal}`}`,
    /** @type {Of<[string]>} */
    place: (to) => `place on ${to}`,
    /** @type {Of<[string, string]>} */
    step: (from, to) => `step from ${from} to ${to}`,
    /** @type {Of<[string, string, string]>} */
    jump: (from, to, removal) => `jump from ${from} to ${to}${removal && ` and remove ${removed(removal)}`}`,
    /** @type {Of<[string]>} */
    remove: (removal) => `remove ${removed(removal)}`,
    /** @type {Of<[Who]>} */
    passed: (who) => `${subject(who)} had no move and passed.`,
    /** @type {Of<[Who, string]>} */
    placed: (who, to) => `${subject(who)} placed on ${to}.`,
    /** @type {Of<[Who, string, string]>} */
    stepped: (who, from, to) => `${subject(who)} stepped from ${from} to ${to}.`,
    /** @type {Of<[Who, string, string, string, string]>} */
    jumped: (who, from, to, over, removal) =>
      `${subject(who)} jumped from ${from} to ${to}, captured ${over}${removal && ` and removed ${removed(removal)}`}.`,
    /** @type {Of<[string, number, number]>} */
    blocked: (colour, white, black) =>
      `${colour} has no move. White has ${count(white, "piece")}, and Black ${black}.`,
    warnRepetition: "This position has stood twice. A third time is a draw.",
    /** @type {Of<[number]>} */
    warnQuiet: (moves) => `Draw in ${count(moves, "move")} unless a piece is placed or captured.`,
    warnThree: "It is a draw once both sides have three pieces or fewer.",

    /** @type {(rules: { isPhased: boolean, fromHand: boolean, mustJump: boolean, threePieces: boolean, blocked: string, quietLimit: string }) => Guide} */
    guide: ({ isPhased, fromHand, mustJump, threePieces, blocked, quietLimit }) => ({
      intro: "A West African game of sudden captures. Take all twelve of your opponent's pieces to win.",
      rules: [
        isPhased
          ? "The board starts empty, and White begins. Take turns to place a piece on any empty square until all 24 are down. From then on, either step a piece to the next square along a row or column, or jump."
          : "The board starts empty, and White begins. On your turn, do one thing: place a piece from your hand on any empty square, step a piece to the next square along a row or column, or jump.",
        `A jump goes over one neighbouring enemy to the empty square behind it, along a row or column and never diagonally. That piece is captured, and you also remove any other enemy piece from the board${fromHand ? " or from their hand" : ""}.`,
        `You jump once a turn, and ${mustJump ? "must when you can" : "never have to"}.`,
        {
          loss: "With no move at all, you lose.",
          count: "When a side has no move at all, the game ends, and whoever has more pieces wins.",
        }[blocked] ?? "With no move at all, you pass.",
        `The game is drawn when a position stands for the third time, or after ${quietLimit} moves in a row, both sides counted, with nothing placed or captured.`,
        threePieces ? "It is also drawn once both sides have three pieces or fewer." : "",
      ],
      controls: [
        "Tap an empty square to place. To move, tap your piece and then a marked square; after a jump, tap the enemy to remove.",
        "By keyboard: walk the board with the arrow keys, and choose with Enter or Space. Esc takes a choice back.",
      ],
      tips: [
        "A jump usually costs two pieces. Before you land next to an enemy, look at the square behind you: if it is empty, you can be jumped first.",
        "A piece in a corner cannot be jumped, and one on an edge only along that edge. The second removal can still take either.",
        isPhased
          ? ""
          : `A piece in hand ${fromHand ? "" : "is safe, and "}can drop behind a threatened piece to block the jump.`,
        "Spend the removal on the piece that could jump you back.",
      ],
    }),
  },

  yut: {
    title: "Yut Nori",
    /** @type {Table} */
    variants: { yut: "Yut Nori" },
    colours: YUT_COLOURS,
    namePrompt: "Name, or team: Mina, Jo",
    /** @type {Table} */
    results: { do: "do", gae: "gae", geol: "geol", yut: "yut", mo: "mo", backdo: "back-do" },
    /** @type {Table} */
    ruleLabels: {
      Players: "Players",
      Pieces: "Pieces each",
      BackDo: "Back-do: the marked stick alone moves one back",
      Finish: "A piece is home",
      DoubleThrow: "A capture with yut or mo earns a throw too",
      Shortcuts: "A shortcut",
      Retrace: "Back-do goes back up a diagonal",
    },
    /** @type {Record<string, Of<[string]>>} */
    ruleNotes: {
      Players: (players) => `${players} players`,
      Pieces: (pieces) => `${count(Number(pieces), "piece")} each`,
      BackDo: () => "with back-do",
      Finish: () => "a piece must pass the start to get home",
      DoubleThrow: () => "a capture with yut or mo earns no throw",
      Shortcuts: () => "shortcuts may be passed up",
      Retrace: () => "back-do goes back up a diagonal",
    },

    board: "Yut Nori board",
    waiting: "waiting",
    home: "home",
    /** @type {Of<[string]>} */
    station: (station) => `station ${station}`,
    empty: "empty",
    pieces: yutPieces,
    /** @type {Of<[string]>} */
    retraces: (station) => `back-do goes to station ${station}`,
    roles: { source: "can move", chosen: "selected, press again to move", target: "move here" },
    /** @type {Of<[number]>} */
    waitingCount: (pieces) => `${pieces} waiting`,
    /** @type {Of<[number]>} */
    homeCount: (pieces) => `${pieces} home`,
    backDo: "Back-do",
    held: "Results held",
    throw: "Throw",
    move: "Move",
    moveForMe: "Move for me",

    askThrow: "Throw the sticks.",
    askThrowAgain: "Throw again.",
    askWay: "Tap a glowing station: by the shortcut, or straight on.",
    askPiece: "Tap a ringed piece.",
    askResult: "Choose a result, then tap a ringed piece.",
    backDoStuck: "Back-do needs a piece on the board.",
    /** @type {Of<[Purpose]>} */
    askConfirm: (purpose) =>
      `Tap the piece again or the glowing station to ${purpose === "home" ? "go home" : purpose || "move"}.`,

    /** In these, `from` is a station, or empty for a waiting piece. @type {Of<[string, string, boolean]>} */
    brief: (result, from, keepsOn) =>
      from ? `${result} from ${from}${keepsOn ? ", straight on" : ""}` : `enter with ${result}`,
    /** @type {Of<[string, string, boolean, Purpose]>} */
    advise: (result, from, keepsOn, purpose) =>
      `${from ? `move from station ${from}${keepsOn ? " straight on" : ""}` : "enter a piece"} with ${result}${purpose && `, to ${purpose === "home" ? "go home" : purpose}`}`,
    /** @type {Of<[Who, string]>} */
    threw: (who, result) => `${subject(who)} threw ${result}.`,
    /** @type {Of<[Who, string, number]>} */
    broughtHome: (who, result, pieces) =>
      `${subject(who)} brought ${count(pieces, "piece")} home with ${result}.`,
    /** @type {Of<[Who, { result: string, from: string, to: string, victims?: Pieces, stack?: number }]>} */
    moved: (who, { result, from, to, victims, stack }) =>
      `${subject(who)} ${from ? `moved ${result} from ${from} to` : `entered with ${result} on`} station ${to}${victims ? ` and captured ${yutPieces(victims)}` : stack ? `, making a stack of ${stack}` : ""}.`,
    /** @type {Of<[Who, Pieces[]]>} */
    captured: (who, victims) => `${subject(who)} captured ${list(victims.map(yutPieces))}.`,
    backDoLost: "With no piece on the board, the back-do is lost.",

    /** @type {(rules: { mayKeepOn: boolean, doubleThrow: boolean, mustPass: boolean, backDo: boolean, retrace: boolean }) => Guide} */
    guide: ({ mayKeepOn, doubleThrow, mustPass, backDo, retrace }) => ({
      intro:
        "A Korean race game with four sticks for dice. Be the first to bring all your pieces round the board and home.",
      rules: [
        "Count the flat sides up: do 도 moves 1, gae 개 2, geol 걸 3 and yut 윷 4. None at all is mo 모, which moves 5. After yut or mo you throw again.",
        "Then use your results one at a time, in any order and on any pieces. A waiting piece enters at the bottom right and runs anticlockwise.",
        `A move that begins on one of the two top corners, or on the centre, ${mayKeepOn ? "may take the shortcut or keep straight on, as you choose" : "takes the shortcut"}. A piece that only passes over them keeps straight on.`,
        `Land on your own piece and the two travel on as one stack. Land on a rival's and the whole stack goes back to wait, and you throw again${doubleThrow ? "" : ", unless you captured with yut or mo"}.`,
        mustPass
          ? "A piece is home once it goes beyond the bottom right corner, where it began; no exact throw is needed. If it stops on that corner it is still in play, and can be captured."
          : "A piece is home once it reaches or passes the bottom right corner, where it began; no exact throw is needed.",
        backDo
          ? `The marked stick alone flat is back-do 빽도, which moves a piece on the board one station back. From station 1 that is ${mustPass ? "onto the last corner" : "straight home"}. With no piece on the board it is lost.`
          : "This game has no back-do 빽도, the throw that moves a piece back. New game can switch it on.",
        retrace
          ? `A piece that comes down a diagonal and stops on ${mustPass ? "a bottom corner" : "the bottom left corner"} gets a small arrow, and back-do takes it up that diagonal again. On the centre, back-do goes towards the top right, unless the piece came along the other diagonal: then its arrow points to the top left. A stack goes the way of the piece that came last.`
          : "",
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
    }),
  },
};
