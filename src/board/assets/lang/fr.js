// The page's text in French. The translation is model-made.

import { formatsOf } from "./formats.js";

/** @import { en, Of, Pieces, Who } from "./en.js" */

const formats = formatsOf("fr");
const { count, list, number, percent, plural } = formats;

const YOTE_COLOURS = ["Blanc", "Noir"];
const YUT_COLOURS = ["Rouge", "Bleu", "Vert", "Jaune"];
const PURPOSES = { capture: "prendre", stack: "empiler", home: "arriver" };

/** Somebody as the subject of a verb, which is given for `il` and for `vous`. @type {Of<[Who, string, string]>} */
const does = ({ name, isYou }, third, second) => (isYou ? `Vous ${second}` : `${name} ${third}`);
/** @type {Of<[Who]>} */
const has = (who) => does(who, "a", "avez");
/** @type {Of<[string]>} */
const of = (name) => (/^[aeiouœæ]/i.test(name.normalize("NFD")) ? `d’${name}` : `de ${name}`);
/** @type {Of<[Pieces]>} */
const yutPieces = ({ seat, pieces }) => {
  const colour = YUT_COLOURS[seat].toLowerCase();
  return count(pieces, `pion ${colour}`, `pions ${colour}s`);
};
/** @type {Of<[string]>} */
const removed = (place) => (place === "h" ? "un pion de la réserve" : place);
/** @type {Of<[number, number]>} */
const cost = (loss, pieces) =>
  list([pieces > 0 ? count(pieces, "pion") : "", loss > 0 ? percent(loss) : ""].filter(Boolean));
/** @type {Of<[Who]>} */
const wins = (who) => does(who, who.isTeam ? "gagnent" : "gagne", "gagnez");

