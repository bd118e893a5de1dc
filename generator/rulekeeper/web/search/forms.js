/** Which words are forms of one another. The grammar is English; shared beginnings serve any language. */

const FILLERS = new Set(
  `a am an and are as at be been but by can could did do does for from had has have he her him his how i if im
  in into is it its me my of on or our she should so than that the their them then there these they this those
  to was we were what whats when where which who why with would you your`.split(/\s+/),
);

const VAGUE = new Set(
  `able about actually again allowed already also although always another any anybody anyone anything
  anywhere arent because being currently didnt doing during else even ever everyone everything exactly
  extra get gets getting give gives go goes going gone got guy happen happened happens here hes id instead
  isnt itself ive just like lot many may maybe mean means might much must myself need needed needs now ok
  only own please pretty probably quite really rules said say says shes since some somebody someone
  something somewhere still supposed thats themselves theres theyre thing things think though too tried
  tries try trying up us very want wanted wants way went whether while whose will wont work works x yet
  youre yourself`.split(/\s+/),
);

const COMMON = new Set(
  `after all around away back before both came cant come comes count counts dont down each few go keep last long
  make makes more next no not off once one onto other out over past put same take takes through time two under
  up use using without`.split(/\s+/),
);

const IRREGULAR =
  `man men, woman women, foot feet, tooth teeth, child children, die dice, die dying dead death,
  mouse mice, person people, cant cannot, shoot shot, fight fought, throw threw thrown, hold held, lose lost,
  win won, buy bought, sell sold, pay paid, spend spent, take took taken, choose chose chosen, fall fell fallen,
  run ran, hide hid hidden, break broke broken, flee fled, fly flew flown, stand stood, strike struck, make made,
  sling slung, draw drew drawn, catch caught, bring brought, see saw seen, ride rode, drive drove, leave left,
  keep kept, give gave given, wear wore worn, find found, steal stole stolen, build built, begin began,
  eat ate eaten, sleep slept, bleed bled, drink drank, swim swam, sink sank sunk, deal dealt, tell told, meet met,
  lead led, feed fed, light lit, stick stuck, wake woke, bite bitten, freeze frozen, hear heard, send sent,
  speak spoken, slay slain, write written, know known, lie lying,
  grey gray, tyre tire, axe ax, mould mold, plough plow, sceptic skeptic, sulphur sulfur, jail gaol, cheque check,
  manoeuvre maneuver, manoeuvres maneuvers, manoeuvring maneuvering, storey story, programme program,
  one 1, two 2, three 3, four 4, five 5, six 6, seven 7, eight 8, nine 9, ten 10, first 1st, second 2nd, third 3rd`
    .split(",")
    .map((forms) => forms.trim().split(" "));

/** @type {Map<string, string[][]>} */
const IRREGULAR_BY_STEM = new Map();
for (const forms of IRREGULAR) {
  for (const key of forms.map(stem))
    IRREGULAR_BY_STEM.set(key, [...(IRREGULAR_BY_STEM.get(key) ?? []), forms]);
}

/** British and American spellings, plurals in -ves, and one die with and without its 1. */
const RESPELLINGS = /** @type {[RegExp, string][]} */ ([
  [/(?<=^..+)our/, "or"],
  [/(?<=^..+)or(?=$|s$|ed$|ing$|[aeif].|y$)/, "our"],
  [/(?<=...[iy])s(?=e|ing|ation)/, "z"],
  [/(?<=...[iy])z(?=e|ing|ation)/, "s"],
  [/(?<=..[bght])re(?=[sd]?$)/, "er"],
  [/(?<=..[bght])er(?=(s|ed)?$)/, "re"],
  [/(?<=..en)ce/, "se"],
  [/(?<=..en)se/, "ce"],
  [/(?<=..)ogue/, "og"],
  [/(?<=...)og(?=s?$)/, "ogue"],
  [/(?<=.)ae(?=..)/, "e"],
  [/(?<=^[dh])e(?=mo)/, "ae"],
  [/(?<=..)fe?$/, "ves"],
  [/(?<=.[^i])ves$/, "f"],
  [/ives$/, "ife"],
  [/^1(?=d\d)/, ""],
  [/^(?=d\d)/, "1"],
]);

