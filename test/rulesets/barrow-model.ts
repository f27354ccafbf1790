// The chance of leaving NoteQuest's Old Barrow alive, worked out with none of the engine.
// Each part takes what follows it, as a function from the hero's state to the chance of getting out.

const MOST_LIFE = 20;
const RAT = { life: 2, harm: 1 };
const GOBLIN = { life: 3, harm: 1, explosive: true };
const SKELETON = { life: 4, harm: 1, undead: true };
const ORC = { life: 6, harm: 3 };
const KING = { life: 12, harm: 4, undead: true };

const mean = (chances) => chances.reduce((a, b) => a + b) / chances.length;
const d6 = (chanceOf) => mean([1, 2, 3, 4, 5, 6].map(chanceOf));

/** Remembers each answer, and gives the dead no chance. */
function living(chanceOf) {
  const known = new Map();
  return (hero, ...rest) => {
    if (hero.life <= 0 || hero.torches <= 0) return 0;
    const key = JSON.stringify([hero, rest]);
    if (!known.has(key)) known.set(key, chanceOf(hero, ...rest));
    return known.get(key);
  };
}

const hurt = (hero, harm) => ({ ...hero, life: hero.life - harm });
const burn = (hero, torches = 1) => ({ ...hero, torches: hero.torches - torches });

/** The hero fights monsters of one sort. It strikes the first, which is always the weakest, and `lives` are theirs. */
function battle(monster, next) {
  const theirTurn = (hero, lives) =>
    lives.length === 0 ? next(hero) : myTurn(hurt(hero, monster.harm * lives.length), lives);
  const strike = (hero, [life, ...others], harm) => {
    if (harm < life) return theirTurn(hero, [life - harm, ...others]);
    if (!monster.undead) return theirTurn(hero, others);
    return (5 * theirTurn(hero, others) + theirTurn(hero, [1, ...others])) / 6;
  };
  const myTurn = living((hero, lives) =>
    hero.bolts > 0 && lives[0] > 3
      ? strike({ ...hero, bolts: hero.bolts - 1 }, lives, 6)
      : d6((die) =>
          die === 1 && monster.explosive ? next(hurt(hero, lives[0])) : strike(hero, lives, die + hero.edge),
        ),
  );
  return (hero, noisy, count = 1) => (noisy ? theirTurn : myTurn)(hero, Array(count).fill(monster.life));
}

const trap = (hero, next) =>
  mean([(5 / 6) * next(hero), next(hurt(hero, 5)), next(burn(hero)), next(hurt(hero, 1)), next(hero), next(hero)]);

export function barrowChance({ greedy }) {
  const heal = (hero, gain) => ({ ...hero, life: Math.min(MOST_LIFE, hero.life + gain) });
  const door = (inside) =>
    living((hero) => {
      const locked = greedy || hero.torches <= 4 ? inside(hero, true) : inside(burn(hero), false);
      return (trap(hero, (after) => inside(after, false)) + 2 * locked + 3 * inside(hero, false)) / 6;
    });

  function room(next) {
    const finds = living((hero) =>
      mean([
        trap(hero, next),
        next(hero),
        next(burn(hero, -2)),
        next(heal(hero, 6)),
        next({ ...hero, bolts: hero.bolts + 1 }),
        next({ ...hero, edge: 1 }),
      ]),
    );
    const quiet = living((hero) => {
      if (!greedy && hero.torches <= 4) return next(hero);
      return !greedy && hero.life * 2 <= MOST_LIFE ? next(heal(burn(hero), 3)) : finds(burn(hero));
    });
    const [rats, ...others] = [RAT, GOBLIN, SKELETON, ORC].map((monster) => battle(monster, quiet));
    return door(
      living((hero, noisy) =>
        mean([
          quiet(hero),
          quiet(hero),
          mean([1, 2].map((count) => rats(hero, noisy, count))),
          ...others.map((fight) => fight(hero, noisy)),
        ]),
      ),
    );
  }

  const daylight = living(() => 1);
  const straggler = battle(SKELETON, daylight);
  const wayOut = living(
    (hero) => (straggler(hero, false) + 2 * daylight(burn(hero, 2)) + 3 * daylight(burn(hero))) / 6,
  );
  const crown = living((hero) => (greedy || (hero.life > 5 && hero.torches > 3) ? trap(hero, wayOut) : wayOut(hero)));
  const tomb = door(living(battle(KING, crown)));
  const guardPost = room(tomb);
  const parting = living((hero) =>
    !greedy && hero.torches > 6 ? mean([1, 2, 3].map((count) => tomb(burn(hero, count)))) : guardPost(hero),
  );
  return room(room(parting))({ life: MOST_LIFE, torches: 9, bolts: 0, edge: 0 });
}
