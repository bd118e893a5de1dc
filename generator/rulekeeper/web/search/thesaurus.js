/** Everyday English words that players and rulebooks use for the same thing, in any game. */

import { irregularForms, stem } from "./forms.js";

/** How surely a player who types one word wants another of its group. */
export const ALTERNATIVE = 0.6;

const GROUPS = `swap switch change exchange, change replace, choose pick select decide, tie draw tied equal,
  stack cumulative, maximum max limit cap most, minimum min least, cost price pay spend, buy purchase,
  budget spend, gain get earn receive, give grant gain, extra additional bonus more, penalty modifier,
  bonus modifier, start begin, end finish over, last duration until, first earliest, final last,
  again twice second, recover regain restore retrieve back, return back, heal recover restore,
  repair fix mend, remove rid discard, lose lost gone, keep retain, leftover unspent remaining spare,
  kill destroy die slay, destroy wreck crash, damage hurt harm wound, health wounds hp, hp points,
  fight combat battle melee, shoot fire ranged, attack strike, enemy opponent foe hostile rival,
  ally friendly friend teammate allied, team side, board table battlefield map, deploy place, put place,
  move movement, run flee retreat escape, stop stationary stay, slow speed movement, leave exit,
  enter arrive come, carry hold, wield use hold, drop lose, throw hurl, push shove, grab seize,
  test check roll, pass succeed success, fail failure, win winner victory beat, score points, experience xp,
  money credits gold coins, see sight visibility vision, near close within adjacent, big large size,
  small size, allow permit may, ban forbid prohibit except, need require must, mandatory must, optional may,
  ignore exempt, random chance, hidden concealed, reveal show, find discover search, build create construct,
  affect apply benefit, help benefit, prevent stop block, cause trigger provoke, count treat, same duplicate,
  different other, multiple several, whole entire all, everyone every each, nobody none,
  normal regular standard usual ordinary, order sequence, turn round, game battle, simultaneous same,
  immediately once, permanent forever, increase raise, reduce lower decrease, half halve, double twice,
  vehicle car truck, driver crew, ship boat vessel, gun weapon, planet world system, square space, eat food,
  sleep rest, wake awaken, crit critical, ammo ammunition, stat attribute characteristic,
  model miniature figure, guy fighter character model, punch unarmed fist, monster enemy creature foe,
  person character creature, friend ally, walk move, fast speed quick, spot detect notice, odds chance,
  noise loud sound, dark darkness light, shine light illuminate, hit attack, hit damage, bow ranged,
  eat ration meal, drink water, tired fatigue exhaustion, scared fear frightened, faint unconscious,
  sneak stealth hide, hold equip wield, wear equip, gear equipment item, stuff item thing, loot treasure,
  sell trade, trade give transfer, steal take, copy duplicate, skip pass, undo cancel, interrupt break,
  empty free, full capacity, join enter, hire recruit, learn train, improve increase upgrade, better improve,
  higher greater above, lower less fewer below, fewer less, bigger larger greater, doubles matching,
  two both multiple, two twice, together simultaneous, separately individually each, automatically always,
  next adjacent, behind cover, outside beyond, jump leap, ride mount, horse mount, weigh weight heavy,
  carry capacity, calculate determine equal, promise agreement deal, secret hidden private,
  look inspect reveal, own friendly, wound injury, expire end, auto automatic, nat natural, temp temporary,
  dmg damage, init initiative, mod modifier, info information, stat ability score, dual two,
  offhand secondary, reuse again, reroll again, redo reattempt retry, talk speak speech, shout yell speak,
  lie deceive deceit bluff, persuade convince influence, threaten intimidate, haggle bargain barter,
  listen hear, look see, smell scent, notice perceive perception, guess estimate, know knowledge,
  read literate, write scribe, language tongue, wait delay postpone, prepare ready, react respond,
  surprise ambush, dodge evade avoid, block parry, defend protect guard, grab grapple grip, wrestle grapple,
  pull drag, trip prone, lying prone, kick unarmed, barehanded unarmed, stab impale pierce, cut slash sever,
  smash break destroy, break damage, shoot missile projectile, arrow ammunition missile, bullet ammunition,
  gun firearm, bow missile, sword weapon, knife dagger, explode blast explosion, bomb grenade explosive,
  burn fire flame, ignite light, freeze cold ice, hot heat, poison venom toxin, sick disease illness,
  cure heal treat, bleed blood, revive resurrect, kill slain, choke suffocate asphyxiation drown, breath air,
  starve hunger food, thirst water, asleep sleep unconscious, afraid fear panic, flee morale rout,
  surrender yield, capture prisoner captive, trapped restrained stuck, insane madness, blind sight,
  invisible unseen, hide conceal, fall drop, climb scale, swim underwater, fly flight, dig burrow,
  sprint run dash, chase pursue, travel journey march, walk travel, lost navigate, turn rotate pivot,
  reverse backward, crash collide collision ram, drive pilot steer, hunt forage, camp rest, lift carry,
  inventory encumbrance carry, bag pack container, slot space, wall obstacle barrier, obstacle cover,
  door gate, ground floor, room area, area zone region, far range distance, reach range, tall height high,
  wide width, deep depth, old age, live age, heavy encumbered, hard difficult, easy simple, strong strength,
  weak vulnerable, immune unaffected, resist withstand, fumble botch blunder, miss fail, luck fortune,
  versus vs against opposed, contest opposed, refresh replenish recharge regain, reset restore,
  refill replenish, charge use, depleted exhausted empty, level rank, advance improve progress,
  promote advance, skill proficiency, trained proficient, class profession career, race species ancestry,
  pet companion familiar, summon conjure, wizard mage caster, magic spell, priest cleric, god deity,
  animal beast creature, boss leader, party group, henchman hireling follower, price worth value,
  wage salary pay, money wealth cash currency, rent hire, borrow loan lend, reward prize, make craft create,
  spend expend consume, waste lose, save keep store, share split divide, total sum, add plus,
  subtract minus deduct, negative below, exceed beyond above, number amount, type kind, setup start,
  starting initial, late after, early before, often frequency, daily day, overnight night, fight encounter,
  conflict contradict, override supersede precedence, legal valid allow, force compel must, refuse decline,
  agree consent permission, negotiate deal, vote elect, rule control, own control, target choose, pick take,
  discard trash, shuffle mix, deck pile stack, token marker counter, piece token, supply pool reserve bank,
  flip facedown faceup, peek look, public open visible, touch adjacent contact, neighbour adjacent,
  corner diagonal, edge border, inside within, middle centre, send move, rearrange reorder, attach tuck,
  eliminate remove, quit concede, tiebreak tie, solo alone single, maintain sustain continue, extend prolong,
  dismiss end, dispel cancel negate, heal regenerate, help assist aid, hinder impede hamper, attempt try,
  repeat again, convert turn transform`;

