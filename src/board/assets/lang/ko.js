// The page's text in Korean. The translation is model-made.

import { formatsOf } from "./formats.js";
import { withParticle as p } from "./particles.js";

/** @import { en, Of, Pieces, Who } from "./en.js" */

const formats = formatsOf("ko");
const { list, number, percent } = formats;

const YOTE_COLOURS = ["백", "흑"];
const YUT_COLOURS = ["빨강", "파랑", "초록", "노랑"];
const PURPOSES = { capture: "잡기", stack: "업기", home: "나기" };

/** @type {Of<[Who]>} */
const subject = ({ name, isYou }) => (isYou ? "내가" : p(name, "이"));
/** @type {Of<[Who]>} */
const owner = ({ name, isYou }) => (isYou ? "내" : name);
/** @type {Of<[Pieces]>} */
const yutPieces = ({ seat, pieces }) => `${YUT_COLOURS[seat]} 말 ${pieces}개`;
/** @type {Of<[string]>} */
const removed = (place) => (place === "h" ? "손에 든 말 하나" : place);
/** @type {Of<[number, number]>} */
const cost = (loss, pieces) =>
  list([pieces > 0 ? `말 ${pieces}개` : "", loss > 0 ? `승률 ${percent(loss)}` : ""].filter(Boolean));
/** @type {Of<[string]>} */
const quoted = (word) => `‘${word}’`;

