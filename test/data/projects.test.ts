import { randomBytes } from "node:crypto";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fragmentOf, openFragment } from "../../src/data/formats/links.ts";
import { mergeProjects, openProject, projectText } from "../../src/data/formats/projects.ts";
import { faultOf } from "../helpers.ts";

// As version 1 wrote it. It must open for ever.
const TEXT = `{
  "format": "houserule-project", "version": 1, "name": "Thursdays", "game": "tiny-dungeon",
  "files": [{ "name": "ours", "text": "extends tiny-dungeon\\ntrait 戦士" }],
  "setups": [{ "game": "tiny-dungeon", "houseRules": ["parry", "ours"], "options": { "Zones": true } }],
  "characters": [{ "name": "Dagny", "game": "tiny-dungeon", "features": ["Dwarf"] }]
}`;
const { format: _format, version: _version, ...PROJECT } = JSON.parse(TEXT);
const opened = (text) => openProject({ name: "ours.json", text });
const withFiles = (files) => ({ ...PROJECT, files: Object.entries(files).map(([name, text]) => ({ name, text })) });

describe("a project file", () => {
  test("opens, and is written back the same", () => {
    expect(opened(TEXT)).toEqual(PROJECT);
    expect(JSON.parse(projectText(PROJECT))).toEqual(JSON.parse(TEXT));
  });

  test.each([
    [TEXT.replace('"version": 1', '"version": 2'), "is version 2 of its format"],
    [TEXT.slice(0, 150), "not valid JSON"],
    [
      TEXT.replace("true", '"on"'),
      "ours.json, setups, item 1, options, Zones: this must be a number or true or false.",
    ],
    [projectText(withFiles({ ours: "", "Ours.rules": "" })), "two files named ours"],
    [projectText(withFiles(Array(501).fill(""))), "limit of 500"],
  ])("is refused with its cause (%#)", (text, said) => {
    expect(faultOf(() => opened(text)).message).toContain(said);
  });

  test("with a field that it cannot have is not given advice for a character's sheet", () => {
    expect(faultOf(() => opened(projectText({ ...PROJECT, remarks: "" })))).toMatchObject({
      message: 'ours.json: there is no field "remarks".',
      hint: "Check its spelling, or leave it out.",
    });
  });
});

describe("two tabs", () => {
  const base = withFiles({ a: "1", b: "1" });

  test("each keep what they changed", () => {
    const ours = { ...withFiles({ a: "2", b: "1" }), name: "Fridays" };
    const theirs = { ...withFiles({ a: "1", b: "3", c: "4" }), characters: [] };
    expect(mergeProjects(base, ours, theirs)).toEqual({
      project: { ...withFiles({ a: "2", b: "3", c: "4" }), name: "Fridays", characters: [] },
      clashes: [],
    });
  });

  test("lose no text that either wrote, and delete only what the other left alone", () => {
    const text = fc.constantFrom("1", "2", "3");
    const files = fc.record({ a: text, b: text, c: text }, { requiredKeys: [] });
    fc.assert(
      fc.property(files, files, files, (old, here, there) => {
        const { project, clashes } = mergeProjects(withFiles(old), withFiles(here), withFiles(there));
        for (const name of ["a", "b", "c"]) {
          const kept = [...project.files, ...clashes].filter((file) => file.name === name).map((file) => file.text);
          const written = new Set([here[name], there[name]].filter((one) => one && one !== old[name]));
          const untouched = here[name] && there[name] ? [old[name]] : [];
          expect(kept).toEqual(written.size > 0 ? [...written] : untouched);
        }
      }),
      { numRuns: 1000 },
    );
  });
});

describe("a share link", () => {
  const packed = (text, version = 1) => `#share=${version}.${deflateSync(text).toString("base64url")}`;
  const refusal = (fragment) => openFragment(fragment).catch((error) => error.diagnostics[0].code);

  test("is a deflated project file in base64url", async () => {
    expect(await openFragment(packed(TEXT))).toEqual(PROJECT);
    expect(await openFragment(await fragmentOf(PROJECT))).toEqual(PROJECT);
  });

  test("survives being wrapped in a mail, and the end of a sentence", async () => {
    const link = packed(TEXT);
    expect(await openFragment(`${link.slice(0, 70)}%0D%0A${link.slice(70)}).`)).toEqual(PROJECT);
  });

  test("is never misread, wherever it is cut or changed", async () => {
    const link = packed(TEXT);
    for (let at = "#share=1.".length; at < link.length - 1; at++) {
      expect(await refusal(link.slice(0, at))).toBe("bad-link");
      // A few bits of a deflated stream mean nothing.
      const changed = link.slice(0, at) + (link[at] === "A" ? "B" : "A") + link.slice(at + 1);
      expect(["bad-link", PROJECT]).toContainEqual(await refusal(changed));
    }
  });

  test("is refused when newer, too long, or too large unpacked", async () => {
    expect(await refusal(packed(TEXT, 2))).toBe("newer-version");
    expect(await refusal(`#share=1.${"A".repeat(200_000)}`)).toBe("limit-link");
    expect(await refusal(packed(" ".repeat(50_000_000)))).toBe("limit-link");
    await expect(fragmentOf(withFiles({ a: randomBytes(200_000).toString("hex") }))).rejects.toThrow("200,000");
  });
});