/** @type {typeof en} */
export const fr = {
  code: "fr",
  name: "Français",
  formats,

  page: {
    title: "Yoté et yut nori",
    shortTitle: "Yoté et yut",
    description: "Jouez au yoté et au yut nori entre amis ou contre l’ordinateur.",
    loading: "Mise en place du plateau…",
    skip: "Aller au plateau",
    game: "Jeu",
    more: "Plus",
    menu: "Menu",
    close: "Fermer",
    dismiss: "Fermer l’avis",
    cancel: "Annuler",
    download: "Télécharger",
    cannotStart: (cause) => `Le plateau ne peut pas s’ouvrir : ${cause}.`,
    cannotShow: (cause) => `La partie ne peut pas s’afficher : ${cause}.`,
  },

  tools: {
    undo: "Défaire",
    redo: "Refaire",
    hint: "Indice",
    first: "Premier coup",
    back: "Coup précédent",
    forward: "Coup suivant",
    last: "Dernier coup",
  },

  players: {
    you: "Vous",
    person: "Une personne",
    guest: "Autre moteur",
    matched: "Ordi adapté",
    levels: { easy: "Facile", medium: "Moyen", hard: "Difficile" },
    computers: { easy: "Ordi facile", medium: "Ordi moyen", hard: "Ordi difficile" },
    computerAt: (level) => `Ordi niveau ${level}`,
    styles: { balanced: "Équilibré", aggressive: "Offensif", defensive: "Défensif", tricky: "Rusé" },
    style: (style) => `style ${style.toLowerCase()}`,
    rated: (rating) => `adversaire classé ${number(rating)}`,
  },

  newGame: {
    title: "Nouvelle partie",
    short: "Jouer",
    of: (game) => `Nouvelle partie de ${game.toLowerCase()}`,
    whoPlays: "Qui joue",
    modes: ["Ordinateur", "Amis", "Moteurs"],
    variant: "Variante",
    houseRules: "Règles maison",
    style: "Style de l’ordinateur",
    matched: "À votre niveau",
    matchedNote: (rating) =>
      `Cet adversaire est classé ${number(rating)}. Le suivant dépendra de vos résultats.`,
    level: (level) => `Niveau ${level}`,
    namedLevel: (name, level) => `${name} (niveau ${level})`,
    topLevel: (level) => `Niveau ${level} (maximal)`,
    namesAt: (colour) => `Noms pour ${colour}`,
    swap: "Échanger les couleurs",
    start: "Commencer",
    cannotStart: (cause) => `La partie ne peut pas commencer : ${cause}.`,
    badNumber: (label, least, most) => `« ${label} » doit être un nombre entier de ${least} à ${most}`,
    choices: {
      "Blocked pass": "passe son tour",
      "Blocked loss": "perd",
      "Blocked count": "fait compter les pions",
      "Finish reach": "sur le départ",
      "Finish pass": "après le départ",
      "Shortcuts forced": "est obligatoire",
      "Shortcuts optional": "est facultatif",
    },
  },

  status: {
    turn: ({ name, isYou }) => (isYou ? "À vous de jouer" : `Au tour ${of(name)}`),
    due: ({ name, isYou }, throws) => `À ${isYou ? "vous" : name} de ${throws ? "lancer" : "jouer"}`,
    busy: ({ name }, throws) => `${name} ${throws ? "lance" : "réfléchit"}…`,
    notYours: ({ name }, throws) => `À ${name} de ${throws ? "lancer" : "jouer"} : reculez ou avancez.`,
    sideLine: (headline) => `Variante : ${headline}`,
    takenBack: (at, all) => `Coup défait : ${at} sur ${all}`,
    lookingBack: (at, all) => `En arrière : ${at} sur ${all}`,
    playOrRedo: "Jouez autrement ou refaites le coup.",
    startsSideLine: "Jouer ici ouvre une variante.",
    hint: (move) => `Indice : ${move}.`,
    stopped: "La partie ne peut pas continuer",
    lastGameKept: "La précédente reste dans Vos parties.",
    lastGameUnsaved: "La partie précédente n’est pas enregistrée.",
    unsaved: "Cette partie n’est pas enregistrée.",
    tryAgain: "Réessayer",
    backToGame: "Revenir au jeu",
    playAgain: "Rejouer",
    playFromHere: "Jouer d’ici",
    playOn: "Continuer",
    pause: "Pause",
  },

  ending: {
    wins: (who) => `${wins(who)}${who.isYou || who.isTeam ? " !" : ""}`,
    draw: "Partie nulle",
    noWinner: "Pas de gagnant",
    noResult: "Pas de résultat",
    torn: "Cette ligne du fichier est coupée ici.",
    wipedOut: (colour) => `${colour} n’a plus de pion.`,
    resigned: (who) => `${who.isTeam ? `${who.name} ont` : has(who)} abandonné.`,
    offersDraw: ({ name }) => `${name} propose la nulle`,
    accept: "Accepter",
    reasons: {
      home: "Tous les pions sont arrivés.",
      repetition: "La même position est apparue trois fois.",
      quiet: "Aucun pion n’a été posé ni pris dans le délai.",
      threepieces: "Chaque camp n’a plus que trois pions ou moins.",
      adjudicated: "Les deux moteurs sont d’accord sur le résultat.",
      agreed: "Les deux camps ont convenu de la nulle.",
    },
    byForfeit: (faults) => `Par forfait : ${list(faults)}.`,
    anEngine: "un moteur",
    faults: {
      time: (name) => `${name} a dépassé son temps`,
      hang: (name) => `${name} a cessé de répondre`,
      crash: (name) => `${name} a planté`,
      illegal: (name) => `${name} a joué un coup interdit`,
      memory: (name) => `${name} a pris trop de mémoire`,
    },
    otherFault: (name, cause) => `${name} a déclaré forfait (${cause})`,
  },

  resign: {
    title: "Abandonner",
    question: "Abandonnez-vous cette partie ? Le résultat sera définitif.",
    confirm: "Oui, j’abandonne",
    seatResigns: ({ name, isTeam }) => `${name} ${isTeam ? "abandonnent" : "abandonne"}`,
    agree: "Convenir de la nulle",
    impossible:
      "Il n’y a pas de partie à abandonner. Elle doit être en cours, et se jouer à deux ou contre l’ordinateur.",
  },

  results: {
    won: wins,
    wonWords: ["gagne", "gagnez", "gagnent"],
    drawn: "partie nulle",
    unfinished: "en cours",
    noWinner: "pas de gagnant",
    torn: "coupée, sans résultat",
    reasons: {
      captured: "tous les pions pris",
      home: "tous les pions arrivés",
      repetition: "répétition",
      quiet: "limite de coups",
      threepieces: "trois pions",
      blocked: "blocage",
      adjudicated: "arbitrage",
      resigned: "par abandon",
      agreed: "d’un commun accord",
    },
    moves: (moves) => count(moves, "coup"),
  },

  moves: {
    title: "Coups",
    lines: "La partie et ses variantes",
    game: (moves) => `La partie : ${count(moves, "coup")}`,
    sideLine: (at, move, moves) => `Variante au coup ${at}, ${move} : ${count(moves, "coup")}`,
    promote: "Faire de cette variante la partie",
  },

  analysis: {
    title: "Analyse",
    live: "Analyse en direct",
    about: "Montre qui mène, et trace les trois meilleurs coups sur le plateau.",
    stopped: (cause) => `L’analyse s’est arrêtée : ${cause}.`,
    over: "La partie est finie.",
    throwDue: "Il faut lancer. La barre montre les chances sur tous les lancers possibles.",
    thinking: "Réflexion…",
    draw: "nulle",
    exactChance: (colour) => `Chances de gain exactes de ${colour}.`,
    chance: (colour, depth, nodes) =>
      `Chances de gain de ${colour}, à la profondeur ${depth}, après ${count(nodes, "nœud")}.`,
    score: (colour, depth, nodes) =>
      `Évaluation du moteur (+ favorise ${colour}), à la profondeur ${depth}, après ${count(nodes, "nœud")}.`,
    tapLine: "Touchez une ligne pour la tracer.",
    winsIn: (colour, moves) => `${colour} en ${moves}`,
  },

  review: {
    title: "Bilan",
    ofGame: "Faire le bilan de la partie",
    ofSideLine: "Faire le bilan de la variante",
    about: "Voyez où la partie a basculé, et rejouez ses erreurs.",
    stopped: (cause) => `Le bilan s’est arrêté : ${cause}.`,
    progress: (at, all) => `Examen du coup ${at} sur ${all}…`,
    tapMistake: "Touchez une erreur pour voir un meilleur coup, ou sa flèche pour le chercher vous-même.",
    noMistakes: "Aucune erreur n’a été trouvée.",
    exact: "Les chiffres sont exacts : ce jeu est résolu.",
    graph: "Les chances de chaque camp, coup par coup",
    playColumns: ["Précision", "Erreurs", "Gaffes"],
    pieceColumns: ["Pions perdus", "Pions donnés"],
    luckColumns: ["Hasard", "Son jeu", "Jeu adverse"],
    luckCaption: "Ce qui a fait monter ou baisser les chances de chacun",
    turningPoints: "Tournants de la partie",
    otherLosses: "Autres pions perdus",
    rose: (colour, from, to) => `${colour} passe de ${percent(from)} à ${percent(to)}.`,
    traded: (colour, pieces) => `${colour} a perdu ${count(pieces, "pion")} dans un échange.`,
    tooLate: (colour, pieces) =>
      `${colour} a perdu ${count(pieces, "pion")} sur une menace qu’il était trop tard pour parer.`,
    error: (colour, isBlunder, loss) => `${isBlunder ? "Gaffe" : "Erreur"} de ${colour} : −${percent(loss)}`,
    gift: (colour, pieces) => `${colour} a donné ${count(pieces, "pion")}`,
    alsoGift: (pieces) => `Ce coup a donné ${count(pieces, "pion")}.`,
    giftNote: (pieces) => count(pieces, "pion donné", "pions donnés"),
    better: (move) => `Mieux : ${move}.`,
    next: "Erreur suivante",
    tryMove: (move) => `Rejouer le coup ${move}`,
    findBetter: (colour) => `Trouvez mieux pour ${colour}`,
    showBest: "Voir la solution",
    judging: "Examen…",
    cannotJudge: "Ce coup ne peut pas être jugé",
    verdicts: {
      best: "Le meilleur coup !",
      good: "Un bon coup !",
      gift: "Il donne encore des pions",
      mistake: "Encore une erreur",
      blunder: "Encore une gaffe",
    },
    costNow: (loss, pieces) => (loss + pieces > 0 ? `Il coûte ${cost(loss, pieces)}.` : "Il ne coûte rien."),
    costBefore: (loss, pieces) =>
      loss + pieces > 0 ? `Le coup joué coûtait ${cost(loss, pieces)}.` : "Le coup joué ne coûtait rien.",
  },

  protocol: {
    title: "Protocole",
    lines: "Lignes du protocole",
    engine: "Moteur",
    all: "Tous les moteurs",
    clear: "Effacer",
    roles: {
      referee: "arbitre",
      player: "joueur",
      expert: "expert",
      guest: "invité",
      analyst: "analyste",
      reviewer: "examinateur",
    },
  },

  library: {
    title: "Vos parties",
    export: "Exporter",
    import: "Importer…",
    search: "Chercher",
    find: "Chercher des parties",
    select: "Choisir",
    done: "Terminé",
    selectAll: "Tout cocher",
    selectNone: "Tout décocher",
    showMore: "Voir plus",
    delete: "Supprimer",
    keep: "Garder",
    empty: "Aucune partie n’a encore été jouée ici.",
    notSaved: "Non enregistrée",
    onBoard: "Sur le plateau",
    total: (games) => count(games, "partie"),
    found: (found, games) => `${count(found, "partie")} sur ${number(games)}`,
    deleteSome: (games) => `Supprimer ${count(games, "partie")}`,
    askDelete: (games) =>
      games === 1 ? "Supprimer cette partie ?" : `Supprimer ${count(games, "partie")} ?`,
    deleted: (games) => `${count(games, "partie supprimée", "parties supprimées")}.`,
    imported: (added, known, unsaved, damaged) =>
      `${[
        count(added, "partie ajoutée", "parties ajoutées"),
        known > 0 && count(known, "déjà présente"),
        unsaved > 0 && `${count(unsaved, "non enregistrée")} faute de place`,
        damaged > 0 && count(damaged, "abîmée"),
      ]
        .filter(Boolean)
        .join(", ")}.`,
    cannotOpen: (cause) => `La partie ne peut pas s’ouvrir : ${cause}.`,
    cannotImport: (file, cause) => `Impossible d’importer ${file} : ${cause}.`,
    keeping:
      "Les parties ne sont enregistrées que dans ce navigateur, qui peut les effacer : Safari le fait après une semaine sans visite. Exporter les met toutes dans un fichier. Le résultat d’une partie supprimée reste dans les statistiques.",
    inSafari:
      "Ajouter cette page à l’écran d’accueil n’emporte pas vos parties : l’application démarre vide. Exportez d’abord ici, puis importez là-bas. Gardez le fichier tant que vous ne voyez pas vos parties dans l’application.",
    inApp:
      "Les parties ne sont enregistrées que dans cette application, et disparaissent si vous la retirez de l’écran d’accueil. Exporter les met toutes dans un fichier. Pour celles de Safari, exportez là-bas et importez ici. Le résultat d’une partie supprimée reste dans les statistiques.",
  },

  saves: {
    unsaved: (games) =>
      games > 0
        ? `${count(games, "partie")} ${plural(games, "n’est pas enregistrée", "ne sont pas enregistrées")}.`
        : "Certaines statistiques ne sont pas enregistrées.",
    full: "Le stockage du navigateur est plein ou désactivé.",
    advice: "Supprimez des parties pour faire de la place, ou exportez.",
    makeRoom: "Faire de la place",
    unreadable: {
      game: (cause) => `La partie enregistrée est illisible (${cause}).`,
      statistics: (cause) => `Certaines statistiques sont illisibles (${cause}).`,
      bookmark: (cause) => `Le repère de la dernière partie est illisible (${cause}).`,
      settings: (cause) => `Les réglages sont illisibles (${cause}).`,
    },
    setAside: "Les données sont mises de côté, dans Réglages.",
    notInApp: "Les parties jouées dans Safari ne sont pas ici. Exportez-les là-bas, dans Vos parties.",
    import: "Importer",
    guestGone: (level) => `L’autre moteur n’est plus là : le niveau ${level} a pris sa place.`,
    guestWaits:
      "Votre partie enregistrée garde ses joueurs. Commencez-en une autre pour affronter l’autre moteur.",
  },

  recorded: {
    title: "Parties de tournoi",
    choose: "Choisir un fichier…",
    about: "Ouvrez un games.csv de yote-runner, et parcourez ses parties coup par coup.",
    previous: "Page précédente",
    next: "Page suivante",
    none: "Aucune partie",
    range: (first, last, games) => `${number(first)}–${number(last)} sur ${count(games, "partie")}`,
    game: (id, file) => `Partie ${id} ${of(file)}`,
    cannotOpen: (file, cause) => `Impossible d’ouvrir ${file} : ${cause}.`,
    cannotShow: (id, cause) => `La partie ${id} ne peut pas s’afficher : ${cause}.`,
  },

  share: {
    title: "Partager et coller",
    game: {
      title: "Lien de la partie",
      copy: "Copier le lien de la partie",
      send: "Envoyer le lien de la partie",
    },
    sideLine: {
      title: "Lien de cette variante",
      copy: "Copier le lien de cette variante",
      send: "Envoyer le lien de cette variante",
    },
    position: {
      title: "Lien de la position",
      copy: "Copier le lien de la position",
      send: "Envoyer le lien de la position",
    },
    movesText: { title: "Coups", copy: "Copier les coups" },
    positionText: { title: "Position", copy: "Copier la position" },
    copy: "Copier",
    copied: "Copié",
    send: "Envoyer",
    paste: "Collez un lien, une position ou des coups",
    input: "Texte à ouvrir",
    open: "Ouvrir",
    shared: { game: "Partie partagée", position: "Position partagée" },
    pasted: { game: "Partie collée", position: "Position collée" },
    cannotCopy: (cause) => `La copie a échoué : ${cause}.`,
    cannotOpen: (cause) => `Ce texte ne peut pas s’ouvrir : ${cause}.`,
    badLink: (cause) => `Ce lien ne peut pas s’ouvrir : ${cause}.`,
  },

  statistics: {
    title: "Statistiques",
    played: "Parties",
    wins: "Victoires",
    draws: "Nulles",
    winRate: "Taux de victoire",
    rating: "Classement",
    fastestWin: "Victoire la plus rapide",
    fewestMoves: "Le moins de coups",
    bestScore: "Meilleur score",
    streak: "Jours de suite",
    bestStreak: "Record de jours de suite",
    note: "Parties finies contre l’ordinateur, sur cet appareil ou importées. Seul le premier résultat d’une partie compte, et non ses variantes. Le classement suit vos parties à deux, et règle l’adversaire « À votre niveau ». Le score est le nombre de vos pions restants au yoté, et au yut nori celui des pions que votre plus proche rival n’avait pas fait arriver. Une victoire ne fait pas monter le classement et n’établit pas de record s’il y a eu un coup défait, une variante, un indice, une analyse ou « Jouer pour moi ». Un record exige aussi de jouer jusqu’au bout avec tous les pions, même si l’ordinateur abandonne.",
  },

  settings: {
    title: "Réglages",
    language: "Langue",
    browserLanguage: "Celle du navigateur",
    translations:
      "Les traductions française et coréenne sont l’œuvre d’un modèle d’IA, et peuvent contenir des erreurs.",
    theme: "Thème",
    themes: { system: "Système", light: "Clair", dark: "Sombre" },
    pace: "Rythme du jeu",
    paces: { slow: "Lent", normal: "Normal", fast: "Rapide", instant: "Instantané" },
    moveTime: "Réflexion maximale",
    seconds: (seconds) => `${number(seconds)} s`,
    threads: "Fils de calcul",
    hash: "Mémoire du moteur",
    mebibytes: (size) => `${number(size)} Mio`,
    aside: "Sauvegardes illisibles",
  },

  help: {
    title: "Comment jouer",
    of: (game) => `Comment jouer au ${game.toLowerCase()}`,
    thisGame: (rules) => `Cette partie : ${rules}.`,
    rules: "Règles",
    tips: "Conseils",
    controls: "Commandes",
    common: [
      "U défait un coup, R le refait et H donne un indice. Page précédente et Page suivante parcourent les coups, comme ← et → hors du plateau.",
      "Revenir en arrière ne fait rien perdre : un coup joué là ouvre une variante. Les anciennes parties sont dans Vos parties.",
      "Pour renoncer, choisissez Abandonner, qui est dans le menu sur un téléphone. Quand l’ordinateur abandonne ou propose la nulle, vous pouvez continuer.",
    ],
  },

  health: {
    offline: "yote-board ne répond pas. La partie reprendra quand vous l’aurez relancé.",
    full: "Trop de moteurs tournent. Fermez un autre onglet de ce plateau, et la partie reprendra.",
    download: "Le moteur n’a pas pu être téléchargé. Vérifiez votre connexion : la partie reprendra ensuite.",
    restarted: "Un moteur s’est arrêté et a été relancé. La partie est intacte.",
    downloading: "Téléchargement du moteur…",
  },

  update: {
    ready: "Une nouvelle version est prête.",
    update: "Mettre à jour",
    wouldLose: "Une mise à jour les perdrait. Faites d’abord de la place, ou exportez.",
    anyway: "Mettre à jour quand même",
  },

  causes: {
    damaged: "les données sont abîmées",
    newer: "les données viennent d’une version plus récente",
    gone: "elle est abîmée, ou un autre onglet l’a supprimée",
    notExport: "ce fichier ne vient pas d’Exporter",
    cutShort: "ce fichier est tronqué, ou ne vient pas d’Exporter",
    noText: "il n’y a pas de texte",
    brokenLink: "il est tronqué ou déformé",
    noGameNamed: "il ne nomme aucun jeu",
    noSuchSeat: "son résultat nomme un joueur qui n’est pas dans la partie",
    notSecure: "ce site n’est pas en HTTPS, copiez donc vous-même le texte sélectionné",
    noClipboard: "le navigateur l’a refusée, copiez donc vous-même le texte sélectionné",
    noServer: "yote-board ne répond pas",
    tooLong: "la partie est trop longue pour être envoyée au moteur",
    noAnswer: "il n’a pas répondu",
    noChances: "le moteur n’a pas donné de chances de gain",
    noSuchGame: (game) => `aucun jeu ne s’appelle « ${game} »`,
    notResult: (word) => `« ${word} » n’est pas un résultat`,
    noColumn: (column) => `la colonne « ${column} » manque, ce n’est donc pas un games.csv de yote-runner`,
    illegalChoice: (name, move) => `${name} a choisi « ${move} », qui est interdit ici`,
    keepsFailing: (role, cause) => `le moteur ${role} échoue sans cesse : ${cause}`,
    foreign: (words) => `erreur inattendue (texte d’origine : ${words})`,
  },

  fromEngine: {
    "illegal move '{}': {cause}": (move, cause) => `le coup « ${move} » est interdit : ${cause}`,
    "bad position '{}': {cause}": (text, cause) => `la position « ${text} » est incorrecte : ${cause}`,
    "unknown option '{}'; the nearest is '{}'": (name, nearest) =>
      `la règle « ${name} » n’existe pas ; la plus proche est « ${nearest} »`,
    "{} cannot be '{}': it takes {cause}": (name, value, cause) =>
      `${name} ne peut pas valoir « ${value} » : il faut ${cause}`,
    "a whole number from {} to {}": (least, most) => `un nombre entier de ${least} à ${most}`,
    "one of {}": (values) => `une valeur parmi ${values}`,
    "'{}' must be followed by {}": (word) => `ce qui suit « ${word} » manque ou est incorrect`,
    "a move reads like {}": () => "un coup s’écrit comme c3, c3c4, c3c5xa1 ou pass",
    "the game is over ({})": () => "la partie est déjà finie",
    "a pass is legal only when there is no other move": () => "on ne passe que s’il n’y a aucun autre coup",
    "the mover has no piece in hand": () => "la réserve est vide",
    "in yote-phased a player with a piece in hand may only place": () =>
      "il faut d’abord poser tous ses pions",
    "the mover has no piece on {}": (square) => `le joueur n’a pas de pion en ${square}`,
    "{} is occupied": (square) => `la case ${square} est occupée`,
    "a jump is possible and MandatoryCapture is on": () => "une prise est possible, et elle est obligatoire",
    "a step removes nothing": () => "un simple pas ne retire aucun pion",
    "{} is neither a step nor a jump away from {}": (to, from) =>
      `ni un pas ni un saut ne mène de ${from} à ${to}`,
    "there is no enemy on {} to jump": (square) => `il n’y a pas de pion adverse à sauter en ${square}`,
    "there is no enemy on {} to remove": (square) => `il n’y a pas de pion adverse à retirer en ${square}`,
    "the jump must name its removal: one of {}": (moves) => `la prise doit nommer le pion retiré : ${moves}`,
    "RemoveFromHand is off": () => "ces règles ne permettent pas de retirer un pion de la réserve",
    "the enemy has no piece in hand": () => "la réserve adverse est vide",
    "{} is the jumped piece, and the removal must be another": (square) =>
      `${square} est le pion sauté, il faut en retirer un autre`,
    "no throw is due: {}": () => "il faut jouer un résultat, et non lancer",
    "a throw is due: {}": () => "il faut d’abord lancer",
    "{} is not held: {}": (result) => `le joueur n’a pas de « ${result} » à jouer`,
    "{} has no waiting piece": () => "aucun pion n’attend",
    "backdo cannot enter a waiting piece": () => "le back-do ne fait pas entrer de pion",
    "{} has no piece on station {}": (_seat, station) => `le joueur n’a pas de pion sur la case ${station}`,
    "there is no backdo when the rule BackDo is off": () => "ces règles n’ont pas de back-do",
    "a shortcut cannot be declined when Shortcuts is forced: {}": () => "le raccourci est obligatoire",
    "'{}' is not one of the results {}": (word, results) =>
      `« ${word} » n’est pas l’un des résultats ${results}`,
    "expected {} but found {} fields": (_fields, found) =>
      `le nombre de ses champs, ${found}, n’est pas le bon`,
    "the board has {} ranks, not {}": (ranks, found) => `le plateau a ${ranks} rangées, et non ${found}`,
    "rank {} has {} squares, not {}": (rank, found, files) =>
      `la rangée ${rank} a ${found} cases, et non ${files}`,
    "{} has {} pieces, board and hand together; the most is {}": (_side, found, most) =>
      `un camp a ${found} pions, pour un maximum de ${most}`,
    "it lists {} players, but Players is {}": (found, players) =>
      `elle compte ${count(Number(found), "joueur")}, et les règles ${players}`,
    "{} has {} pieces, but Pieces is {}": (_seat, found, pieces) =>
      `un joueur a ${count(Number(found), "pion")}, et les règles en donnent ${pieces}`,
    "the rivals {} share station {}": (_seats, station) => `deux rivaux occupent la case ${station}`,
    "illegal move '{}': {}": (move) => `le coup « ${move} » est mal écrit`,
    "bad position '{}': {}": (text) => `la position « ${text} » est mal écrite ou impossible`,
    "cannot read the tablebase folder '{}': {}": (file) =>
      `une table de finales illisible est ignorée (${file})`,
    "tablebase '{}' is refused: {}": (file) =>
      `une table de finales abîmée ou inadaptée est ignorée (${file})`,
    "'{}' is not a word of the protocol": (word) => `« ${word} » contient un caractère interdit`,
    "the board does not pass on the option '{}'": (name) => `la règle « ${name} » n’existe pas`,
    "the board does not pass on '{}'": (line) => `« ${line} » ne peut pas être transmis au moteur`,
    "the board allows {} from 1 to {}": (name, most) => `${name} doit être compris entre 1 et ${most}`,
    "it could not be started": () => "il n’a pas pu démarrer",
    "it held more memory than --memory allows": () => "il a pris plus de mémoire que --memory ne le permet",
    "it stopped reading": () => "il a cessé de lire",
    "it exited": () => "il s’est arrêté",
    "it wrote an overlong line": () => "il a écrit une ligne trop longue",
    "cannot read {}: {}": (file) => `le fichier ${file} est illisible`,
    "{} is larger than the limit of {} KiB": (_file, size) => `le fichier dépasse ${size} Kio`,
    "{} is not a runner's games.csv: it has no column '{}'": (_file, column) =>
      `la colonne « ${column} » manque, ce n’est donc pas un games.csv de yote-runner`,
  },

  yote: {
    title: "Yoté",
    variants: { yote: "Yoté", "yote-phased": "Yoté, pose d’abord" },
    colours: YOTE_COLOURS,
    namePrompt: "Nom, si vous voulez",
    ruleLabels: {
      MandatoryCapture: "La prise est obligatoire",
      RemoveFromHand: "Le second pion peut venir de la réserve",
      ThreePieceDraw: "Nulle à trois pions ou moins chacun",
      Blocked: "Un camp bloqué",
      QuietLimit: "Coups sans pose ni prise avant la nulle",
    },
    ruleNotes: {
      MandatoryCapture: () => "prise obligatoire",
      RemoveFromHand: () => "le second pion peut venir de la réserve",
      ThreePieceDraw: () => "nulle à trois pions ou moins chacun",
      Blocked: (value) =>
        value === "loss" ? "un camp bloqué perd" : "si un camp est bloqué, le plus nombreux gagne",
      QuietLimit: (moves) => `nulle après ${moves} coups sans pose ni prise`,
    },

    board: "Plateau de yoté",
    empty: "vide",
    pieces: ["pion blanc", "pion noir"],
    justCaptured: "vient d’être pris",
    roles: {
      chosen: "choisi",
      target: "aller ici",
      leap: "sauter ici",
      removable: "retirer ce pion",
      forced: "doit prendre",
    },
    left: (pieces) => count(pieces, "pion"),
    inHand: (pieces) => `réserve ${pieces}`,
    removeOne: "en retirer un",

    askRemoval: (seat, where) =>
      `Retirez un autre pion ${YOTE_COLOURS[seat].toLowerCase()}${{ board: "", hand: ", de la réserve", either: ", du plateau ou de la réserve" }[where]}.`,
    askPass: "Aucun pion ne peut bouger : vous devez passer.",
    askTarget: "Touchez une case marquée.",
    askCapture: "Vous devez prendre. Touchez un pion cerclé.",
    askMove: "Touchez le pion à déplacer.",
    askEither: "Posez un pion, ou déplacez-en un.",
    askPlacement: "Touchez une case vide pour poser un pion.",
    passButton: "Passer",

    pass: "passer",
    briefStep: (from, to) => `${from} à ${to}`,
    briefJump: (from, to, removal) =>
      `${from} saute en ${to}${removal && `, retire ${removal === "h" ? "en réserve" : removal}`}`,
    place: (to) => `poser en ${to}`,
    step: (from, to) => `aller de ${from} à ${to}`,
    jump: (from, to, removal) => `sauter de ${from} à ${to}${removal && ` et retirer ${removed(removal)}`}`,
    remove: (removal) => `retirer ${removed(removal)}`,
    passed: (who) => `${has(who)} passé, faute de coup.`,
    placed: (who, to) => `${has(who)} posé en ${to}.`,
    stepped: (who, from, to) => `${has(who)} joué de ${from} à ${to}.`,
    jumped: (who, from, to, over, removal) =>
      `${has(who)} sauté de ${from} à ${to}${removal ? `, pris ${over} et retiré ${removed(removal)}` : ` et pris ${over}`}.`,
    blocked: (colour, white, black) =>
      `${colour} est bloqué. Blanc a ${count(white, "pion")}, et Noir ${black}.`,
    warnRepetition: "Position vue deux fois : à la troisième, c’est nul.",
    warnQuiet: (moves) => `Nulle dans ${count(moves, "coup")}, sauf pose ou prise.`,
    warnThree: "C’est nul dès que chaque camp a trois pions ou moins.",

    guide: ({ isPhased, fromHand, mustJump, threePieces, blocked, quietLimit }) => ({
      intro:
        "Un jeu d’Afrique de l’Ouest aux prises soudaines. Pour gagner, prenez les douze pions adverses.",
      rules: [
        isPhased
          ? "Le plateau est vide au départ, et Blanc commence. Chacun à son tour pose un pion sur une case vide, jusqu’à ce que les 24 soient en jeu. Ensuite, déplacez un pion d’une case en ligne ou en colonne, ou sautez."
          : "Le plateau est vide au départ, et Blanc commence. À votre tour, faites une seule chose : posez un pion de votre réserve sur une case vide, déplacez un pion d’une case en ligne ou en colonne, ou sautez.",
        `On prend en sautant par-dessus un pion adverse voisin jusqu’à la case vide derrière lui, en ligne ou en colonne, jamais en diagonale. Chaque prise donne le droit de retirer un second pion adverse, au choix, du plateau${fromHand ? " ou de la réserve" : ""}.`,
        `On ne saute qu’une fois par tour, et la prise ${mustJump ? "est obligatoire" : "n’est jamais obligatoire"}.`,
        {
          loss: "Si vous n’avez aucun coup, vous perdez.",
          count: "Quand un camp n’a aucun coup, la partie s’arrête, et celui qui a le plus de pions gagne.",
        }[blocked] ?? "Si vous n’avez aucun coup, vous passez.",
        `La partie est nulle quand une position apparaît pour la troisième fois, ou après ${quietLimit} coups de suite, les deux camps comptés, sans pose ni prise.`,
        threePieces ? "Elle est nulle aussi dès que chaque camp a trois pions ou moins." : "",
      ],
      controls: [
        "Touchez une case vide pour poser. Pour déplacer, touchez votre pion puis une case marquée ; après un saut, touchez le pion adverse à retirer.",
        "Au clavier : parcourez le plateau avec les flèches, et choisissez avec Entrée ou Espace. Échap annule un choix.",
      ],
      tips: [
        "Une prise coûte en général deux pions. Avant de vous placer contre un pion adverse, regardez la case derrière vous : si elle est vide, il peut vous prendre le premier.",
        "Un pion dans un coin ne peut pas être sauté, et un pion au bord ne peut l’être que le long du bord. Tous deux peuvent quand même être retirés en second.",
        isPhased
          ? ""
          : `Un pion en réserve ${fromHand ? "" : "est à l’abri, et "}peut se poser derrière un pion menacé pour empêcher la prise.`,
        "Retirez en second le pion qui pourrait vous reprendre.",
      ],
    }),
  },

  yut: {
    title: "Yut nori",
    variants: { yut: "Yut nori" },
    colours: YUT_COLOURS,
    namePrompt: "Nom, ou équipe : Awa, Jo",
    results: { do: "do", gae: "gae", geol: "geol", yut: "yut", mo: "mo", backdo: "back-do" },
    ruleLabels: {
      Players: "Joueurs",
      Pieces: "Pions par joueur",
      BackDo: "Back-do : le bâtonnet marqué, seul, fait reculer",
      Finish: "Un pion est arrivé",
      DoubleThrow: "Une prise avec yut ou mo fait aussi relancer",
      Shortcuts: "Un raccourci",
      Retrace: "Le back-do remonte une diagonale",
    },
    ruleNotes: {
      Players: (players) => `${players} joueurs`,
      Pieces: (pieces) => `${count(Number(pieces), "pion")} par joueur`,
      BackDo: () => "avec back-do",
      Finish: () => "un pion doit dépasser le départ pour arriver",
      DoubleThrow: () => "une prise avec yut ou mo ne fait pas relancer",
      Shortcuts: () => "raccourcis facultatifs",
      Retrace: () => "le back-do remonte une diagonale",
    },

    board: "Plateau de yut nori",
    waiting: "attente",
    home: "arrivée",
    station: (station) => `case ${station}`,
    empty: "vide",
    pieces: yutPieces,
    retraces: (station) => `le back-do mène à la case ${station}`,
    roles: { source: "peut bouger", chosen: "choisi, appuyez encore pour jouer", target: "aller ici" },
    waitingCount: (pieces) => `${pieces} en attente`,
    homeCount: (pieces) => count(pieces, "arrivé"),
    backDo: "Back-do",
    held: "Résultats à jouer",
    throw: "Lancer",
    move: "Avancer",
    moveForMe: "Jouer pour moi",

    askThrow: "Lancez les bâtonnets.",
    askThrowAgain: "Relancez.",
    askWay: "Touchez une case lumineuse : par le raccourci, ou tout droit.",
    askPiece: "Touchez un pion cerclé.",
    askResult: "Choisissez un résultat, puis un pion cerclé.",
    backDoStuck: "Le back-do demande un pion sur le plateau.",
    askConfirm: (purpose) =>
      `Touchez encore le pion, ou la case lumineuse, pour ${purpose ? PURPOSES[purpose] : "jouer"}.`,

    brief: (result, from, keepsOn) =>
      from ? `${result} depuis ${from}${keepsOn ? ", tout droit" : ""}` : `entrée avec ${result}`,
    advise: (result, from, keepsOn, purpose) =>
      `${from ? `partir de la case ${from}${keepsOn ? " tout droit" : ""}` : "faire entrer un pion"} avec ${result}${purpose && `, pour ${PURPOSES[purpose]}`}`,
    threw: (who, result) => `${has(who)} fait ${result}.`,
    broughtHome: (who, result, pieces) => `${has(who)} fait arriver ${count(pieces, "pion")} avec ${result}.`,
    moved: (who, { result, from, to, victims, stack }) =>
      `${has(who)} ${from ? `joué ${result} de ${from} à ${to}` : `fait entrer un pion en ${to} avec ${result}`}${victims ? ` et pris ${yutPieces(victims)}` : stack ? ` et formé une pile de ${stack}` : ""}.`,
    captured: (who, victims) => `${has(who)} pris ${list(victims.map(yutPieces))}.`,
    backDoLost: "Sans pion sur le plateau, le back-do est perdu.",

    guide: ({ mayKeepOn, doubleThrow, mustPass, backDo, retrace }) => ({
      intro:
        "Un jeu de course coréen, avec quatre bâtonnets pour dés. Soyez le premier à faire faire le tour du plateau à tous vos pions.",
      rules: [
        "Comptez les faces plates visibles : do 도 avance de 1, gae 개 de 2, geol 걸 de 3 et yut 윷 de 4. Aucune, c’est mo 모, qui avance de 5. Après yut ou mo, vous relancez.",
        "Jouez ensuite vos résultats un par un, dans l’ordre et sur les pions que vous voulez. Un pion en attente entre en bas à droite et tourne dans le sens inverse des aiguilles d’une montre.",
        `Un pion qui part de l’un des deux coins du haut, ou du centre, ${mayKeepOn ? "peut prendre le raccourci ou continuer tout droit, au choix" : "prend le raccourci"}. Un pion qui ne fait qu’y passer continue tout droit.`,
        `Si vous tombez sur votre pion, les deux continuent en une seule pile. Si vous tombez sur un rival, toute sa pile retourne attendre, et vous relancez${doubleThrow ? "" : ", sauf si vous avez pris avec yut ou mo"}.`,
        mustPass
          ? "Un pion est arrivé dès qu’il dépasse le coin en bas à droite, d’où il est parti ; le compte exact n’est pas exigé. S’il s’arrête sur ce coin, il reste en jeu et peut être pris."
          : "Un pion est arrivé dès qu’il atteint ou dépasse le coin en bas à droite, d’où il est parti ; le compte exact n’est pas exigé.",
        backDo
          ? `Si seul le bâtonnet marqué montre sa face plate, c’est back-do 빽도 : un pion du plateau recule d’une case. De la case 1, il va ${mustPass ? "sur le dernier coin" : "directement à l’arrivée"}. Sans pion sur le plateau, ce lancer est perdu.`
          : "Cette partie n’a pas de back-do 빽도, le lancer qui fait reculer un pion. Nouvelle partie permet de l’activer.",
        retrace
          ? `Un pion qui descend une diagonale et s’arrête sur ${mustPass ? "un coin du bas" : "le coin en bas à gauche"} reçoit une petite flèche, et le back-do lui fait remonter cette diagonale. Au centre, le back-do mène vers le haut à droite, sauf si le pion est venu par l’autre diagonale : sa flèche pointe alors vers le haut à gauche. Une pile suit le chemin du dernier pion venu.`
          : "",
        "Une équipe partage les pions d’une couleur, et ses membres jouent à tour de rôle. Nommez-les dans Nouvelle partie.",
      ],
      controls: [
        "Lancez, choisissez un résultat et touchez un pion. Touchez-le encore, ou touchez la case lumineuse, pour jouer.",
        "Au clavier : Espace ou Entrée lance, puis joue un coup raisonnable, avec le résultat en évidence s’il y en a un. Pour choisir vous-même, tapez de 1 à 5 pour un résultat (6 pour back-do), allez à un pion avec les flèches et appuyez deux fois sur Entrée.",
      ],
      tips: [
        "Visez le premier coin, puis le centre : ce chemin fait 11 pas, contre 20 par l’extérieur.",
        "Gae et geol sortent environ sept fois sur dix : la pire place est donc deux ou trois cases devant un rival.",
        "Une pile arrive en moins de lancers, mais une seule prise la renvoie tout entière.",
        "L’ordre compte. Avec mo et geol, jouez d’abord mo : le pion s’arrête sur le coin, et geol le mène au centre.",
      ],
    }),
  },
};