/** A word that shapes a question but says nothing of its subject. @param {string} word */
export function isFiller(word) {
  return FILLERS.has(word);
}

/** A word that usually only shapes a question, but may be part of a name. @param {string} word */
export function isVague(word) {
  return VAGUE.has(word);
}

/** A word that says less than its rarity in a rulebook suggests, as in "get back". @param {string} word */
export function isCommon(word) {
  return COMMON.has(word);
}

/** Such as "fled" for "flee", and the other way round. @param {string} word */
export function irregularForms(word) {
  return IRREGULAR_BY_STEM.get(stem(word))?.flat() ?? [];
}

/**
 * The word and those of its forms that start differently, each with how surely it is wanted.
 * @param {string} word @returns {Map<string, number>}
 */
export function variants(word) {
  const found = new Map([[bare(word), 0.25]]);
  if (/^\d+$/.test(word)) found.set(`+${word}`, 0.25).set(`-${word}`, 0.25);
  found.set(word.replace(/^\d*(d\d+).*/, "$1"), 0.25);
  for (const form of irregularForms(word)) found.set(form, /\d/.test(form + word) ? 0.5 : 0.85);
  for (const [pattern, other] of RESPELLINGS) found.set(word.replace(pattern, other), 0.95);
  return found.set(word, 1);
}

/** Equal for "carry", "carries" and "carried", but not for "rat" and "rate". @param {string} word */
export function stem(word) {
  if (word.length < 3 || /\d/.test(word)) return word.replace(/(?<=d\d+)s$/, "");
  const base = word.replace(/(?<=..[^su])s$/, "");
  const cut = base.replace(/(?<=[aeiouy].*)(?:ing|(?<!e)ed)$|(?<=..)e$/, "");
  if (cut !== base && /^(?:qu|[^aeiou]*)[aeiouy][^aeiouwxy]$/.test(cut)) return `${cut}e`;
  return cut.replace(/(?<=.[^aeiou])y$/, "i").replace(/(?<=..)([^aeiou])\1$/, "$1");
}

/** What a word's plural and tenses start with. @param {string} word */
export function trunk(word) {
  if (/\d/.test(word)) return stem(word).replace(/[+"°%]+$/, "");
  return word.length > 2 ? stem(word).replace(/(?<=..)[ei]$/, "") : word;
}

/** What its more distant relatives start with, and its completions too. @param {string} word */
export function root(word) {
  return /\d/.test(word) ? trunk(word) : trunk(word).slice(0, Math.max(4, Math.ceil(word.length * 0.55)));
}

/**
 * How surely someone who types one word wants the other, from 0 to 1.
 * @param {string} typed @param {string} known
 */
export function kinship(typed, known) {
  if (typed === known) return 1;
  if (stem(typed) === stem(known)) return 0.9;
  if (/\d/.test(typed + known)) {
    if (bare(typed) !== bare(known)) return 0;
    return typed.replace(/["°%]|(?<=\+)\+/, "") === known.replace(/["°%]|(?<=\+)\+/, "") ? 0.7 : 0.25;
  }
  let shared = 0;
  while (shared < typed.length && typed[shared] === known[shared]) shared++;
  const [shorter, longer] = [stem(typed).length, stem(known).length].sort((a, b) => a - b);
  return shared >= 4 && shared >= shorter - (shared > 4 ? 1 : 0) && shared >= longer * 0.55 ? 0.5 : 0;
}

/** A number without its sign or unit. @param {string} word */
function bare(word) {
  return word.replace(/^[+-]|[+"°%]+$/g, "");
}
