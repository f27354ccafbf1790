// Pig, and two fights of Tiny Dungeon, as plain loops. The fights roll the same dice in the same order as the rules do.

/** A d6 on the generator that Houserule uses, without bias. */
export const d6Of = (generator) => () => {
  for (;;) {
    const draw = generator.int32() >>> 0;
    if (draw < 4294967292) return (draw % 6) + 1;
  }
};

function test(d6, pool) {
  let success = false;
  for (let die = 0; die < pool; die++) if (d6() >= 5) success = true;
  return success;
}

export const DUEL = [["Recruit"], ["Ogre"]];

export function duel(d6) {
  let hero = 6;
  let ogre = 6;
  for (let heroActs = d6() + d6() >= d6() + d6(); ; heroActs = !heroActs) {
    for (let action = 0; action < 2; action++) {
      if (!test(d6, 2)) continue;
      if (heroActs ? --ogre === 0 : --hero === 0) return heroActs;
    }
  }
}

export const PARTY = [
  ["Veteran, Cleave", "Recruit, Goblin", "Recruit, Diehard", "Recruit, Tough, Lucky"],
  ["4 Wolf", "2 Bandit"],
];
/** How many heroes there are. They come first in the cast, in the order below. */
const HEROES = 4;
const CLEAVER = 0;
const GOBLIN = 1;
const DIEHARD = 2;
const LUCKY = 3;
const EVERYONE = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** Heroes go before enemies with whom they tie, and roll again among themselves. */
function lineUp(d6) {
  const scores = EVERYONE.map((one) => (d6() + d6()) * 2 + Number(one < HEROES));
  const isTied = (one) => one < HEROES && scores.indexOf(scores[one]) !== scores.lastIndexOf(scores[one]);
  for (let weight = 1 / 16, tied = EVERYONE.filter(isTied); tied.length > 0; weight /= 16, tied = tied.filter(isTied))
    for (const one of tied) scores[one] += (d6() + d6()) * weight;
  return EVERYONE.toSorted((a, b) => scores[b] - scores[a]);
}

export function party(d6) {
  const life = [6, 4, 6, 8, 4, 4, 4, 4, 2, 2];
  const failedSaves = [0, 0, 0, 0];
  const standing = [HEROES, 6];
  let diehard = true;
  let luck = true;

  function roll(who, pool) {
    if (test(d6, pool)) return true;
    if (who !== LUCKY || !luck) return false;
    luck = false;
    return test(d6, pool);
  }

  function attack(who, pool) {
    const foes = who < HEROES ? 1 : 0;
    let target = -1;
    for (let one = foes ? HEROES : 0; one < (foes ? life.length : HEROES); one++)
      if (life[one] > 0 && (target < 0 || life[one] < life[target])) target = one;
    if (target < 0 || !roll(who, pool) || (target === GOBLIN && test(d6, 1))) return;
    if (target === DIEHARD && diehard && life[target] === 1) [life[target], diehard] = [2, false];
    else if (--life[target] === 0) {
      standing[foes]--;
      if (!foes) failedSaves[target] = 0;
      if (who === CLEAVER) attack(who, 1);
    }
  }

  for (const order = lineUp(d6); ;) {
    for (const who of order) {
      if (life[who] > 0) for (let action = 0; action < 2; action++) attack(who, who === CLEAVER ? 3 : 2);
      else if (who < HEROES && failedSaves[who] < 2) {
        if (roll(who, 2 - failedSaves[who])) [life[who], standing[0]] = [1, standing[0] + 1];
        else failedSaves[who]++;
      }
      if (standing[0] === 0 || standing[1] === 0) return standing[0] > 0;
    }
  }
}

/** The first player's chance in Pig to 100, by value iteration over all states until none moves by 1e-9. */
export function pig(goal = 100) {
  const wins = new Float64Array(goal ** 3);
  const winOf = (mine, theirs, pot) => (mine + pot >= goal ? 1 : wins[(mine * goal + theirs) * goal + pot]);
  for (let moved = 1; moved > 1e-9;) {
    moved = 0;
    for (let mine = 0; mine < goal; mine++)
      for (let theirs = 0; theirs < goal; theirs++)
        for (let pot = 0; mine + pot < goal; pot++) {
          let rolling = 1 - winOf(theirs, mine, 0);
          for (let face = 2; face <= 6; face++) rolling += winOf(mine, theirs, pot + face);
          const best = Math.max(rolling / 6, pot > 0 ? 1 - winOf(theirs, mine + pot, 0) : 0);
          moved = Math.max(moved, Math.abs(best - winOf(mine, theirs, pot)));
          wins[(mine * goal + theirs) * goal + pot] = best;
        }
  }
  return wins[0];
}
