// About whatever the caret is in: a test's odds, or a card that says how strong a feature is and how to make it fair.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import {
  adviceSource,
  type Balance,
  coinText,
  type Feature,
  idleText,
  listed,
  percent,
  placeAmong,
  pluralOf,
  shiftText,
  type Sweep,
  type Tuning,
  tuningText,
  withCommas,
} from "../engine/page.ts";
import { cursor } from "../state/navigation.ts";
import { lastGoodRules } from "../state/project.ts";
import { Button, Progress, Select } from "../ui/controls.tsx";
import { Prose } from "../ui/diagnostics.tsx";
import {
  type Card,
  card,
  type CheckedRules,
  featureAtCaret,
  matches,
  MIDDLE,
  stopCard,
  task,
  tunings,
  workOutCard,
  writeValue,
} from "./card.ts";
import { exampleResults } from "./examples.ts";

/** Ranking plays many fights, so it waits until the caret has come to rest. */
const DEBOUNCE_MS = 400;

function Worth({ name, balance, isRanked }: Card): JSX.Element {
  const { ranking, idle, kind, runs, asWritten, baselines } = balance;
  const row = ranking.find(({ names }) => names[0] === name);
  const unranked = idle.find((one) => one.name === name);
  if (!row)
    return <Prose text={`changes no fight${asWritten ? " as written" : ""}. ${unranked ? idleText(unranked) : ""}`} />;
  const place = isRanked && `ranks ${row.rank} of ${ranking.length} ${pluralOf(kind)}, ${placeAmong(name, balance)}`;
  const worth = coinText(balance, row);
  const how = [
    `${shiftText(balance, row.shift, row.margin)} points${balance.against === "the average" ? ` from the average ${kind}` : ""}`,
    row.given && `with ${listed(row.given, "and", 3)}`,
    baselines.length === 1 && `in ${baselines[0]!.name}`,
    asWritten ? "as written" : "played well",
    row.method === "sampled" ? `${withCommas(runs)} runs a fight` : row.method,
  ];
  return (
    <>
      {[worth && `is ${worth}`, place].filter(Boolean).join(", and ") || "changes the odds"}.{" "}
      <span class="faint">({how.filter(Boolean).join(", ")})</span>
    </>
  );
}

function Tuner({ tuning, balance }: { tuning: Tuning; balance: Balance }): JSX.Element {
  const { line, span, written, values, best } = tuning;
  const most = Math.max(...values.map(({ shift }) => Math.abs(shift)));
  const at = span.column - 1;
  return (
    <div class="tuner" role="group" aria-label={`The ${written} in line ${span.line}`}>
      <p>
        <code>
          {line.slice(0, at).trimStart()}
          <mark>{written}</mark>
          {line.slice(at + span.end - span.start)}
        </code>{" "}
        {tuningText(tuning, balance)}
      </p>
      {values.map(({ value, shift }) => (
        <Button
          key={value}
          small
          look={value === best && value !== written ? "primary" : "plain"}
          label={`Write ${value}, for ${shiftText(balance, shift)} points`}
          disabled={value === written || !tunings.value.includes(tuning)}
          onClick={() => writeValue(tuning, value)}
        >
          <strong>{value}</strong> <meter value={Math.abs(shift)} max={most} aria-hidden /> {shiftText(balance, shift)}
        </Button>
      ))}
    </div>
  );
}

function buildsText({ name, kind }: Feature, { rows, fights, top, family }: Sweep, rules: CheckedRules): string {
  const [withIt, without] = rows;
  if (!withIt || !without) return "";
  const { build, choices = [] } = rules.graph.creatures.find((one) => one.name === family) ?? {};
  const fixed = build?.features.filter((held) => !choices.some(({ standIn }) => standIn === held)) ?? [];
  const picks = (row: typeof withIt): string[] => row.sheet?.features?.filter((pick) => !fixed.includes(pick)) ?? [];
  const isAlike = (other: string): boolean =>
    rules.graph.features.some((one) => one.name === other && one.kind === kind);
  const others = picks(withIt).filter((other) => other !== name);
  const partners = others.some(isAlike) ? others.filter(isAlike) : others;
  const foes = fights[0]?.split(" vs ").at(-1);
  return (
    `${partners.length > 0 ? `${listed(partners, "and")}. ` : ""}Alone against ${foes}, as written, the strongest legal build` +
    `${top?.how === "searched" ? " that was found" : ""} wins ${percent(withIt.mean, 0)} with ${name} (${others.join(", ")}),` +
    ` and ${percent(without.mean, 0)} without (${picks(without).join(", ")}).${withIt.method === "sampled" ? " Both are sampled." : ""}`
  );
}