/** @type {Map<string, string[]>} */
const BY_STEM = new Map();
for (const group of GROUPS.split(",").map((words) => words.trim().split(" "))) {
  for (const key of group.map(stem)) BY_STEM.set(key, [...(BY_STEM.get(key) ?? []), ...group]);
}

/** Verbs that mean something else with a particle after them. @type {Record<string, string[]>} */
const PHRASAL = {
  "pick up": ["recover", "retrieve", "collect"],
  "give up": ["forfeit", "concede", "lose"],
  "run out": ["empty", "exhausted"],
  "run away": ["flee", "retreat"],
  "use up": ["spend", "cost", "consume"],
  "add up": ["cumulative", "together"],
  "end up": [],
  "set off": ["trigger"],
  "wear off": ["end", "expire", "last"],
  "work out": ["calculate", "determine", "equal"],
  "put out": ["extinguish"],
  "knock out": ["unconscious"],
  "get up": ["stand"],
  "get back": ["recover", "regain", "restore"],
  "put on": ["wear", "equip"],
  "give away": ["transfer"],
  "wipe out": ["eliminate", "destroy"],
};
const PARTICLE_WITHIN = 3;

/** The words that may be written where a player says this one. @param {string} word @param {string[]} sentence */
export function alternatives(word, sentence) {
  const after = sentence.slice(sentence.indexOf(word) + 1).slice(0, PARTICLE_WITHIN);
  for (const [phrase, others] of Object.entries(PHRASAL)) {
    const [verb, particle] = phrase.split(" ");
    if (after.includes(particle) && stem(verb) === stem(word)) return others;
  }
  const stems = [word, ...irregularForms(word)].map(stem);
  const others = stems.flatMap((key) => BY_STEM.get(key) ?? []);
  return [...new Set(others)].filter((other) => !stems.includes(stem(other)));
}