/** @type {typeof en} */
export const ko = {
  code: "ko",
  name: "한국어",
  formats,

  page: {
    title: "요테와 윷놀이",
    shortTitle: "요테·윷놀이",
    description: "친구나 컴퓨터와 요테와 윷놀이를 즐겨 보세요.",
    loading: "판을 준비하는 중…",
    skip: "판으로 가기",
    game: "게임",
    more: "더 보기",
    menu: "메뉴",
    close: "닫기",
    dismiss: "알림 닫기",
    cancel: "취소",
    download: "내려받기",
    cannotStart: (cause) => `판을 열 수 없습니다. ${cause}.`,
    cannotShow: (cause) => `게임을 보여 줄 수 없습니다. ${cause}.`,
  },

  tools: {
    undo: "무르기",
    redo: "되살리기",
    hint: "힌트",
    first: "첫 수",
    back: "이전 수",
    forward: "다음 수",
    last: "마지막 수",
  },

  players: {
    you: "나",
    person: "사람",
    guest: "다른 엔진",
    matched: "맞춤 컴퓨터",
    levels: { easy: "초급", medium: "중급", hard: "고급" },
    computers: { easy: "초급 컴퓨터", medium: "중급 컴퓨터", hard: "고급 컴퓨터" },
    computerAt: (level) => `${level}단계 컴퓨터`,
    styles: { balanced: "균형형", aggressive: "공격형", defensive: "수비형", tricky: "변칙형" },
    style: (style) => `${style} 기풍`,
    rated: (rating) => `상대 레이팅 ${number(rating)}`,
  },

  newGame: {
    title: "새 게임",
    short: "새 게임",
    of: (game) => `${game} 새 게임`,
    whoPlays: "누가 하나요",
    modes: ["컴퓨터와", "친구와", "엔진끼리"],
    variant: "방식",
    houseRules: "세부 규칙",
    style: "컴퓨터의 기풍",
    matched: "내 실력에 맞춤",
    matchedNote: (rating) =>
      `이번 상대의 레이팅은 ${number(rating)}입니다. 다음 상대는 내 성적에 따라 정해집니다.`,
    level: (level) => `${level}단계`,
    namedLevel: (name, level) => `${name} (${level}단계)`,
    topLevel: (level) => `${level}단계 (최강)`,
    namesAt: (colour) => `${colour} 자리의 이름`,
    swap: "흑백 바꾸기",
    start: "시작",
    cannotStart: (cause) => `게임을 시작할 수 없습니다. ${cause}.`,
    badNumber: (label, least, most) => `${p(quoted(label), "은")} ${least}부터 ${most}까지의 정수여야 합니다`,
    choices: {
      "Blocked pass": "차례를 넘김",
      "Blocked loss": "짐",
      "Blocked count": "말이 많은 쪽이 이김",
      "Finish reach": "참먹이에 닿으면",
      "Finish pass": "참먹이를 지나야",
      "Shortcuts forced": "반드시 감",
      "Shortcuts optional": "골라서 감",
    },
  },

  status: {
    turn: (who) => `${owner(who)} 차례`,
    due: (who, throws) => `${subject(who)} ${throws ? "던질" : "둘"} 차례`,
    busy: (who, throws) => `${subject(who)} ${throws ? "던지는" : "생각하는"} 중…`,
    notYours: (who, throws) =>
      `${subject(who)} ${throws ? "던질" : "둘"} 차례입니다. 두려면 앞이나 뒤로 가세요.`,
    sideLine: (headline) => `변화도: ${headline}`,
    takenBack: (at, of) => `무르는 중: ${of}수 중 ${at}`,
    lookingBack: (at, of) => `돌아보기: ${of}수 중 ${at}`,
    playOrRedo: "다른 수를 두거나 되살리세요.",
    startsSideLine: "여기서 두면 변화도가 됩니다.",
    hint: (move) => `힌트: ${move}.`,
    stopped: "게임을 이어 갈 수 없습니다",
    lastGameKept: "지난 게임은 ‘내 게임’에 있습니다.",
    lastGameUnsaved: "지난 게임은 저장되지 않았습니다.",
    unsaved: "이 게임은 저장되지 않았습니다.",
    tryAgain: "다시 해 보기",
    backToGame: "게임으로 돌아가기",
    playAgain: "한 판 더",
    playFromHere: "여기부터 두기",
    playOn: "계속 두기",
    pause: "잠시 멈춤",
  },

  ending: {
    wins: (who) => (who.isYou ? "내가 이겼습니다!" : `${who.name} 승리`),
    draw: "무승부",
    noWinner: "승자 없음",
    noResult: "결과 없음",
    torn: "파일의 이 줄은 여기서 끊겼습니다.",
    wipedOut: (colour) => `${p(colour, "은")} 남은 말이 없습니다.`,
    resigned: (who) => `${subject(who)} 기권했습니다.`,
    offersDraw: (who) => `${subject(who)} 무승부를 제안합니다`,
    accept: "수락",
    reasons: {
      home: "말이 모두 났습니다.",
      repetition: "같은 국면이 세 번째 나왔습니다.",
      quiet: "정해진 수 안에 놓거나 잡은 말이 없습니다.",
      threepieces: "양쪽 모두 말이 세 개 이하입니다.",
      adjudicated: "두 엔진이 결과에 동의했습니다.",
      agreed: "양쪽이 무승부에 합의했습니다.",
    },
    byForfeit: (faults) => `몰수패: ${list(faults)}.`,
    anEngine: "엔진",
    faults: {
      time: (name) => `${name} 시간 초과`,
      hang: (name) => `${name} 응답 없음`,
      crash: (name) => `${name} 비정상 종료`,
      illegal: (name) => `${name} 반칙 수`,
      memory: (name) => `${name} 메모리 초과`,
    },
    otherFault: (name, cause) => `${name} 몰수패(${cause})`,
  },

  resign: {
    title: "기권",
    question: "이 게임을 포기할까요? 결과는 되돌릴 수 없습니다.",
    confirm: "네, 기권합니다",
    seatResigns: (who) => `${subject(who)} 기권합니다`,
    agree: "무승부로 합의합니다",
    impossible: "기권할 게임이 없습니다. 둘이서 하거나 컴퓨터와 하는, 진행 중인 게임이어야 합니다.",
  },

  results: {
    won: ({ name, isYou }) => `${isYou ? "나" : name} 승리`,
    wonWords: ["승리", "승"],
    drawn: "무승부",
    unfinished: "진행 중",
    noWinner: "승자 없음",
    torn: "중간에 끊김, 결과 없음",
    reasons: {
      captured: "모두 잡음",
      home: "모두 남",
      repetition: "국면 반복",
      quiet: "수 제한",
      threepieces: "말 세 개 이하",
      blocked: "둘 수 없음",
      adjudicated: "판정",
      resigned: "기권",
      agreed: "합의",
    },
    moves: (moves) => `${number(moves)}수`,
  },

  moves: {
    title: "기보",
    lines: "게임과 변화도",
    game: (moves) => `실전: ${number(moves)}수`,
    sideLine: (at, move, moves) => `${at}수째 변화도, ${move}: ${number(moves)}수`,
    promote: "이 변화도를 실전으로 삼기",
  },

  analysis: {
    title: "분석",
    live: "실시간 분석",
    about: "누가 앞서는지 보여 주고, 가장 좋은 세 수를 판에 그립니다.",
    stopped: (cause) => `분석이 멈췄습니다. ${cause}.`,
    over: "게임이 끝났습니다.",
    throwDue: "윷을 던질 차례입니다. 막대는 나올 수 있는 모든 경우를 따진 승률입니다.",
    thinking: "생각하는 중…",
    draw: "무승부",
    exactChance: (colour) => `${colour}의 정확한 승률입니다.`,
    chance: (colour, depth, nodes) => `${colour}의 승률입니다(깊이 ${depth}, 노드 ${number(nodes)}개).`,
    score: (colour, depth, nodes) =>
      `엔진의 평가값입니다. +는 ${p(colour, "이")} 유리하다는 뜻입니다(깊이 ${depth}, 노드 ${number(nodes)}개).`,
    tapLine: "수순을 누르면 판에 그려집니다.",
    winsIn: (colour, moves) => `${colour} ${moves}수 승`,
  },

  review: {
    title: "복기",
    ofGame: "이 게임 복기하기",
    ofSideLine: "이 변화도 복기하기",
    about: "승부가 갈린 곳을 찾고, 실수한 수를 다시 두어 보세요.",
    stopped: (cause) => `복기가 멈췄습니다. ${cause}.`,
    progress: (at, of) => `${of}수 중 ${at}수째를 살피는 중…`,
    tapMistake: "실수를 누르면 더 좋은 수가 보입니다. 화살표를 누르면 직접 찾아볼 수 있습니다.",
    noMistakes: "실수를 찾지 못했습니다.",
    exact: "완전히 풀린 게임이라 수치가 정확합니다.",
    graph: "수마다 본 형세",
    playColumns: ["정확도", "실수", "큰 실수"],
    pieceColumns: ["잃은 말", "거저 준 말"],
    luckColumns: ["운", "자신의 수", "상대의 수"],
    luckCaption: "승률을 올리거나 내린 것",
    turningPoints: "승부처",
    otherLosses: "그 밖에 잃은 말",
    rose: (colour, from, to) => `${colour}의 승률이 ${percent(from)}에서 ${percent(to)}로 올랐습니다.`,
    traded: (colour, pieces) => `${p(colour, "이")} 맞바꾸며 말 ${pieces}개를 잃었습니다.`,
    tooLate: (colour, pieces) => `${p(colour, "이")} 막기에는 이미 늦은 위협에 말 ${pieces}개를 잃었습니다.`,
    error: (colour, isBlunder, loss) => `${colour}의 ${isBlunder ? "큰 실수" : "실수"}: −${percent(loss)}`,
    gift: (colour, pieces) => `${p(colour, "이")} 말 ${pieces}개를 거저 줬습니다`,
    alsoGift: (pieces) => `말 ${pieces}개를 거저 줬습니다.`,
    giftNote: (pieces) => `말 ${pieces}개를 거저 줌`,
    better: (move) => `더 좋은 수: ${move}.`,
    next: "다음 실수",
    tryMove: (move) => `${move}수째를 다시 두기`,
    findBetter: (colour) => `${colour}의 더 좋은 수를 찾으세요`,
    showBest: "정답 보기",
    judging: "살피는 중…",
    cannotJudge: "평가할 수 없습니다",
    verdicts: {
      best: "최선의 수입니다!",
      good: "좋은 수입니다!",
      gift: "여전히 말을 거저 줍니다",
      mistake: "여전히 실수입니다",
      blunder: "여전히 큰 실수입니다",
    },
    costNow: (loss, pieces) =>
      loss + pieces > 0 ? `이 수는 ${cost(loss, pieces)}를 잃습니다.` : "이 수는 잃는 것이 없습니다.",
    costBefore: (loss, pieces) =>
      loss + pieces > 0
        ? `실전의 수는 ${cost(loss, pieces)}를 잃었습니다.`
        : "실전의 수는 잃은 것이 없습니다.",
  },

  protocol: {
    title: "프로토콜",
    lines: "프로토콜 기록",
    engine: "엔진",
    all: "모든 엔진",
    clear: "지우기",
    roles: {
      referee: "심판",
      player: "대국",
      expert: "고수",
      guest: "외부",
      analyst: "분석",
      reviewer: "복기",
    },
  },

  library: {
    title: "내 게임",
    export: "내보내기",
    import: "가져오기…",
    search: "검색",
    find: "게임 찾기",
    select: "선택",
    done: "완료",
    selectAll: "모두 선택",
    selectNone: "선택 해제",
    showMore: "더 보기",
    delete: "삭제",
    keep: "그대로 두기",
    empty: "여기서 한 게임이 아직 없습니다.",
    notSaved: "저장 안 됨",
    onBoard: "판에 열려 있음",
    total: (games) => `${number(games)}판`,
    found: (found, games) => `${number(games)}판 중 ${number(found)}판`,
    deleteSome: (games) => `${number(games)}판 삭제`,
    askDelete: (games) => (games === 1 ? "이 게임을 삭제할까요?" : `${number(games)}판을 삭제할까요?`),
    deleted: (games) => `${number(games)}판을 삭제했습니다.`,
    imported: (added, known, unsaved, damaged) =>
      [
        `${number(added)}판을 추가했습니다.`,
        known > 0 && `${number(known)}판은 이미 있습니다.`,
        unsaved > 0 && `${number(unsaved)}판은 공간이 모자라 저장하지 못했습니다.`,
        damaged > 0 && `${number(damaged)}판은 손상되었습니다.`,
      ]
        .filter(Boolean)
        .join(" "),
    cannotOpen: (cause) => `게임을 열 수 없습니다. ${cause}.`,
    cannotImport: (file, cause) => `${file} 파일을 가져올 수 없습니다. ${cause}.`,
    keeping:
      "게임은 이 브라우저에만 저장되며, 브라우저가 지울 수도 있습니다. Safari는 일주일 동안 방문하지 않으면 지웁니다. ‘내보내기’를 누르면 모두 파일 하나에 저장됩니다. 삭제한 게임의 결과는 통계에 남습니다.",
    inSafari:
      "이 페이지를 홈 화면에 추가해도 게임은 따라가지 않고, 앱은 빈 채로 시작합니다. 먼저 여기서 내보내고 앱에서 가져오세요. 앱에서 게임이 보일 때까지 파일을 보관하세요.",
    inApp:
      "게임은 이 앱에만 저장되며, 홈 화면에서 앱을 지우면 함께 사라집니다. ‘내보내기’를 누르면 모두 파일 하나에 저장됩니다. Safari의 게임은 거기서 내보내고 여기서 가져오세요. 삭제한 게임의 결과는 통계에 남습니다.",
  },

  saves: {
    unsaved: (games) =>
      games > 0 ? `게임 ${number(games)}판이 저장되지 않았습니다.` : "통계 일부가 저장되지 않았습니다.",
    full: "브라우저의 저장 공간이 가득 찼거나 꺼져 있습니다.",
    advice: "게임을 삭제해 공간을 만들거나 내보내세요.",
    makeRoom: "공간 만들기",
    unreadable: {
      game: (cause) => `저장된 게임을 읽을 수 없습니다(${cause}).`,
      statistics: (cause) => `통계 일부를 읽을 수 없습니다(${cause}).`,
      bookmark: (cause) => `마지막 게임의 기록을 읽을 수 없습니다(${cause}).`,
      settings: (cause) => `설정을 읽을 수 없습니다(${cause}).`,
    },
    setAside: "‘설정’에 따로 보관했습니다.",
    notInApp: "Safari에서 한 게임은 이 앱에 없습니다. Safari의 ‘내 게임’에서 내보내세요.",
    import: "가져오기",
    guestGone: (level) => `다른 엔진이 없어져 ${level}단계 컴퓨터가 그 자리를 맡았습니다.`,
    guestWaits: "저장된 게임의 상대는 그대로입니다. 다른 엔진과 두려면 새 게임을 시작하세요.",
  },

  recorded: {
    title: "기록된 게임",
    choose: "파일 고르기…",
    about: "yote-runner의 games.csv를 열어, 그 안의 게임을 한 수씩 볼 수 있습니다.",
    previous: "이전 쪽",
    next: "다음 쪽",
    none: "게임 없음",
    range: (first, last, games) => `${number(games)}판 중 ${number(first)}–${number(last)}`,
    game: (id, file) => `${file}의 ${id}번 게임`,
    cannotOpen: (file, cause) => `${file} 파일을 열 수 없습니다. ${cause}.`,
    cannotShow: (id, cause) => `${id}번 게임을 보여 줄 수 없습니다. ${cause}.`,
  },

  share: {
    title: "공유와 붙여넣기",
    game: { title: "게임 링크", copy: "게임 링크 복사", send: "게임 링크 보내기" },
    sideLine: { title: "이 변화도의 링크", copy: "이 변화도의 링크 복사", send: "이 변화도의 링크 보내기" },
    position: { title: "국면 링크", copy: "국면 링크 복사", send: "국면 링크 보내기" },
    movesText: { title: "기보", copy: "기보 복사" },
    positionText: { title: "국면", copy: "국면 복사" },
    copy: "복사",
    copied: "복사됨",
    send: "보내기",
    paste: "링크, 국면이나 기보를 붙여넣으세요",
    input: "열 내용",
    open: "열기",
    shared: { game: "공유받은 게임", position: "공유받은 국면" },
    pasted: { game: "붙여넣은 게임", position: "붙여넣은 국면" },
    cannotCopy: (cause) => `복사하지 못했습니다. ${cause}.`,
    cannotOpen: (cause) => `열 수 없습니다. ${cause}.`,
    badLink: (cause) => `이 링크를 열 수 없습니다. ${cause}.`,
  },

  statistics: {
    title: "통계",
    played: "게임 수",
    wins: "승리",
    draws: "무승부",
    winRate: "승률",
    rating: "레이팅",
    fastestWin: "가장 빠른 승리",
    fewestMoves: "가장 적은 수",
    bestScore: "최고 점수",
    streak: "연속 일수",
    bestStreak: "최장 연속 일수",
    note: "이 기기에서 했거나 가져온, 컴퓨터와 끝낸 게임의 통계입니다. 처음 난 결과만 세고, 변화도는 세지 않습니다. 레이팅은 둘이 한 게임의 결과를 따르며, ‘내 실력에 맞춤’의 상대를 정합니다. 점수는 요테에서는 내게 남은 말의 수이고, 윷놀이에서는 가장 앞선 상대가 내지 못한 말의 수입니다. 무르기, 변화도, 힌트, 분석, ‘알아서 두기’를 쓴 승리는 레이팅을 올리지 않고 기록도 되지 않습니다. 기록을 세우려면 컴퓨터가 기권해도 모든 말로 끝까지 두어야 합니다.",
  },

  settings: {
    title: "설정",
    language: "언어",
    browserLanguage: "브라우저와 같게",
    translations: "한국어와 프랑스어 번역은 인공지능 모델이 만들었으며, 틀린 곳이 있을 수 있습니다.",
    theme: "화면",
    themes: { system: "시스템과 같게", light: "밝게", dark: "어둡게" },
    pace: "진행 속도",
    paces: { slow: "느리게", normal: "보통", fast: "빠르게", instant: "즉시" },
    moveTime: "최대 생각 시간",
    seconds: (seconds) => `${number(seconds)}초`,
    threads: "엔진 스레드",
    hash: "엔진 메모리",
    mebibytes: (size) => `${number(size)} MiB`,
    aside: "읽을 수 없는 저장 데이터",
  },

  help: {
    title: "게임 방법",
    of: (game) => `${game} 하는 법`,
    thisGame: (rules) => `이번 게임: ${rules}.`,
    rules: "규칙",
    tips: "요령",
    controls: "조작",
    common: [
      "U는 무르기, R은 되살리기, H는 힌트입니다. Page Up과 Page Down으로 한 수씩 오갈 수 있고, 판 밖에서는 ←와 →로도 됩니다.",
      "지난 수를 돌아봐도 잃는 것은 없습니다. 거기서 두면 변화도가 됩니다. 예전 게임은 ‘내 게임’에 있습니다.",
      "포기하려면 ‘기권’을 누르세요. 휴대전화에서는 ‘메뉴’ 안에 있습니다. 컴퓨터가 기권하거나 무승부를 제안해도 계속 둘 수 있습니다.",
    ],
  },

  health: {
    offline: "yote-board가 응답하지 않습니다. 다시 실행하면 게임이 이어집니다.",
    full: "실행 중인 엔진이 너무 많습니다. 이 판의 다른 탭을 닫으면 게임이 이어집니다.",
    download: "엔진을 내려받지 못했습니다. 연결을 확인하세요. 받는 대로 게임이 이어집니다.",
    restarted: "엔진이 멈춰서 다시 시작했습니다. 게임은 그대로입니다.",
    downloading: "엔진을 내려받는 중…",
  },

  update: {
    ready: "새 버전이 준비되었습니다.",
    update: "업데이트",
    wouldLose: "업데이트하면 사라집니다. 먼저 공간을 만들거나 내보내세요.",
    anyway: "그래도 업데이트",
  },

  causes: {
    damaged: "손상되었습니다",
    newer: "더 새로운 버전에서 만든 것입니다",
    gone: "손상되었거나 다른 탭에서 삭제했습니다",
    notExport: "‘내보내기’로 만든 파일이 아닙니다",
    cutShort: "중간에 끊겼거나 ‘내보내기’로 만든 파일이 아닙니다",
    noText: "내용이 없습니다",
    brokenLink: "중간에 끊겼거나 깨졌습니다",
    noGameNamed: "어느 게임인지 알 수 없습니다",
    noSuchSeat: "결과에 이 게임에는 없는 자리가 적혀 있습니다",
    notSecure: "HTTPS 사이트가 아니니, 선택된 내용을 직접 복사하세요",
    noClipboard: "브라우저가 허용하지 않으니, 선택된 내용을 직접 복사하세요",
    noServer: "yote-board가 응답하지 않습니다",
    tooLong: "게임이 너무 길어 엔진에 보낼 수 없습니다",
    noAnswer: "응답하지 않았습니다",
    noChances: "엔진이 승률을 알려 주지 않았습니다",
    noSuchGame: (game) => `이름이 ${quoted(game)}인 게임은 없습니다`,
    notResult: (word) => `${p(quoted(word), "은")} 결과가 아닙니다`,
    noColumn: (column) => `${quoted(column)} 열이 없으므로 yote-runner의 games.csv가 아닙니다`,
    illegalChoice: (name, move) =>
      `${p(name, "이")} 여기서 둘 수 없는 수 ${p(quoted(move), "을")} 골랐습니다`,
    keepsFailing: (role, cause) => `${role} 엔진이 계속 실패합니다. ${cause}`,
    foreign: (words) => `예상하지 못한 오류입니다(원문: ${words})`,
  },

  fromEngine: {
    "illegal move '{}': {cause}": (move, cause) => `${p(quoted(move), "은")} 둘 수 없는 수입니다. ${cause}`,
    "bad position '{}': {cause}": (text, cause) => `${p(quoted(text), "은")} 잘못된 국면입니다. ${cause}`,
    "unknown option '{}'; the nearest is '{}'": (name, nearest) =>
      `${quoted(name)} 규칙은 없습니다. 가장 비슷한 것은 ${quoted(nearest)}입니다`,
    "{} cannot be '{}': it takes {cause}": (name, value, cause) =>
      `${name} 값은 ${quoted(value)}일 수 없습니다. 가능한 값: ${cause}`,
    "a whole number from {} to {}": (least, most) => `${least}부터 ${most}까지의 정수`,
    "one of {}": (values) => `${values} 중 하나`,
    "'{}' must be followed by {}": (word) => `${quoted(word)} 뒤에 올 내용이 없거나 잘못되었습니다`,
    "a move reads like {}": () => "수는 c3, c3c4, c3c5xa1, pass처럼 적습니다",
    "the game is over ({})": () => "게임이 이미 끝났습니다",
    "a pass is legal only when there is no other move": () => "둘 수 있는 수가 없을 때만 차례를 넘깁니다",
    "the mover has no piece in hand": () => "손에 든 말이 없습니다",
    "in yote-phased a player with a piece in hand may only place": () =>
      "손에 든 말을 모두 놓아야 움직일 수 있습니다",
    "the mover has no piece on {}": (square) => `${square}에 자기 말이 없습니다`,
    "{} is occupied": (square) => `${square}에는 이미 말이 있습니다`,
    "a jump is possible and MandatoryCapture is on": () => "잡을 수 있으면 반드시 잡아야 합니다",
    "a step removes nothing": () => "한 칸 움직일 때는 말을 들어내지 않습니다",
    "{} is neither a step nor a jump away from {}": (to, from) =>
      `${from}에서 ${p(to, "으로")} 갈 수 없습니다`,
    "there is no enemy on {} to jump": (square) => `${square}에 뛰어넘을 상대 말이 없습니다`,
    "there is no enemy on {} to remove": (square) => `${square}에 들어낼 상대 말이 없습니다`,
    "the jump must name its removal: one of {}": (moves) => `들어낼 말도 적어야 합니다: ${moves}`,
    "RemoveFromHand is off": () => "이 규칙에서는 손에 든 말을 들어낼 수 없습니다",
    "the enemy has no piece in hand": () => "상대는 손에 든 말이 없습니다",
    "{} is the jumped piece, and the removal must be another": (square) =>
      `${p(square, "은")} 뛰어넘은 말이므로 다른 말을 들어내야 합니다`,
    "no throw is due: {}": () => "던질 차례가 아니라 말을 쓸 차례입니다",
    "a throw is due: {}": () => "먼저 윷을 던져야 합니다",
    "{} is not held: {}": (result) => `${p(quoted(result), "은")} 나온 적이 없거나 이미 썼습니다`,
    "{} has no waiting piece": () => "기다리는 말이 없습니다",
    "backdo cannot enter a waiting piece": () => "빽도로는 새 말을 달 수 없습니다",
    "{} has no piece on station {}": (_seat, station) => `${station}번 칸에 자기 말이 없습니다`,
    "there is no backdo when the rule BackDo is off": () => "이 규칙에는 빽도가 없습니다",
    "a shortcut cannot be declined when Shortcuts is forced: {}": () => "이 규칙에서는 지름길로 가야 합니다",
    "'{}' is not one of the results {}": (word, results) =>
      `${p(quoted(word), "은")} ${results} 중 하나여야 합니다`,
    "expected {} but found {} fields": (_fields, found) => `항목이 ${found}개여서 수가 맞지 않습니다`,
    "the board has {} ranks, not {}": (ranks, found) => `판은 ${found}줄이 아니라 ${ranks}줄입니다`,
    "rank {} has {} squares, not {}": (rank, found, files) =>
      `${rank}번 줄이 ${files}칸이 아니라 ${found}칸입니다`,
    "{} has {} pieces, board and hand together; the most is {}": (_side, found, most) =>
      `한쪽의 말이 ${found}개입니다. ${most}개까지만 됩니다`,
    "it lists {} players, but Players is {}": (found, players) =>
      `${found}명이 적혀 있지만 규칙은 ${players}명입니다`,
    "{} has {} pieces, but Pieces is {}": (_seat, found, pieces) =>
      `말이 ${found}개이지만 규칙은 ${pieces}개입니다`,
    "the rivals {} share station {}": (_seats, station) => `${station}번 칸에 서로 다른 편의 말이 있습니다`,
    "illegal move '{}': {}": (move) => `${p(quoted(move), "은")} 둘 수 없는 수입니다. 표기가 잘못되었습니다`,
    "bad position '{}': {}": (text) => `${p(quoted(text), "은")} 표기가 잘못되었거나 나올 수 없는 국면입니다`,
    "cannot read the tablebase folder '{}': {}": (file) =>
      `테이블베이스를 읽을 수 없어 쓰지 않습니다(${file})`,
    "tablebase '{}' is refused: {}": (file) => `맞지 않거나 손상된 테이블베이스는 쓰지 않습니다(${file})`,
    "'{}' is not a word of the protocol": (word) => `${quoted(word)}에는 쓸 수 없는 글자가 있습니다`,
    "the board does not pass on the option '{}'": (name) => `${quoted(name)} 규칙은 없습니다`,
    "the board does not pass on '{}'": (line) => `${p(quoted(line), "은")} 엔진에 보낼 수 없습니다`,
    "the board allows {} from 1 to {}": (name, most) => `${name} 값은 1부터 ${most}까지입니다`,
    "it could not be started": () => "시작할 수 없었습니다",
    "it held more memory than --memory allows": () => "--memory가 허용하는 것보다 많은 메모리를 썼습니다",
    "it stopped reading": () => "입력을 더 읽지 않습니다",
    "it exited": () => "종료되었습니다",
    "it wrote an overlong line": () => "너무 긴 줄을 출력했습니다",
    "cannot read {}: {}": (file) => `${file} 파일을 읽을 수 없습니다`,
    "{} is larger than the limit of {} KiB": (_file, size) => `파일이 ${size} KiB보다 큽니다`,
    "{} is not a runner's games.csv: it has no column '{}'": (_file, column) =>
      `${quoted(column)} 열이 없으므로 yote-runner의 games.csv가 아닙니다`,
  },

  yote: {
    title: "요테",
    variants: { yote: "요테", "yote-phased": "요테 (먼저 놓기)" },
    colours: YOTE_COLOURS,
    namePrompt: "이름 (없어도 됩니다)",
    ruleLabels: {
      MandatoryCapture: "잡을 수 있으면 반드시 잡기",
      RemoveFromHand: "둘째 말은 손에서도 들어내기",
      ThreePieceDraw: "양쪽 말이 세 개 이하면 무승부",
      Blocked: "둘 수 없는 쪽은",
      QuietLimit: "놓거나 잡지 않고 둘 수 있는 수",
    },
    ruleNotes: {
      MandatoryCapture: () => "잡을 수 있으면 반드시 잡음",
      RemoveFromHand: () => "둘째 말은 손에서도 들어냄",
      ThreePieceDraw: () => "양쪽 말이 세 개 이하면 무승부",
      Blocked: (value) => (value === "loss" ? "둘 수 없는 쪽이 짐" : "둘 수 없으면 말이 많은 쪽이 이김"),
      QuietLimit: (moves) => `${moves}수 동안 놓거나 잡지 않으면 무승부`,
    },

    board: "요테 판",
    empty: "빈칸",
    pieces: ["백 말", "흑 말"],
    justCaptured: "방금 잡힘",
    roles: {
      chosen: "선택됨",
      target: "여기로 이동",
      leap: "여기로 뛰어넘기",
      removable: "이 말 들어내기",
      forced: "반드시 잡아야 함",
    },
    left: (pieces) => `${pieces}개 남음`,
    inHand: (pieces) => `손에 ${pieces}개`,
    removeOne: "하나 들어내기",

    askRemoval: (seat, where) =>
      `이제 ${{ board: "", hand: "손에서 ", either: "판이나 손에서 " }[where]}${YOTE_COLOURS[seat]} 말을 하나 더 들어내세요.`,
    askPass: "움직일 말이 없어 차례를 넘겨야 합니다.",
    askTarget: "표시된 칸을 누르세요.",
    askCapture: "반드시 잡아야 합니다. 테두리 친 말을 누르세요.",
    askMove: "움직일 말을 누르세요.",
    askEither: "말을 놓거나 움직이세요.",
    askPlacement: "빈칸을 눌러 말을 놓으세요.",
    passButton: "넘기기",

    pass: "차례 넘기기",
    briefStep: (from, to) => `${from}→${to}`,
    briefJump: (from, to, removal) =>
      `${from}→${to} 잡기${removal && `, ${removal === "h" ? "손에서" : removal} 들어냄`}`,
    place: (to) => `${to}에 놓기`,
    step: (from, to) => `${from}에서 ${p(to, "으로")} 옮기기`,
    jump: (from, to, removal) =>
      `${from}에서 ${p(to, "으로")} ${removal ? `뛰어넘고 ${removed(removal)} 들어내기` : "뛰어넘기"}`,
    remove: (removal) => `${removed(removal)} 들어내기`,
    passed: (who) => `${subject(who)} 둘 수가 없어 차례를 넘겼습니다.`,
    placed: (who, to) => `${subject(who)} ${to}에 놓았습니다.`,
    stepped: (who, from, to) => `${subject(who)} ${from}에서 ${p(to, "으로")} 옮겼습니다.`,
    jumped: (who, from, to, over, removal) =>
      `${subject(who)} ${from}에서 ${p(to, "으로")} 뛰어 ${p(over, "을")} ${removal ? `잡고 ${p(removed(removal), "을")} 들어냈습니다` : "잡았습니다"}.`,
    blocked: (colour, white, black) =>
      `${p(colour, "은")} 둘 수가 없습니다. 말은 백이 ${white}개, 흑이 ${black}개입니다.`,
    warnRepetition: "같은 국면이 두 번 나왔습니다. 세 번째는 무승부입니다.",
    warnQuiet: (moves) => `${moves}수 안에 말을 놓거나 잡지 않으면 무승부입니다.`,
    warnThree: "양쪽 말이 모두 세 개 이하가 되면 무승부입니다.",

    guide: ({ isPhased, fromHand, mustJump, threePieces, blocked, quietLimit }) => ({
      intro: "순식간에 말이 잡히는 서아프리카의 놀이입니다. 상대의 말 열두 개를 모두 잡으면 이깁니다.",
      rules: [
        isPhased
          ? "빈 판에서 백이 먼저 시작합니다. 말 24개가 모두 놓일 때까지 번갈아 빈칸에 놓습니다. 그다음부터는 말을 가로나 세로로 한 칸 옮기거나 뛰어넘습니다."
          : "빈 판에서 백이 먼저 시작합니다. 차례마다 손에 든 말을 빈칸에 놓기, 말을 가로나 세로로 한 칸 옮기기, 뛰어넘기 가운데 하나를 합니다.",
        `바로 옆의 상대 말을 가로나 세로로 뛰어넘어 그 뒤의 빈칸에 내리면 그 말을 잡습니다. 대각선으로는 뛰지 못합니다. 그리고 ${fromHand ? "판이나 상대의 손" : "판"}에서 상대 말을 하나 더 골라 들어냅니다.`,
        `한 차례에 한 번만 뛰며, ${mustJump ? "뛸 수 있으면 반드시 뛰어야 합니다" : "꼭 뛰지 않아도 됩니다"}.`,
        {
          loss: "둘 수 있는 수가 없으면 집니다.",
          count: "한쪽이 둘 수 없게 되면 게임이 끝나고, 말이 많은 쪽이 이깁니다.",
        }[blocked] ?? "둘 수 있는 수가 없으면 차례를 넘깁니다.",
        `같은 국면이 세 번 나오거나, 양쪽을 합쳐 ${quietLimit}수 동안 말을 놓지도 잡지도 않으면 무승부입니다.`,
        threePieces ? "양쪽 말이 모두 세 개 이하가 되어도 무승부입니다." : "",
      ],
      controls: [
        "빈칸을 누르면 말이 놓입니다. 움직이려면 내 말을 누르고 표시된 칸을 누르세요. 뛰어넘은 뒤에는 들어낼 상대 말을 누르세요.",
        "키보드에서는 화살표 키로 판 위를 옮겨 다니고 Enter나 Space로 고릅니다. Esc는 선택을 취소합니다.",
      ],
      tips: [
        "한 번 잡히면 보통 말 두 개를 잃습니다. 상대 말 옆에 가기 전에 내 뒤 칸을 보세요. 비어 있으면 먼저 잡힐 수 있습니다.",
        "귀퉁이의 말은 뛰어넘을 수 없고, 가장자리의 말은 가장자리를 따라서만 뛰어넘을 수 있습니다. 그래도 들어내기는 피하지 못합니다.",
        isPhased
          ? ""
          : `손에 든 말은 ${fromHand ? "" : "안전하며, "}위험한 말 뒤에 놓아 뛰어넘기를 막을 수 있습니다.`,
        "들어낼 때는 나를 되잡을 수 있는 말을 고르세요.",
      ],
    }),
  },

  yut: {
    title: "윷놀이",
    variants: { yut: "윷놀이" },
    colours: YUT_COLOURS,
    namePrompt: "이름 또는 편: 미나, 준",
    results: { do: "도", gae: "개", geol: "걸", yut: "윷", mo: "모", backdo: "빽도" },
    ruleLabels: {
      Players: "인원",
      Pieces: "말의 수",
      BackDo: "빽도: 표시된 가락만 젖혀지면 한 칸 뒤로",
      Finish: "말이 나는 때",
      DoubleThrow: "윷이나 모로 잡아도 한 번 더 던지기",
      Shortcuts: "지름길",
      Retrace: "빽도는 지름길을 되짚어 감",
    },
    ruleNotes: {
      Players: (players) => `${players}명`,
      Pieces: (pieces) => `말 ${pieces}개씩`,
      BackDo: () => "빽도 있음",
      Finish: () => "참먹이를 지나야 남",
      DoubleThrow: () => "윷이나 모로 잡으면 더 던지지 않음",
      Shortcuts: () => "지름길은 골라서 감",
      Retrace: () => "빽도는 지름길을 되짚어 감",
    },

    board: "윷판",
    waiting: "대기",
    home: "난 말",
    station: (station) => `${station}번 칸`,
    empty: "비어 있음",
    pieces: yutPieces,
    retraces: (station) => `빽도가 나오면 ${station}번 칸으로 감`,
    roles: { source: "움직일 수 있음", chosen: "선택됨, 다시 누르면 이동", target: "여기로 이동" },
    waitingCount: (pieces) => `대기 ${pieces}`,
    homeCount: (pieces) => `난 말 ${pieces}`,
    backDo: "빽도",
    held: "아직 쓰지 않은 끗수",
    throw: "던지기",
    move: "옮기기",
    moveForMe: "알아서 두기",

    askThrow: "윷을 던지세요.",
    askThrowAgain: "한 번 더 던지세요.",
    askWay: "지름길과 바깥길 가운데 갈 곳의 빛나는 칸을 누르세요.",
    askPiece: "테두리 친 말을 누르세요.",
    askResult: "끗수를 고르고 테두리 친 말을 누르세요.",
    backDoStuck: "빽도는 판에 말이 있어야 쓸 수 있습니다.",
    askConfirm: (purpose) =>
      `${purpose ? PURPOSES[purpose] : "옮기기"}: 말을 다시 누르거나 빛나는 칸을 누르세요.`,

    brief: (result, from, keepsOn) =>
      from ? `${from}번에서 ${result}${keepsOn ? ", 곧장" : ""}` : `${p(result, "으로")} 달기`,
    advise: (result, from, keepsOn, purpose) => {
      const piece = from ? `${from}번 칸의 말을 ${keepsOn ? "곧장 " : ""}` : "새 말을 ";
      const verb = purpose ? `${from ? "옮겨" : "달아"} ${PURPOSES[purpose]}` : from ? "옮기기" : "달기";
      return `${p(result, "으로")} ${piece}${verb}`;
    },
    threw: (who, result) => `${subject(who)} ${p(result, "을")} 던졌습니다.`,
    broughtHome: (who, result, pieces) => `${subject(who)} ${p(result, "으로")} 말 ${pieces}개를 냈습니다.`,
    moved: (who, { result, from, to, victims, stack }) => {
      const meeting = victims
        ? `${yutPieces(victims)}를 잡았습니다`
        : stack
          ? `말 ${stack}개를 업었습니다`
          : "";
      const way = from
        ? `${from}번에서 ${to}번 칸으로 ${meeting ? "가서" : "갔습니다"}`
        : `${to}번 칸에 새 말을 ${meeting ? "달아" : "달았습니다"}`;
      return `${subject(who)} ${p(result, "으로")} ${way}${meeting && ` ${meeting}`}.`;
    },
    captured: (who, victims) => `${subject(who)} ${list(victims.map(yutPieces))}를 잡았습니다.`,
    backDoLost: "판에 말이 없어 빽도는 무효입니다.",

    guide: ({ mayKeepOn, doubleThrow, mustPass, backDo, retrace }) => ({
      intro: "윷가락 네 개를 던져 말을 달리는 한국의 놀이입니다. 말을 모두 한 바퀴 돌려 먼저 내면 이깁니다.",
      rules: [
        "젖혀진 가락을 셉니다. 도는 1칸, 개는 2칸, 걸은 3칸, 윷은 4칸을 갑니다. 모두 엎어지면 모이고 5칸을 갑니다. 윷이나 모가 나오면 한 번 더 던집니다.",
        "그런 다음 끗수를 하나씩, 원하는 순서로 원하는 말에 씁니다. 새 말은 오른쪽 아래에서 출발해 시계 반대 방향으로 돕니다.",
        `위쪽의 두 모서리나 한가운데의 방에서 출발하는 말은 ${mayKeepOn ? "지름길로 갈지 곧장 갈지 고를 수 있습니다" : "지름길로 갑니다"}. 그곳을 지나치기만 하는 말은 곧장 갑니다.`,
        `업기: 내 말이 있는 칸에 서면 업어서 함께 다닙니다. 잡기: 상대 말이 있는 칸에 서면 업힌 말까지 모두 처음으로 돌려보내고 한 번 더 던집니다.${doubleThrow ? "" : " 다만 윷이나 모로 잡았을 때는 더 던지지 않습니다."}`,
        mustPass
          ? "출발한 오른쪽 아래 모서리인 참먹이를 지나면 말이 납니다. 끗수가 꼭 맞지 않아도 됩니다. 참먹이에 선 말은 아직 판에 있으므로 잡힐 수 있습니다."
          : "출발한 오른쪽 아래 모서리인 참먹이에 닿거나 지나면 말이 납니다. 끗수가 꼭 맞지 않아도 됩니다.",
        backDo
          ? `표시된 가락만 젖혀지면 빽도이고, 판 위의 말 하나가 한 칸 뒤로 갑니다. 1번 칸에서는 ${mustPass ? "참먹이로 갑니다" : "바로 납니다"}. 판에 말이 없으면 무효입니다.`
          : "이번 게임에는 말을 뒤로 보내는 빽도가 없습니다. ‘새 게임’에서 켤 수 있습니다.",
        retrace
          ? `지름길로 내려와 ${mustPass ? "아래쪽 모서리" : "왼쪽 아래 모서리"}에 선 말에는 작은 화살표가 붙고, 빽도가 나오면 그 지름길로 되돌아갑니다. 방에서는 오른쪽 위로 물러나지만, 다른 지름길로 온 말은 화살표대로 왼쪽 위로 물러납니다. 업은 말은 나중에 온 말의 길을 따릅니다.`
          : "",
        "한 편은 한 색깔의 말을 함께 쓰고, 돌아가며 던집니다. ‘새 게임’에서 이름을 적으세요.",
      ],
      controls: [
        "윷을 던지고, 끗수를 고르고, 말을 누르세요. 말을 다시 누르거나 빛나는 칸을 누르면 움직입니다.",
        "키보드에서는 Space나 Enter로 던지고, 한 번 더 누르면 알맞은 수를 대신 둡니다. 고른 끗수가 있으면 그것을 씁니다. 직접 두려면 1부터 5까지(빽도는 6)로 끗수를 고르고, 화살표 키로 말에 가서 Enter를 두 번 누르세요.",
      ],
      tips: [
        "첫 모서리에 서고 다음에 방에 서도록 노리세요. 그 길은 11칸이고, 바깥으로 돌면 20칸입니다.",
        "열 번에 일곱 번쯤은 개나 걸이 나옵니다. 그래서 상대보다 두세 칸 앞이 가장 위험합니다.",
        "업으면 적게 던지고도 날 수 있지만, 한 번 잡히면 모두 처음으로 돌아갑니다.",
        "순서가 중요합니다. 모와 걸이 나왔으면 모를 먼저 쓰세요. 모서리에 선 다음 걸로 방까지 갑니다.",
      ],
    }),
  },
};