function Details({ shown, feature, match }: { shown: Card; feature: Feature; match: string }): JSX.Element | null {
  const { name, balance, advice, builds, rules } = shown;
  const lines = balance.ranking.find(({ names }) => names[0] === name)?.lines;
  const others = balance.ranking.flatMap(({ names }) => (names[0] === name ? [] : names));
  if (!lines && !advice && !builds && !balance.tunings?.length) return null;
  return (
    <dl class={rules === lastGoodRules.value ? undefined : "faint"}>
      {(lines ?? advice) && (
        <>
          <dt>When to use it</dt>
          <dd>
            {advice && (advice.lines.length > 0 || !lines) ? (
              <>
                <Prose text={advice.advice} /> <span class="faint">{adviceSource(advice)}</span>
              </>
            ) : (
              lines?.join(" ")
            )}
          </dd>
        </>
      )}
      {balance.tunings && balance.tunings.length > 0 && (
        <>
          <dt>
            <Select
              label="To match"
              value={match}
              choices={[{ value: MIDDLE, label: "the middle" }, ...others]}
              onChange={(to) => (matches.value = { ...matches.value, [feature.kind]: to })}
            />
          </dt>
          <dd>
            {balance.tunings.map((tuning) => (
              <Tuner key={tuning.span.start} tuning={tuning} balance={balance} />
            ))}
          </dd>
        </>
      )}
      {builds && (
        <>
          <dt>Best with</dt>
          <dd>{buildsText(feature, builds, rules)}</dd>
        </>
      )}
    </dl>
  );
}

/** The last card that was asked for, so that one which the user stopped does not start again. */
let asked: { rules: CheckedRules; name: string; match: string } | undefined;

function FeatureCard({ feature, rules }: { feature: Feature; rules: CheckedRules }): JSX.Element {
  const { kind, name } = feature;
  const chosen = matches.value[kind];
  const isThere = rules.graph.features.some((one) => one.name === chosen && one.kind === kind && !one.removed);
  const match = chosen !== undefined && chosen !== name && isThere ? chosen : MIDDLE;
  const isAsked = asked?.rules === rules && asked.name === name && asked.match === match;
  const start = (): void => {
    asked = { rules, name, match };
    workOutCard(feature, rules, match);
  };
  useEffect(() => {
    const wait = isAsked ? undefined : setTimeout(start, DEBOUNCE_MS);
    return () => {
      clearTimeout(wait);
      // Work that nobody is waiting for would only drain a battery.
      if (task.running.peek()) asked = undefined;
      stopCard();
    };
  }, [rules, name, match]);
  const shown = card.value?.name === name ? card.value : undefined;
  const isStopped = task.outdated.value && !task.running.value && isAsked;
  const error = isStopped ? task.errors.value?.[0]?.message : undefined;
  return (
    <>
      <p class={shown && shown.rules !== rules ? "faint" : undefined}>
        <strong>{name}</strong>{" "}
        {shown ? (
          <Worth {...shown} />
        ) : isStopped ? (
          "has not been ranked."
        ) : (
          `is being ranked among the ${pluralOf(kind)}…`
        )}
        {error && <Prose text={` ${error}`} />}
      </p>
      <Progress task={task} />
      {isStopped && (
        <Button small onClick={start}>
          Go on
        </Button>
      )}
      {shown && <Details shown={shown} feature={feature} match={match} />}
    </>
  );
}

export function Insight(): JSX.Element | null {
  const at = cursor.value;
  const feature = featureAtCaret.value;
  const rules = lastGoodRules.value;
  const test = exampleResults.value?.odds.findLast(
    ({ span }) => at?.file === span.file && span.start <= at.offset && at.offset <= span.end + 1,
  );
  if (!test && !(feature && rules)) return null;
  return (
    <section class="insight" aria-label="At the caret">
      {test ? (
        <p>
          <strong>{test.name}</strong>: {test.text}
        </p>
      ) : (
        feature && rules && <FeatureCard feature={feature} rules={rules} />
      )}
    </section>
  );
}
