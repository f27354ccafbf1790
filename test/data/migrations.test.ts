// No real format has a second version yet, so the steps are tried on an invented one with three.
import { Ajv } from "ajv";
import { describe, expect, onTestFinished, test } from "vitest";
import { migrateToCurrent } from "../../src/data/formats/migrations.ts";
import { HISTORIES, openStored } from "../../src/data/formats/stored.ts";
import { faultOf } from "../helpers.ts";
import { frozen } from "../promises/helpers.ts";

const schema = (version, fields) =>
  new Ajv().compile({
    type: "object",
    properties: { version: { const: version }, ...fields },
    required: Object.keys(fields),
    additionalProperties: false,
  });

// Version 2 renames `hp` to `health`, and version 3 makes that a list.
const TO_2 = { validate: schema(1, { hp: { type: "number" } }), migrate: ({ hp }) => ({ health: hp }) };
const TO_3 = { validate: schema(2, { health: { type: "number" } }), migrate: ({ health }) => ({ health: [health] }) };
const HISTORY = {
  current: 3,
  minimum: 1,
  migrations: [TO_2, TO_3],
  validate: schema(3, { health: { type: "array" } }),
};
const open = (file, changes) => migrateToCurrent(file, { ...HISTORY, ...changes }, "ada.json");

describe("a format with three versions", () => {
  test.each([
    { version: 1, hp: 7 },
    { version: 2, health: 7 },
    { version: 3, health: [7] },
  ])("opens %j as the current version, and leaves it as it was", (file) => {
    expect(open(Object.freeze(file))).toEqual({ version: 3, health: [7] });
  });

  test.each([
    [{ version: 4 }, "newer-version", "ada.json is version 4 of its format, and this Houserule reads up to version 3."],
    [
      { version: 0 },
      "bad-field",
      "ada.json is version 0 of its format, and the oldest that Houserule reads is version 1.",
    ],
    [{ version: "2" }, "bad-field", "ada.json, version: this must be a whole number, with no quotes."],
    [{ version: 1.5 }, "bad-field", "ada.json, version: this must be a whole number, with no quotes."],
    [{ hp: 7 }, "bad-field", 'ada.json: the field "version" is missing.'],
    [{ version: 1, hp: "many" }, "bad-field", "ada.json, hp: this must be a number."],
    [{ version: 2, hp: 7 }, "bad-field", 'ada.json: the field "health" is missing.'],
  ])("refuses %j in the terms of its own version", (file, code, message) => {
    expect(faultOf(() => open(file))).toMatchObject({ code, message });
  });

  test("counts its steps from its minimum version", () => {
    const fromTwo = { minimum: 2, migrations: [TO_3] };
    expect(open({ version: 2, health: 7 }, fromTwo)).toEqual({ version: 3, health: [7] });
    expect(faultOf(() => open({ version: 1, hp: 7 }, fromTwo)).message).toMatch(/oldest .* is version 2/);
  });

  test("does not hand the result of a wrong step to the next", () => {
    const migrations = [{ ...TO_2, migrate: () => ({}) }, TO_3];
    expect(faultOf(() => open({ version: 1, hp: 7 }, { migrations })).message).toBe(
      'ada.json (as brought up to version 2): the field "health" is missing.',
    );
  });
});

test("a stored file goes through the steps of its format when it is opened", () => {
  const released = HISTORIES.character;
  onTestFinished(() => void (HISTORIES.character = released));
  HISTORIES.character = {
    current: 2,
    minimum: 1,
    migrations: [{ validate: released.validate, migrate: ({ name }) => ({ names: [name] }) }],
    validate: schema(2, { names: { type: "array" } }),
  };
  expect(openStored(frozen("character.json"), "character")).toEqual({ version: 2, names: ["Dagny"] });
});

test.each(Object.entries(HISTORIES))("every version of a %s has a frozen sample, which opens", (format, history) => {
  const { current, minimum, migrations } = history;
  expect(minimum).toBe(1);
  expect(migrations).toHaveLength(current - minimum);
  for (let version = minimum; version <= current; version++) {
    const sample = frozen(version === 1 ? `${format}.json` : `${format}-v${version}.json`);
    expect(JSON.parse(sample.text).version).toBe(version);
    expect(openStored(sample, format).version).toBe(current);
  }
});
